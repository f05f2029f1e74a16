/* Programs for test_window.py. They draw once, and then only report what they are told. */
#include "stage.h"

static RECT *same_area(RECT *found, RECT *wanted, int line)
{
    if (!EqualRect(found, wanted))
        printf("window.c:%d: %ld %ld %ld %ld\n", line, found->left, found->top, found->right, found->bottom);
    return found;
}
#define GIVES_AREA(function, of, ...) same_area((function(of, &area), &area), AREA(__VA_ARGS__), __LINE__)

static WNDPROC plain;
static BOOL tells_activation;
static LPARAM size;

static LRESULT CALLBACK report(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    POINT cursor;

    if (message == WM_LBUTTONDOWN) {
        GetCursorPos(&cursor);
        ScreenToClient(window, &cursor);
        printf("click %d %d %ld %ld\n", (short)LOWORD(lparam), (short)HIWORD(lparam), cursor.x, cursor.y);
    } else if (message == WM_SIZE && wparam != SIZE_MINIMIZED && going) {
        SAME(lparam, size);
    } else if (message == WM_CHAR) {
        printf("letter %d\n", wparam);
    } else if (message == WM_ACTIVATEAPP && tells_activation) {
        printf("active %d\n", !!wparam);
    } else if (message == WM_CLOSE) {
        printf("close\n");
        return 0;
    } else if (message == WM_PAINT && tells_activation) {
        PAINTSTRUCT paint;
        FillRect(BeginPaint(window, &paint), AREA(0, 0, 640, 480), GetStockObject(BLACK_BRUSH));
        EndPaint(window, &paint);
        return 0;
    }
    return CallWindowProcA(plain, window, message, wparam, lparam);
}

static void start_reporting(void)
{
    RECT inside;

    GetClientRect(window, &inside);
    size = MAKELPARAM(inside.right, inside.bottom);
    plain = (WNDPROC)SetWindowLongA(window, GWL_WNDPROC, (LONG)report);
}

static void check_world(void)
{
    HDC dc = GetDC(window);
    POINT corner = {0};
    RECT area;

    GIVES_AREA(GetClientRect, window, 0, 0, 640, 480);
    GIVES_AREA(GetWindowRect, window, 0, 0, 640, 480);
    GIVES_AREA(GetWindowRect, GetDesktopWindow(), 0, 0, 640, 480);
    CHECK(ClientToScreen(window, &corner) && !corner.x && !corner.y);
    SAME(GetSystemMetrics(SM_CXSCREEN), 640);
    SAME(GetSystemMetrics(SM_CYSCREEN), 480);
    SAME(GetDeviceCaps(dc, HORZRES), 640);
    SAME(GetDeviceCaps(dc, BITSPIXEL), 8);
    ReleaseDC(window, dc);
}

CASE(still_screen)
{
    patterned_screen(640, 480);
    start_reporting();
    live();
    check_world();
}

static BOOL CALLBACK say_monitor(HMONITOR monitor, HDC dc, RECT *area, LPARAM unused)
{
    return printf("monitor %ld %ld %ld %ld\n", area->left, area->top, area->right - area->left, area->bottom - area->top);
}

CASE(on_two_monitors)
{
    EnumDisplayMonitors(NULL, NULL, say_monitor, 0);
    still_screen();
}

CASE(still_low_screen)
{
    patterned_screen(320, 200);
    live();
}

CASE(told_of_activation)
{
    patterned_screen(640, 480);
    start_reporting();
    tells_activation = TRUE;
    live();
    tells_activation = FALSE;
}

CASE(insisting_on_its_place)
{
    patterned_screen(640, 480);
    live();
    SetWindowLongA(window, GWL_STYLE, WS_POPUP | WS_VISIBLE);
    SetWindowPos(window, HWND_TOPMOST, 0, 0, 640, 480, SWP_FRAMECHANGED);
    ShowWindow(window, SW_MAXIMIZE);
    SAME(GetWindowLongA(window, GWL_STYLE) & (WS_CAPTION | WS_POPUP), WS_POPUP);
    live();
    check_world();
}

CASE(world_of_a_dll)
{
    patterned_screen(640, 480);
    int (*screen_width)(void) = (void *)GetProcAddress(LoadLibraryA("late.dll"), "screen_width");
    int (WINAPI *metrics)(int) = (void *)GetProcAddress(GetModuleHandleA("user32"), "GetSystemMetrics");
    SAME(screen_width(), 640);
    SAME(metrics(SM_CYSCREEN), 480);
}

CASE(moving_the_pointer)
{
    RECT area;

    patterned_screen(640, 480);
    live();
    SetCursorPos(100, 50);
    live();
    ClipCursor(AREA(200, 100, 300, 200));
    GetClipCursor(&area);
    same_area(&area, AREA(200, 100, 300, 200), __LINE__);
    live();
    ClipCursor(NULL);
}

static IDirectDrawSurface *primary, *picture_in_window;

static LRESULT CALLBACK repaint(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message != WM_PAINT || !primary)
        return DefWindowProcA(window, message, wparam, lparam);
    RECT inside;
    ValidateRect(window, NULL);
    GetClientRect(window, &inside);
    OK(primary, Blt, on_screen(window, &inside), picture_in_window, NULL, DDBLT_WAIT, NULL);
    return 0;
}

CASE(game_in_a_window)
{
    DWORD style = WS_CAPTION | WS_SYSMENU | WS_VISIBLE;
    RECT frame = {0, 0, 320, 240}, area;

    DestroyWindow(window);
    AdjustWindowRect(&frame, style, FALSE);
    window = CreateWindowA("case", "case", style, 200, 100, frame.right - frame.left, frame.bottom - frame.top, 0, 0, 0, 0);
    SetWindowLongA(window, GWL_WNDPROC, (LONG)repaint);
    start_reporting();
    pump();
    OK(draw, SetCooperativeLevel, window, DDSCL_NORMAL);
    paint_pattern(picture_in_window = offscreen(320, 240, 32));
    primary = primary_with(0);
    clip_to_window(primary, window);
    InvalidateRect(window, NULL, FALSE);
    live();
    GIVES_AREA(GetClientRect, window, 0, 0, 320, 240);
    primary = NULL;
}
