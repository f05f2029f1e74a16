/* Part of freedirect-hooks.dll: sorts the process's modules and threads into the game's, ours and the system's. */
#include <windows.h>
#include <winternl.h>
#include <wchar.h>
#include "hooks.h"

enum { LONGEST_PATH = 2048, MOST_MODULES = 1024 };

/* Each of these ends with a backslash. */
static wchar_t runtime_folder[LONGEST_PATH], game_folder[LONGEST_PATH], windows_folder[MAX_PATH + 1];
static Module modules[MOST_MODULES];
static int module_count;
static uintptr_t game_affinity;

static void keep_folder(wchar_t *path)
{
    wcsrchr(path, L'\\')[1] = 0;
}

void find_folders(void *self)
{
    GetModuleFileNameW(self, runtime_folder, LONGEST_PATH);
    keep_folder(runtime_folder);
    wcsncpy(game_folder, runtime_folder, wcslen(runtime_folder) - 1);
    keep_folder(game_folder);
    GetSystemWindowsDirectoryW(windows_folder, MAX_PATH);
    wcscat(windows_folder, L"\\");
}

void *load_from_game_folder(const wchar_t *name)
{
    wchar_t path[LONGEST_PATH + MAX_PATH];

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

int32_t module_kind(uintptr_t address)
{
    Module *module = module_at(address);

    return module ? module->kind : MODULE_GAME; /* packers and compilers of the period put code on the heap */
}

int32_t thread_kind(uintptr_t thread)
{
    enum { START_ADDRESS = 9 };
    uintptr_t start;

    return NtQueryInformationThread((HANDLE)thread, START_ADDRESS, &start, sizeof start, NULL) ? 0 : module_kind(start);
}

static BOOL begins_with(const wchar_t *text, const wchar_t *prefix)
{
    return !_wcsnicmp(text, prefix, wcslen(prefix));
}

static int kind_of(void *base, const wchar_t *path)
{
    const wchar_t *folder_end = wcsrchr(path, L'\\'), *name = folder_end ? folder_end + 1 : path;

    if (base == GetModuleHandleW(NULL))
        return MODULE_GAME;
    if (begins_with(path, runtime_folder))
        return MODULE_OURS;
    /* A driver of the graphics or sound card can have any name. It is known by its folder, or because our thread loads it. */
    if (wcsstr(path, L"\\DriverStore\\") || thread_kind((uintptr_t)GetCurrentThread()) == MODULE_OURS)
        return MODULE_DESKTOP;
    BOOL is_games = begins_with(path, game_folder) && !begins_with(path, windows_folder);
    for (const SystemModule *known = system_modules; known->prefix; known++)
        if (begins_with(name, known->prefix) && (!is_games || wcschr(known->prefix, L'.')))
            return known->kind;
    return is_games ? MODULE_GAME : MODULE_LIBRARY;
}

/* The caller holds the loader lock. */
Module *add_module(void *base, const wchar_t *path)
{
    IMAGE_NT_HEADERS *headers = base + ((IMAGE_DOS_HEADER *)base)->e_lfanew;
    Module *free = modules;

    remove_module(base);
    while (free < modules + module_count && free->size)
        free++;
    if (free == modules + MOST_MODULES)
        return NULL;
    *free = (Module){base, headers->OptionalHeader.SizeOfImage, kind_of(base, path)};
    module_count = max(module_count, free - modules + 1);
    return free;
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

void pin_if_game_thread(void)
{
    if (game_affinity && thread_kind((uintptr_t)GetCurrentThread()) & MODULE_GAME_THREADS)
        SetThreadAffinityMask(GetCurrentThread(), game_affinity);
}
