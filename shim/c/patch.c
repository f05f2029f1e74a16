#include <windows.h>
#include "patch.h"

void overwrite(uintptr_t *place, uintptr_t value)
{
    /* Without the lock, one thread could protect the page again while another is about to write. */
    static SRWLOCK lock = SRWLOCK_INIT;
    DWORD protection;

    AcquireSRWLockExclusive(&lock);
    /* Old linkers put imports and code in one page, which another thread may be running. */
    if (VirtualProtect(place, sizeof value, PAGE_EXECUTE_READWRITE, &protection)) {
        *place = value;
        VirtualProtect(place, sizeof value, protection, &protection);
    }
    ReleaseSRWLockExclusive(&lock);
}

void *directory_of(void *module, int which)
{
    IMAGE_NT_HEADERS *headers = module + ((IMAGE_DOS_HEADER *)module)->e_lfanew;

    if (headers->OptionalHeader.Magic != IMAGE_NT_OPTIONAL_HDR32_MAGIC || which >= headers->OptionalHeader.NumberOfRvaAndSizes)
        return NULL;
    DWORD start = headers->OptionalHeader.DataDirectory[which].VirtualAddress;
    return start ? module + start : NULL;
}

void *redirect_import(void *module, const char *name, void *replacement)
{
    for (IMAGE_IMPORT_DESCRIPTOR *dll = directory_of(module, IMAGE_DIRECTORY_ENTRY_IMPORT); dll->Name; dll++) {
        uintptr_t *slot = module + dll->FirstThunk;
        for (DWORD *entry = module + dll->OriginalFirstThunk; *entry; entry++, slot++)
            if (!IMAGE_SNAP_BY_ORDINAL32(*entry) && !strcmp(((IMAGE_IMPORT_BY_NAME *)(module + *entry))->Name, name)) {
                void *before = (void *)*slot;
                overwrite(slot, (uintptr_t)replacement);
                return before;
            }
    }
    return NULL;
}
