/* What a thin DLL's generated exports and its loader need of each other. */
#pragma once
#include <stddef.h>

extern const wchar_t *const runtime_dlls[]; /* in the order to load them, from the hooks to the core */
extern const int shows_picture;

/* Starts the runtime if need be. If it cannot start, this tells the player why and returns null. */
void *core_function(const char *name);
