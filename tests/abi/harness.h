/* This header declares the test harness, and its helpers for DirectDraw.
   Many test cases share one program, because starting a process takes seconds under emulation. The program's
   arguments name the cases to run. Each case prints "begin NAME", any failures, and "end". */
#pragma once
#include <stdio.h>
#include <windows.h>
#include <ddraw.h>

/* CASE defines a test of DirectX's behaviour that also passes on Wine's own DLLs. */
#define CASE(name) \
    static void name(void); \
    __attribute__((constructor)) static void add_##name(void) { add_case(#name, name); } \
    static void name(void)
/* OWN_CASE defines a test that runs only on freedirect's DLLs, because Wine's behave differently. A comment
   on each such case says where its expected results come from. */
#define OWN_CASE(name) CASE(name)

#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)
/* These checks print a failure and let the case continue. GIVES checks a method's return value. */
#define SAME(actual, expected) same((DWORD)(actual), (DWORD)(expected), #actual, __FILE_NAME__, __LINE__)
#define CHECK(condition) SAME(!!(condition), 1)
#define GIVES(expected, object, ...) SAME(CALL(object, __VA_ARGS__), expected)
#define OK(object, ...) GIVES(DD_OK, object, __VA_ARGS__)
#define AREA(left, top, right, bottom) (&(RECT){left, top, right, bottom})
#define REF_COUNT(object) (CALL(object, AddRef), CALL(object, Release))
/* WILD is a wild pointer: an address that is not mapped. */
#define WILD ((void *)0xdeadbee0)

void add_case(const char *name, void (*run)(void));
void same(DWORD actual, DWORD expected, const char *text, const char *file, int line);

/* The harness creates these before each case, and destroys them after it. */
extern HWND window;
extern IDirectDraw *draw;

enum { SYSTEM_OFFSCREEN = DDSCAPS_OFFSCREENPLAIN | DDSCAPS_SYSTEMMEMORY };

#define RGB_FORMAT(bits, red, green, blue, alpha) ((DDPIXELFORMAT){sizeof(DDPIXELFORMAT), \
    DDPF_RGB | ((alpha) ? DDPF_ALPHAPIXELS : 0), 0, {bits}, {red}, {green}, {blue}, {alpha}})
#define FOURCC_FORMAT(text) ((DDPIXELFORMAT){sizeof(DDPIXELFORMAT), DDPF_FOURCC, *(const DWORD *)text})
#define EFFECTS(...) (&(DDBLTFX){sizeof(DDBLTFX), __VA_ARGS__})
/* AS calls QueryInterface, so the result holds a reference. */
#define AS(interface, object) ((interface *)query((IUnknown *)(object), &IID_##interface))

void *query(IUnknown *object, const IID *iid);
/* Copy `count` rows of `size` bytes into a surface. */
void put_rows(IDirectDrawSurface *surface, const void *rows, int size, int count);
DWORD first_dword(IDirectDrawSurface *surface);
/* Dispatch all of the thread's pending window messages. */
void pump(void);
void go_fullscreen(int width, int height, int bits);
/* Return the usual pixel format of a bit depth: palettized, RGB 565 or RGB 888. */
DDPIXELFORMAT format_of(int bits);
/* Describe an offscreen surface in system memory. */
DDSURFACEDESC description(int width, int height, int bits);
/* These four functions each create a surface. */
IDirectDrawSurface *create(DDSURFACEDESC desc);
IDirectDrawSurface *in_format(int width, int height, DDPIXELFORMAT format, DWORD caps);
IDirectDrawSurface *offscreen(int width, int height, int bits);
IDirectDrawSurface *primary_with(int back_buffers);
/* Return the surface with these caps that is attached to `surface`. */
IDirectDrawSurface *attached(IDirectDrawSurface *surface, DWORD caps);
DDSURFACEDESC describe(IDirectDrawSurface *surface);
/* Colour i is (i, 255 - i, 3 * i mod 256). */
IDirectDrawPalette *ramp_palette(void);
IDirectDrawClipper *create_clipper(int count, const RECT *rects);
void clip_to_window(IDirectDrawSurface *surface, HWND window);
void fill(IDirectDrawSurface *surface, RECT *area, DWORD colour);
DWORD pixel(IDirectDrawSurface *surface, int x, int y);

/* `picture` creates a small surface from text, and PIXELS_ARE compares a surface with such text. The text
   has a digit for each pixel's value, and a space between rows. "?" stands for a value above 9. */
IDirectDrawSurface *picture(int bits, const char *digits);
#define PIXELS_ARE(surface, digits) check_digits(surface, digits, __FILE_NAME__, __LINE__)
void check_digits(IDirectDrawSurface *surface, const char *digits, const char *file, int line);
#define EACH_DEPTH(bits) for (int bits = 8; bits <= 32; bits += 8)
