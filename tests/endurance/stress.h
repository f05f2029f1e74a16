/* This header declares helpers that create stressful conditions for a call, and that detect leaks. */
#pragma once
#include <windows.h>

/* Return the value of an environment variable, or `default_value` if it is not set. */
int env_int(const char *name, int default_value);

/* Call `run` on a 64 KB stack with inaccessible memory below it. Return how many bytes of stack it used. */
DWORD run_on_small_stack(void (*run)(void));

typedef struct { WORD x87; unsigned sse; } FloatMode;
/* Set 24-bit precision and unmask every floating-point exception. Return the previous mode. */
FloatMode unmask_float_exceptions(void);
/* Restore the saved mode. Return FALSE if the mode has changed since it was set, or if an exception's flag
   is set: an emulator may set the flag without raising the exception. */
BOOL restore_float_mode(FloatMode saved);

/* Reserve all of the remaining address space, and return the list of reserved blocks. */
void **reserve_address_space(void);
void free_address_space(void **blocks);

/* Call `cycle` `count` times after a warm-up. Print a failure if memory, handles or threads have grown. */
void check_for_leaks(const char *what, int warm_up, int count, void (*cycle)(int number));
