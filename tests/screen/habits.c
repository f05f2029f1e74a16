/* Programs for test_habits.py: what games and their frameworks do with their windows. */
#include "stage.h"

static IDirectDrawSurface *primary;
static int paints;

static HWND open_window(WNDPROC procedure, DWORD style, int x, int y, int width, int height)
{
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = procedure, .lpszClassName = "habit",
                                .hbrBackground = GetStockObject(WHITE_BRUSH)});
    return CreateWindowA("habit", "habit", style | WS_VISIBLE, x, y, width, height, window, NULL, NULL, NULL);
}

static HWND open_control(const char *class, DWORD style, int x, int y, int width, int height)
{
    return CreateWindowA(class, "", WS_CHILD | WS_VISIBLE | style, x, y, width, height, window, NULL, NULL, NULL);
}

static void check_painting_ends(void)
{
    MSG message;

    for (paints = 0; paints < 50 && PeekMessageA(&message, NULL, 0, 0, PM_REMOVE);)
        DispatchMessageA(&message);
    CHECK(paints < 50);
}

CASE(a_picture_in_a_static_control)
{
    RECT inside;

    GetClientRect(window, &inside);
    HWND view = open_control("STATIC", 0, 0, 0, inside.right, inside.bottom);
    clip_to_window(primary = primary_with(0), view);
    for (begin_loop(); going; pump()) {
        GetClientRect(view, &inside);
        fill(primary, on_screen(view, &inside), 0x000080);
    }
}

CASE(a_screen_in_a_static_control)
{
    primary = patterned_screen(640, 480);
    clip_to_window(primary, open_control("STATIC", 0, 0, 0, 640, 480));
    live();
}

CASE(a_view_with_a_background)
{
    primary = patterned_screen(640, 480);
    HWND view = open_window(DefWindowProcA, WS_CHILD, 0, 0, 640, 480);
    SetClassLongA(view, GCL_HBRBACKGROUND, (LONG)CreateSolidBrush(RGB(60, 195, 180)));
    pump();
    paint_pattern(primary);
    live();
    InvalidateRect(view, AREA(0, 0, 640, 90), TRUE);
    live();
}

static LRESULT CALLBACK validating(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    RECT area;

    if (message != WM_PAINT)
        return DefWindowProcA(window, message, wparam, lparam);
    paints++;
    GetUpdateRect(window, &area, FALSE);
    ValidateRect(window, &area);
    return 0;
}

CASE(validating_what_it_is_told)
{
    patterned_screen(640, 480);
    HWND edit = open_control("EDIT", 0, -30, 10, 100, 20);
    pump();
    SetWindowLongA(window, GWL_WNDPROC, (LONG)validating);
    DestroyWindow(edit);
    check_painting_ends();
}

static LRESULT CALLBACK placing(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    LRESULT result = DefWindowProcA(window, message, wparam, lparam);

    if (message == WM_PAINT && ++paints)
        MoveWindow(window, 10, 10, 100, 100, TRUE);
    return result;
}

CASE(placing_a_child_at_each_paint)
{
    patterned_screen(640, 480);
    open_window(placing, WS_CHILD, 10, 10, 100, 100);
    check_painting_ends();
}

static LRESULT CALLBACK asking_what_shows(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    PAINTSTRUCT paint;
    RECT box;

    if (message != WM_PAINT)
        return DefWindowProcA(window, message, wparam, lparam);
    paints++;
    GetClipBox(BeginPaint(window, &paint), &box);
    CHECK(EqualRect(&box, AREA(300, 300, 330, 330)));
    CHECK(RectVisible(paint.hdc, AREA(310, 310, 320, 320)));
    CHECK(!PtVisible(paint.hdc, 100, 100));
    EndPaint(window, &paint);
    return 0;
}

CASE(painting_only_what_shows)
{
    patterned_screen(640, 480);
    pump();
    SetWindowLongA(window, GWL_WNDPROC, (LONG)asking_what_shows);
    InvalidateRect(window, AREA(300, 300, 330, 330), FALSE);
    UpdateWindow(window);
    SetWindowLongA(window, GWL_WNDPROC, (LONG)DefWindowProcA);
    SAME(paints, 1);
}

static LRESULT CALLBACK checking_font(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message != WM_DRAWITEM)
        return DefWindowProcA(window, message, wparam, lparam);
    paints++;
    SAME(GetCurrentObject(((DRAWITEMSTRUCT *)lparam)->hDC, OBJ_FONT), GetStockObject(DEFAULT_GUI_FONT));
    return TRUE;
}

/* Its drawing is enlarged, so the font must not be as well. */
CASE(drawing_a_button_in_its_font)
{
    patterned_screen(640, 480);
    HWND button = open_control("BUTTON", BS_OWNERDRAW, 30, 30, 90, 30);
    SendMessageA(button, WM_SETFONT, (WPARAM)GetStockObject(DEFAULT_GUI_FONT), TRUE);
    SetWindowLongA(window, GWL_WNDPROC, (LONG)checking_font);
    pump();
    CHECK(paints);
    SAME(SendMessageA(button, WM_GETFONT, 0, 0), GetStockObject(DEFAULT_GUI_FONT));
}

CASE(restoring_its_style)
{
    patterned_screen(640, 480);
    SAME(SetWindowLongA(window, GWL_STYLE, WS_POPUP | WS_VISIBLE) & WS_OVERLAPPEDWINDOW, WS_OVERLAPPEDWINDOW);
}

static DWORD WINAPI use_the_screen(void *unused)
{
    clip_to_window(primary = primary_with(0), window);
    return 0;
}

static DWORD WINAPI leave_the_screen(void *unused)
{
    CALL(draw, Release);
    draw = NULL;
    return 0;
}

static void await_thread(LPTHREAD_START_ROUTINE work)
{
    SAME(WaitForSingleObject(CreateThread(NULL, 0, work, NULL, 0, NULL), 10000), WAIT_OBJECT_0);
}

CASE(waiting_for_its_drawing_thread)
{
    RECT inside;

    open_window(DefWindowProcA, WS_CHILD, 0, 0, 10, 10);
    await_thread(use_the_screen);
    for (begin_loop(); going; pump()) {
        GetClientRect(window, &inside);
        fill(primary, on_screen(window, &inside), 0x000080);
    }
    await_thread(leave_the_screen);
}

/* As Delphi paints a label. */
static LRESULT CALLBACK labelled(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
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
    patterned_screen(640, 480);
    open_window(labelled, WS_POPUP, 120, 90, 150, 120);
    live();
}

static LRESULT CALLBACK confirming(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    MSG click;

    if (message != WM_CLOSE)
        return DefWindowProcA(window, message, wparam, lparam);
    printf("sure\n");
    while (GetMessageA(&click, NULL, 0, 0) && click.message != WM_LBUTTONDOWN)
        DispatchMessageA(&click);
    printf("click %d %d\n", LOWORD(click.lParam), HIWORD(click.lParam));
    return 0;
}

CASE(asking_before_it_closes)
{
    patterned_screen(320, 240);
    SetWindowLongA(window, GWL_WNDPROC, (LONG)confirming);
    /* The window closes from within this click on its frame. */
    PostMessageA(window, WM_NCLBUTTONDBLCLK, HTSYSMENU, 0);
    pump();
}

static LRESULT CALLBACK yielding(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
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

CASE(giving_the_screen_back)
{
    primary = patterned_screen(640, 480);
    pump();
    SetWindowLongA(window, GWL_WNDPROC, (LONG)yielding);
    live();
    SetWindowLongA(window, GWL_WNDPROC, (LONG)DefWindowProcA);
}

CASE(starting_anew_after_a_film)
{
    patterned_screen(320, 200);
    live();
    CALL(draw, Release);
    DestroyWindow(window);
    window = CreateWindowA("case", "case", WS_POPUP | WS_VISIBLE, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    DirectDrawCreate(NULL, &draw, NULL);
    patterned_screen(640, 480);
    live();
}
