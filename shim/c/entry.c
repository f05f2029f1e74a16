/* The way into Python: the floating-point mode and the stack that it needs. */
#include <windows.h>
#include <stdlib.h>
#include <xmmintrin.h>
#include "core.h"

/* Games run the x87 unit at 24 bits, or with exceptions unmasked. Python needs neither. */
typedef struct {
    unsigned short x87;
    unsigned sse;
} FloatMode;

static FloatMode set_float_mode(FloatMode mode)
{
    FloatMode before = {.sse = _mm_getcsr()};
    __asm__ volatile("fnstcw %0; fnclex; fldcw %1" : "=m"(before.x87) : "m"(mode.x87) : "memory");
    _mm_setcsr(mode.sse);
    return before;
}

static const FloatMode python_float_mode = {0x027f, 0x1f80};

/* For compiled methods, which come often: most games' modes will do as they are. */
static int will_do(FloatMode mode)
{
    return (mode.x87 & 0x3f) == 0x3f && (mode.sse & 0x7f80) == python_float_mode.sse;
}

uint32_t mask_floats(void)
{
    FloatMode game = {.sse = _mm_getcsr()};
    __asm__ volatile("fnstcw %0" : "=m"(game.x87));
    if (!will_do(game))
        set_float_mode(python_float_mode);
    return game.sse << 16 | game.x87;
}

void restore_floats(uint32_t masked)
{
    FloatMode game = {masked, masked >> 16};
    if (!will_do(game))
        set_float_mode(game);
}

/* A game's thread may have a stack of 64 KB, and Python may need several times that. It then runs
   on a fiber, for which Windows sets the limits and the chain that its exception handling checks. */
enum { ENOUGH_STACK = 256 << 10, OWN_STACK = 2 << 20 };

typedef struct {
    SLIST_ENTRY link;
    void *fiber, *caller;
    PythonEntry *entry;
    int slot;
    uintptr_t *words;
    uint32_t result;
} OwnStack;

static SLIST_HEADER idle_stacks;

static BOOL has_enough_stack(void)
{
    NT_TIB *thread = (NT_TIB *)NtCurrentTeb();
    MEMORY_BASIC_INFORMATION block;
    ULONG_PTR here = (ULONG_PTR)&block, lowest, highest;

    if (here >= (ULONG_PTR)thread->StackLimit + ENOUGH_STACK && here < (ULONG_PTR)thread->StackBase)
        return TRUE;
    /* That was only the committed part. The rest counts unless the game has made a stack itself. */
    GetCurrentThreadStackLimits(&lowest, &highest);
    return here >= lowest + ENOUGH_STACK && VirtualQuery(&block, &block, sizeof block) &&
           (ULONG_PTR)block.AllocationBase == lowest;
}

static void CALLBACK serve(void *parameter)
{
    for (OwnStack *stack = parameter;; SwitchToFiber(stack->caller))
        stack->result = stack->entry(stack->slot, stack->words);
}

static OwnStack *take_stack(void)
{
    OwnStack *stack = (OwnStack *)InterlockedPopEntrySList(&idle_stacks);

    if (stack || !(stack = malloc(sizeof *stack)) || (stack->fiber = CreateFiberEx(0, OWN_STACK, 0, serve, stack)))
        return stack;
    free(stack);
    return NULL;
}

/* Without memory for another stack, the one that there is may still do. */
static uint32_t enter_with_room(PythonEntry *entry, int slot, uintptr_t *words)
{
    OwnStack *stack = has_enough_stack() ? NULL : take_stack();

    if (!stack)
        return entry(slot, words);
    BOOL was_fiber = IsThreadAFiber();
    stack->entry = entry, stack->slot = slot, stack->words = words;
    if ((stack->caller = was_fiber ? GetCurrentFiber() : ConvertThreadToFiber(NULL))) {
        SwitchToFiber(stack->fiber);
        if (!was_fiber)
            ConvertFiberToThread();
    } else {
        stack->result = entry(slot, words);
    }
    uint32_t result = stack->result;
    InterlockedPushEntrySList(&idle_stacks, &stack->link);
    return result;
}

uint32_t call_python(PythonEntry *entry, void *lock, int slot, uintptr_t *words, uint32_t at_exit)
{
    /* The other threads are dead by now, and one of them may have held the GIL. */
    if (RtlDllShutdownInProgress())
        return at_exit;
    FloatMode game = set_float_mode(python_float_mode);
    if (lock)
        enter_inline(lock);
    uint32_t result = enter_with_room(entry, slot, words);
    if (lock)
        exit_inline(lock);
    set_float_mode(game);
    return result;
}
