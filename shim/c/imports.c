#include <windows.h>
#include <psapi.h>
#include "imports.h"

static void overwrite(void *place, DWORD value)
{
    /* Or one thread would protect the page again while another is about to write. */
    static SRWLOCK lock = SRWLOCK_INIT;
    DWORD protection;

    AcquireSRWLockExclusive(&lock);
    /* Old linkers put imports and code in one page, which another thread may be running. */
    if (VirtualProtect(place, sizeof value, PAGE_EXECUTE_READWRITE, &protection)) {
        *(DWORD *)place = value;
        VirtualProtect(place, sizeof value, protection, &protection);
    }
    ReleaseSRWLockExclusive(&lock);
}

static void *directory(BYTE *base, int which)
{
    IMAGE_NT_HEADERS *headers = (void *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
    DWORD start = headers->OptionalHeader.DataDirectory[which].VirtualAddress;

    return start && which < headers->OptionalHeader.NumberOfRvaAndSizes ? base + start : NULL;
}

/* Goes by address, so it finds imports by ordinal too, and needs no name table. */
static void replace(BYTE *base, void *before, void *after)
{
    IMAGE_IMPORT_DESCRIPTOR *dll = directory(base, IMAGE_DIRECTORY_ENTRY_IMPORT);

    for (; dll && dll->Name && dll->FirstThunk; dll++)
        for (void **slot = (void *)(base + dll->FirstThunk); *slot; slot++)
            if (*slot == before)
                overwrite(slot, (DWORD)after);
}

void redirect_everywhere(const Redirect *redirect)
{
    static HMODULE modules[1024];
    BYTE *home = (BYTE *)GetModuleHandleA(redirect->dll);
    void *real = (void *)GetProcAddress((HMODULE)home, redirect->name);
    IMAGE_EXPORT_DIRECTORY *exports = directory(home, IMAGE_DIRECTORY_ENTRY_EXPORT);
    DWORD size = 0;

    K32EnumProcessModules(GetCurrentProcess(), modules, sizeof modules, &size);
    for (DWORD index = 0; index < min(size, sizeof modules) / sizeof *modules; index++)
        replace((BYTE *)modules[index], real, redirect->replacement);
    for (DWORD index = 0; index < exports->NumberOfNames; index++)
        if (!strcmp((char *)home + ((DWORD *)(home + exports->AddressOfNames))[index], redirect->name)) {
            WORD ordinal = ((WORD *)(home + exports->AddressOfNameOrdinals))[index];
            overwrite((DWORD *)(home + exports->AddressOfFunctions) + ordinal, (BYTE *)redirect->replacement - home);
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
