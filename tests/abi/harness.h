/* A program of many cases. Starting a process takes seconds under emulation, so they share one.
   Its arguments name the cases to run. Each prints "begin NAME", any failures, and "end". */
#pragma once
#include <stdio.h>
#include <windows.h>
#include <ddraw.h>

/* What DirectX does: these also pass on Wine's DLLs. */
#define CASE(name) \
    static void name(void); \
    __attribute__((constructor)) static void add_##name(void) { add_case(#name, name); } \
    static void name(void)
/* What Wine does otherwise, or cannot do: a comment at each gives the source. */
#define OWN_CASE(name) CASE(name)

#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)
#define SAME(found, wanted) same((DWORD)(found), (DWORD)(wanted), #found, __FILE_NAME__, __LINE__)
#define CHECK(condition) SAME(!!(condition), 1)
#define GIVES(wanted, object, ...) SAME(CALL(object, __VA_ARGS__), wanted)
#define OK(object, ...) GIVES(DD_OK, object, __VA_ARGS__)
#define AREA(left, top, right, bottom) (&(RECT){left, top, right, bottom})
#define REFERENCES(object) (CALL(object, AddRef), CALL(object, Release))
#define WILD ((void *)0xdeadbee0)

void add_case(const char *name, void (*run)(void));
void same(DWORD found, DWORD wanted, const char *text, const char *file, int line);

/* Made anew for each case, and released after it. */
extern HWND window;
extern IDirectDraw *draw;

enum { PLAIN = DDSCAPS_OFFSCREENPLAIN | DDSCAPS_SYSTEMMEMORY };

#define RGB_FORMAT(bits, red, green, blue, alpha) ((DDPIXELFORMAT){sizeof(DDPIXELFORMAT), \
    DDPF_RGB | ((alpha) ? DDPF_ALPHAPIXELS : 0), 0, {bits}, {red}, {green}, {blue}, {alpha}})
#define FOURCC_FORMAT(text) ((DDPIXELFORMAT){sizeof(DDPIXELFORMAT), DDPF_FOURCC, *(const DWORD *)text})
#define EFFECTS(...) (&(DDBLTFX){sizeof(DDBLTFX), __VA_ARGS__})
#define AS(interface, object) ((interface *)query((IUnknown *)(object), &IID_##interface))

void *query(IUnknown *object, const IID *iid);
/* Copies rows of `size` bytes into a surface, or out of its first row. */
void put_rows(IDirectDrawSurface *surface, const void *rows, int size, int count);
DWORD first_bytes(IDirectDrawSurface *surface);
void pump(void);
void go_fullscreen(int width, int height, int bits);
DDPIXELFORMAT format_of(int bits);
DDSURFACEDESC description(int width, int height, int bits);
IDirectDrawSurface *create(DDSURFACEDESC desc);
IDirectDrawSurface *in_format(int width, int height, DDPIXELFORMAT format, DWORD caps);
IDirectDrawSurface *offscreen(int width, int height, int bits);
IDirectDrawSurface *primary_with(int back_buffers);
IDirectDrawSurface *attached(IDirectDrawSurface *surface, DWORD caps);
DDSURFACEDESC describe(IDirectDrawSurface *surface);
/* Colour i is (i, 255 - i, 3 * i mod 256). */
IDirectDrawPalette *ramp_palette(void);
IDirectDrawClipper *clipper_of(int count, const RECT *rects);
void clip_to_window(IDirectDrawSurface *surface, HWND window);
void fill(IDirectDrawSurface *surface, RECT *area, DWORD colour);
DWORD pixel(IDirectDrawSurface *surface, int x, int y);

/* Small pictures as text: a digit for each pixel, and a space after each row. */
IDirectDrawSurface *picture(int bits, const char *digits);
#define LOOKS(surface, digits) looks(surface, digits, __FILE_NAME__, __LINE__)
void looks(IDirectDrawSurface *surface, const char *digits, const char *file, int line);
#define EACH_DEPTH(bits) for (int bits = 8; bits <= 32; bits += 8)
