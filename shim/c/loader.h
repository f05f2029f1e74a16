/* What a thin DLL's generated exports and its loader need of each other. */
#pragma once
#include <stddef.h>
#include "imports.h"

extern const wchar_t *const runtime_dlls[]; /* in the order to load them; the last is the core */
extern const Redirect early_hooks[];

/* Starts the runtime if need be. Null if it cannot start; with `complain`, the player is told why. */
void *core_function(const char *name, int complain);
