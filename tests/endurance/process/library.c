/* A DLL of the game's own. The tests also give it the names of ours. */
#include <windows.h>

__declspec(dllexport) void (*at_detach)(void);

/* An import that gets a hook. */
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
