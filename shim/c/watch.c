/* Lets Python watch calls. It puts thunks of its own into the vtables, so when off it costs nothing. */
#include <windows.h>
#include "core.h"

enum { MILLION = 1000000 };

static volatile BOOL is_tracing;
static LARGE_INTEGER start, frequency;

/* It stays, since the game may patch the vtable meanwhile. */
static void put_in_vtable(const Slot *slot)
{
    if (slot->place)
        *slot->place = slot->watching;
}

void set_tracing(BOOL on)
{
    if (on) {
        QueryPerformanceFrequency(&frequency);
        QueryPerformanceCounter(&start);
        for (const Slot *slot = slots; slot->plain; slot++)
            put_in_vtable(slot);
    }
    is_tracing = on;
}

void watch_slot(int slot)
{
    watches[slot].by_python = TRUE;
    put_in_vtable(slots + slot);
}

void record_blit_slot(int slot, int method)
{
    watches[slot].blit = method + 1;
    put_in_vtable(slots + slot);
}

uintptr_t code_of_slot(int slot)
{
    return (uintptr_t)slots[slot].plain;
}

/* Microseconds since the trace began. */
static uint64_t trace_time(void)
{
    LARGE_INTEGER now;

    QueryPerformanceCounter(&now);
    uint64_t ticks = now.QuadPart - start.QuadPart, rate = frequency.QuadPart;
    return ticks / rate * MILLION + ticks % rate * MILLION / rate;
}

static void trace(const WatchedCall *call, uint32_t result)
{
    uint64_t ended = trace_time();
    MEMORY_BASIC_INFORMATION home = {0};

    VirtualQuery(call->caller, &home, sizeof home);
    uintptr_t facts[] = {
        home.Type == MEM_IMAGE ? (uintptr_t)home.AllocationBase : 0, (uintptr_t)call->caller, result,
        call->began / MILLION, call->began % MILLION, ended - call->began, (uintptr_t)call->words,
    };
    call_python(enter_trace, NULL, call->slot, facts, 0, FALSE);
}

static void tell_python(const WatchedCall *call, BOOL has_returned, uint32_t result)
{
    call_python(enter_watch, NULL, call->slot, (uintptr_t[]){(uintptr_t)call->words, has_returned, result}, 0, FALSE);
}

void begin_call(WatchedCall *call)
{
    Watch watch = watches[call->slot];

    if (watch.by_python || watch.blit)
        enter_inline(slots[call->slot].lock);
    if (watch.by_python)
        tell_python(call, FALSE, 0);
    if (watch.blit)
        blit_begins(watch.blit - 1, call->words);
    if (is_tracing)
        call->began = trace_time();
}

uint32_t end_call(const WatchedCall *call, uint32_t result)
{
    Watch watch = watches[call->slot];
    DWORD last_error = GetLastError();

    if (is_tracing)
        trace(call, result);
    if (watch.blit)
        blit_ends(result);
    if (watch.by_python)
        tell_python(call, TRUE, result);
    if (watch.by_python || watch.blit)
        exit_inline(slots[call->slot].lock);
    SetLastError(last_error);
    return result;
}
