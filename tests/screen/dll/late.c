/* A DLL of the game's, which it loads after DirectDraw has started. */
#include <windows.h>

__declspec(dllexport) int screen_width(void)
{
    return GetSystemMetrics(SM_CXSCREEN);
}
