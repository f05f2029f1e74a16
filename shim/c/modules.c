/* This file, part of freedirect-hooks.dll, classifies the process's modules and threads as the game's, ours or the system's. */
#include <windows.h>
#include <winternl.h>
#include <wchar.h>
#include "hooks.h"
#include "patch.h"

enum { MAX_MODULES = 1024 };

/* Each of these paths ends with a backslash. */
static wchar_t runtime_folder[MAX_LONG_PATH], game_folder[MAX_LONG_PATH], windows_folder[MAX_PATH + 1];
static Module modules[MAX_MODULES];
static int module_count;
static uintptr_t game_affinity;

static void strip_file_name(wchar_t *path)
{
    wcsrchr(path, L'\\')[1] = 0;
}

const wchar_t *file_name_of(const wchar_t *path)
{
    const wchar_t *separator = wcsrchr(path, L'\\');

    return separator ? separator + 1 : path;
}

void init_folder_paths(void *self)
{
    GetModuleFileNameW(self, runtime_folder, MAX_LONG_PATH);
    strip_file_name(runtime_folder);
    wcsncpy(game_folder, runtime_folder, wcslen(runtime_folder) - 1);
    strip_file_name(game_folder);
    GetSystemWindowsDirectoryW(windows_folder, MAX_PATH);
    wcscat(windows_folder, L"\\");
}

void *load_from_game_folder(const wchar_t *name)
{
    wchar_t path[MAX_LONG_PATH + MAX_PATH];

    wcscat(wcscpy(path, game_folder), name);
    return GetFileAttributesW(path) == INVALID_FILE_ATTRIBUTES ? NULL : LoadLibraryW(path);
}

Module *module_at(uintptr_t address)
{
    for (int index = 0; index < module_count; index++)
        if (address - (uintptr_t)modules[index].base < modules[index].size)
            return modules + index;
    return NULL;
}

int32_t module_kind_at(uintptr_t address)
{
    Module *module = module_at(address);

    return module ? module->kind : MODULE_GAME; /* packers and compilers of the period put code on the heap */
}

int32_t thread_origin(uintptr_t thread)
{
    enum { START_ADDRESS = 9 }; /* ThreadQuerySetWin32StartAddress */
    uintptr_t start;

    return NtQueryInformationThread((HANDLE)thread, START_ADDRESS, &start, sizeof start, NULL) ? 0 : module_kind_at(start);
}

static BOOL begins_with(const wchar_t *text, const wchar_t *prefix)
{
    return !_wcsnicmp(text, prefix, wcslen(prefix));
}

static int classify_module(void *base, const wchar_t *path)
{
    const wchar_t *name = file_name_of(path);

    if (base == GetModuleHandleW(NULL))
        return MODULE_GAME;
    if (begins_with(path, runtime_folder))
        return MODULE_OURS;
    /* A graphics or sound driver can have any name. We recognize it by its folder, or because a thread of ours loads it. */
    if (wcsstr(path, L"\\DriverStore\\") || thread_origin((uintptr_t)GetCurrentThread()) == MODULE_OURS)
        return MODULE_DESKTOP;
    BOOL in_game_folder = begins_with(path, game_folder) && !begins_with(path, windows_folder);
    /* In the game's folder, a known name counts only if it is a whole file name, and not just a prefix. */
    for (const SystemModule *known = system_modules; known->prefix; known++)
        if (begins_with(name, known->prefix) && (!in_game_folder || wcschr(known->prefix, L'.')))
            return known->kind;
    return in_game_folder ? MODULE_GAME : MODULE_LIBRARY;
}

/* Add a module to the list. The caller must hold the loader lock. */
Module *add_module(void *base, const wchar_t *path)
{
    Module *entry = modules;

    remove_module(base);
    while (entry < modules + module_count && entry->size)
        entry++;
    if (entry == modules + MAX_MODULES)
        return NULL;
    *entry = (Module){base, NT_HEADERS(base)->OptionalHeader.SizeOfImage, classify_module(base, path)};
    module_count = max(module_count, entry - modules + 1);
    return entry;
}

void remove_module(void *base)
{
    for (int index = 0; index < module_count; index++)
        if (modules[index].base == base)
            modules[index].size = 0;
}

void set_game_affinity(uintptr_t mask)
{
    game_affinity = mask;
}

void apply_game_affinity(void)
{
    if (game_affinity && thread_origin((uintptr_t)GetCurrentThread()) & MODULE_GAME_THREADS)
        SetThreadAffinityMask(GetCurrentThread(), game_affinity);
}
