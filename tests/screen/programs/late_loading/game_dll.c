/* This is late.dll, a game's own DLL. A case loads it after DirectDraw has started, and game.c loads it before. */
#include <windows.h>

__declspec(dllexport) int screen_width(void)
{
    return GetSystemMetrics(SM_CXSCREEN);
}
