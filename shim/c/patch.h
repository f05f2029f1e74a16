/* Changes the function pointers that a loaded module holds. */
#pragma once
#include <stdint.h>

typedef struct {
    const char *name;
    void *replacement;
} Redirect;

/* Writes a word, also to a page that is read-only. */
void overwrite(uintptr_t *place, uintptr_t value);

/* Returns one of a module's data directories, or null if it has none. */
void *directory_of(void *module, int which);

/* Points one import of a module at another function, and returns the function that it had. */
void *redirect_import(void *module, const char *name, void *replacement);
