/* What a thin DLL's generated exports and its loader need of each other. */
#pragma once
#include <stddef.h>
#include "imports.h"

extern const wchar_t *const runtime_dlls[]; /* in the order to load them; the last is the core */
extern const Redirect early_hooks[];
extern const unsigned char classes[][16]; /* the CLSIDs that this DLL serves */
extern const size_t class_count;

/* From now on, COM makes those classes with this DLL, whatever the registry says. */
void intercept_com(void);

/* Starts the runtime if need be. Null if it cannot start; with `complain`, the player is told why. */
void *core_function(const char *name, int complain);
