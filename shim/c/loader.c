/* This file is the loader DLL that a game loads. It starts the shared runtime at first use, because DllMain runs under
   the loader lock. */
#include <windows.h>
#include <wchar.h>
#include "dpi.h"
#include "hooks.h"
#include "loader.h"

enum { MAX_MESSAGE = 4096 };

static HMODULE self, core;
static wchar_t error_message[MAX_MESSAGE];
static const wchar_t *advice = L"Copy the whole freedirect folder beside the game again, or run 'freedirect install'.";

static void get_sibling_path(wchar_t *path, const wchar_t *name)
{
    GetModuleFileNameW(self, path, MAX_LONG_PATH);
    wcscpy(wcsrchr(path, L'\\') + 1, name);
}

static HMODULE load_runtime_dll(const wchar_t *folder, const wchar_t *name)
{
    static wchar_t path[MAX_LONG_PATH + MAX_PATH];
    DWORD mode, error;

    swprintf(path, ARRAYSIZE(path), L"%ls\\%ls", folder, name);
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    HMODULE module = LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    error = GetLastError();
    SetThreadErrorMode(mode, NULL);
    if (!module && GetFileAttributesW(path) == INVALID_FILE_ATTRIBUTES)
        swprintf(error_message, MAX_MESSAGE, L"%ls is missing.", path);
    else if (!module)
        swprintf(error_message, MAX_MESSAGE, L"%ls is damaged, or cannot be loaded (error %lu).", path, error);
    return module;
}

/* Detect a foreign python312.dll. Windows binds imports to the first module of a name, so our runtime would be
   linked to that copy. */
static BOOL has_another_python(void)
{
    static wchar_t our_path[MAX_LONG_PATH + MAX_PATH];
    HMODULE first = GetModuleHandleW(L"python312.dll");

    get_sibling_path(our_path, L"freedirect\\python312.dll");
    return first && first != GetModuleHandleW(our_path);
}

static BOOL CALLBACK start(INIT_ONCE *once, void *parameter, void **context)
{
    static wchar_t folder[MAX_LONG_PATH + MAX_PATH];
    HMODULE last = NULL;

    if (has_another_python()) {
        wcscpy(error_message, L"The game, or a mod, has loaded a python312.dll of its own.");
        advice = L"Remove the mod, or run 'freedirect uninstall'.";
        return TRUE;
    }
    get_sibling_path(folder, L"freedirect");
    for (const wchar_t *const *name = runtime_dlls; *name; name++)
        if (!(last = load_runtime_dll(folder, *name)))
            return TRUE;

    const wchar_t *(*start_core)(const wchar_t *) = (void *)GetProcAddress(last, "start_core");
    const wchar_t *cause = start_core ? start_core(folder) : L"freedirect-core.dll is not freedirect's";
    if (cause)
        swprintf(error_message, MAX_MESSAGE, L"The runtime in %ls is damaged: %ls", folder, cause);
    else
        core = last;
    return TRUE;
}

static void report_failure(void)
{
    static LONG reported;
    static wchar_t message[MAX_MESSAGE + 256];
    static char bytes[3 * ARRAYSIZE(message)];
    DWORD written;

    if (InterlockedExchange(&reported, TRUE))
        return;
    swprintf(message, ARRAYSIZE(message), L"freedirect cannot start. %ls\n%ls\n", error_message, advice);
    int size = WideCharToMultiByte(CP_UTF8, 0, message, -1, bytes, sizeof bytes, NULL, NULL);
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), bytes, size - 1, &written, NULL);
    MessageBoxW(NULL, message, L"freedirect", MB_ICONERROR | MB_TOPMOST | MB_SETFOREGROUND);
}

static void start_runtime(void)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;

    InitOnceExecuteOnce(&once, start, NULL, NULL);
}

void *find_core_function(const char *name)
{
    start_runtime();
    void *function = core ? (void *)GetProcAddress(core, name) : NULL;
    if (core && !function)
        swprintf(error_message, MAX_MESSAGE, L"This DLL and the freedirect folder are of different versions.");
    if (!function)
        report_failure();
    return function;
}

/* Load the hooks DLL, which is safe in DllMain because its imports are loaded already. A failure is reported later. */
static void install_hooks(BOOL loaded_at_start)
{
    static wchar_t folder[MAX_LONG_PATH + MAX_PATH];

    get_sibling_path(folder, L"freedirect");
    HMODULE hooks = load_runtime_dll(folder, runtime_dlls[0]);
    __typeof__(attach) *attach = hooks ? (void *)GetProcAddress(hooks, "attach") : NULL;
    if (attach)
        attach(start_runtime, loaded_at_start);
}

BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void *loaded_at_start)
{
    if (reason == DLL_PROCESS_ATTACH) {
        /* Pin this DLL. Games call FreeLibrary and load it again, while their imports still point into it. */
        GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                           (const wchar_t *)module, &self);
        install_hooks(loaded_at_start != NULL);
        /* A game that loads us later may have windows already, and their DPI awareness cannot change. */
        if (is_ddraw && loaded_at_start)
            enable_dpi_awareness();
    }
    return TRUE;
}
