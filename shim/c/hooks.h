/* This header declares freedirect-hooks.dll, which the first of our DLLs loads. It makes Win32 calls jump through a
   table. The table leads to the real functions until the core DLL fills it with its hooks. */
#pragma once
#include <stddef.h>
#include <stdint.h>
#include "constants.h"

enum { MAX_LONG_PATH = 2048 };

typedef struct {
    const wchar_t *dll;
    const char *name;
    void *entry;      /* the address that callers get in place of the real function */
    void *start_stub; /* code that starts the runtime, or null if this call does not start it */
    int callers;      /* the MODULE_ kinds (the game, a driver, ...) whose calls are hooked */
} Hook;

/* A module whose file name begins with `prefix` has this MODULE_ kind. */
typedef struct {
    const wchar_t *prefix;
    int kind;
} SystemModule;

/* One of our COM classes. */
typedef struct {
    const wchar_t *dll;
    unsigned char id[16];
} Class;

/* These are generated, and each list ends with an empty entry. */
extern const Hook hooks[];
extern const SystemModule system_modules[];
extern const Class classes[];
/* These arrays have an element for each hook. `targets` is the jump table. */
extern void *real_functions[], *targets[];

/* Install the hooks. A loader DLL calls this from DllMain, and passes the function that starts the runtime. */
void attach(void (*start)(void), int loaded_at_start);
/* Send all later calls to the core DLL's functions, which are in the order of `hooks`. */
void set_hook_targets(void *const *functions);
void *real_function(int hook);

/* The modules of the process are listed in modules.c. */
typedef struct {
    void *base;
    size_t size;
    int kind; /* a MODULE_ constant, which says whose module it is */
} Module;

/* Load a DLL from the game's folder. Return null if the file is missing. */
void *load_from_game_folder(const wchar_t *name);
const wchar_t *file_name_of(const wchar_t *path);
void init_folder_paths(void *self);
Module *add_module(void *base, const wchar_t *path);
Module *module_at(uintptr_t address);
void remove_module(void *base);
void apply_game_affinity(void);
