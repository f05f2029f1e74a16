/* Hard conditions to call under, and measures of what the calls leave behind. */
#pragma once
#include <windows.h>

/* The environment variable, or `usual` without it. */
int amount(const char *name, int usual);

/* Runs it on 64 KB, with nothing accessible below. Returns how many bytes of that were used. */
DWORD on_small_stack(void (*run)(void));

typedef struct { WORD x87; unsigned sse; } FloatMode;
/* Sets 24 bits and unmasks every exception. Returns the mode before. */
FloatMode unmask_floats(void);
/* False if the mode has changed since, or an exception's flag is set: an emulator may do only that. */
BOOL restore_floats(FloatMode usual);

/* Reserves all that is left. */
void **take_address_space(void);
void give_back(void **taken);

/* Runs it `count` times after a warm-up, and complains if memory, handles or threads have grown. */
void stays_flat(const char *what, int warm_up, int count, void (*cycle)(int number));
