/* This DLL stands for one of the game's own. The tests also copy it under the names of freedirect's DLLs. */
#include <windows.h>

__declspec(dllexport) void (*at_detach)(void);

/* This function makes the DLL import GetTickCount, which freedirect hooks. */
__declspec(dllexport) DWORD now(void)
{
    return GetTickCount();
}

BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void *reserved)
{
    if (reason == DLL_PROCESS_DETACH && at_detach)
        at_detach();
    return TRUE;
}
