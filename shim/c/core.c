/* This file, part of freedirect-core.dll, starts our private copy of CPython. */
#include <Python.h>
#include <windows.h>
#include "core.h"
#include "hooks.h"

/* The cffi module defines this function. */
int start_cffi(void);

static wchar_t startup_error[2048];

void install_hooks(void)
{
    set_hook_targets(core_hooks);
}

void set_startup_error(const wchar_t *message)
{
    lstrcpynW(startup_error, message, ARRAYSIZE(startup_error));
}

/* Replace _fileno, to report that a stream has no file descriptor. */
static int no_file_number(FILE *stream)
{
    return -1;
}

/* Replace _beginthreadex. We recognize our threads by their start address, which would otherwise lie in the C runtime. */
static HANDLE begin_thread(void *security, DWORD stack, LPTHREAD_START_ROUTINE start, void *argument, DWORD flags, DWORD *id)
{
    return CreateThread(security, stack, start, argument, flags, id);
}

static PyStatus initialize_python(const wchar_t *folder)
{
    static wchar_t path[4096];
    /* The ZIP file comes last, so that it is opened only when a module in it is needed. */
    static const wchar_t *const search[] = {L"\\lib", L"", L"\\python312.zip"};
    HMODULE python = GetModuleHandleA("python312");
    PyPreConfig preconfig;
    PyConfig config;

    PyPreConfig_InitIsolatedConfig(&preconfig);
    preconfig.utf8_mode = 1;
    PyStatus status = Py_PreInitialize(&preconfig);
    if (PyStatus_Exception(status))
        return status;
    for (const CompiledModule *module = compiled_modules; module->name; module++)
        PyImport_AppendInittab(module->name, (PyObject *(*)(void))module->initialize);

    PyConfig_InitIsolatedConfig(&config);
    config.site_import = config.write_bytecode = 0;
    config.module_search_paths_set = 1;
    for (size_t index = 0; index < ARRAYSIZE(search); index++) {
        swprintf(path, ARRAYSIZE(path), L"%ls%ls", folder, search[index]);
        PyWideStringList_Append(&config.module_search_paths, path);
    }
    swprintf(path, ARRAYSIZE(path), L"%ls\\freedirect-core.dll", folder);
    PyConfig_SetString(&config, &config.executable, path);
    PyConfig_SetString(&config, &config.home, folder);
    redirect_import(python, "_beginthreadex", begin_thread);
    /* The standard streams belong to the game. Python fails on some of Wine's streams, so it gets none. */
    void *real_fileno = redirect_import(python, "_fileno", no_file_number);
    status = Py_InitializeFromConfig(&config);
    redirect_import(python, "_fileno", real_fileno);
    PyConfig_Clear(&config);
    return status;
}

static uint32_t start_python(int unused, uintptr_t *folder)
{
    for (const Redirect *hook = sdl_hooks; hook->name; hook++)
        redirect_import(GetModuleHandleA(sdl_dll), hook->name, hook->replacement);
    PyStatus status = initialize_python((const wchar_t *)folder);
    if (PyStatus_Exception(status)) {
        swprintf(startup_error, ARRAYSIZE(startup_error), L"Python did not start from its lib folder (%hs).",
                 status.err_msg ? status.err_msg : "no cause given");
    } else {
        PyEval_SaveThread(); /* otherwise this game thread would keep the GIL */
        if (start_cffi() != 0)
            set_startup_error(L"_cffi_backend.pyd did not load.");
    }
    return TRUE;
}

static BOOL CALLBACK start(INIT_ONCE *once, void *folder, void **context)
{
    if (!call_python(start_python, NULL, 0, folder, FALSE, FALSE))
        set_startup_error(L"The game is ending.");
    return TRUE;
}

/* Start the runtime once. Return null if it is running, or else the error message. Each loader DLL calls this. */
const wchar_t *start_core(const wchar_t *folder)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;

    InitOnceExecuteOnce(&once, start, (void *)folder, NULL);
    return *startup_error ? startup_error : NULL;
}
