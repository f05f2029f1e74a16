#include <stdio.h>
#include <stdlib.h>
#include <xmmintrin.h>
#include "strain.h"
#include <tlhelp32.h>

enum { SMALL = 64 << 10, UNTOUCHED = 0xa5, UNMASKED = 0x0040, ALLOWED_KB = 2048 };

int amount(const char *name, int usual)
{
    return getenv(name) ? atoi(getenv(name)) : usual;
}

/* Wine enlarges the stack of any thread or fiber to 1 MB, so this does what Windows' fibers do. */
DWORD on_small_stack(void (*run)(void))
{
    BYTE *block = VirtualAlloc(NULL, 16 * SMALL, MEM_RESERVE, PAGE_NOACCESS), *bottom = block + 15 * SMALL, *deepest = bottom;
    NT_TIB *thread = (NT_TIB *)NtCurrentTeb(), usual = *thread;
    void **lowest = (void **)((BYTE *)thread + 0xe0c), *usual_lowest = *lowest;

    memset(VirtualAlloc(bottom, SMALL, MEM_COMMIT, PAGE_READWRITE), UNTOUCHED, SMALL);
    thread->StackBase = bottom + SMALL, thread->StackLimit = *lowest = bottom, thread->ExceptionList = (void *)-1;
    __asm__ volatile("movl %%esp, %%esi; movl %%edi, %%esp; call *%%ebx; movl %%esi, %%esp"
                     : : "D"(bottom + SMALL), "b"(run) : "eax", "ecx", "edx", "esi", "memory", "cc");
    thread->StackBase = usual.StackBase, thread->StackLimit = usual.StackLimit, *lowest = usual_lowest;
    thread->ExceptionList = usual.ExceptionList;
    while (*deepest == UNTOUCHED)
        deepest++;
    VirtualFree(block, 0, MEM_RELEASE);
    return bottom + SMALL - deepest;
}

static FloatMode set_floats(FloatMode mode)
{
    FloatMode before = {.sse = _mm_getcsr()};

    __asm__ volatile("fnstcw %0; fnclex; fldcw %1" : "=m"(before.x87) : "m"(mode.x87));
    _mm_setcsr(mode.sse);
    return before;
}

FloatMode unmask_floats(void)
{
    return set_floats((FloatMode){UNMASKED, 0});
}

BOOL restore_floats(FloatMode usual)
{
    WORD status;

    __asm__ volatile("fnstsw %0" : "=m"(status));
    FloatMode found = set_floats(usual);
    return found.x87 == UNMASKED && !found.sse && !(status & 0x3f);
}

/* Each block holds the address of the one before. */
void **take_address_space(void)
{
    void **last = NULL, **block;

    for (SIZE_T size = 1 << 30; size >= 1 << 16; size /= 2)
        while ((block = VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS))) {
            *(void **)VirtualAlloc(block, sizeof last, MEM_COMMIT, PAGE_READWRITE) = last;
            last = block;
        }
    return last;
}

void give_back(void **taken)
{
    while (taken) {
        void **before = *taken;
        VirtualFree(taken, 0, MEM_RELEASE);
        taken = before;
    }
}

typedef struct { int kilobytes, handles, gdi_objects, threads; } Usage;

/* Wine counts neither kind of handle, so this tries them all. */
static Usage usage(void)
{
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 thread = {sizeof thread};
    MEMORY_BASIC_INFORMATION region;
    Usage found = {0};

    for (BOOL more = Thread32First(snapshot, &thread); more; more = Thread32Next(snapshot, &thread))
        found.threads += thread.th32OwnerProcessID == GetCurrentProcessId();
    CloseHandle(snapshot);
    for (BYTE *at = NULL; VirtualQuery(at, &region, sizeof region); at += region.RegionSize)
        found.kilobytes += region.State == MEM_COMMIT ? region.RegionSize >> 10 : 0;
    for (DWORD number = 4; number < 4096; number += 4)
        found.handles += !!GetHandleInformation((HANDLE)number, &(DWORD){0});
    for (DWORD number = 1; number < 0x10000; number++)
        found.gdi_objects += !!GetObjectType((HGDIOBJ)number);
    return found;
}

static BOOL has_grown(Usage before, Usage after)
{
    return after.kilobytes > before.kilobytes + ALLOWED_KB || after.handles > before.handles + 4 ||
           after.gdi_objects > before.gdi_objects + 4 || after.threads > before.threads;
}

void stays_flat(const char *what, int warm_up, int count, void (*cycle)(int number))
{
    for (int i = 0; i < warm_up; i++)
        cycle(i);
    Sleep(300);
    Usage before = usage(), after;
    DWORD began = GetTickCount();
    for (int i = 0; i < count; i++)
        cycle(i);
    DWORD seconds = (GetTickCount() - began) / 1000;
    /* The presenter and the sound device let go in their own time. */
    for (int tries = 0; Sleep(300), has_grown(before, after = usage()) && tries < 10; tries++)
        continue;
    printf("%s %d %s in %lu s: %d to %d KB, %d to %d handles, %d to %d GDI objects, %d to %d threads\n",
           has_grown(before, after) ? "growth over" : "figure", count, what, seconds, before.kilobytes, after.kilobytes,
           before.handles, after.handles, before.gdi_objects, after.gdi_objects, before.threads, after.threads);
}
