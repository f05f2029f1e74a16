/* A DLL that the game loads late. Like Windows' own, it imports COM through an API set. */
#include <windows.h>

__declspec(dllexport) void (*at_detach)(void);

__declspec(dllexport) HRESULT create(REFCLSID class, REFIID iid, void **made)
{
    return CoCreateInstance(class, NULL, CLSCTX_INPROC_SERVER, iid, made);
}

BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void *reserved)
{
    if (reason == DLL_PROCESS_DETACH && at_detach)
        at_detach();
    return TRUE;
}
