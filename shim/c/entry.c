/* The way into Python, and from there back into the game: the floating-point mode and the stack that each needs. */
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

/* Python runs on a fiber of its own in two cases. A game's thread may have a stack of 64 KB, and Python may need
   several times that. And the game's callback may throw an exception, which must not unwind Python's frames:
   so the fiber hands each callback back to the game's stack. */
enum { ENOUGH_STACK = 256 << 10, OWN_STACK = 2 << 20 };

typedef struct {
    SLIST_ENTRY link;
    void *fiber, *caller;
    BOOL was_fiber;
    PythonEntry *entry;
    Lock *lock;
    int slot;
    uintptr_t *words;
    void *callback; /* null once the entry has returned */
    int count;
    uint32_t result;
    BOOL is_unwinding;
} OwnStack;

static SLIST_HEADER idle_stacks;
static DWORD current_stack; /* an index of fiber-local storage */

__attribute__((constructor)) static void allocate_index(void)
{
    current_stack = FlsAlloc(NULL);
}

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
    FlsSetValue(current_stack, parameter);
    for (OwnStack *stack = parameter;; SwitchToFiber(stack->caller)) {
        stack->result = stack->entry(stack->slot, stack->words);
        stack->callback = NULL;
    }
}

static OwnStack *take_stack(void)
{
    OwnStack *stack = (OwnStack *)InterlockedPopEntrySList(&idle_stacks);

    if (!stack && (stack = malloc(sizeof *stack)) && !(stack->fiber = CreateFiberEx(0, OWN_STACK, 0, serve, stack))) {
        free(stack);
        return NULL;
    }
    if (!stack || (stack->caller = (stack->was_fiber = IsThreadAFiber()) ? GetCurrentFiber() : ConvertThreadToFiber(NULL)))
        return stack;
    InterlockedPushEntrySList(&idle_stacks, &stack->link);
    return NULL;
}

static void return_stack(OwnStack *stack)
{
    if (!stack->was_fiber)
        ConvertFiberToThread();
    InterlockedPushEntrySList(&idle_stacks, &stack->link);
}

/* This restores the stack pointer itself, so a callback of the wrong calling convention does no harm. */
static uint32_t invoke(void *function, const uintptr_t *words, int count)
{
    __asm__ volatile("movl %%esp, %%edi; jecxz 2f; 1: pushl -4(%%edx,%%ecx,4); loop 1b; 2: call *%%eax; movl %%edi, %%esp"
                     : "+a"(function), "+d"(words), "+c"(count)
                     :
                     : "edi", "memory", "cc", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7");
    return (uint32_t)function;
}

/* A frame of structured exception handling around the game's callback. */
typedef struct {
    void *outer, *handler;
    OwnStack *stack;
    int depth;
} CallbackFrame;

static FloatMode return_from_callback(CallbackFrame *frame)
{
    begin_unstoppable();
    if (frame->stack->lock)
        return_to_lock(frame->stack->lock, frame->depth);
    return set_float_mode(python_float_mode);
}

/* When an exception leaves the callback, Python finishes the call by an exception of its own. */
static int finish_call(EXCEPTION_RECORD *exception, CallbackFrame *frame, void *context, void *dispatcher)
{
    OwnStack *stack = frame->stack;

    if (exception->ExceptionFlags & (EXCEPTION_UNWINDING | EXCEPTION_EXIT_UNWIND)) {
        FloatMode game = return_from_callback(frame);
        stack->is_unwinding = TRUE;
        SwitchToFiber(stack->fiber);
        if (stack->lock)
            leave_lock(stack->lock);
        return_stack(stack);
        set_float_mode(game);
        end_unstoppable();
    }
    return ExceptionContinueSearch;
}

/* The lock is released meanwhile, so even an exception that Windows does not dispatch leaves it free. */
static __attribute__((noinline)) FloatMode run_callback(OwnStack *stack, FloatMode game)
{
    CallbackFrame frame = {(void *)__readfsdword(0), finish_call, stack, stack->lock ? leave_lock(stack->lock) : 0};

    set_float_mode(game);
    end_unstoppable();
    __writefsdword(0, (DWORD)&frame);
    stack->result = invoke(stack->callback, stack->words, stack->count);
    __writefsdword(0, (DWORD)frame.outer);
    return return_from_callback(&frame);
}

BOOL call_game(uintptr_t function, uintptr_t *words, int count, int32_t *result)
{
    OwnStack *stack = FlsGetValue(current_stack);

    if (!stack) {
        *result = invoke((void *)function, words, count);
        return TRUE;
    }
    if (!stack->is_unwinding) {
        stack->callback = (void *)function, stack->words = words, stack->count = count;
        SwitchToFiber(stack->caller);
        *result = stack->result;
    }
    return !stack->is_unwinding;
}

uint32_t call_python(PythonEntry *entry, void *lock, int slot, uintptr_t *words, uint32_t at_exit, int calls_back)
{
    /* The other threads are dead by now, and one of them may have held the GIL. */
    if (RtlDllShutdownInProgress())
        return at_exit;
    begin_unstoppable();
    FloatMode game = set_float_mode(python_float_mode);
    if (lock)
        enter_inline(lock);
    /* Without memory for another stack, the one that there is may still do. */
    OwnStack *stack = calls_back || !has_enough_stack() ? take_stack() : NULL;
    uint32_t result;
    if (stack) {
        stack->entry = entry, stack->lock = lock, stack->slot = slot, stack->words = words, stack->is_unwinding = FALSE;
        for (SwitchToFiber(stack->fiber); stack->callback; SwitchToFiber(stack->fiber))
            game = run_callback(stack, game);
        result = stack->result;
        return_stack(stack);
    } else {
        result = entry(slot, words);
    }
    if (lock)
        exit_inline(lock);
    set_float_mode(game);
    end_unstoppable();
    return result;
}
