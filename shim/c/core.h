/* This header declares what the core DLL's generated thunks share with its hand-written C. */
#pragma once
#include <stddef.h>
#include <stdint.h>
#include "lock.h"
#include "patch.h"

typedef struct {
    const char *name;
    void *(*initialize)(void);
} CompiledModule;

/* A slot is an export or a method. Its watching thunk also calls begin_call and end_call. `vtable_entry` is null for an
   export. */
typedef struct {
    void *thunk, *watching_thunk, **vtable_entry, *lock;
} Slot;

typedef struct {
    uint8_t by_python, is_recorded_blit;
    void *layout; /* the CallLayout with which compiled code records the slot's calls, or null */
    const void *missing_in; /* a class whose objects are known to lack the method, or null */
} Watch;

#define class_of(handle) (is_handle(handle) && (handle)->header ? (handle)->header->com_class : NULL)

/* These are generated, and each list ends with an empty entry. */
extern const CompiledModule compiled_modules[];
extern const Redirect sdl_hooks[];
extern void *const core_hooks[];
extern const Slot slots[];
extern Watch watches[];
extern const char sdl_dll[];
void *real_function(int hook);

/* The cffi module defines these entry points. */
typedef uint32_t PythonEntry(int slot, uintptr_t *args);
PythonEntry dispatch, enter_callback, enter_trace, enter_watch;

/* Call a Python entry point under `lock`, which may be null. `calls_back` says that the entry may call a game's callback.
   While the process exits, this only returns `result_at_exit`. */
uint32_t call_python(PythonEntry *entry, void *lock, int slot, uintptr_t *args, uint32_t result_at_exit, int calls_back);

typedef struct {
    int slot;
    void *caller;
    uintptr_t *args;
    uint64_t start_time;
    int skips_python;
} WatchedCall;

void begin_call(WatchedCall *call);
/* Return `result` unchanged. */
uint32_t end_call(const WatchedCall *call, uint32_t result);

/* A compiled method reads the game's pointers unchecked, because checking would cost more than a
   small blit. This frame of structured exception handling turns a fault into an error instead. */
typedef struct {
    void *previous, *handler, *resume[5];
} Guard;

int guard_handler(void *exception, Guard *guard, void *context, void *dispatcher);

#define GUARD_BEGIN(guard) \
    (guard).handler = guard_handler; \
    __asm__ volatile("movl %%fs:0, %0" : "=r"((guard).previous)); \
    __asm__ volatile("movl %0, %%fs:0" : : "r"(&(guard)) : "memory")
#define GUARD_FAULTED(guard) __builtin_setjmp((guard).resume)
#define GUARD_END(guard) __asm__ volatile("movl %0, %%fs:0" : : "r"((guard).previous) : "memory")
