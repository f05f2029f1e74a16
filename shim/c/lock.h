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

void await_turn(Lock *lock), pass_on(Lock *lock), return_to_lock(void *lock, int depth);
int leave_lock(void *lock);

/* Between these two calls, a thread may hold something besides our locks, such as the GIL. */
void begin_unstoppable(void), end_unstoppable(void);

/* The thread that the game is waiting to suspend or terminate, or else zero. */
extern volatile uint32_t thread_to_stop;
extern Lock *const locks[]; /* generated, and ends with null */

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE uint32_t this_thread(void)
{
    return *(uint32_t __seg_fs *)0x24;
}

/* While a thread is to be stopped, the comparison fails and every thread takes the slow path. That needs no further branch. */
ALWAYS_INLINE void enter_inline(Lock *lock)
{
    if (__builtin_expect(__sync_bool_compare_and_swap(&lock->wanted, -thread_to_stop, 1), 1))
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
