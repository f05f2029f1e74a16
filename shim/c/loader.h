/* What a thin DLL's generated exports and its loader need of each other. */
#pragma once
#include <stddef.h>
#include "imports.h"

extern const wchar_t *const runtime_dlls[]; /* in the order to load them; the last is the core */
extern const Redirect early_hooks[];
extern const int shows_picture;

typedef struct {
    const wchar_t *dll;
    unsigned char id[16];
} Class;

extern const Class classes[]; /* of all our DLLs; the last entry is empty */

/* A DLL from this one's folder. Null if there is none. */
void *load_neighbour(const wchar_t *name);

/* From now on, COM makes those classes with our DLLs, whatever the registry says. */
void intercept_com(void);

/* Starts the runtime if need be. Null if it cannot start; with `complain`, the player is told why. */
void *core_function(const char *name, int complain);
