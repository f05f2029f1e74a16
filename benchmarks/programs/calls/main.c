/* This program times generated cases: `calls MILLISECONDS VERSION CASE...`. After each case it prints a line
   with the microseconds for one repetition and the HRESULTs of the last one, or else "absent". */
#include <stdio.h>
#include <stdlib.h>
#include "calls.h"

enum { SAMPLES = 5, FIRST_BATCH = 2, LIMITED_BATCH = 4 };
/* A slow case stops with fewer samples after this many microseconds. */
static const double PATIENCE = 300e3;

static DWORD buffers[2][OUTPUT_SIZE / sizeof(DWORD)];
void *made, *output = buffers[0], *second_output = buffers[1];
HRESULT results[MAX_RESULTS];
int version;

static double shortest_batch;
static struct {
    BOOL is_limited;
    int batches, repetitions, samples;
    double case_start, batch_start, times[SAMPLES];
} timing;

static BOOL WINAPI take_2(DWORD a, DWORD b) { return TRUE; }
static BOOL WINAPI take_4(DWORD a, DWORD b, DWORD c, DWORD d) { return TRUE; }
static BOOL WINAPI take_5(DWORD a, DWORD b, DWORD c, DWORD d, DWORD e) { return TRUE; }
void *const callbacks[] = {[2] = take_2, [4] = take_4, [5] = take_5};

void *query(void *object, const IID *iid)
{
    IUnknown *unknown = object;
    void *found;

    return unknown && SUCCEEDED(unknown->lpVtbl->QueryInterface(unknown, iid, &found)) ? found : NULL;
}

static double microseconds(void)
{
    static LARGE_INTEGER frequency;
    LARGE_INTEGER count;

    if (!frequency.QuadPart)
        QueryPerformanceFrequency(&frequency);
    QueryPerformanceCounter(&count);
    return count.QuadPart * 1e6 / frequency.QuadPart;
}

void limit_batches(void)
{
    timing.is_limited = TRUE;
}

/* Return the repetitions in the next batch, or 0 at the end. The first batch only warms up. Batches then
   double until one is long enough to be a sample. */
int next_batch(void)
{
    double elapsed = microseconds() - timing.batch_start;

    /* The warm-up may have queued slow work, such as compiling shaders. */
    if (timing.is_limited || timing.batches == 1)
        settle();
    if (++timing.batches == 1) {
        timing.repetitions = FIRST_BATCH;
    } else if (timing.batches == 2) {
        timing.repetitions = timing.is_limited ? LIMITED_BATCH : FIRST_BATCH;
        timing.case_start = microseconds();
    } else if (elapsed < shortest_batch && !timing.is_limited) {
        /* Any earlier sample was this long only because it was interrupted. */
        timing.repetitions *= 2, timing.samples = 0;
    } else {
        timing.times[timing.samples++] = elapsed / timing.repetitions;
        if (timing.samples == SAMPLES || microseconds() - timing.case_start > PATIENCE)
            return 0;
    }
    timing.batch_start = microseconds();
    return timing.repetitions;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b);
}

static void run_case(int number)
{
    MSG message;

    memset(&timing, 0, sizeof timing);
    memset(buffers, 0, sizeof buffers);
    made = NULL;
    int count = cases[number]();
    settle();
    while (PeekMessageA(&message, NULL, 0, 0, PM_REMOVE))
        DispatchMessageA(&message);

    qsort(timing.times, timing.samples, sizeof *timing.times, compare_doubles);
    if (count == NO_OBJECT)
        printf("absent");
    else
        printf("%f", timing.times[(timing.samples - 1) / 2]);
    for (int i = 0; i < count; i++)
        printf(" %lx", results[i]);
    printf("\n");
    fflush(stdout);
}

/* The process ends without unloading the DLLs, because a case may have left them in any state. */
static LONG WINAPI on_crash(EXCEPTION_POINTERS *exception)
{
    return TerminateProcess(GetCurrentProcess(), 1);
}

int main(int count, char **arguments)
{
    shortest_batch = atof(arguments[1]) * 1e3 / SAMPLES;
    version = atoi(arguments[2]);
    SetUnhandledExceptionFilter(on_crash);
    set_up();
    puts("ready");
    fflush(stdout);
    for (int i = 3; i < count; i++)
        run_case(atoi(arguments[i]));
    return TerminateProcess(GetCurrentProcess(), 0);
}
