/* This file implements the helpers that stress.h declares. */
#include <stdio.h>
#include <stdlib.h>
#include <xmmintrin.h>
#include "stress.h"
#include <tlhelp32.h>

enum { STACK_SIZE = 64 << 10, UNTOUCHED = 0xa5, UNMASKED = 0x0040, ALLOWED_GROWTH_KB = 2048 };

int env_int(const char *name, int default_value)
{
    return getenv(name) ? atoi(getenv(name)) : default_value;
}

/* Wine enlarges the stack of any thread or fiber to 1 MB, so this switches stacks itself, as Windows' fibers
   do. */
DWORD run_on_small_stack(void (*run)(void))
{
    BYTE *block = VirtualAlloc(NULL, 16 * STACK_SIZE, MEM_RESERVE, PAGE_NOACCESS), *bottom = block + 15 * STACK_SIZE, *deepest = bottom;
    NT_TIB *tib = (NT_TIB *)NtCurrentTeb(), saved = *tib;
    void **deallocation_stack = (void **)((BYTE *)tib + 0xe0c), *saved_deallocation_stack = *deallocation_stack;

    memset(VirtualAlloc(bottom, STACK_SIZE, MEM_COMMIT, PAGE_READWRITE), UNTOUCHED, STACK_SIZE);
    tib->StackBase = bottom + STACK_SIZE, tib->StackLimit = *deallocation_stack = bottom, tib->ExceptionList = (void *)-1;
    __asm__ volatile("movl %%esp, %%esi; movl %%edi, %%esp; call *%%ebx; movl %%esi, %%esp"
                     : : "D"(bottom + STACK_SIZE), "b"(run) : "eax", "ecx", "edx", "esi", "memory", "cc");
    tib->StackBase = saved.StackBase, tib->StackLimit = saved.StackLimit, *deallocation_stack = saved_deallocation_stack;
    tib->ExceptionList = saved.ExceptionList;
    while (*deepest == UNTOUCHED)
        deepest++;
    VirtualFree(block, 0, MEM_RELEASE);
    return bottom + STACK_SIZE - deepest;
}

static FloatMode set_float_mode(FloatMode mode)
{
    FloatMode before = {.sse = _mm_getcsr()};

    __asm__ volatile("fnstcw %0; fnclex; fldcw %1" : "=m"(before.x87) : "m"(mode.x87));
    _mm_setcsr(mode.sse);
    return before;
}

FloatMode unmask_float_exceptions(void)
{
    return set_float_mode((FloatMode){UNMASKED, 0});
}

BOOL restore_float_mode(FloatMode saved)
{
    WORD status;

    __asm__ volatile("fnstsw %0" : "=m"(status));
    FloatMode found = set_float_mode(saved);
    return found.x87 == UNMASKED && !found.sse && !(status & 0x3f);
}

/* The blocks form a linked list: each begins with the address of the previous one. */
void **reserve_address_space(void)
{
    void **last = NULL, **block;

    for (SIZE_T size = 1 << 30; size >= 1 << 16; size /= 2)
        while ((block = VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS))) {
            *(void **)VirtualAlloc(block, sizeof last, MEM_COMMIT, PAGE_READWRITE) = last;
            last = block;
        }
    return last;
}

void free_address_space(void **blocks)
{
    while (blocks) {
        void **previous = *blocks;
        VirtualFree(blocks, 0, MEM_RELEASE);
        blocks = previous;
    }
}

typedef struct { int kilobytes, handles, gdi_objects, threads; } Usage;

/* Wine counts neither kernel handles nor GDI objects, so this tries every handle value. */
static Usage measure_usage(void)
{
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 thread = {sizeof thread};
    MEMORY_BASIC_INFORMATION region;
    Usage found = {0};

    for (BOOL more = Thread32First(snapshot, &thread); more; more = Thread32Next(snapshot, &thread))
        found.threads += thread.th32OwnerProcessID == GetCurrentProcessId();
    CloseHandle(snapshot);
    for (BYTE *address = NULL; VirtualQuery(address, &region, sizeof region); address += region.RegionSize)
        found.kilobytes += region.State == MEM_COMMIT ? region.RegionSize >> 10 : 0;
    for (DWORD number = 4; number < 4096; number += 4)
        found.handles += !!GetHandleInformation((HANDLE)number, &(DWORD){0});
    for (DWORD number = 1; number < 0x10000; number++)
        found.gdi_objects += !!GetObjectType((HGDIOBJ)number);
    return found;
}

static BOOL has_grown(Usage before, Usage after)
{
    return after.kilobytes > before.kilobytes + ALLOWED_GROWTH_KB || after.handles > before.handles + 4 ||
           after.gdi_objects > before.gdi_objects + 4 || after.threads > before.threads;
}

void check_for_leaks(const char *what, int warm_up, int count, void (*cycle)(int number))
{
    for (int i = 0; i < warm_up; i++)
        cycle(i);
    Sleep(300);
    Usage before = measure_usage(), after;
    DWORD start_time = GetTickCount();
    for (int i = 0; i < count; i++)
        cycle(i);
    DWORD seconds = (GetTickCount() - start_time) / 1000;
    /* The presenter and the sound device release their resources after a delay. */
    for (int tries = 0; Sleep(300), has_grown(before, after = measure_usage()) && tries < 10; tries++)
        continue;
    printf("%s %d %s in %lu s: %d to %d KB, %d to %d handles, %d to %d GDI objects, %d to %d threads\n",
           has_grown(before, after) ? "growth over" : "figure", count, what, seconds, before.kilobytes, after.kilobytes,
           before.handles, after.handles, before.gdi_objects, after.gdi_objects, before.threads, after.threads);
}
