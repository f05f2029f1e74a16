/* Random calls. calls.py lists the methods, and says how to make each argument. */
#pragma once
#include "endurance.h"
#include <dplay.h>
#include <dplobby.h>

enum { MOST_WORDS = 11, LENT_SIZE = 1 << 16 };
typedef enum { DIRECTDRAW, DIRECT3D, DIRECTSOUND, DIRECTPLAY } Api;

typedef struct {
    const char *name;
    void (*make_arguments)(DWORD *words);
    int rarity; /* one that waits, or ends an object, is passed over this many times for each call */
    BOOL gives_handle; /* which later calls may be passed */
    int calls, successes, has_raised;
} Method;

typedef struct {
    const char *name; /* for exports, the DLL's */
    Api api;
    int family, count;
    Method *methods;
} Interface;

/* Generated. The interfaces are in the order of the core's vtables, and the exports by API. */
extern const Interface interfaces[], exports[];
extern const int interface_count, guid_count;
extern const BYTE guids[][16];

DWORD below(DWORD limit);
#define ONE_IN(chance) (!below(chance))
#define ONE_OF(...) ((DWORD[]){__VA_ARGS__})[below(sizeof((DWORD[]){__VA_ARGS__}) / 4)]
#define FLAGS(...) flags_from((DWORD[]){__VA_ARGS__}, sizeof((DWORD[]){__VA_ARGS__}) / 4)

/* Arguments, mostly sensible. None is the address of memory that the callee may not write. */
DWORD number(void), real(void), handle(void), event(void), buffer(void), guid(void);
DWORD flags_from(const DWORD *family, int count);
DWORD object_of(int family);
DWORD callback_of(int arguments, BOOL may_go_on);
DWORD struct_of(int size, BOOL begins_with_size, BOOL has_floats);
/* Mostly itself; else null or wild. */
DWORD or_bad(DWORD pointer);
DWORD or_null(DWORD pointer);
/* A copy that lasts for the call, sometimes with a few words changed. */
void *spoiled(const void *value, int size);
#define SPOILED(type, ...) or_bad((DWORD)spoiled(&(type){__VA_ARGS__}, sizeof(type)))

/* Makes arguments of a struct, or of a parameter of this name, or of this Method_parameter. */
#define SAMPLE(name) DWORD sample_##name(void)

/* An object or a number for later calls. Returns it. */
void *keep(void *made);
/* Rounds of `calls_in_round`, each on a world that `begin` makes, and that is then released. */
void call_at_random(Api api, void (*begin)(void), int calls_in_round);
