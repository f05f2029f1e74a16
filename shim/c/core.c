/* The loader's half inside freedirect-core.dll: starts a private CPython, and guards the way into it. */
#include <Python.h>
#include <windows.h>
#include <xmmintrin.h>
#include "core.h"

BOOLEAN NTAPI RtlDllShutdownInProgress(void);

/* From the cffi module. */
int start_cffi(void);

static wchar_t failure[2048];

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

static __attribute__((regparm(1))) void resume_after_fault(Guard *guard)
{
    __builtin_longjmp(guard->resume, 1);
}

int guard_handler(void *exception, Guard *guard, void *context, void *dispatcher)
{
    CONTEXT *registers = context;
    DWORD code = ((EXCEPTION_RECORD *)exception)->ExceptionCode;

    /* Under qemu, Wine reports a page fault as an illegal instruction. IsBadReadPtr dies of that. */
    if (code != EXCEPTION_ACCESS_VIOLATION && code != EXCEPTION_ILLEGAL_INSTRUCTION)
        return ExceptionContinueSearch;
    /* Leaving the handler by a return, not a jump, lets Windows tidy up its own frames. */
    registers->Eax = (DWORD)guard;
    registers->Eip = (DWORD)resume_after_fault;
    return ExceptionContinueExecution;
}

BOOL can_access(uintptr_t address, size_t size, BOOL write)
{
    enum { PAGE = 4096 };
    volatile BOOL reached = FALSE;
    Guard guard;

    GUARD_BEGIN(guard);
    if (!GUARD_FAULTED(guard)) {
        for (size_t done = 0; done < size; done += PAGE - (address + done) % PAGE)
            if (write)
                __asm__ volatile("lock orb $0, (%0)" : : "r"(address + done) : "cc");
            else
                (void)*(volatile char *)(address + done);
        reached = TRUE;
    }
    GUARD_END(guard);
    return reached;
}

void install_hooks(HMODULE module)
{
    /* Another thread of the game's may be freeing it. */
    if (GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (const wchar_t *)module, &module)) {
        redirect_imports(module, game_hooks, FALSE);
        FreeLibrary(module);
    }
}

void *hooked_address(const char *name, void *real)
{
    for (const Redirect *hook = game_hooks; !IS_INTRESOURCE(name) && hook->dll; hook++)
        if (!strcmp(name, hook->name) && real == (void *)GetProcAddress(GetModuleHandleA(hook->dll), name))
            return hook->replacement;
    return real;
}

void fail_to_start(const wchar_t *cause)
{
    lstrcpynW(failure, cause, ARRAYSIZE(failure));
}

static int no_file(FILE *stream)
{
    return -1;
}

static PyStatus initialize_python(const wchar_t *folder)
{
    static wchar_t path[4096];
    /* The archive comes last, so that it is opened only when something in it is wanted. */
    static const wchar_t *const search[] = {L"\\lib", L"", L"\\python312.zip"};
    /* The standard streams are the game's. Python fails on some that Wine gives, so it gets none. */
    static const Redirect no_streams[] = {{"ucrtbase", "_fileno", no_file}, {0}};
    HMODULE python = GetModuleHandleA("python312");
    PyPreConfig early;
    PyConfig config;

    PyPreConfig_InitIsolatedConfig(&early);
    early.utf8_mode = 1;
    PyStatus status = Py_PreInitialize(&early);
    if (PyStatus_Exception(status))
        return status;
    for (const CompiledModule *module = compiled_modules; module->name; module++)
        PyImport_AppendInittab(module->name, (PyObject *(*)(void))module->initialize);

    PyConfig_InitIsolatedConfig(&config);
    config.site_import = config.write_bytecode = 0;
    config.module_search_paths_set = 1;
    for (size_t index = 0; index < ARRAYSIZE(search); index++) {
        swprintf(path, ARRAYSIZE(path), L"%ls%ls", folder, search[index]);
        PyWideStringList_Append(&config.module_search_paths, path);
    }
    swprintf(path, ARRAYSIZE(path), L"%ls\\freedirect-core.dll", folder);
    PyConfig_SetString(&config, &config.executable, path);
    PyConfig_SetString(&config, &config.home, folder);
    redirect_imports(python, no_streams, FALSE);
    status = Py_InitializeFromConfig(&config);
    redirect_imports(python, no_streams, TRUE);
    PyConfig_Clear(&config);
    return status;
}

static uint32_t start_python(int unused, uintptr_t *folder)
{
    redirect_imports(GetModuleHandleA(sdl_dll), sdl_hooks, FALSE);
    PyStatus status = initialize_python((const wchar_t *)folder);
    if (PyStatus_Exception(status)) {
        swprintf(failure, ARRAYSIZE(failure), L"Python did not start from its lib folder (%hs).",
                 status.err_msg ? status.err_msg : "no cause given");
    } else {
        PyEval_SaveThread(); /* or this thread of the game's would keep the GIL */
        if (start_cffi() != 0)
            fail_to_start(L"_cffi_backend.pyd did not load.");
    }
    return TRUE;
}

static BOOL CALLBACK start(INIT_ONCE *once, void *folder, void **context)
{
    if (!call_python(start_python, NULL, 0, folder, FALSE))
        fail_to_start(L"The game is ending.");
    return TRUE;
}

/* Null once the runtime is running; otherwise the cause. Each thin DLL calls it. */
const wchar_t *start_core(const wchar_t *folder)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;

    InitOnceExecuteOnce(&once, start, (void *)folder, NULL);
    return *failure ? failure : NULL;
}

BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void *reserved)
{
    /* A thread that died at exit may have held one. */
    if (reason == DLL_PROCESS_DETACH)
        for (void *const *lock = api_locks; *lock; lock++)
            *(Lock *)*lock = (Lock){0};
    return TRUE;
}
