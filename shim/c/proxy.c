/* This file is a proxy for a system DLL. It loads freedirect into a game that imports none of our DLLs. */
#include <windows.h>
#include <wchar.h>
#include "dpi.h"

/* These are generated. Each export jumps to its entry in `proxied_functions`. */
extern const wchar_t proxied_dll[];
extern const char *const proxied_names[]; /* ends with null */
extern void *proxied_functions[];

BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *loaded_at_start)
{
    static wchar_t path[2048 + MAX_PATH];

    if (reason != DLL_PROCESS_ATTACH)
        return TRUE;
    GetSystemDirectoryW(path, MAX_PATH);
    HMODULE real = LoadLibraryW(wcscat(wcscat(path, L"\\"), proxied_dll));
    for (int index = 0; real && proxied_names[index]; index++)
        proxied_functions[index] = (void *)GetProcAddress(real, proxied_names[index]);
    GetModuleFileNameW(self, path, 2048);
    wcscpy(wcsrchr(path, L'\\') + 1, L"ddraw.dll");
    LoadLibraryW(path);
    if (loaded_at_start)
        enable_dpi_awareness();
    return real != NULL;
}
