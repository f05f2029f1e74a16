/* This file lets Python trace and watch calls. Its thunks go into the vtables only on request, so it costs nothing when off.
   A slot is one DLL export or one vtable entry. */
#include <windows.h>
#include "core.h"

/* These are compiled functions of freedirect.recording. */
void begin_blit_event(void *layout, uintptr_t *args), end_call_event(uint32_t result);
BOOL begin_direct3d_event(void *layout, uintptr_t *args);

enum { MILLION = 1000000 };

static volatile BOOL is_tracing;
static LARGE_INTEGER start, frequency;

/* Put the watching thunk into the vtable. It is never removed, because the game may patch the vtable meanwhile. */
static void install_watching_thunk(const Slot *slot)
{
    if (slot->vtable_entry)
        *slot->vtable_entry = slot->watching_thunk;
}

void set_tracing(BOOL on)
{
    if (on) {
        QueryPerformanceFrequency(&frequency);
        QueryPerformanceCounter(&start);
        for (const Slot *slot = slots; slot->thunk; slot++)
            install_watching_thunk(slot);
    }
    is_tracing = on;
}

void enable_watchers(int slot)
{
    watches[slot].by_python = TRUE;
    install_watching_thunk(slots + slot);
}

void enable_compiled_recording(int slot, void *layout, BOOL is_blit)
{
    watches[slot].layout = layout, watches[slot].is_recorded_blit = is_blit;
    install_watching_thunk(slots + slot);
}

void mark_slot_missing(int slot, const void *com_class)
{
    watches[slot].missing_in = com_class;
}

uintptr_t slot_thunk_address(int slot)
{
    return (uintptr_t)slots[slot].thunk;
}

/* Return the microseconds since the trace began. */
static uint64_t trace_time(void)
{
    LARGE_INTEGER now;

    QueryPerformanceCounter(&now);
    uint64_t ticks = now.QuadPart - start.QuadPart, rate = frequency.QuadPart;
    return ticks / rate * MILLION + ticks % rate * MILLION / rate;
}

static void trace(const WatchedCall *call, uint32_t result)
{
    uint64_t end_time = trace_time();
    MEMORY_BASIC_INFORMATION region = {0};

    VirtualQuery(call->caller, &region, sizeof region);
    uintptr_t record[] = {
        region.Type == MEM_IMAGE ? (uintptr_t)region.AllocationBase : 0, (uintptr_t)call->caller, result,
        call->start_time / MILLION, call->start_time % MILLION, end_time - call->start_time, (uintptr_t)call->args,
    };
    call_python(enter_trace, NULL, call->slot, record, 0, FALSE);
}

static void notify_python(const WatchedCall *call, BOOL has_returned, uint32_t result)
{
    call_python(enter_watch, NULL, call->slot, (uintptr_t[]){(uintptr_t)call->args, has_returned, result}, 0, FALSE);
}

void begin_call(WatchedCall *call)
{
    Watch watch = watches[call->slot];

    if (watch.by_python || watch.is_recorded_blit)
        enter_lock_inline(slots[call->slot].lock);
    call->skips_python = watch.layout && !watch.is_recorded_blit && begin_direct3d_event(watch.layout, call->args);
    if (watch.by_python && !call->skips_python)
        notify_python(call, FALSE, 0);
    if (watch.is_recorded_blit)
        begin_blit_event(watch.layout, call->args);
    if (is_tracing)
        call->start_time = trace_time();
}

uint32_t end_call(const WatchedCall *call, uint32_t result)
{
    Watch watch = watches[call->slot];
    DWORD last_error = GetLastError();

    if (is_tracing)
        trace(call, result);
    if (watch.is_recorded_blit || call->skips_python)
        end_call_event(result);
    if (watch.by_python && !call->skips_python)
        notify_python(call, TRUE, result);
    if (watch.by_python || watch.is_recorded_blit)
        exit_lock_inline(slots[call->slot].lock);
    SetLastError(last_error);
    return result;
}
