/* These cases, for test_window_handling.py, handle windows in the ways that real games and their frameworks do. */
#include "helpers.h"

static IDirectDrawSurface *primary;
static int paint_count;

static HWND create_window(WNDPROC procedure, DWORD style, int x, int y, int width, int height)
{
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = procedure, .lpszClassName = "custom",
                                .hbrBackground = GetStockObject(WHITE_BRUSH)});
    return CreateWindowA("custom", "custom", style | WS_VISIBLE, x, y, width, height, window, NULL, NULL, NULL);
}

static void check_no_endless_repaint(void)
{
    MSG message;

    for (paint_count = 0; paint_count < 50 && PeekMessageA(&message, NULL, 0, 0, PM_REMOVE);)
        DispatchMessageA(&message);
    CHECK(paint_count < 50);
}

CASE(a_picture_in_a_static_control)
{
    RECT client;

    GetClientRect(window, &client);
    HWND view = create_child("STATIC", 0, 0, 0, client.right, client.bottom);
    clip_to_window(primary = primary_with(0), view);
    for (begin_loop(); is_running; pump()) {
        GetClientRect(view, &client);
        fill(primary, client_to_screen(view, &client), 0x000080);
    }
}

CASE(a_screen_in_a_static_control)
{
    primary = show_pattern_screen(640, 480);
    clip_to_window(primary, create_child("STATIC", 0, 0, 0, 640, 480));
    checkpoint_with_messages();
}

CASE(a_view_with_a_background)
{
    primary = show_pattern_screen(640, 480);
    HWND view = create_window(DefWindowProcA, WS_CHILD, 0, 0, 640, 480);
    SetClassLongA(view, GCL_HBRBACKGROUND, (LONG)CreateSolidBrush(RGB(60, 195, 180)));
    pump();
    paint_pattern(primary);
    checkpoint_with_messages();
    InvalidateRect(view, AREA(0, 0, 640, 90), TRUE);
    checkpoint_with_messages();
}

static LRESULT CALLBACK validate_update_rect_proc(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    RECT area;

    if (message != WM_PAINT)
        return DefWindowProcA(window, message, wparam, lparam);
    paint_count++;
    GetUpdateRect(window, &area, FALSE);
    ValidateRect(window, &area);
    return 0;
}

CASE(validating_only_the_update_rect)
{
    show_pattern_screen(640, 480);
    HWND edit = create_child("EDIT", 0, -30, 10, 100, 20);
    pump();
    SetWindowLongA(window, GWL_WNDPROC, (LONG)validate_update_rect_proc);
    DestroyWindow(edit);
    check_no_endless_repaint();
}

static LRESULT CALLBACK move_on_paint_proc(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    LRESULT result = DefWindowProcA(window, message, wparam, lparam);

    if (message == WM_PAINT && ++paint_count)
        MoveWindow(window, 10, 10, 100, 100, TRUE);
    return result;
}

CASE(moving_a_child_at_each_paint)
{
    show_pattern_screen(640, 480);
    create_window(move_on_paint_proc, WS_CHILD, 10, 10, 100, 100);
    check_no_endless_repaint();
}

static LRESULT CALLBACK check_clip_box_proc(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    PAINTSTRUCT paint;
    RECT box;

    if (message != WM_PAINT)
        return DefWindowProcA(window, message, wparam, lparam);
    paint_count++;
    GetClipBox(BeginPaint(window, &paint), &box);
    CHECK(EqualRect(&box, AREA(300, 300, 330, 330)));
    CHECK(RectVisible(paint.hdc, AREA(310, 310, 320, 320)));
    CHECK(!PtVisible(paint.hdc, 100, 100));
    EndPaint(window, &paint);
    return 0;
}

CASE(querying_the_clip_box)
{
    show_pattern_screen(640, 480);
    pump();
    SetWindowLongA(window, GWL_WNDPROC, (LONG)check_clip_box_proc);
    InvalidateRect(window, AREA(300, 300, 330, 330), FALSE);
    UpdateWindow(window);
    SetWindowLongA(window, GWL_WNDPROC, (LONG)DefWindowProcA);
    SAME(paint_count, 1);
}

static LRESULT CALLBACK check_font_proc(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message != WM_DRAWITEM)
        return DefWindowProcA(window, message, wparam, lparam);
    paint_count++;
    SAME(GetCurrentObject(((DRAWITEMSTRUCT *)lparam)->hDC, OBJ_FONT), GetStockObject(DEFAULT_GUI_FONT));
    return TRUE;
}

/* freedirect enlarges whatever an owner-drawn button draws, so it must not enlarge the font too. */
CASE(drawing_a_button_in_its_font)
{
    show_pattern_screen(640, 480);
    HWND button = create_child("BUTTON", BS_OWNERDRAW, 30, 30, 90, 30);
    SendMessageA(button, WM_SETFONT, (WPARAM)GetStockObject(DEFAULT_GUI_FONT), TRUE);
    SetWindowLongA(window, GWL_WNDPROC, (LONG)check_font_proc);
    pump();
    CHECK(paint_count);
    SAME(SendMessageA(button, WM_GETFONT, 0, 0), GetStockObject(DEFAULT_GUI_FONT));
}

CASE(restoring_its_style)
{
    show_pattern_screen(640, 480);
    SAME(SetWindowLongA(window, GWL_STYLE, WS_POPUP | WS_VISIBLE) & WS_OVERLAPPEDWINDOW, WS_OVERLAPPEDWINDOW);
}

static DWORD WINAPI create_primary(void *unused)
{
    clip_to_window(primary = primary_with(0), window);
    return 0;
}

static DWORD WINAPI release_directdraw(void *unused)
{
    CALL(draw, Release);
    draw = NULL;
    return 0;
}

static void run_in_thread(LPTHREAD_START_ROUTINE work)
{
    SAME(WaitForSingleObject(CreateThread(NULL, 0, work, NULL, 0, NULL), 10000), WAIT_OBJECT_0);
}

CASE(waiting_for_its_drawing_thread)
{
    RECT client;

    create_window(DefWindowProcA, WS_CHILD, 0, 0, 10, 10);
    run_in_thread(create_primary);
    for (begin_loop(); is_running; pump()) {
        GetClientRect(window, &client);
        fill(primary, client_to_screen(window, &client), 0x000080);
    }
    run_in_thread(release_directdraw);
}

/* This paints a label as Delphi does, with a moved origin and a clip rectangle. */
static LRESULT CALLBACK label_proc(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    PAINTSTRUCT paint;

    if (message != WM_PAINT)
        return DefWindowProcA(window, message, wparam, lparam);
    SetWindowOrgEx(BeginPaint(window, &paint), -60, -30, NULL);
    IntersectClipRect(paint.hdc, 0, 0, 30, 15);
    FillRect(paint.hdc, AREA(0, 0, 99, 99), GetStockObject(BLACK_BRUSH));
    EndPaint(window, &paint);
    return 0;
}

CASE(a_popup_with_a_label)
{
    show_pattern_screen(640, 480);
    create_window(label_proc, WS_POPUP, 120, 90, 150, 120);
    checkpoint_with_messages();
}

static LRESULT CALLBACK confirm_close_proc(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    MSG click;

    if (message != WM_CLOSE)
        return DefWindowProcA(window, message, wparam, lparam);
    printf("confirming\n");
    while (GetMessageA(&click, NULL, 0, 0) && click.message != WM_LBUTTONDOWN)
        DispatchMessageA(&click);
    printf("click %d %d\n", LOWORD(click.lParam), HIWORD(click.lParam));
    return 0;
}

CASE(confirming_before_it_closes)
{
    show_pattern_screen(320, 240);
    SetWindowLongA(window, GWL_WNDPROC, (LONG)confirm_close_proc);
    /* WM_CLOSE arrives while DefWindowProc is still handling this double click on the system menu. */
    PostMessageA(window, WM_NCLBUTTONDBLCLK, HTSYSMENU, 0);
    pump();
}

static LRESULT CALLBACK restore_mode_proc(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message == WM_ACTIVATEAPP && !wparam) {
        OK(draw, RestoreDisplayMode);
        OK(draw, SetCooperativeLevel, window, DDSCL_NORMAL);
        ShowWindow(window, SW_SHOWMINNOACTIVE);
    } else if (message == WM_ACTIVATEAPP) {
        go_fullscreen(640, 480, 8);
        OK(primary, Restore);
        paint_pattern(primary);
    }
    if (message == WM_ACTIVATEAPP)
        printf("active %d\n", !!wparam);
    return DefWindowProcA(window, message, wparam, lparam);
}

CASE(restoring_the_mode_when_deactivated)
{
    primary = show_pattern_screen(640, 480);
    pump();
    SetWindowLongA(window, GWL_WNDPROC, (LONG)restore_mode_proc);
    checkpoint_with_messages();
    SetWindowLongA(window, GWL_WNDPROC, (LONG)DefWindowProcA);
}

CASE(recreating_window_and_directdraw)
{
    show_pattern_screen(320, 200);
    checkpoint_with_messages();
    CALL(draw, Release);
    DestroyWindow(window);
    window = CreateWindowA("case", "case", WS_POPUP | WS_VISIBLE, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    DirectDrawCreate(NULL, &draw, NULL);
    show_pattern_screen(640, 480);
    checkpoint_with_messages();
}

CASE(moving_off_the_screen)
{
    ShowWindow(window, SW_HIDE);
    MoveWindow(window, 5000, 5000, 300, 260, TRUE);
    IDirectDrawSurface *primary = primary_with(0);
    clip_to_window(primary, window);
    ShowWindow(window, SW_SHOW);
    MoveWindow(window, CW_USEDEFAULT, CW_USEDEFAULT, 300, 260, TRUE);
    pump();
    fill(primary, NULL, 0xff0000);
    checkpoint_with_messages();
}

static DWORD WINAPI set_popup_style(void *unused)
{
    return SetWindowLongA(window, GWL_STYLE, WS_POPUP);
}

/* Allegro sets the style from a thread that does not own the window. */
CASE(setting_a_style_without_ws_visible)
{
    IDirectDrawSurface *primary = show_pattern_screen(320, 240);
    HANDLE thread = CreateThread(NULL, 0, set_popup_style, NULL, 0, NULL);

    while (MsgWaitForMultipleObjects(1, &thread, FALSE, INFINITE, QS_ALLINPUT))
        pump();
    fill(primary, NULL, 0);
    pump();
    paint_pattern(primary);
    CHECK(IsWindowVisible(window));
    checkpoint_with_messages();
}
