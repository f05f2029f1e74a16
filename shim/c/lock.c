/* The lock's slow half, and what Python and compiled modules call. */
#include <windows.h>
#include "lock.h"

enum { SPINS = 4000 };

int times_entered(Lock *lock)
{
    return __atomic_load_n(&lock->owner, __ATOMIC_RELAXED) == this_thread() ? 1 + lock->reentries : 0;
}

BOOL try_lock(Lock *lock)
{
    if (times_entered(lock))
        lock->reentries++;
    else if (take_if_free(lock))
        lock->owner = this_thread();
    else
        return FALSE;
    return TRUE;
}

/* A lock that is passed on goes to a sleeper, if that wakes before a newcomer has ended its spins.
   A strict queue would stop for ever at a waiter that the game has killed. */
void await_turn(Lock *lock)
{
    const volatile uint32_t *wanted = &lock->wanted;

    if (try_lock(lock))
        return;
    for (int spin = 0; spin < SPINS && *wanted < 2; spin++)
        if (!*wanted && try_lock(lock))
            return;
    /* At exit this is the only thread, and the owner has died. */
    if (RtlDllShutdownInProgress())
        *lock = (Lock){0};
    if (__sync_fetch_and_add(&lock->wanted, 1))
        while (!__sync_bool_compare_and_swap(&lock->passed_on, 1, 0))
            WaitOnAddress(&lock->passed_on, &(uint32_t){0}, sizeof lock->passed_on, INFINITE);
    lock->owner = this_thread();
}

void send_signal(uint32_t *signal)
{
    __sync_fetch_and_add(signal, 1);
    WakeByAddressSingle(signal);
}

void pass_on(Lock *lock)
{
    send_signal(&lock->passed_on);
}

void enter_lock(Lock *lock)
{
    enter_inline(lock);
}

void exit_lock(Lock *lock)
{
    exit_inline(lock);
}

/* Altogether. Returns how many times this thread had entered it. */
int leave_lock(Lock *lock)
{
    int depth = times_entered(lock);

    for (int left = 0; left < depth; left++)
        exit_inline(lock);
    return depth;
}

void return_to_lock(Lock *lock, int depth)
{
    while (depth--)
        enter_inline(lock);
}

/* For the owner, who lets go meanwhile. It may wake early. */
void await_signal(uint32_t *signal, Lock *lock, DWORD milliseconds)
{
    uint32_t seen = __atomic_load_n(signal, __ATOMIC_SEQ_CST);
    int depth = leave_lock(lock);

    WaitOnAddress(signal, &seen, sizeof seen, milliseconds);
    return_to_lock(lock, depth);
}
