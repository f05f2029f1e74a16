/* These cases, for test_input.py, read messages with PeekMessage, GetMessage and message hooks. */
#include "helpers.h"

CASE(peeking_at_a_message_that_vanishes)
{
    MSG message;

    pump();
    InvalidateRect(window, NULL, FALSE);
    CHECK(PeekMessageA(&message, NULL, WM_PAINT, WM_PAINT, PM_NOREMOVE));
    ValidateRect(window, NULL);
    CHECK(GetMessageA(&message, NULL, WM_PAINT, WM_PAINT));
    SAME(message.message, WM_NULL);
    PostQuitMessage(3);
    CHECK(PeekMessageA(&message, NULL, 0, 0, PM_NOREMOVE));
    CHECK(!GetMessageA(&message, NULL, 0, 0));
}

static POINT mouse_hook_point, low_level_hook_point;

static LRESULT CALLBACK on_mouse(int code, WPARAM message, LPARAM event)
{
    mouse_hook_point = code < 0 ? mouse_hook_point : ((MOUSEHOOKSTRUCT *)event)->pt;
    return CallNextHookEx(NULL, code, message, event);
}

static LRESULT CALLBACK on_low_level_mouse(int code, WPARAM message, LPARAM event)
{
    low_level_hook_point = code < 0 ? low_level_hook_point : ((MSLLHOOKSTRUCT *)event)->pt;
    return CallNextHookEx(NULL, code, message, event);
}

static LRESULT CALLBACK on_message(int code, WPARAM removed, LPARAM address)
{
    MSG *message = (MSG *)address;

    if (code >= 0 && removed && message->message == WM_LBUTTONDOWN)
        printf("hooked %ld %ld %ld %ld %d %d\n", mouse_hook_point.x, mouse_hook_point.y,
               low_level_hook_point.x, low_level_hook_point.y, LOWORD(message->lParam), HIWORD(message->lParam));
    return CallNextHookEx(NULL, code, removed, address);
}

static LRESULT CALLBACK before_window_proc(int code, WPARAM is_from_this_thread, LPARAM address)
{
    CWPSTRUCT *sent = (CWPSTRUCT *)address;

    if (code >= 0 && sent->message == WM_SIZE && sent->hwnd == window)
        SAME(sent->lParam, MAKELPARAM(640, 480));
    return CallNextHookEx(NULL, code, is_from_this_thread, address);
}

static LRESULT CALLBACK after_window_proc(int code, WPARAM is_from_this_thread, LPARAM address)
{
    CWPRETSTRUCT *sent = (CWPRETSTRUCT *)address;

    if (code >= 0 && sent->message == WM_SIZE && sent->hwnd == window)
        SAME(sent->lParam, MAKELPARAM(640, 480));
    return CallNextHookEx(NULL, code, is_from_this_thread, address);
}

CASE(with_message_hooks)
{
    HHOOK hooks[5] = {SetWindowsHookExA(WH_MOUSE, on_mouse, NULL, GetCurrentThreadId())};

    show_pattern_screen(640, 480);
    hooks[1] = SetWindowsHookExA(WH_MOUSE_LL, on_low_level_mouse, GetModuleHandleA(NULL), 0);
    hooks[2] = SetWindowsHookExA(WH_GETMESSAGE, on_message, NULL, GetCurrentThreadId());
    hooks[3] = SetWindowsHookExW(WH_CALLWNDPROC, before_window_proc, NULL, GetCurrentThreadId());
    hooks[4] = SetWindowsHookA(WH_CALLWNDPROCRET, after_window_proc);
    checkpoint_with_messages();
    for (int index = 0; index < 5; index++)
        CHECK(UnhookWindowsHookEx(hooks[index]));
}
