#include <windows.h>
#include "imports.h"

/* Goes by address, so it finds imports by ordinal too, and needs no name table. */
static void replace(BYTE *base, void *before, void *after)
{
    IMAGE_NT_HEADERS *headers = (void *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
    DWORD start = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;

    for (IMAGE_IMPORT_DESCRIPTOR *dll = (void *)(base + start); start && dll->Name; dll++)
        for (void **slot = (void *)(base + dll->FirstThunk); *slot; slot++) {
            DWORD protection;
            /* Old linkers put imports and code in one page, which another thread may be running. */
            if (*slot == before && VirtualProtect(slot, sizeof *slot, PAGE_EXECUTE_READWRITE, &protection)) {
                *slot = after;
                VirtualProtect(slot, sizeof *slot, protection, &protection);
            }
        }
}

void redirect_imports(void *module, const Redirect *redirects, int undo)
{
    for (; redirects->dll; redirects++) {
        HMODULE home = GetModuleHandleA(redirects->dll);
        void *real = home ? (void *)GetProcAddress(home, redirects->name) : NULL;
        if (real)
            replace(module, undo ? redirects->replacement : real, undo ? real : redirects->replacement);
    }
}
