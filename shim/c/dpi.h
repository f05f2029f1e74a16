/* This header turns on DPI awareness for the loader DLLs and the proxy. */
#pragma once
#include <windows.h>

/* Make the process DPI-aware, or Windows would scale the frame a second time and blur it. Call this before any window
   exists. */
static inline void enable_dpi_awareness(void)
{
    BOOL (WINAPI *set_awareness)(INT_PTR) =
        (void *)GetProcAddress(GetModuleHandleA("user32"), "SetProcessDpiAwarenessContext");
    enum { PER_MONITOR_AWARE = -3 };

    if (!set_awareness || !set_awareness(PER_MONITOR_AWARE))
        SetProcessDPIAware();
}
