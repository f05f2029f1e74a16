/* The trace's half in C. It puts thunks of its own into the vtables, so when off it costs nothing. */
#include <string.h>
#include <windows.h>
#include "core.h"

enum { MILLION = 1000000 };

static volatile BOOL is_on;
static LARGE_INTEGER start, frequency;

void set_tracing(BOOL on)
{
    if (on) {
        QueryPerformanceFrequency(&frequency);
        QueryPerformanceCounter(&start);
        /* They stay when it ends, since the game may have patched a vtable meanwhile. */
        for (const TracedVtable *swap = traced_vtables; swap->vtable; swap++)
            memcpy(swap->vtable, swap->traced, swap->size);
    }
    is_on = on;
}

uint64_t trace_time(void)
{
    LARGE_INTEGER now;

    if (!is_on)
        return 0;
    QueryPerformanceCounter(&now);
    uint64_t ticks = now.QuadPart - start.QuadPart, rate = frequency.QuadPart;
    return ticks / rate * MILLION + ticks % rate * MILLION / rate;
}

uint32_t end_traced(const TracedCall *call, uint32_t result)
{
    uint64_t ended = trace_time();
    MEMORY_BASIC_INFORMATION home = {0};

    if (!is_on)
        return result;
    DWORD last_error = GetLastError();
    VirtualQuery(call->caller, &home, sizeof home);
    uintptr_t facts[] = {
        home.Type == MEM_IMAGE ? (uintptr_t)home.AllocationBase : 0, (uintptr_t)call->caller, result,
        call->began / MILLION, call->began % MILLION, ended - call->began, (uintptr_t)call->words,
    };
    call_python(enter_trace, NULL, call->slot, facts, 0);
    SetLastError(last_error);
    return result;
}
