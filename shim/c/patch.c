/* This file patches the function pointers in a loaded module's tables. */
#include <windows.h>
#include "patch.h"

void patch_read_only(uintptr_t *address, uintptr_t value)
{
    /* Without the lock, one thread could protect the page again while another is about to write. */
    static SRWLOCK lock = SRWLOCK_INIT;
    DWORD protection;

    AcquireSRWLockExclusive(&lock);
    /* Old linkers put imports and code in one page, which another thread may be running. */
    if (VirtualProtect(address, sizeof value, PAGE_EXECUTE_READWRITE, &protection)) {
        *address = value;
        VirtualProtect(address, sizeof value, protection, &protection);
    }
    ReleaseSRWLockExclusive(&lock);
}

void *data_directory(void *module, int index)
{
    IMAGE_NT_HEADERS *headers = NT_HEADERS(module);

    if (headers->OptionalHeader.Magic != IMAGE_NT_OPTIONAL_HDR32_MAGIC || index >= headers->OptionalHeader.NumberOfRvaAndSizes)
        return NULL;
    DWORD start = headers->OptionalHeader.DataDirectory[index].VirtualAddress;
    return start ? module + start : NULL;
}

void *redirect_import(void *module, const char *name, void *replacement)
{
    for (IMAGE_IMPORT_DESCRIPTOR *dll = data_directory(module, IMAGE_DIRECTORY_ENTRY_IMPORT); dll->Name; dll++) {
        uintptr_t *import = module + dll->FirstThunk;
        for (DWORD *entry = module + dll->OriginalFirstThunk; *entry; entry++, import++)
            if (!IMAGE_SNAP_BY_ORDINAL32(*entry) && !strcmp(((IMAGE_IMPORT_BY_NAME *)(module + *entry))->Name, name)) {
                void *previous = (void *)*import;
                patch_read_only(import, (uintptr_t)replacement);
                return previous;
            }
    }
    return NULL;
}
