/* This header declares the functions that patch a loaded module's function pointers. */
#pragma once
#include <stdint.h>

typedef struct {
    const char *name;
    void *replacement;
} Redirect;

#define NT_HEADERS(module) ((IMAGE_NT_HEADERS *)((module) + ((IMAGE_DOS_HEADER *)(module))->e_lfanew))

/* Write a pointer-sized value, even to a read-only page. */
void patch_read_only(uintptr_t *address, uintptr_t value);

/* Return one of a module's data directories, or null if it has none. */
void *data_directory(void *module, int index);

/* Point one import of a module at another function, and return the previous function. */
void *redirect_import(void *module, const char *name, void *replacement);
