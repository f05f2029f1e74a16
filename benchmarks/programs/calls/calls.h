/* This header declares what the timing loop, the fixtures and the generated cases share.

   A fixture is a header that creates the objects for one API's cases. It keeps them as `void *`, so
   that one case's text compiles for every version of an interface. */
#pragma once
#include <windows.h>
#include "../../../samples/scene.h"

enum { MAX_RESULTS = 8, OUTPUT_SIZE = 4096 };

/* The generated file defines the cases. Each returns how many HRESULTs it has put in `results`, or
   NO_OBJECT if the DLL lacks the object to call. */
enum { NO_OBJECT = -1 };
extern int (*const cases[])(void);
extern HRESULT results[MAX_RESULTS];

/* Each fixture defines these. `settle` finishes the work that calls have queued, and is not timed. */
void set_up(void);
void settle(void);

/* This is the version of the API that `set_up` must create. */
extern int version;

/* MEASURE repeats the statement that follows, with `i` counting an even number of repetitions. */
#define MEASURE for (int count; (count = next_batch());) for (int i = 0; i < count; i++)
int next_batch(void);

/* A case that changes the screen calls this first. Wine queues a frame in microseconds, and may take a second
   to present it, so the batches stay short, and `settle` runs between them. */
void limit_batches(void);

/* Calls write to these. `made` receives a new object, and the two buffers are zeroed before each case. */
extern void *made, *output, *second_output;

/* Store a DWORD at the start of an output buffer, and return the buffer. */
static inline void *starting_with(void *buffer, DWORD value)
{
    *(DWORD *)buffer = value;
    return buffer;
}

#define SIZED(type) starting_with(output, sizeof(type))
#define CAPACITY starting_with(second_output, OUTPUT_SIZE)

/* Release `made`, unless the call has failed to set it. */
static inline void release_made(void)
{
    if (made)
        RELEASE((IUnknown *)made);
    made = NULL;
}

/* Return another interface of an object, or NULL if the object is NULL or lacks the interface. */
void *query(void *object, const IID *iid);

/* `callbacks[n]` takes n arguments, and asks for the enumeration to continue. */
extern void *const callbacks[6];
