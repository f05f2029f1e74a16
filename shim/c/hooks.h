/* freedirect-hooks.dll, which the first of our DLLs loads. It makes Win32 calls jump through a table.
   The table leads to the real functions until the core fills it with its hooks. */
#pragma once
#include <stddef.h>
#include <stdint.h>
#include "constants.h"

typedef struct {
    const wchar_t *dll;
    const char *name;
    void *entry;   /* what the callers get in place of the real function */
    void *starter; /* if the call starts the runtime: the code that does so */
    int callers;   /* the MODULE_ kinds whose calls are hooked */
} Hook;

typedef struct {
    const wchar_t *prefix;
    int kind;
} SystemModule;

typedef struct {
    const wchar_t *dll;
    unsigned char id[16];
} Class;

/* These are generated, and each list ends with an empty entry. */
extern const Hook hooks[];
extern const SystemModule system_modules[];
extern const Class classes[];
/* These have an entry for each hook. */
extern void *real_functions[], *targets[];

/* For a thin DLL's DllMain. `start` starts the runtime. */
void attach(void (*start)(void), int loaded_at_start);
/* For the core: from now on, calls go to these functions, which are in the order of `hooks`. */
void set_hook_targets(void *const *functions);
void *real_function(int hook);

/* The modules of the process are listed in modules.c. */
typedef struct {
    void *base;
    size_t size;
    int kind;
} Module;

/* Returns a DLL from the game's folder, or null if there is none. */
void *load_from_game_folder(const wchar_t *name);
void find_folders(void *self);
Module *add_module(void *base, const wchar_t *path);
Module *module_at(uintptr_t address);
void remove_module(void *base);
void pin_if_game_thread(void);
