/* Times frames of blits through whichever ddraw.dll it finds, and sums up their pixels.
   The argument is the milliseconds for each kind of frame, or `first-frame` to show just one. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <initguid.h>
#include <windows.h>
#include <mmsystem.h>
#include <ddraw.h>

#define CALL(object, method, ...) must((object)->lpVtbl->method(object, ##__VA_ARGS__), #method)
#define AREA(x, y, width, height) (&(RECT){x, y, (x) + (width), (y) + (height)})

enum { WIDTH = 640, HEIGHT = 480, SHEET = 256 };

static IDirectDraw *draw;
static IDirectDrawSurface *target, *backdrop, *sheet, *sprites, *other_format, *video;
static IDirectDrawPalette *palette;
static IDirectDrawClipper *clipper;
static int bytes;
static BOOL may_fail;

static void must(HRESULT result, const char *what)
{
    if (FAILED(result) && !may_fail) {
        fprintf(stderr, "%s failed: %#lx\n", what, result);
        exit(1);
    }
}

static IDirectDrawSurface *blank(int width, int height, DDPIXELFORMAT *format)
{
    DDSURFACEDESC desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | (format ? DDSD_PIXELFORMAT : 0), height, width,
                          .ddsCaps = {DDSCAPS_OFFSCREENPLAIN | DDSCAPS_SYSTEMMEMORY}};
    IDirectDrawSurface *made = NULL;

    if (format)
        desc.ddpfPixelFormat = *format;
    CALL(draw, CreateSurface, &desc, &made, NULL);
    return made;
}

/* Noise in a 16-bit format other than the screen's; null if the DLL has no such format. */
static IDirectDrawSurface *foreign(DDPIXELFORMAT format)
{
    DDSURFACEDESC desc = {sizeof desc};

    format.dwSize = sizeof format;
    may_fail = TRUE;
    IDirectDrawSurface *made = blank(SHEET, SHEET, &format);
    may_fail = FALSE;
    if (made) {
        CALL(made, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
        for (int i = 0; i < SHEET * desc.lPitch / 2; i++)
            ((WORD *)desc.lpSurface)[i] = i * 40503;
        CALL(made, Unlock, NULL);
    }
    return made;
}

/* Noise. With a radius, a grid of discs of that size on the key colour, as sprites are. */
static IDirectDrawSurface *surface(int width, int height, int radius)
{
    DDSURFACEDESC desc = {sizeof desc};
    IDirectDrawSurface *made = blank(width, height, NULL);

    CALL(made, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int across = radius ? x % (2 * radius) - radius : 0, down = radius ? y % (2 * radius) - radius : 0;
            DWORD colour = across * across + down * down > radius * radius ? 0 : (x * 40503 + y * 9973) % 0xffffff | 1;
            memcpy((BYTE *)desc.lpSurface + y * desc.lPitch + x * bytes, &colour, bytes);
        }
    CALL(made, Unlock, NULL);
    CALL(made, SetColorKey, DDCKEY_SRCBLT, &(DDCOLORKEY){0});
    return made;
}

static DWORD checksum(void)
{
    DDSURFACEDESC desc = {sizeof desc};
    DWORD sum = 0;

    CALL(target, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH * bytes; x++)
            if (x % bytes != 3)
                sum = sum * 31 + ((BYTE *)desc.lpSurface)[y * desc.lPitch + x];
    CALL(target, Unlock, NULL);
    return sum;
}

static void screens(int count, int size)
{
    for (int i = 0; i < count; i++)
        CALL(target, BltFast, 0, 0, backdrop, NULL, DDBLTFAST_WAIT);
}

static void tiles(int count, int size)
{
    for (int i = 0; i < count; i++)
        CALL(target, BltFast, 24 + i % 37 * size, 72 + i / 37 * size, sheet,
             AREA(i * 7 % 16 * size, i % 16 * size, size, size), DDBLTFAST_WAIT);
}

#define X(i, size) ((i) * 97 % (WIDTH - (size)))
#define Y(i, size) ((i) * 61 % (HEIGHT - (size)))
#define SPRITE(i, size) AREA((i) % (SHEET / (size)) * (size), 0, size, size)

static void keyed(int count, int size)
{
    for (int i = 0; i < count; i++)
        CALL(target, BltFast, X(i, size), Y(i, size), sprites, SPRITE(i, size), DDBLTFAST_SRCCOLORKEY | DDBLTFAST_WAIT);
}

static void scale(int count, int size, int factor, DWORD flags)
{
    for (int i = 0; i < count; i++)
        CALL(target, Blt, AREA(X(i, factor * size), Y(i, factor * size), factor * size, factor * size), sprites,
             SPRITE(i, size), flags | DDBLT_WAIT, NULL);
}

static void keyed_by_blt(int count, int size) { scale(count, size, 1, DDBLT_KEYSRC); }
static void stretched(int count, int size) { scale(count, size, 2, 0); }
static void keyed_stretched(int count, int size) { scale(count, size, 2, DDBLT_KEYSRC); }

static void fills(int count, int size)
{
    for (int i = 0; i < count; i++)
        CALL(target, Blt, AREA(X(i, size), Y(i, size), size, size), NULL, NULL, DDBLT_COLORFILL | DDBLT_WAIT,
             &(DDBLTFX){sizeof(DDBLTFX), .dwFillColor = i % 256});
}

static void scrolls(int count, int size)
{
    for (int i = 0; i < count; i++)
        CALL(target, BltFast, i % 2 * size, size - i % 2 * size, target,
             AREA(size - i % 2 * size, i % 2 * size, WIDTH - size, HEIGHT - size), DDBLTFAST_WAIT);
}

static void locks(int count, int size)
{
    for (int i = 0; i < count; i++) {
        DDSURFACEDESC desc = {sizeof desc};
        CALL(target, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
        ((BYTE *)desc.lpSurface)[i] = i;
        CALL(target, Unlock, NULL);
    }
}

static void tiles_by_version_7(int count, int size)
{
    IDirectDrawSurface *first[] = {target, sheet};

    CALL(first[0], QueryInterface, &IID_IDirectDrawSurface7, (void **)&target);
    CALL(first[1], QueryInterface, &IID_IDirectDrawSurface7, (void **)&sheet);
    tiles(count, size);
    CALL(target, Release);
    CALL(sheet, Release);
    target = first[0];
    sheet = first[1];
}

static void with_effects(int count, int size, IDirectDrawSurface *source, DWORD flags, DDBLTFX effects)
{
    effects.dwSize = sizeof effects;
    for (int i = 0; source && i < count; i++)
        CALL(target, Blt, AREA(X(i, size), Y(i, size), size, size), source, SPRITE(i, size), flags | DDBLT_WAIT, &effects);
}

#define FRAME(name, source, flags, ...) \
    static void name(int count, int size) { with_effects(count, size, source, flags, (DDBLTFX){__VA_ARGS__}); }
FRAME(mirrored, sprites, DDBLT_KEYSRC | DDBLT_DDFX, .dwDDFX = DDBLTFX_MIRRORLEFTRIGHT)
FRAME(turned, sprites, DDBLT_DDFX, .dwDDFX = DDBLTFX_ROTATE90)
FRAME(slanted, sprites, DDBLT_ROTATIONANGLE, .dwRotationAngle = 3000)
FRAME(inverted, sprites, DDBLT_ROP, .dwROP = SRCINVERT)
FRAME(behind, sheet, DDBLT_KEYDESTOVERRIDE)
FRAME(converted, other_format, 0)
FRAME(from_video, video, 0)

static void clipped(int count, int size)
{
    CALL(target, SetClipper, clipper);
    scale(count, size, 1, DDBLT_KEYSRC);
    CALL(target, SetClipper, NULL);
}

static void contexts(int count, int size)
{
    HDC dc;

    for (int i = 0; i < count; i++) {
        CALL(target, GetDC, &dc);
        CALL(target, ReleaseDC, dc);
    }
}

static void palette_changes(int count, int size)
{
    for (int i = 0; i < count; i++)
        CALL(palette, SetEntries, 0, 0, 256, (PALETTEENTRY[256]){{i}});
}

static void creations(int count, int size)
{
    for (int i = 0; i < count; i++) {
        IDirectDrawSurface *made = blank(size, size, NULL);
        CALL(made, Release);
    }
}

/* A name that begins with * is a headline frame. One with ? is a frame that not every DLL can draw. */
static const struct { const char *name; void (*frame)(int count, int size); int count, size; } workloads[] = {
    {"*4 screens", screens, 4, 16},
    {"*777 tiles", tiles, 777, 16},
    {"*777 keyed, 16x16", keyed, 777, 16},
    {"*200 keyed, 64x64", keyed, 200, 64},
    {"*50 keyed, 128x128", keyed, 50, 128},
    {"2000 keyed, 7x7", keyed, 2000, 7},
    {"300 keyed by Blt, 37x37", keyed_by_blt, 300, 37},
    {"4 stretched, 200 to 400", stretched, 4, 200},
    {"100 keyed and stretched, 32 to 64", keyed_stretched, 100, 32},
    {"777 fills, 13x13", fills, 777, 13},
    {"8 fills, 451x451", fills, 8, 451},
    {"4 scrolls", scrolls, 4, 3},
    {"500 locks", locks, 500, 16},
    {"777 tiles by version 7", tiles_by_version_7, 777, 16},
    {"100 keyed and mirrored, 64x64", mirrored, 100, 64},
    {"100 keyed and clipped, 64x64", clipped, 100, 64},
    {"?50 quarter turns, 64x64", turned, 50, 64},
    {"?10 turned by 30 degrees, 64x64", slanted, 10, 64},
    {"?50 by exclusive or, 64x64", inverted, 50, 64},
    {"?50 with a destination key, 64x64", behind, 50, 64},
    {"?4 from 555, 200x200", converted, 4, 200},
    {"?4 from YUY2, 200x200", from_video, 4, 200},
    {"20 GetDC", contexts, 20, 16},
    {"20 palette changes", palette_changes, 20, 16},
    {"20 surfaces made and released", creations, 20, 64},
};

static double now(void)
{
    LARGE_INTEGER count, frequency;

    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return 1e6 * count.QuadPart / frequency.QuadPart;
}

static int ascending(const void *a, const void *b)
{
    return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b);
}

static void measure(int index, double budget)
{
    static double times[2000];
    int count = workloads[index].count, size = workloads[index].size, frames = 0;

    target = surface(WIDTH, HEIGHT, 100);
    sprites = surface(SHEET, SHEET, size / 2);
    may_fail = workloads[index].name[0] == '?';
    if (may_fail && bytes == 1)
        CALL(target, SetPalette, palette); /* for the conversions */
    workloads[index].frame(count, size);
    DWORD sum = checksum();
    for (double end = now() + budget; frames < 3 || (now() < end && frames < ARRAYSIZE(times)); frames++) {
        double start = now();
        workloads[index].frame(count, size);
        times[frames] = now() - start;
    }
    qsort(times, frames, sizeof *times, ascending);
    printf("result\t%s\t%d\t%.1f\t%lu\n", workloads[index].name, 8 * bytes, times[frames / 2], sum);
    may_fail = FALSE;
    CALL(target, Release);
    CALL(sprites, Release);
}

static void show_one_frame(void)
{
    DDSURFACEDESC desc = {sizeof desc, DDSD_CAPS | DDSD_BACKBUFFERCOUNT, .dwBackBufferCount = 1,
                          .ddsCaps = {DDSCAPS_PRIMARYSURFACE | DDSCAPS_FLIP | DDSCAPS_COMPLEX}};
    PALETTEENTRY colours[256] = {[7] = {12, 200, 34}};
    IDirectDrawSurface *primary, *back;
    MSG message;

    CALL(draw, SetDisplayMode, WIDTH, HEIGHT, 8);
    CALL(draw, CreateSurface, &desc, &primary, NULL);
    CALL(primary, GetAttachedSurface, &(DDSCAPS){DDSCAPS_BACKBUFFER}, &back);
    CALL(draw, CreatePalette, DDPCAPS_8BIT, colours, &palette, NULL);
    CALL(primary, SetPalette, palette);
    /* A game goes on drawing, and so does this, until it is ended. */
    for (;; Sleep(10)) {
        CALL(back, Blt, NULL, NULL, NULL, DDBLT_COLORFILL | DDBLT_WAIT, &(DDBLTFX){sizeof(DDBLTFX), .dwFillColor = 7});
        CALL(primary, Flip, NULL, DDFLIP_WAIT);
        while (PeekMessageA(&message, NULL, 0, 0, PM_REMOVE))
            DispatchMessageA(&message);
    }
}

int main(int count, char **arguments)
{
    setvbuf(stdout, NULL, _IONBF, 0);
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = DefWindowProcA, .lpszClassName = "blits",
                                .hbrBackground = GetStockObject(BLACK_BRUSH)});
    HWND window = CreateWindowA("blits", "blits", WS_POPUP | WS_VISIBLE, 0, 0, WIDTH, HEIGHT, NULL, NULL, NULL, NULL);
    UpdateWindow(window);

    /* Loading counts too: some DLLs do their starting there. */
    printf("loading\n");
    HRESULT(WINAPI *create)(GUID *, IDirectDraw **, IUnknown *) =
        (void *)GetProcAddress(LoadLibraryA("ddraw.dll"), "DirectDrawCreate");
    must(create ? create(NULL, &draw, NULL) : E_FAIL, "DirectDrawCreate");
    CALL(draw, SetCooperativeLevel, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
    if (!strcmp(arguments[1], "first-frame"))
        show_one_frame();

    struct { RGNDATAHEADER header; RECT rects[2]; } list = {{sizeof list.header, RDH_RECTANGLES, 2},
                                                            {{9, 9, 600, 200}, {50, 200, 640, 470}}};
    CALL(draw, CreateClipper, 0, &clipper, NULL);
    CALL(clipper, SetClipList, (RGNDATA *)&list, 0);
    PALETTEENTRY colours[256];
    for (int i = 0; i < 256; i++)
        colours[i] = (PALETTEENTRY){i * 37, i * 101, i * 199};
    CALL(draw, CreatePalette, DDPCAPS_8BIT, colours, &palette, NULL);
    for (bytes = 1; bytes <= 4; bytes *= 2) {
        CALL(draw, SetDisplayMode, WIDTH, HEIGHT, 8 * bytes);
        backdrop = surface(WIDTH, HEIGHT, 0);
        sheet = surface(SHEET, SHEET, 0);
        other_format = foreign((DDPIXELFORMAT){0, DDPF_RGB, 0, {16}, {0x7c00}, {0x3e0}, {0x1f}});
        video = foreign((DDPIXELFORMAT){0, DDPF_FOURCC, MAKEFOURCC('Y', 'U', 'Y', '2')});
        for (int index = 0; index < ARRAYSIZE(workloads); index++)
            measure(index, 1000.0 * atoi(arguments[1]));
    }
    CALL(draw, RestoreDisplayMode);
    return 0;
}
