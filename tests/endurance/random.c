/* This file implements the fuzzer that random.h declares. */
#include <float.h>
#include <math.h>
#include "random.h"

/* Pointer arguments point into scratch blocks. The memory after each block is inaccessible, so a wrong count
   cannot harm this program. */
enum { BLOCKS = 128, BLOCK_STEP = 4 * SCRATCH_SIZE, MAX_OBJECTS = 512, MAX_HANDLES = 16, NESTED_CALLS = 3 };

static ULONGLONG random_state;
static BYTE *blocks, *core, *core_end;
static void **vtables, *objects[MAX_OBJECTS];
static DWORD handles[MAX_HANDLES], blocks_used, handle_count, calls, successes, max_stack_used;
static int object_count, nested_calls_left, round_number, round_length;
static Api current_api;
static struct { const char *interface_name, *name; DWORD words[MAX_WORDS]; } last_call;

static const char *describe_last_call(void)
{
    static char text[512];
    int length = sprintf(text, "round %d, %s::%s", round_number, last_call.interface_name, last_call.name);

    for (int i = 0; i < MAX_WORDS; i++)
        length += sprintf(text + length, " %lx", last_call.words[i]);
    return text;
}

DWORD below(DWORD limit)
{
    random_state = random_state * 6364136223846793005 + 1442695040888963407;
    return (random_state >> 32) * limit >> 32;
}

static DWORD extreme_number(void)
{
    return ONE_OF(0, 1, 3, 7, 255, 256, 257, 4096, 0x7fff, 0xffff, 0x7fffffff, 0x80000000, -1, -2, -100, -10001, (DWORD)WILD);
}

DWORD number(void)
{
    return ONE_IN(3) ? 0 : ONE_IN(6) ? extreme_number() : below(ONE_IN(2) ? 5 : 40);
}

DWORD float_bits(void)
{
    static const float special[] = {1e-40f, -1e-20f, 8191, 1e9f, -1e20f, FLT_MAX, -FLT_MAX, INFINITY, -INFINITY, NAN};

    return BITS(ONE_IN(24) ? special[below(ARRAYSIZE(special))] : ONE_IN(2) ? below(5) / 4.f : below(80) / 4.f - 2);
}

DWORD handle(void)
{
    return handle_count && !ONE_IN(6) ? handles[below(min(handle_count, MAX_HANDLES))] : number();
}

DWORD event(void)
{
    static HANDLE shared_event;

    shared_event = shared_event ? shared_event : CreateEventA(NULL, FALSE, FALSE, NULL);
    return ONE_OF((DWORD)shared_event, (DWORD)shared_event, 0, (DWORD)WILD);
}

DWORD random_flags(const DWORD *choices, int count)
{
    DWORD flags = 0;

    if (ONE_IN(16))
        return ONE_IN(2) ? extreme_number() : below(-1);
    for (int more = ONE_OF(0, 1, 1, 1, 1, 1, 2, 3); more; more--)
        flags |= choices[below(count)];
    return flags;
}

static DWORD *next_block(void)
{
    return (DWORD *)(blocks + blocks_used++ % BLOCKS * BLOCK_STEP);
}

DWORD or_bad(DWORD pointer)
{
    return ONE_IN(24) ? 0 : ONE_IN(100) ? ONE_OF(4, (DWORD)WILD, -1, (DWORD)blocks + SCRATCH_SIZE - 2) : pointer;
}

DWORD or_null(DWORD pointer)
{
    return ONE_IN(3) ? 0 : pointer;
}

void *mutated_copy(const void *value, int size)
{
    DWORD *copy = memcpy(next_block(), value, size);

    while (size >= 4 && ONE_IN(4))
        copy[below(size / 4)] = number();
    return copy;
}

DWORD random_struct(int size, BOOL begins_with_size, BOOL has_floats)
{
    DWORD *words = next_block();

    for (int i = 0; i < size / 4; i++)
        words[i] = has_floats && !ONE_IN(8) ? float_bits() : number();
    if (begins_with_size && !ONE_IN(10))
        words[0] = size;
    return or_bad((DWORD)words);
}

DWORD buffer(void)
{
    return random_struct(64, FALSE, FALSE);
}

DWORD guid(void)
{
    return or_bad((DWORD)memcpy(next_block(), guids[below(guid_count)], 16));
}

/* Identify an object by its vtable, since a released object's address may be reused for another object. */
static const Interface *interface_of(void *object)
{
    if ((BYTE *)object >= core && (BYTE *)object < core_end)
        for (int i = 0; i < interface_count; i++)
            if (*(void **)object == vtables[i])
                return interfaces + i;
    return NULL;
}

void *keep(void *value)
{
    if (!interface_of(value)) {
        handles[handle_count++ % MAX_HANDLES] = (DWORD)value;
        return value;
    }
    for (int i = 0; i < object_count; i++)
        if (objects[i] == value)
            return value;
    if (object_count < MAX_OBJECTS)
        objects[object_count++] = value;
    return value;
}

DWORD random_object(int family)
{
    void *object = objects[below(object_count)];

    for (int tries = ONE_IN(24) ? 0 : 100; tries && interface_of(object)->family != family; tries--)
        object = objects[below(object_count)];
    return or_bad((DWORD)object);
}

/* The alloca forces a frame pointer, which restores the stack however many arguments the function pops. */
static __attribute__((noinline, optnone)) HRESULT call_with(void *function, const DWORD *words)
{
    typedef struct { DWORD words[MAX_WORDS]; } Words;

    (void)__builtin_alloca(64 + !words);
    return ((HRESULT (*)(Words))function)(*(const Words *)words);
}

static void call_one(void)
{
    DWORD words[MAX_WORDS] = {0}, first_block = blocks_used, before[BLOCKS];
    const Interface *called_interface;
    Method *method;
    void *object;

    do {
        object = ONE_IN(100) ? NULL : objects[below(object_count)];
        called_interface = object ? interface_of(object) : exports + current_api;
        method = called_interface->methods + below(called_interface->method_count);
    } while ((called_interface->api != current_api && !ONE_IN(10)) || below(method->rarity));
    void *function = object ? (*(void ***)object)[method - called_interface->methods]
                            : (void *)GetProcAddress(GetModuleHandleA(called_interface->name), method->name);
    words[0] = (DWORD)object;
    method->make_arguments(words + !!object);
    DWORD block_count = blocks_used - first_block;
    for (DWORD i = 0; i < block_count; i++)
        before[i] = *(DWORD *)(blocks + (first_block + i) % BLOCKS * BLOCK_STEP);
    last_call.interface_name = called_interface->name, last_call.name = method->name;
    memcpy(last_call.words, words, sizeof words);
    FloatMode saved_mode = unmask_float_exceptions();
    HRESULT result = call_with(function, words);
    if (!restore_float_mode(saved_mode) && !method->float_exceptions++)
        printf("a floating-point exception, or a change of mode, during %s\n", describe_last_call());
    method->calls++, method->successes += SUCCEEDED(result);
    calls += called_interface->api == current_api, successes += called_interface->api == current_api && SUCCEEDED(result);
    for (DWORD i = 0; SUCCEEDED(result) && i < block_count; i++) {
        DWORD now = *(DWORD *)(blocks + (first_block + i) % BLOCKS * BLOCK_STEP);
        if (now != before[i] && (method->outputs_handle || interface_of((void *)now)))
            keep((void *)now);
    }
}

/* Make a nested call from a callback. It may even release the object that is calling back. */
static BOOL on_callback(DWORD first)
{
    if (interface_of((void *)first))
        keep((void *)first);
    if (nested_calls_left > 0 && nested_calls_left--)
        call_one();
    return !ONE_IN(4);
}

static BOOL WINAPI callback_2(DWORD a, DWORD b) { return on_callback(a); }
static BOOL WINAPI callback_3(DWORD a, DWORD b, DWORD c) { return on_callback(a); }
static BOOL WINAPI callback_4(DWORD a, DWORD b, DWORD c, DWORD d) { return on_callback(a); }
static BOOL WINAPI callback_5(DWORD a, DWORD b, DWORD c, DWORD d, DWORD e) { return on_callback(a); }
static BOOL WINAPI callback_6(DWORD a, DWORD b, DWORD c, DWORD d, DWORD e, DWORD f) { return on_callback(a); }
static BOOL WINAPI stopping_callback_4(DWORD a, DWORD b, DWORD c, DWORD d) { return on_callback(a) & 0; }

DWORD random_callback(int arguments, BOOL may_continue)
{
    void *functions[] = {callback_2, callback_3, may_continue ? callback_4 : stopping_callback_4, callback_5, callback_6};

    return ONE_IN(16) ? 0 : (DWORD)functions[arguments - 2];
}

static LONG WINAPI report_crash(EXCEPTION_POINTERS *crash)
{
    MEMORY_BASIC_INFORMATION region = {0};
    char module[MAX_PATH] = "";
    BYTE *code = crash->ExceptionRecord->ExceptionAddress;

    VirtualQuery(code, &region, sizeof region);
    GetModuleFileNameA(region.AllocationBase, module, sizeof module);
    printf("exception %#lx at %s+%#x on thread %lu, during %s\n", crash->ExceptionRecord->ExceptionCode, module,
           code - (BYTE *)region.AllocationBase, GetCurrentThreadId(), describe_last_call());
    return EXCEPTION_EXECUTE_HANDLER;
}

static DWORD WINAPI watch_for_hang(void *finished)
{
    for (DWORD seen = -1; WaitForSingleObject(finished, 40000); seen = blocks_used)
        if (blocks_used == seen) {
            printf("hung during %s\n", describe_last_call());
            TerminateProcess(GetCurrentProcess(), 1);
        }
    return 0;
}

static void find_core(void)
{
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (const char *)draw->lpVtbl, (HMODULE *)&core);
    core_end = core + ((IMAGE_NT_HEADERS *)(core + ((IMAGE_DOS_HEADER *)core)->e_lfanew))->OptionalHeader.SizeOfImage;
    vtables = (void **)GetProcAddress((HMODULE)core, "vtables");
}

static void report(DWORD milliseconds)
{
    int methods = 0, called = 0, succeeded = 0;

    for (int i = -1; i < interface_count; i++) {
        const Interface *called_interface = i < 0 ? exports + current_api : interfaces + i;
        for (Method *method = called_interface->methods; called_interface->api == current_api && method < called_interface->methods + called_interface->method_count; method++) {
            methods++, called += !!method->calls, succeeded += !!method->successes;
            if (env_int("EACH_METHOD", 0))
                printf("figure %s::%s: %d calls, %d successes\n", called_interface->name, method->name, method->calls, method->successes);
        }
    }
    printf("figure %lu calls in %lu s, of which %lu succeeded; of %d slots, %d were called and %d succeeded; "
           "%lu KB of the small stack used\n", calls, milliseconds / 1000, successes, methods, called, succeeded, max_stack_used >> 10);
    CHECK(successes > calls / 10);
}

static void run_round(void)
{
    for (int i = 0; i < round_length; i++) {
        nested_calls_left = NESTED_CALLS;
        call_one();
        if (i % 100 == 0)
            pump();
    }
}

void call_at_random(Api api, void (*begin)(void), int calls_in_round)
{
    HANDLE finished = CreateEventA(NULL, TRUE, FALSE, NULL);
    DWORD total_calls = env_int("CALLS", 3000), start_time = GetTickCount();

    current_api = api, round_length = calls_in_round, calls = successes = max_stack_used = 0;
    find_core();
    SetUnhandledExceptionFilter(report_crash);
    CloseHandle(CreateThread(NULL, 0, watch_for_hang, finished, 0, NULL));
    blocks = VirtualAlloc(NULL, BLOCKS * BLOCK_STEP, MEM_RESERVE, PAGE_NOACCESS);
    for (int i = 0; i < BLOCKS; i++)
        VirtualAlloc(blocks + i * BLOCK_STEP, SCRATCH_SIZE, MEM_COMMIT, PAGE_READWRITE);
    for (round_number = env_int("SEED", 1); calls < total_calls; round_number++) {
        random_state = round_number * 0x9e3779b97f4a7c15, object_count = handle_count = 0;
        last_call.interface_name = "", last_call.name = "its start";
        begin();
        DWORD used = round_number % 4 ? (run_round(), 0) : run_on_small_stack(run_round);
        max_stack_used = max(max_stack_used, used);
        last_call.interface_name = "", last_call.name = "its end";
        while (object_count) {
            int chosen = below(object_count);
            while (CALL((IUnknown *)objects[chosen], Release))
                continue;
            objects[chosen] = objects[--object_count];
        }
    }
    SetEvent(finished);
    report(GetTickCount() - start_time);
}
