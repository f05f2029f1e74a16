/* These cases, for test_game_window.py and others, draw once and then report the messages that they receive. */
#include "helpers.h"

static void check_rect(RECT *found, RECT *wanted, int line)
{
    if (!EqualRect(found, wanted))
        printf("game_window.c:%d: %ld %ld %ld %ld\n", line, found->left, found->top, found->right, found->bottom);
}
#define CHECK_WINDOW_RECT(function, hwnd, ...) check_rect((function(hwnd, &area), &area), AREA(__VA_ARGS__), __LINE__)

static WNDPROC original_proc;
static BOOL reports_activation;
static LPARAM client_size;

static LRESULT CALLBACK reporting_proc(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    POINT cursor;

    if (message == WM_LBUTTONDOWN) {
        GetCursorPos(&cursor);
        ScreenToClient(window, &cursor);
        printf("click %d %d %ld %ld\n", (short)LOWORD(lparam), (short)HIWORD(lparam), cursor.x, cursor.y);
    } else if (message == WM_SIZE && wparam != SIZE_MINIMIZED && is_running) {
        SAME(lparam, client_size);
    } else if (message == WM_CHAR) {
        printf("letter %d\n", wparam);
    } else if (message == WM_ACTIVATEAPP && reports_activation) {
        printf("active %d\n", !!wparam);
    } else if (message == WM_CLOSE) {
        printf("close\n");
        return 0;
    } else if (message == WM_PAINT && reports_activation) {
        PAINTSTRUCT paint;
        FillRect(BeginPaint(window, &paint), AREA(0, 0, 640, 480), GetStockObject(BLACK_BRUSH));
        EndPaint(window, &paint);
        return 0;
    }
    return CallWindowProcA(original_proc, window, message, wparam, lparam);
}

static void start_reporting(void)
{
    RECT client;

    GetClientRect(window, &client);
    client_size = MAKELPARAM(client.right, client.bottom);
    original_proc = (WNDPROC)SetWindowLongA(window, GWL_WNDPROC, (LONG)reporting_proc);
}

static void check_virtual_display(void)
{
    HDC dc = GetDC(window);
    POINT origin = {0};
    RECT area;

    CHECK_WINDOW_RECT(GetClientRect, window, 0, 0, 640, 480);
    CHECK_WINDOW_RECT(GetWindowRect, window, 0, 0, 640, 480);
    CHECK_WINDOW_RECT(GetWindowRect, GetDesktopWindow(), 0, 0, 640, 480);
    CHECK(ClientToScreen(window, &origin) && !origin.x && !origin.y);
    SAME(GetSystemMetrics(SM_CXSCREEN), 640);
    SAME(GetSystemMetrics(SM_CYSCREEN), 480);
    SAME(GetDeviceCaps(dc, HORZRES), 640);
    SAME(GetDeviceCaps(dc, BITSPIXEL), 8);
    ReleaseDC(window, dc);
}

CASE(still_640x480)
{
    show_pattern_screen(640, 480);
    start_reporting();
    checkpoint_with_messages();
    check_virtual_display();
}

static BOOL CALLBACK print_monitor(HMONITOR monitor, HDC dc, RECT *area, LPARAM unused)
{
    return printf("monitor %ld %ld %ld %ld\n", area->left, area->top, area->right - area->left, area->bottom - area->top);
}

CASE(on_two_monitors)
{
    EnumDisplayMonitors(NULL, NULL, print_monitor, 0);
    still_640x480();
}

CASE(still_320x200)
{
    show_pattern_screen(320, 200);
    checkpoint_with_messages();
}

CASE(reporting_activation)
{
    show_pattern_screen(640, 480);
    start_reporting();
    reports_activation = TRUE;
    checkpoint_with_messages();
    reports_activation = FALSE;
}

CASE(moving_and_restyling_its_window)
{
    show_pattern_screen(640, 480);
    checkpoint_with_messages();
    SetWindowLongA(window, GWL_STYLE, WS_POPUP | WS_VISIBLE);
    SetWindowPos(window, HWND_TOPMOST, 0, 0, 640, 480, SWP_FRAMECHANGED);
    ShowWindow(window, SW_MAXIMIZE);
    SAME(GetWindowLongA(window, GWL_STYLE) & (WS_CAPTION | WS_POPUP), WS_POPUP);
    checkpoint_with_messages();
    check_virtual_display();
}

CASE(loading_a_dll_late)
{
    show_pattern_screen(640, 480);
    int (*screen_width)(void) = (void *)GetProcAddress(LoadLibraryA("late.dll"), "screen_width");
    int (WINAPI *get_system_metrics)(int) = (void *)GetProcAddress(GetModuleHandleA("user32"), "GetSystemMetrics");
    SAME(screen_width(), 640);
    SAME(get_system_metrics(SM_CYSCREEN), 480);
}

CASE(moving_the_pointer)
{
    RECT area;

    show_pattern_screen(640, 480);
    checkpoint_with_messages();
    SetCursorPos(100, 50);
    checkpoint_with_messages();
    ClipCursor(AREA(200, 100, 300, 200));
    GetClipCursor(&area);
    check_rect(&area, AREA(200, 100, 300, 200), __LINE__);
    checkpoint_with_messages();
    ClipCursor(NULL);
}

static IDirectDrawSurface *primary, *picture_in_window;

static LRESULT CALLBACK repaint_proc(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message != WM_PAINT || !primary)
        return DefWindowProcA(window, message, wparam, lparam);
    RECT client;
    ValidateRect(window, NULL);
    GetClientRect(window, &client);
    OK(primary, Blt, client_to_screen(window, &client), picture_in_window, NULL, DDBLT_WAIT, NULL);
    return 0;
}

CASE(game_in_a_window)
{
    DWORD style = WS_CAPTION | WS_SYSMENU | WS_VISIBLE;
    RECT frame = {0, 0, 320, 240}, area;

    DestroyWindow(window);
    AdjustWindowRect(&frame, style, FALSE);
    window = CreateWindowA("case", "case", style, 200, 100, frame.right - frame.left, frame.bottom - frame.top, 0, 0, 0, 0);
    SetWindowLongA(window, GWL_WNDPROC, (LONG)repaint_proc);
    start_reporting();
    pump();
    OK(draw, SetCooperativeLevel, window, DDSCL_NORMAL);
    paint_pattern(picture_in_window = offscreen(320, 240, 32));
    primary = primary_with(0);
    clip_to_window(primary, window);
    InvalidateRect(window, NULL, FALSE);
    checkpoint_with_messages();
    CHECK_WINDOW_RECT(GetClientRect, window, 0, 0, 320, 240);
    primary = NULL;
}
