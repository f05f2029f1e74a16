#pragma once
#include <windows.h>

/* Without this, Windows would scale the picture a second time, and blur it. Call it before any window exists. */
static inline void ask_for_real_pixels(void)
{
    BOOL (WINAPI *set_awareness)(INT_PTR) =
        (void *)GetProcAddress(GetModuleHandleA("user32"), "SetProcessDpiAwarenessContext");
    enum { FOR_EACH_MONITOR = -3 };

    if (!set_awareness || !set_awareness(FOR_EACH_MONITOR))
        SetProcessDPIAware();
}
