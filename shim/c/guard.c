/* This file turns a fault on a game's bad pointer into an error. */
#include <windows.h>
#include "core.h"

static __attribute__((regparm(1))) void resume_after_fault(Guard *guard)
{
    __builtin_longjmp(guard->resume, 1);
}

int guard_handler(void *exception, Guard *guard, void *context, void *dispatcher)
{
    CONTEXT *registers = context;
    DWORD code = ((EXCEPTION_RECORD *)exception)->ExceptionCode;

    /* Under qemu, Wine reports a page fault as an illegal instruction. IsBadReadPtr would crash on that, so we do not use it. */
    if (code != EXCEPTION_ACCESS_VIOLATION && code != EXCEPTION_GUARD_PAGE && code != EXCEPTION_IN_PAGE_ERROR &&
        code != EXCEPTION_ILLEGAL_INSTRUCTION)
        return ExceptionContinueSearch;
    /* Resume in resume_after_fault(guard). Leaving the handler by a return, not a jump, lets Windows tidy up
       its own frames. */
    registers->Eax = (DWORD)guard;
    registers->Eip = (DWORD)resume_after_fault;
    return ExceptionContinueExecution;
}

/* Probe a range of memory. This is never inlined, because Windows requires each exception frame to lie below the
   previous one. */
__attribute__((noinline)) BOOL can_access(uintptr_t address, size_t size, BOOL write)
{
    enum { PAGE = 4096 };
    volatile BOOL accessible = FALSE;
    Guard guard;

    GUARD_BEGIN(guard);
    if (!GUARD_FAULTED(guard)) {
        for (size_t offset = 0; offset < size; offset += PAGE - (address + offset) % PAGE)
            if (write)
                __asm__ volatile("lock orb $0, (%0)" : : "r"(address + offset) : "cc");
            else
                (void)*(volatile char *)(address + offset);
        accessible = TRUE;
    }
    GUARD_END(guard);
    return accessible;
}
