/* The thin DLL that a game loads. It starts the shared runtime at first use: not in DllMain,
   where the loader lock is held. */
#include <windows.h>
#include <wchar.h>
#include "dpi.h"
#include "hooks.h"
#include "loader.h"

enum { LONGEST_PATH = 2048, LONGEST_MESSAGE = 4096 };

static HMODULE self, core;
static wchar_t failure[LONGEST_MESSAGE];
static const wchar_t *advice = L"Copy the whole freedirect folder beside the game again, or run 'freedirect install'.";

static void path_of_neighbour(wchar_t *path, const wchar_t *name)
{
    GetModuleFileNameW(self, path, LONGEST_PATH);
    wcscpy(wcsrchr(path, L'\\') + 1, name);
}

static HMODULE load(const wchar_t *folder, const wchar_t *name)
{
    static wchar_t path[LONGEST_PATH + MAX_PATH];
    DWORD mode, error;

    swprintf(path, ARRAYSIZE(path), L"%ls\\%ls", folder, name);
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    HMODULE module = LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    error = GetLastError();
    SetThreadErrorMode(mode, NULL);
    if (!module && GetFileAttributesW(path) == INVALID_FILE_ATTRIBUTES)
        swprintf(failure, LONGEST_MESSAGE, L"%ls is missing.", path);
    else if (!module)
        swprintf(failure, LONGEST_MESSAGE, L"%ls is damaged, or cannot be loaded (error %lu).", path, error);
    return module;
}

/* Windows binds an import to the first module of that name, so our Python could not be kept apart. */
static BOOL has_another_python(void)
{
    static wchar_t ours[LONGEST_PATH + MAX_PATH];
    HMODULE first = GetModuleHandleW(L"python312.dll");

    path_of_neighbour(ours, L"freedirect\\python312.dll");
    return first && first != GetModuleHandleW(ours);
}

static BOOL CALLBACK start(INIT_ONCE *once, void *parameter, void **context)
{
    static wchar_t folder[LONGEST_PATH + MAX_PATH];
    HMODULE last = NULL;

    if (has_another_python()) {
        wcscpy(failure, L"The game, or a mod, has loaded a python312.dll of its own.");
        advice = L"Remove the mod, or run 'freedirect uninstall'.";
        return TRUE;
    }
    path_of_neighbour(folder, L"freedirect");
    for (const wchar_t *const *name = runtime_dlls; *name; name++)
        if (!(last = load(folder, *name)))
            return TRUE;

    const wchar_t *(*start_core)(const wchar_t *) = (void *)GetProcAddress(last, "start_core");
    const wchar_t *cause = start_core ? start_core(folder) : L"freedirect-core.dll is not freedirect's";
    if (cause)
        swprintf(failure, LONGEST_MESSAGE, L"The runtime in %ls is damaged: %ls", folder, cause);
    else
        core = last;
    return TRUE;
}

static void tell_player(void)
{
    static LONG told;
    static wchar_t message[LONGEST_MESSAGE + 256];
    static char bytes[3 * ARRAYSIZE(message)];
    DWORD written;

    if (InterlockedExchange(&told, TRUE))
        return;
    swprintf(message, ARRAYSIZE(message), L"freedirect cannot start. %ls\n%ls\n", failure, advice);
    int size = WideCharToMultiByte(CP_UTF8, 0, message, -1, bytes, sizeof bytes, NULL, NULL);
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), bytes, size - 1, &written, NULL);
    MessageBoxW(NULL, message, L"freedirect", MB_ICONERROR | MB_TOPMOST | MB_SETFOREGROUND);
}

static void start_runtime(void)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;

    InitOnceExecuteOnce(&once, start, NULL, NULL);
}

void *core_function(const char *name)
{
    start_runtime();
    void *function = core ? (void *)GetProcAddress(core, name) : NULL;
    if (core && !function)
        swprintf(failure, LONGEST_MESSAGE, L"This DLL and the freedirect folder are of different versions.");
    if (!function)
        tell_player();
    return function;
}

/* The hooks' DLL imports only what this one has loaded already, so DllMain can load it. A failure is reported later. */
static void install_hooks(BOOL loaded_at_start)
{
    static wchar_t folder[LONGEST_PATH + MAX_PATH];

    path_of_neighbour(folder, L"freedirect");
    HMODULE hooks = load(folder, runtime_dlls[0]);
    __typeof__(attach) *attach = hooks ? (void *)GetProcAddress(hooks, "attach") : NULL;
    if (attach)
        attach(start_runtime, loaded_at_start);
}

BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void *loaded_at_start)
{
    if (reason == DLL_PROCESS_ATTACH) {
        /* Games call FreeLibrary and load again, and their imports point into this module. */
        GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                           (const wchar_t *)module, &self);
        install_hooks(loaded_at_start != NULL);
        /* A game that loads us later may have windows already, and they keep their kind of pixel. */
        if (shows_picture && loaded_at_start)
            ask_for_real_pixels();
    }
    return TRUE;
}
