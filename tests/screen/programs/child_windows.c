/* These cases, for test_child_windows.py, show child windows, controls and popups over a fullscreen game. */
#include "helpers.h"

CASE(clipping_around_a_child)
{
    IDirectDrawSurface *primary = show_blue_screen();

    SetWindowLongA(window, GWL_STYLE, GetWindowLongA(window, GWL_STYLE) | WS_CLIPCHILDREN);
    HWND panel = create_child("case", 0, 100, 100, 200, 100);
    pump();
    fill_opaque(GetDC(panel), AREA(0, 0, 200, 100), RGB(255, 0, 0));
    clip_to_window(primary, window);
    fill(primary, NULL, 0xff00);
    fill_opaque(GetDC(window), AREA(0, 150, 640, 160), RGB(0, 0, 255));
    checkpoint_with_messages();
}

CASE(with_a_group_box)
{
    show_blue_screen();
    create_child("button", BS_GROUPBOX, 100, 100, 300, 200);
    checkpoint_with_messages();
}

CASE(with_an_owner_drawn_combo_box)
{
    HWND box = create_child("combobox", CBS_DROPDOWNLIST | CBS_OWNERDRAWFIXED, 100, 100, 200, 200);

    SendMessageA(box, CB_SETITEMHEIGHT, 0, 30);
    show_blue_screen();
    SAME(SendMessageA(box, CB_GETITEMHEIGHT, 0, 0), 50);
}

static LRESULT CALLBACK red_window_proc(HWND popup, UINT message, WPARAM wparam, LPARAM lparam)
{
    static DWORD pixels[480][640];
    PAINTSTRUCT paint;
    RECT client;

    if (message != WM_PAINT)
        return DefWindowProcA(popup, message, wparam, lparam);
    for (int index = 0; index < 640 * 480; index++)
        ((DWORD *)pixels)[index] = 0xff0000;
    GetClientRect(popup, &client);
    BITMAPINFO format = {{sizeof(BITMAPINFOHEADER), client.right, client.bottom, 1, 32}};
    SetDIBitsToDevice(BeginPaint(popup, &paint), 0, 0, client.right, client.bottom, 0, 0, 0, client.bottom, pixels, &format, 0);
    EndPaint(popup, &paint);
    return 0;
}

static DWORD WINAPI show_popup(void *style)
{
    RECT area = {150, 120, 300, 210};
    MSG message;

    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = red_window_proc, .lpszClassName = "red"});
    AdjustWindowRect(&area, (DWORD)style, FALSE);
    CreateWindowA("red", "red", (DWORD)style | WS_VISIBLE, area.left, area.top, area.right - area.left, area.bottom - area.top,
                  window, NULL, NULL, NULL);
    while (GetMessageA(&message, NULL, 0, 0))
        DispatchMessageA(&message);
    return 0;
}

static void run_with_popup_thread(DWORD style)
{
    DWORD thread_id;

    show_blue_screen();
    HANDLE thread = CreateThread(NULL, 0, show_popup, (void *)style, 0, &thread_id);
    checkpoint_with_messages();
    RECT client;
    GetClientRect(FindWindowA("red", NULL), &client);
    printf("client_size %ld %ld\n", client.right, client.bottom);
    PostThreadMessageA(thread_id, WM_QUIT, 0, 0);
    while (MsgWaitForMultipleObjects(1, &thread, FALSE, INFINITE, QS_ALLINPUT))
        pump();
}

CASE(with_a_popup_of_another_thread) { run_with_popup_thread(WS_POPUP); }
CASE(with_a_resizable_popup) { run_with_popup_thread(WS_OVERLAPPEDWINDOW); }

CASE(with_an_active_popup)
{
    POINT point;

    show_pattern_screen(640, 480);
    HWND popup = CreateWindowA("case", "popup", WS_POPUP | WS_VISIBLE, 100, 100, 200, 200, window, NULL, NULL, NULL);
    checkpoint_with_messages();
    SAME(GetActiveWindow(), popup);
    GetCursorPos(&point);
    SAME_POINT(point, 150, 120);
}
