#include <float.h>
#include <math.h>
#include "random.h"

/* What follows each lent block is not accessible, so a wrong count cannot harm this program. */
enum { BLOCKS = 128, BLOCK_STEP = 4 * LENT_SIZE, MOST_OBJECTS = 512, MOST_HANDLES = 16, NESTED_CALLS = 3 };

static ULONGLONG state;
static BYTE *blocks, *core, *core_end;
static void **vtables, *objects[MOST_OBJECTS];
static DWORD handles[MOST_HANDLES], lent, handle_count, calls, successes, deepest;
static int object_count, nested_calls_left, round_number, round_length;
static Api current;
static struct { const char *home, *name; DWORD words[MOST_WORDS]; } latest;

static const char *story(void)
{
    static char text[512];
    int length = sprintf(text, "round %d, %s::%s", round_number, latest.home, latest.name);

    for (int i = 0; i < MOST_WORDS; i++)
        length += sprintf(text + length, " %lx", latest.words[i]);
    return text;
}

DWORD below(DWORD limit)
{
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 32) * limit >> 32;
}

static DWORD extreme(void)
{
    return ONE_OF(0, 1, 3, 7, 255, 256, 257, 4096, 0x7fff, 0xffff, 0x7fffffff, 0x80000000, -1, -2, -100, -10001, (DWORD)WILD);
}

DWORD number(void)
{
    return ONE_IN(3) ? 0 : ONE_IN(6) ? extreme() : below(ONE_IN(2) ? 5 : 40);
}

DWORD real(void)
{
    static const float odd[] = {1e-40f, -1e-20f, 8191, 1e9f, -1e20f, FLT_MAX, -FLT_MAX, INFINITY, -INFINITY, NAN};

    return BITS(ONE_IN(24) ? odd[below(ARRAYSIZE(odd))] : ONE_IN(2) ? below(5) / 4.f : below(80) / 4.f - 2);
}

DWORD handle(void)
{
    return handle_count && !ONE_IN(6) ? handles[below(min(handle_count, MOST_HANDLES))] : number();
}

DWORD event(void)
{
    static HANDLE own;

    own = own ? own : CreateEventA(NULL, FALSE, FALSE, NULL);
    return ONE_OF((DWORD)own, (DWORD)own, 0, (DWORD)WILD);
}

DWORD flags_from(const DWORD *family, int count)
{
    DWORD flags = 0;

    if (ONE_IN(16))
        return ONE_IN(2) ? extreme() : below(-1);
    for (int more = ONE_OF(0, 1, 1, 1, 1, 1, 2, 3); more; more--)
        flags |= family[below(count)];
    return flags;
}

static DWORD *lend(void)
{
    return (DWORD *)(blocks + lent++ % BLOCKS * BLOCK_STEP);
}

DWORD or_bad(DWORD pointer)
{
    return ONE_IN(24) ? 0 : ONE_IN(100) ? ONE_OF(4, (DWORD)WILD, -1, (DWORD)blocks + LENT_SIZE - 2) : pointer;
}

DWORD or_null(DWORD pointer)
{
    return ONE_IN(3) ? 0 : pointer;
}

void *spoiled(const void *value, int size)
{
    DWORD *copy = memcpy(lend(), value, size);

    while (size >= 4 && ONE_IN(4))
        copy[below(size / 4)] = number();
    return copy;
}

DWORD struct_of(int size, BOOL begins_with_size, BOOL has_floats)
{
    DWORD *words = lend();

    for (int i = 0; i < size / 4; i++)
        words[i] = has_floats && !ONE_IN(8) ? real() : number();
    if (begins_with_size && !ONE_IN(10))
        words[0] = size;
    return or_bad((DWORD)words);
}

DWORD buffer(void)
{
    return struct_of(64, FALSE, FALSE);
}

DWORD guid(void)
{
    return or_bad((DWORD)memcpy(lend(), guids[below(guid_count)], 16));
}

/* By its vtable, since the pointer to a released object comes to stand for another. */
static const Interface *interface_of(void *object)
{
    if ((BYTE *)object >= core && (BYTE *)object < core_end)
        for (int i = 0; i < interface_count; i++)
            if (*(void **)object == vtables[i])
                return interfaces + i;
    return NULL;
}

void *keep(void *made)
{
    if (!interface_of(made)) {
        handles[handle_count++ % MOST_HANDLES] = (DWORD)made;
        return made;
    }
    for (int i = 0; i < object_count; i++)
        if (objects[i] == made)
            return made;
    if (object_count < MOST_OBJECTS)
        objects[object_count++] = made;
    return made;
}

DWORD object_of(int family)
{
    void *object = objects[below(object_count)];

    for (int tries = ONE_IN(24) ? 0 : 100; tries && interface_of(object)->family != family; tries--)
        object = objects[below(object_count)];
    return or_bad((DWORD)object);
}

/* However many arguments the function takes off the stack, this one's frame puts it right. */
static __attribute__((noinline, optnone)) HRESULT call_with(void *function, const DWORD *words)
{
    typedef struct { DWORD words[MOST_WORDS]; } Words;

    (void)__builtin_alloca(64 + !words);
    return ((HRESULT (*)(Words))function)(*(const Words *)words);
}

static void call_one(void)
{
    DWORD words[MOST_WORDS] = {0}, first_lent = lent, before[BLOCKS];
    const Interface *kind;
    Method *method;
    void *object;

    do {
        object = ONE_IN(100) ? NULL : objects[below(object_count)];
        kind = object ? interface_of(object) : exports + current;
        method = kind->methods + below(kind->count);
    } while ((kind->api != current && !ONE_IN(10)) || below(method->rarity));
    void *function = object ? (*(void ***)object)[method - kind->methods]
                            : (void *)GetProcAddress(GetModuleHandleA(kind->name), method->name);
    words[0] = (DWORD)object;
    method->make_arguments(words + !!object);
    DWORD lent_count = lent - first_lent;
    for (DWORD i = 0; i < lent_count; i++)
        before[i] = *(DWORD *)(blocks + (first_lent + i) % BLOCKS * BLOCK_STEP);
    latest.home = kind->name, latest.name = method->name;
    memcpy(latest.words, words, sizeof words);
    FloatMode usual = unmask_floats();
    HRESULT result = call_with(function, words);
    if (!restore_floats(usual) && !method->has_raised++)
        printf("a floating-point exception, or a change of mode, during %s\n", story());
    method->calls++, method->successes += SUCCEEDED(result);
    calls += kind->api == current, successes += kind->api == current && SUCCEEDED(result);
    for (DWORD i = 0; SUCCEEDED(result) && i < lent_count; i++) {
        DWORD now = *(DWORD *)(blocks + (first_lent + i) % BLOCKS * BLOCK_STEP);
        if (now != before[i] && (method->gives_handle || interface_of((void *)now)))
            keep((void *)now);
    }
}

/* The callee is entered again, perhaps to end the very object that is calling. */
static BOOL called_back(DWORD first)
{
    if (interface_of((void *)first))
        keep((void *)first);
    if (nested_calls_left > 0 && nested_calls_left--)
        call_one();
    return !ONE_IN(4);
}

static BOOL WINAPI with_2(DWORD a, DWORD b) { return called_back(a); }
static BOOL WINAPI with_3(DWORD a, DWORD b, DWORD c) { return called_back(a); }
static BOOL WINAPI with_4(DWORD a, DWORD b, DWORD c, DWORD d) { return called_back(a); }
static BOOL WINAPI with_5(DWORD a, DWORD b, DWORD c, DWORD d, DWORD e) { return called_back(a); }
static BOOL WINAPI with_6(DWORD a, DWORD b, DWORD c, DWORD d, DWORD e, DWORD f) { return called_back(a); }
static BOOL WINAPI stop_with_4(DWORD a, DWORD b, DWORD c, DWORD d) { return called_back(a) & 0; }

DWORD callback_of(int arguments, BOOL may_go_on)
{
    void *functions[] = {with_2, with_3, may_go_on ? with_4 : stop_with_4, with_5, with_6};

    return ONE_IN(16) ? 0 : (DWORD)functions[arguments - 2];
}

static LONG WINAPI report_crash(EXCEPTION_POINTERS *crash)
{
    MEMORY_BASIC_INFORMATION home = {0};
    char module[MAX_PATH] = "";
    BYTE *code = crash->ExceptionRecord->ExceptionAddress;

    VirtualQuery(code, &home, sizeof home);
    GetModuleFileNameA(home.AllocationBase, module, sizeof module);
    printf("exception %#lx at %s+%#x on thread %lu, during %s\n", crash->ExceptionRecord->ExceptionCode, module,
           code - (BYTE *)home.AllocationBase, GetCurrentThreadId(), story());
    return EXCEPTION_EXECUTE_HANDLER;
}

static DWORD WINAPI watch_for_hang(void *finished)
{
    for (DWORD seen = -1; WaitForSingleObject(finished, 40000); seen = lent)
        if (lent == seen) {
            printf("hung during %s\n", story());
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
        const Interface *kind = i < 0 ? exports + current : interfaces + i;
        for (Method *method = kind->methods; kind->api == current && method < kind->methods + kind->count; method++) {
            methods++, called += !!method->calls, succeeded += !!method->successes;
            if (amount("EACH_METHOD", 0))
                printf("figure %s::%s: %d calls, %d successes\n", kind->name, method->name, method->calls, method->successes);
        }
    }
    printf("figure %lu calls in %lu s, of which %lu succeeded; of %d slots, %d were called and %d succeeded; "
           "%lu KB of the small stack used\n", calls, milliseconds / 1000, successes, methods, called, succeeded, deepest >> 10);
    CHECK(successes > calls / 10);
}

static void play_round(void)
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
    DWORD wanted = amount("CALLS", 3000), began = GetTickCount();

    current = api, round_length = calls_in_round, calls = successes = deepest = 0;
    find_core();
    SetUnhandledExceptionFilter(report_crash);
    CloseHandle(CreateThread(NULL, 0, watch_for_hang, finished, 0, NULL));
    blocks = VirtualAlloc(NULL, BLOCKS * BLOCK_STEP, MEM_RESERVE, PAGE_NOACCESS);
    for (int i = 0; i < BLOCKS; i++)
        VirtualAlloc(blocks + i * BLOCK_STEP, LENT_SIZE, MEM_COMMIT, PAGE_READWRITE);
    for (round_number = amount("SEED", 1); calls < wanted; round_number++) {
        state = round_number * 0x9e3779b97f4a7c15, object_count = handle_count = 0;
        latest.home = "", latest.name = "its start";
        begin();
        DWORD used = round_number % 4 ? (play_round(), 0) : on_small_stack(play_round);
        deepest = max(deepest, used);
        latest.home = "", latest.name = "its end";
        while (object_count) {
            int chosen = below(object_count);
            while (CALL((IUnknown *)objects[chosen], Release))
                continue;
            objects[chosen] = objects[--object_count];
        }
    }
    SetEvent(finished);
    report(GetTickCount() - began);
}
