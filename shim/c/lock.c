/* This file has the lock's slow path, and the lock functions that Python and compiled modules call. */
#include <windows.h>
#include "lock.h"

enum { SPIN_COUNT = 4000, OWNER_CHECK_MILLISECONDS = 100 };

volatile uint32_t thread_to_stop;
/* Each thread's depth of unstoppable sections, by a hash of its ID, which is a multiple of four. If two threads share a
   counter, stopping either only takes longer. */
static uint16_t unstoppable[1 << 14];
#define UNSTOPPABLE(thread) unstoppable[(thread) / 4 % ARRAYSIZE(unstoppable)]

/* Return whether a thread is at a safe point, where the game can stop (suspend or terminate) it without blocking our
   other threads. A taken lock that has no owner yet may be this thread's. */
BOOL is_at_safe_point(uint32_t thread)
{
    for (Lock *const *lock = locks; *lock; lock++)
        if ((*lock)->lock_count && (!(*lock)->owner || (*lock)->owner == thread))
            return FALSE;
    return !UNSTOPPABLE(thread);
}

/* Ask a thread to wait at its next safe point; 0 withdraws the request. Return FALSE if another request is pending. */
BOOL request_safe_point(uint32_t thread)
{
    return __sync_bool_compare_and_swap(&thread_to_stop, thread ? 0 : thread_to_stop, thread);
}

/* Begin a section in which the thread must not be stopped. A thread with a stop request waits here, where it holds no lock. */
void begin_unstoppable(void)
{
    while (thread_to_stop == current_thread_id() && is_at_safe_point(current_thread_id()))
        Sleep(1);
    __sync_fetch_and_add(&UNSTOPPABLE(current_thread_id()), 1);
}

void end_unstoppable(void)
{
    __sync_fetch_and_sub(&UNSTOPPABLE(current_thread_id()), 1);
}

int lock_recursion_count(Lock *lock)
{
    return __atomic_load_n(&lock->owner, __ATOMIC_RELAXED) == current_thread_id() ? 1 + lock->reentries : 0;
}

BOOL try_lock(Lock *lock)
{
    if (lock_recursion_count(lock))
        lock->reentries++;
    else if (__sync_bool_compare_and_swap(&lock->lock_count, 0, 1))
        lock->owner = current_thread_id();
    else
        return FALSE;
    return TRUE;
}

static void release_if_owner_died(Lock *lock)
{
    DWORD owner = lock->owner, last_error = GetLastError();
    HANDLE thread = OpenThread(SYNCHRONIZE, FALSE, owner);
    BOOL has_died = thread ? !WaitForSingleObject(thread, 0) : owner && GetLastError() == ERROR_INVALID_PARAMETER;

    if (has_died && __sync_bool_compare_and_swap(&lock->owner, owner, current_thread_id())) {
        lock->reentries = 0;
        exit_lock_inline(lock);
    }
    if (thread)
        CloseHandle(thread);
    SetLastError(last_error);
}

/* Spin, and then sleep, until the lock is ours. A lock that is handed off goes to a sleeping thread, if that wakes
   before a new waiter has finished spinning. A strict queue would block for ever behind a waiter that has died. */
static void wait_for_lock(Lock *lock)
{
    const volatile uint32_t *lock_count = &lock->lock_count;

    for (int spin = 0; spin < SPIN_COUNT && *lock_count < 2; spin++) /* 2 or more: another thread sleeps already */
        if (!*lock_count && try_lock(lock))
            return;
    /* At exit this is the only thread, and the owner has died. */
    if (RtlDllShutdownInProgress())
        *lock = (Lock){0};
    if (__sync_fetch_and_add(&lock->lock_count, 1))
        while (!__sync_bool_compare_and_swap(&lock->handed_off, 1, 0))
            if (!WaitOnAddress(&lock->handed_off, &(uint32_t){0}, sizeof lock->handed_off, OWNER_CHECK_MILLISECONDS))
                release_if_owner_died(lock);
    lock->owner = current_thread_id();
}

void enter_lock_slow(Lock *lock)
{
    if (lock_recursion_count(lock)) {
        lock->reentries++;
        return;
    }
    begin_unstoppable();
    wait_for_lock(lock);
    end_unstoppable();
}

/* Signal a condition variable, which is a counter: increment it, and wake one waiting thread. */
void signal_condition(uint32_t *condition)
{
    __sync_fetch_and_add(&UNSTOPPABLE(current_thread_id()), 1);
    __sync_fetch_and_add(condition, 1);
    WakeByAddressSingle(condition);
    end_unstoppable();
}

void hand_off_lock(Lock *lock)
{
    signal_condition(&lock->handed_off);
}

void enter_lock(Lock *lock)
{
    enter_lock_inline(lock);
}

void exit_lock(Lock *lock)
{
    exit_lock_inline(lock);
}

/* Release every level of the lock, and return how many times this thread had entered it. */
int release_lock_fully(void *lock)
{
    int depth = lock_recursion_count(lock);

    for (int level = 0; level < depth; level++)
        exit_lock_inline(lock);
    return depth;
}

void reacquire_lock(void *lock, int depth)
{
    while (depth--)
        enter_lock_inline(lock);
}

/* Release the lock, wait until the condition variable is signalled, and take the lock again. The wait may end early. */
void wait_on_condition(uint32_t *condition, Lock *lock, DWORD milliseconds)
{
    uint32_t seen = __atomic_load_n(condition, __ATOMIC_SEQ_CST);
    int depth = release_lock_fully(lock);

    WaitOnAddress(condition, &seen, sizeof seen, milliseconds);
    reacquire_lock(lock, depth);
}
