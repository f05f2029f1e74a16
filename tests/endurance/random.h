/* This header declares the fuzzer, which calls random methods with random arguments. method_table.py
   generates the table of methods, with a function that makes the arguments of each. */
#pragma once
#include "endurance.h"
#include <dplay.h>
#include <dplobby.h>

enum { MAX_WORDS = 11, SCRATCH_SIZE = 1 << 16 };
typedef enum { DIRECTDRAW, DIRECT3D, DIRECTSOUND, DIRECTPLAY } Api;

typedef struct {
    const char *name;
    void (*make_arguments)(DWORD *words);
    int rarity; /* A method is called once in this many times that it is chosen. */
    BOOL outputs_handle; /* The method outputs a handle that later calls may take. */
    int calls, successes, float_exceptions;
} Method;

typedef struct {
    const char *name; /* For a DLL's exports, this is the DLL's name. */
    Api api;
    int family; /* All versions of an interface share this number. */
    int method_count;
    Method *methods;
} Interface;

/* method_table.py generates these. The interfaces are in the order of the core DLL's vtables, and the
   exports are indexed by Api. */
extern const Interface interfaces[], exports[];
extern const int interface_count, guid_count;
extern const BYTE guids[][16];

DWORD below(DWORD limit);
#define ONE_IN(chance) (!below(chance))
#define ONE_OF(...) ((DWORD[]){__VA_ARGS__})[below(sizeof((DWORD[]){__VA_ARGS__}) / 4)]
#define FLAGS(...) random_flags((DWORD[]){__VA_ARGS__}, sizeof((DWORD[]){__VA_ARGS__}) / 4)

/* These functions return random arguments, most of them valid. None returns the address of memory that the
   callee could write but must not. */
DWORD number(void), float_bits(void), handle(void), event(void), buffer(void), guid(void);
DWORD random_flags(const DWORD *choices, int count);
DWORD random_object(int family);
DWORD random_callback(int arguments, BOOL may_continue);
DWORD random_struct(int size, BOOL begins_with_size, BOOL has_floats);
/* Usually return `pointer`, and sometimes a null or wild pointer. */
DWORD or_bad(DWORD pointer);
DWORD or_null(DWORD pointer);
/* Return a copy that lasts for the call, sometimes with a few words changed. */
void *mutated_copy(const void *value, int size);
#define MUTATED(type, ...) or_bad((DWORD)mutated_copy(&(type){__VA_ARGS__}, sizeof(type)))

/* SAMPLE defines the generator for one kind of argument. Its name is that of a struct, or of a parameter, or
   has the form Method_parameter or package_parameter. */
#define SAMPLE(name) DWORD sample_##name(void)

/* Remember an object or a handle as an argument for later calls, and return it. */
void *keep(void *value);
/* Run rounds of `calls_in_round` random calls. `begin` creates each round's first objects, and all objects
   are released when the round ends. */
void call_at_random(Api api, void (*begin)(void), int calls_in_round);
