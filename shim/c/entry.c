/* This file calls Python, and calls the game back from Python. It gives each side the floating-point mode and the stack
   that it needs. While Python runs, the thread is unstoppable: the game must wait to suspend or terminate it. */
#include <windows.h>
#include <stdlib.h>
#include <xmmintrin.h>
#include "core.h"

/* Games run the x87 unit at 24 bits, or with exceptions unmasked. Python cannot run in either mode. */
typedef struct {
    unsigned short x87;
    unsigned sse;
} FloatMode;

static FloatMode set_float_mode(FloatMode mode)
{
    FloatMode previous = {.sse = _mm_getcsr()};
    __asm__ volatile("fnstcw %0; fnclex; fldcw %1" : "=m"(previous.x87) : "m"(mode.x87) : "memory");
    _mm_setcsr(mode.sse);
    return previous;
}

/* All exceptions are masked, rounding is to nearest, and the x87 unit has 53 bits of precision. */
static const FloatMode python_float_mode = {0x027f, 0x1f80};

/* Return whether compiled code can run in this mode: all exceptions are masked, and SSE rounds to nearest. Most games'
   modes qualify, which saves a switch in each call. */
static int is_usable_mode(FloatMode mode)
{
    return (mode.x87 & 0x3f) == 0x3f && (mode.sse & 0x7f80) == python_float_mode.sse;
}

uint32_t mask_fp_exceptions(void)
{
    FloatMode game_mode = {.sse = _mm_getcsr()};
    __asm__ volatile("fnstcw %0" : "=m"(game_mode.x87));
    if (!is_usable_mode(game_mode))
        set_float_mode(python_float_mode);
    return game_mode.sse << 16 | game_mode.x87;
}

void restore_fp_mode(uint32_t saved_mode)
{
    FloatMode game_mode = {saved_mode, saved_mode >> 16};
    if (!is_usable_mode(game_mode))
        set_float_mode(game_mode);
}

/* Python runs on a fiber of its own in two cases. First, a game's thread may have a stack of 64 KB, and Python may need
   several times that. Second, a game's callback may throw an exception, which must not unwind Python's frames, so the
   fiber runs each callback on the game's stack. */
enum { MIN_STACK_SIZE = 256 << 10, FIBER_STACK_SIZE = 2 << 20 };

typedef struct {
    SLIST_ENTRY link;
    void *fiber, *caller;
    BOOL was_fiber; /* the game's thread was a fiber already */
    PythonEntry *entry;
    Lock *lock;
    int slot;
    uintptr_t *args;
    void *callback; /* null once the entry has returned */
    int arg_count;
    uint32_t result;
    BOOL is_unwinding;
} FiberStack;

static SLIST_HEADER idle_stacks;
static DWORD stack_fls_index; /* this fiber-local storage has the running fiber's FiberStack */

__attribute__((constructor)) static void allocate_fls_index(void)
{
    stack_fls_index = FlsAlloc(NULL);
}

static BOOL has_enough_stack(void)
{
    NT_TIB *thread = (NT_TIB *)NtCurrentTeb();
    MEMORY_BASIC_INFORMATION block;
    ULONG_PTR stack_pointer = (ULONG_PTR)&block, lowest, highest;

    if (stack_pointer >= (ULONG_PTR)thread->StackLimit + MIN_STACK_SIZE && stack_pointer < (ULONG_PTR)thread->StackBase)
        return TRUE;
    /* StackLimit covers only the committed part. The reserved part counts too, unless the game has allocated the stack
       itself. */
    GetCurrentThreadStackLimits(&lowest, &highest);
    return stack_pointer >= lowest + MIN_STACK_SIZE && VirtualQuery(&block, &block, sizeof block) &&
           (ULONG_PTR)block.AllocationBase == lowest;
}

static void CALLBACK run_fiber(void *parameter)
{
    FlsSetValue(stack_fls_index, parameter);
    for (FiberStack *stack = parameter;; SwitchToFiber(stack->caller)) {
        stack->result = stack->entry(stack->slot, stack->args);
        stack->callback = NULL;
    }
}

static FiberStack *acquire_stack(void)
{
    FiberStack *stack = (FiberStack *)InterlockedPopEntrySList(&idle_stacks);

    if (!stack && (stack = malloc(sizeof *stack)) && !(stack->fiber = CreateFiberEx(0, FIBER_STACK_SIZE, 0, run_fiber, stack))) {
        free(stack);
        return NULL;
    }
    if (!stack || (stack->caller = (stack->was_fiber = IsThreadAFiber()) ? GetCurrentFiber() : ConvertThreadToFiber(NULL)))
        return stack;
    InterlockedPushEntrySList(&idle_stacks, &stack->link);
    return NULL;
}

static void release_stack(FiberStack *stack)
{
    if (!stack->was_fiber)
        ConvertFiberToThread();
    InterlockedPushEntrySList(&idle_stacks, &stack->link);
}

/* Call a function with `count` arguments. The stack pointer is restored here, so a wrong calling convention does no harm. */
static uint32_t invoke(void *function, const uintptr_t *args, int count)
{
    __asm__ volatile("movl %%esp, %%edi; jecxz 2f; 1: pushl -4(%%edx,%%ecx,4); loop 1b; 2: call *%%eax; movl %%edi, %%esp"
                     : "+a"(function), "+d"(args), "+c"(count)
                     :
                     : "edi", "memory", "cc", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7");
    return (uint32_t)function;
}

/* Take a compiled method's fault guard, if there is one, out of the chain of exception frames, and return the old chain.
   The guard must not catch a fault in Python or in the game's own code. */
static DWORD suspend_guard(void)
{
    Guard *top = (Guard *)__readfsdword(0);

    if (top != (Guard *)-1 && top->handler == guard_handler)
        __writefsdword(0, (DWORD)top->previous);
    return (DWORD)top;
}

/* Call a game's callback from a compiled method, without the lock. If the callback throws, the method never resumes, so it
   must own no memory at this point. */
int32_t call_enum_callback(void *lock, uintptr_t function, uintptr_t *args, int count)
{
    DWORD frames = suspend_guard();
    int lock_depth = release_lock_fully(lock);
    int32_t result = invoke((void *)function, args, count);

    reacquire_lock(lock, lock_depth);
    __writefsdword(0, frames);
    return result;
}

/* A frame of structured exception handling around the game's callback. */
typedef struct {
    void *previous, *handler;
    FiberStack *stack;
    int lock_depth;
} CallbackFrame;

static FloatMode return_from_callback(CallbackFrame *frame)
{
    begin_unstoppable();
    if (frame->stack->lock)
        reacquire_lock(frame->stack->lock, frame->lock_depth);
    return set_float_mode(python_float_mode);
}

/* Handle an exception that leaves the callback: resume Python, which ends the call by raising an exception of its own. */
static int on_callback_exception(EXCEPTION_RECORD *exception, CallbackFrame *frame, void *context, void *dispatcher)
{
    FiberStack *stack = frame->stack;

    if (exception->ExceptionFlags & (EXCEPTION_UNWINDING | EXCEPTION_EXIT_UNWIND)) {
        FloatMode game_mode = return_from_callback(frame);
        stack->is_unwinding = TRUE;
        SwitchToFiber(stack->fiber);
        if (stack->lock)
            release_lock_fully(stack->lock);
        release_stack(stack);
        set_float_mode(game_mode);
        end_unstoppable();
    }
    return ExceptionContinueSearch;
}

/* Run a callback without the lock, so that even an exception that Windows does not dispatch leaves the lock free. */
static __attribute__((noinline)) FloatMode run_callback(FiberStack *stack, FloatMode game_mode)
{
    CallbackFrame frame = {(void *)__readfsdword(0), on_callback_exception, stack, stack->lock ? release_lock_fully(stack->lock) : 0};

    set_float_mode(game_mode);
    end_unstoppable();
    __writefsdword(0, (DWORD)&frame);
    stack->result = invoke(stack->callback, stack->args, stack->arg_count);
    __writefsdword(0, (DWORD)frame.previous);
    return return_from_callback(&frame);
}

/* Call a function of the game's from Python. Return FALSE if it throws an exception. */
BOOL call_game(uintptr_t function, uintptr_t *args, int count, int32_t *result)
{
    FiberStack *stack = FlsGetValue(stack_fls_index);

    if (!stack) {
        *result = invoke((void *)function, args, count);
        return TRUE;
    }
    if (!stack->is_unwinding) {
        stack->callback = (void *)function, stack->args = args, stack->arg_count = count;
        SwitchToFiber(stack->caller);
        *result = stack->result;
    }
    return !stack->is_unwinding;
}

uint32_t call_python(PythonEntry *entry, void *lock, int slot, uintptr_t *args, uint32_t result_at_exit, int calls_back)
{
    /* At exit the other threads are dead, and one of them may have held the GIL. */
    if (RtlDllShutdownInProgress())
        return result_at_exit;
    begin_unstoppable();
    DWORD frames = suspend_guard();
    FloatMode game_mode = set_float_mode(python_float_mode);
    if (lock)
        enter_lock_inline(lock);
    /* If there is no memory for a fiber, try the current stack, which may be large enough. */
    FiberStack *stack = calls_back || !has_enough_stack() ? acquire_stack() : NULL;
    uint32_t result;
    if (stack) {
        stack->entry = entry, stack->lock = lock, stack->slot = slot, stack->args = args, stack->is_unwinding = FALSE;
        for (SwitchToFiber(stack->fiber); stack->callback; SwitchToFiber(stack->fiber))
            game_mode = run_callback(stack, game_mode);
        result = stack->result;
        release_stack(stack);
    } else {
        result = entry(slot, args);
    }
    if (lock)
        exit_lock_inline(lock);
    set_float_mode(game_mode);
    __writefsdword(0, frames);
    end_unstoppable();
    return result;
}
