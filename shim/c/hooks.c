/* This file, part of freedirect-hooks.dll, redirects the process's Win32 calls to our jump table. It patches export
   tables (for GetProcAddress, delay-loading and packers), import tables (for the modules that are loaded already) and
   variables (for code that fetched a function pointer earlier). */
#include <windows.h>
#include <psapi.h>
#include <winternl.h>
#include <wchar.h>
#include "hooks.h"
#include "patch.h"

static void (*start_runtime)(void);
static void *const *core_hooks;

/* Most of a process's imports are not hooked. This hash filter rejects them without a search. */
static BYTE may_be_hooked[1 << 13];
#define MAY_BE_HOOKED(address) may_be_hooked[((uintptr_t)(address) >> 1) % sizeof may_be_hooked]

void *real_function(int hook)
{
    return real_functions[hook];
}

static void *jump_target_of(int hook)
{
    return core_hooks ? core_hooks[hook] : real_functions[hook];
}

/* Start the runtime, unless this thread holds the loader lock. A hook's start stub calls this, and jumps to the result. */
void *__stdcall start_for_hook(int hook)
{
    enum { LOADER_LOCK = 0xa0 }; /* the offset of LoaderLock in the PEB */
    CRITICAL_SECTION *loader_lock = *(void **)((BYTE *)NtCurrentTeb()->ProcessEnvironmentBlock + LOADER_LOCK);

    if (start_runtime && (DWORD)loader_lock->OwningThread != GetCurrentThreadId())
        start_runtime();
    return jump_target_of(hook);
}

static DWORD *find_export(void *module, const char *name)
{
    IMAGE_EXPORT_DIRECTORY *exports = data_directory(module, IMAGE_DIRECTORY_ENTRY_EXPORT);

    for (int low = 0, high = exports ? exports->NumberOfNames : 0; low < high;) {
        int middle = (low + high) / 2, order = strcmp(name, module + ((DWORD *)(module + exports->AddressOfNames))[middle]);
        if (!order)
            return (DWORD *)(module + exports->AddressOfFunctions) + ((WORD *)(module + exports->AddressOfNameOrdinals))[middle];
        *(order < 0 ? &high : &low) = order < 0 ? middle : middle + 1;
    }
    return NULL;
}

static BOOL is_forwarded(void *module, DWORD offset)
{
    IMAGE_DATA_DIRECTORY exports = NT_HEADERS(module)->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_EXPORT];

    return offset - exports.VirtualAddress < exports.Size;
}

static void patch_exports(void *module, const wchar_t *path)
{
    const wchar_t *name = file_name_of(path), *last_compared = NULL;
    BOOL is_exporter = FALSE;

    for (int hook = 0; hooks[hook].dll; hook++) {
        if (hooks[hook].dll != last_compared)
            is_exporter = !_wcsicmp(name, last_compared = hooks[hook].dll);
        DWORD *export = is_exporter && !real_functions[hook] ? find_export(module, hooks[hook].name) : NULL;
        void *real = !export ? NULL : is_forwarded(module, *export) ? (void *)GetProcAddress(module, hooks[hook].name) : module + *export;
        if (!real)
            continue;
        real_functions[hook] = real;
        targets[hook] = hooks[hook].start_stub && !core_hooks ? hooks[hook].start_stub : jump_target_of(hook);
        MAY_BE_HOOKED(real) = MAY_BE_HOOKED(hooks[hook].entry) = TRUE;
        patch_read_only((uintptr_t *)export, hooks[hook].entry - module);
    }
}

/* Set a function pointer to the hook or to the real function, depending on whether calls from this MODULE_ kind are hooked. */
static void patch_pointer(void **pointer, int kind)
{
    for (int hook = 0; MAY_BE_HOOKED(*pointer) && hooks[hook].dll; hook++)
        if (real_functions[hook] && (*pointer == real_functions[hook] || *pointer == hooks[hook].entry)) {
            void *desired = hooks[hook].callers & kind ? hooks[hook].entry : real_functions[hook];
            if (*pointer != desired)
                patch_read_only((uintptr_t *)pointer, (uintptr_t)desired);
            return;
        }
}

/* Patch a module's imports. Matching by address also finds imports by ordinal, and imports of a forwarded export. */
static void patch_imports(const Module *module)
{
    IMAGE_IMPORT_DESCRIPTOR *dll = data_directory(module->base, IMAGE_DIRECTORY_ENTRY_IMPORT);

    for (; dll && dll->Name && dll->FirstThunk; dll++)
        for (void **import = module->base + dll->FirstThunk; *import; import++)
            patch_pointer(import, module->kind);
}

void set_hook_targets(void *const *functions)
{
    /* Windows may bind the core DLL's imports after its load notification, and so to the patched exports. Our own calls
       must reach the real functions. */
    Module *core = module_at((uintptr_t)functions);
    if (core)
        patch_imports(core);
    core_hooks = functions;
    for (int hook = 0; hooks[hook].dll; hook++)
        targets[hook] = functions[hook];
}

/* Patch the variables whose address appears in the module's code. Other data may equal a function's address by chance. */
static void patch_variables(const Module *module)
{
    enum { EXECUTABLE = PAGE_EXECUTE_READ | PAGE_EXECUTE_READWRITE | PAGE_EXECUTE_WRITECOPY };
    enum { READABLE = EXECUTABLE | PAGE_READONLY | PAGE_READWRITE | PAGE_WRITECOPY };
    MEMORY_BASIC_INFORMATION region;
    size_t readable = 0;

    while (readable < module->size && VirtualQuery(module->base + readable, &region, sizeof region) &&
           region.Protect & READABLE && !(region.Protect & PAGE_GUARD))
        readable += region.RegionSize;
    for (size_t offset = 0; offset < readable && VirtualQuery(module->base + offset, &region, sizeof region); offset += region.RegionSize)
        for (BYTE *code = region.BaseAddress, *end = code + region.RegionSize - 3; region.Protect & EXECUTABLE && code < end; code++) {
            uintptr_t operand;
            memcpy(&operand, code, sizeof operand);
            if (operand - (uintptr_t)module->base <= readable - sizeof operand)
                patch_pointer((void **)operand, module->kind);
        }
}

/* Microsoft documents this as LDR_DLL_NOTIFICATION_DATA, but no header declares it. */
typedef struct {
    ULONG flags;
    const UNICODE_STRING *path, *name;
    void *base;
    ULONG size;
} Notification;

static void CALLBACK on_load_or_unload(ULONG reason, const Notification *dll, void *context)
{
    enum { LOADED = 1 };

    if (reason == LOADED) {
        Module *module = add_module(dll->base, dll->path->Buffer);
        patch_exports(dll->base, dll->path->Buffer);
        if (module)
            patch_imports(module);
        return;
    }
    remove_module(dll->base);
    for (int hook = 0; hooks[hook].dll; hook++)
        if ((uintptr_t)(real_functions[hook] - dll->base) < dll->size)
            real_functions[hook] = NULL;
}

void attach(void (*start)(void), int loaded_at_start)
{
    static HMODULE loaded[1024];
    static Module *added[ARRAYSIZE(loaded)];
    static wchar_t path[4096];
    LONG (WINAPI *register_notification)(ULONG, void *, void *, void **) =
        (void *)GetProcAddress(GetModuleHandleA("ntdll"), "LdrRegisterDllNotification");
    DWORD size = 0;

    if (start_runtime)
        return;
    start_runtime = start;
    K32EnumProcessModules(GetCurrentProcess(), loaded, sizeof loaded, &size);
    int count = min(size, sizeof loaded) / sizeof *loaded;
    for (int index = 0; index < count; index++) {
        GetModuleFileNameW(loaded[index], path, ARRAYSIZE(path));
        added[index] = add_module(loaded[index], path);
        patch_exports(loaded[index], path);
    }
    for (int index = 0; index < count; index++) {
        patch_imports(added[index]);
        /* Only code that has run can have fetched a pointer. At process start, the program itself has not. */
        BOOL has_run = !loaded_at_start || loaded[index] != GetModuleHandleW(NULL);
        if (added[index]->kind == MODULE_GAME && has_run)
            patch_variables(added[index]);
    }
    register_notification(0, on_load_or_unload, NULL, &(void *){0});
}

BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *reserved)
{
    if (reason == DLL_PROCESS_ATTACH)
        init_folder_paths(self);
    else if (reason == DLL_THREAD_ATTACH)
        apply_game_affinity();
    return TRUE;
}
