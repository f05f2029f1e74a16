/* What the core's generated thunks and its start-up code need of each other. */
#pragma once
#include <stddef.h>
#include <stdint.h>
#include "lock.h"
#include "patch.h"

typedef struct {
    const char *name;
    void *(*initialize)(void);
} CompiledModule;

/* An export or a method. `place` is in a vtable, or null. */
typedef struct {
    void *plain, *watching, **place, *lock;
} Slot;

/* `blit` is one more than the number that a recording has for this method, if it is a blit. */
typedef struct {
    uint8_t by_python, blit;
} Watch;

/* Generated; each list ends with an empty entry. */
extern const CompiledModule compiled_modules[];
extern const Redirect sdl_hooks[];
extern void *const core_hooks[];
extern const Slot slots[];
extern Watch watches[];
extern const char sdl_dll[];
void *real_function(int hook);
void blit_begins(int method, uintptr_t *words), blit_ends(uint32_t result);

/* From the cffi module. */
typedef uint32_t PythonEntry(int slot, uintptr_t *words);
PythonEntry dispatch, enter_desktop, enter_trace, enter_watch;

/* `lock` may be null. `calls_back` says that the entry may call a function of the game's. */
uint32_t call_python(PythonEntry *entry, void *lock, int slot, uintptr_t *words, uint32_t at_exit, int calls_back);

typedef struct {
    int slot;
    void *caller;
    uintptr_t *words;
    uint64_t began;
} WatchedCall;

void begin_call(WatchedCall *call);
/* Returns `result`. */
uint32_t end_call(const WatchedCall *call, uint32_t result);

/* A compiled method reads the game's pointers unchecked, because checking would cost more than a
   small blit. This frame of structured exception handling turns a fault into an error instead. */
typedef struct {
    void *outer, *handler, *resume[5];
} Guard;

int guard_handler(void *exception, Guard *guard, void *context, void *dispatcher);

#define GUARD_BEGIN(guard) \
    (guard).handler = guard_handler; \
    __asm__ volatile("movl %%fs:0, %0" : "=r"((guard).outer)); \
    __asm__ volatile("movl %0, %%fs:0" : : "r"(&(guard)) : "memory")
#define GUARD_FAULTED(guard) __builtin_setjmp((guard).resume)
#define GUARD_END(guard) __asm__ volatile("movl %0, %%fs:0" : : "r"((guard).outer) : "memory")
