/* This header declares what a loader DLL's generated exports share with loader.c. */
#pragma once
#include <stddef.h>

extern const wchar_t *const runtime_dlls[]; /* in load order, from the hooks DLL to the core DLL */
extern const int is_ddraw;

/* Return an export of the core DLL, and start the runtime if needed. On failure, tell the player why and return null. */
void *find_core_function(const char *name);
