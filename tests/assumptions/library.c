/* This DLL stands for one that the game loads late. Like Windows' own DLLs, it imports COM through an API
   set. */
#include <windows.h>

__declspec(dllexport) void (*at_detach)(void);

__declspec(dllexport) HRESULT create(REFCLSID clsid, REFIID iid, void **created)
{
    return CoCreateInstance(clsid, NULL, CLSCTX_INPROC_SERVER, iid, created);
}

BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void *reserved)
{
    if (reason == DLL_PROCESS_DETACH && at_detach)
        at_detach();
    return TRUE;
}
