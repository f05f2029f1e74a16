/* The lock's slow half, and what Python and compiled modules call. */
#include <windows.h>
#include "lock.h"

enum { SPINS = 4000, OWNER_CHECK_MILLISECONDS = 100 };

volatile uint32_t thread_to_stop;
/* Windows numbers its threads in steps of four. Two that share a counter only make a stop take longer. */
static uint16_t unstoppable[1 << 14];
#define UNSTOPPABLE(thread) unstoppable[(thread) / 4 % ARRAYSIZE(unstoppable)]

BOOL can_stop(uint32_t thread)
{
    for (Lock *const *lock = locks; *lock; lock++)
        if ((*lock)->wanted && (!(*lock)->owner || (*lock)->owner == thread))
            return FALSE;
    return !UNSTOPPABLE(thread);
}

/* Asks a thread to wait at its next entry; 0 withdraws the request. Returns FALSE if another request is pending. */
BOOL request_stop(uint32_t thread)
{
    return __sync_bool_compare_and_swap(&thread_to_stop, thread ? 0 : thread_to_stop, thread);
}

/* A thread that is to be stopped waits here, where it holds nothing of ours. */
void begin_unstoppable(void)
{
    while (thread_to_stop == this_thread() && can_stop(this_thread()))
        Sleep(1);
    __sync_fetch_and_add(&UNSTOPPABLE(this_thread()), 1);
}

void end_unstoppable(void)
{
    __sync_fetch_and_sub(&UNSTOPPABLE(this_thread()), 1);
}

int times_entered(Lock *lock)
{
    return __atomic_load_n(&lock->owner, __ATOMIC_RELAXED) == this_thread() ? 1 + lock->reentries : 0;
}

BOOL try_lock(Lock *lock)
{
    if (times_entered(lock))
        lock->reentries++;
    else if (__sync_bool_compare_and_swap(&lock->wanted, 0, 1))
        lock->owner = this_thread();
    else
        return FALSE;
    return TRUE;
}

static void release_if_owner_died(Lock *lock)
{
    DWORD owner = lock->owner, last_error = GetLastError();
    HANDLE thread = OpenThread(SYNCHRONIZE, FALSE, owner);
    BOOL has_died = thread ? !WaitForSingleObject(thread, 0) : owner && GetLastError() == ERROR_INVALID_PARAMETER;

    if (has_died && __sync_bool_compare_and_swap(&lock->owner, owner, this_thread())) {
        lock->reentries = 0;
        exit_inline(lock);
    }
    if (thread)
        CloseHandle(thread);
    SetLastError(last_error);
}

/* A lock that is passed on goes to a sleeper, if that wakes before a newcomer has ended its spins.
   A strict queue would stop for ever at a waiter that has died. */
static void wait_for(Lock *lock)
{
    const volatile uint32_t *wanted = &lock->wanted;

    for (int spin = 0; spin < SPINS && *wanted < 2; spin++)
        if (!*wanted && try_lock(lock))
            return;
    /* At exit this is the only thread, and the owner has died. */
    if (RtlDllShutdownInProgress())
        *lock = (Lock){0};
    if (__sync_fetch_and_add(&lock->wanted, 1))
        while (!__sync_bool_compare_and_swap(&lock->passed_on, 1, 0))
            if (!WaitOnAddress(&lock->passed_on, &(uint32_t){0}, sizeof lock->passed_on, OWNER_CHECK_MILLISECONDS))
                release_if_owner_died(lock);
    lock->owner = this_thread();
}

void await_turn(Lock *lock)
{
    if (times_entered(lock)) {
        lock->reentries++;
        return;
    }
    begin_unstoppable();
    wait_for(lock);
    end_unstoppable();
}

void send_signal(uint32_t *signal)
{
    __sync_fetch_and_add(&UNSTOPPABLE(this_thread()), 1);
    __sync_fetch_and_add(signal, 1);
    WakeByAddressSingle(signal);
    end_unstoppable();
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
int leave_lock(void *lock)
{
    int depth = times_entered(lock);

    for (int left = 0; left < depth; left++)
        exit_inline(lock);
    return depth;
}

void return_to_lock(void *lock, int depth)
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
