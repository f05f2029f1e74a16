/* The recursive lock that each API has. It works as a critical section does, but entering and leaving
   it are a few instructions in the thunk: four calls into Windows cost as much as a small blit. */
#pragma once
#include <stdint.h>

/* All zeros when it is free. `wanted` counts its owner and those who wait. */
typedef struct {
    uint32_t wanted, owner, reentries, passed_on;
} Lock;
_Static_assert(sizeof(Lock) == 4 * sizeof(uint32_t), "The table sets four words aside for each.");

uint8_t __stdcall RtlDllShutdownInProgress(void);

void await_turn(Lock *lock), pass_on(Lock *lock);

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE uint32_t this_thread(void)
{
    return *(uint32_t __seg_fs *)0x24;
}

ALWAYS_INLINE int take_if_free(Lock *lock)
{
    return __sync_bool_compare_and_swap(&lock->wanted, 0, 1);
}

ALWAYS_INLINE void enter_inline(Lock *lock)
{
    if (__builtin_expect(take_if_free(lock), 1))
        lock->owner = this_thread();
    else
        await_turn(lock);
}

ALWAYS_INLINE void exit_inline(Lock *lock)
{
    if (__builtin_expect(lock->reentries, 0)) {
        lock->reentries--;
    } else {
        lock->owner = 0;
        if (__builtin_expect(__sync_sub_and_fetch(&lock->wanted, 1), 0))
            pass_on(lock);
    }
}
