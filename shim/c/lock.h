/* This header defines the recursive lock that each API has. It works like a critical section, but is entered and left
   inline in the thunk, because four calls into Windows cost as much as a small blit. */
#pragma once
#include <stdint.h>

/* A free lock is all zeros. `lock_count` counts the owner and the waiting threads. `handed_off` is 1 from the owner's
   exit until one of the waiting threads takes over. */
typedef struct {
    uint32_t lock_count, owner, reentries, handed_off;
} Lock;
_Static_assert(sizeof(Lock) == 4 * sizeof(uint32_t), "The API table reserves four words for each lock.");

uint8_t __stdcall RtlDllShutdownInProgress(void);

void enter_lock_slow(Lock *lock), hand_off_lock(Lock *lock), reacquire_lock(void *lock, int depth);
int release_lock_fully(void *lock);

/* Between these two calls, the game must not suspend or terminate the thread, which may hold the GIL or the like. */
void begin_unstoppable(void), end_unstoppable(void);

/* The ID of the thread that the game is waiting to suspend or terminate, or else zero. */
extern volatile uint32_t thread_to_stop;
extern Lock *const locks[]; /* a generated list that ends with null */

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE uint32_t current_thread_id(void)
{
    return *(uint32_t __seg_fs *)0x24; /* ClientId.UniqueThread in the TEB */
}

/* Enter the lock. The expected count, `-thread_to_stop`, is normally 0. While a stop is pending no count equals it, so all
   threads take the slow path, with no extra branch. */
ALWAYS_INLINE void enter_lock_inline(Lock *lock)
{
    if (__builtin_expect(__sync_bool_compare_and_swap(&lock->lock_count, -thread_to_stop, 1), 1))
        lock->owner = current_thread_id();
    else
        enter_lock_slow(lock);
}

ALWAYS_INLINE void exit_lock_inline(Lock *lock)
{
    if (__builtin_expect(lock->reentries, 0)) {
        lock->reentries--;
    } else {
        lock->owner = 0;
        if (__builtin_expect(__sync_sub_and_fetch(&lock->lock_count, 1), 0))
            hand_off_lock(lock);
    }
}
