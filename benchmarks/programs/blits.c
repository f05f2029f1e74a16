/* This program times frames of blits on whichever ddraw.dll it finds, and prints a checksum of their pixels.
   The argument is the milliseconds to spend on each workload, or `first-frame` to present a plain frame until killed.
   If the environment variable ONLY is set, it runs only the workloads whose names contain that text. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <initguid.h>
#include <windows.h>
#include <mmsystem.h>
#include <ddraw.h>

#define CALL(object, method, ...) must((object)->lpVtbl->method(object, ##__VA_ARGS__), #method)
#define AREA(x, y, width, height) (&(RECT){x, y, (x) + (width), (y) + (height)})

enum { WIDTH = 640, HEIGHT = 480, SHEET_SIZE = 256, HUGE_SIDE = 4096 };

static IDirectDraw *draw;
static IDirectDraw7 *draw7;
static IDirectDrawSurface *sparse, *dense, *huge[2];
static IDirectDrawSurface *target, *background, *tile_sheet, *sprites, *rgb555_surface, *yuy2_surface;
static IDirectDrawPalette *palette;
static IDirectDrawClipper *clipper;
static int bytes_per_pixel;
static BOOL may_fail;

static void must(HRESULT result, const char *what)
{
    if (FAILED(result) && !may_fail) {
        fprintf(stderr, "%s failed: %#lx\n", what, result);
        exit(1);
    }
}

static IDirectDrawSurface *create_surface(int width, int height, DDPIXELFORMAT *format)
{
    DDSURFACEDESC desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | (format ? DDSD_PIXELFORMAT : 0), height, width,
                          .ddsCaps = {DDSCAPS_OFFSCREENPLAIN | DDSCAPS_SYSTEMMEMORY}};
    IDirectDrawSurface *surface = NULL;

    if (format)
        desc.ddpfPixelFormat = *format;
    CALL(draw, CreateSurface, &desc, &surface, NULL);
    return surface;
}

/* Create a surface of noise in a 16-bit format other than the screen's. Return null if the DLL lacks the format. */
static IDirectDrawSurface *create_noise_in_format(DDPIXELFORMAT format)
{
    DDSURFACEDESC desc = {sizeof desc};

    format.dwSize = sizeof format;
    may_fail = TRUE;
    IDirectDrawSurface *surface = create_surface(SHEET_SIZE, SHEET_SIZE, &format);
    may_fail = FALSE;
    if (surface) {
        CALL(surface, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
        for (int i = 0; i < SHEET_SIZE * desc.lPitch / 2; i++)
            ((WORD *)desc.lpSurface)[i] = i * 40503;
        CALL(surface, Unlock, NULL);
    }
    return surface;
}

/* Create a surface of noise with a source colour key. `radius` chooses the transparent pixels:
     0            none
     positive     those outside a grid of discs with that radius, as in a sprite sheet
     -1 to -99    all except one in every -radius
     -100 or less one in every -radius */
static IDirectDrawSurface *create_keyed_noise(int width, int height, int radius)
{
    DDSURFACEDESC desc = {sizeof desc};
    IDirectDrawSurface *surface = create_surface(width, height, NULL);

    CALL(surface, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int dx = radius > 0 ? x % (2 * radius) - radius : 0, dy = radius > 0 ? y % (2 * radius) - radius : 0;
            BOOL is_transparent = radius < 0 ? ((x * 7 + y * 31) % radius != 0) == (radius > -100) : dx * dx + dy * dy > radius * radius;
            DWORD colour = is_transparent ? 0 : (x * 40503 + y * 9973) % 0xffffff | 1;
            memcpy((BYTE *)desc.lpSurface + y * desc.lPitch + x * bytes_per_pixel, &colour, bytes_per_pixel);
        }
    CALL(surface, Unlock, NULL);
    CALL(surface, SetColorKey, DDCKEY_SRCBLT, &(DDCOLORKEY){0});
    return surface;
}

static DWORD checksum(void)
{
    DDSURFACEDESC desc = {sizeof desc};
    DWORD sum = 0;

    CALL(target, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH * bytes_per_pixel; x++)
            if (x % bytes_per_pixel != 3)
                sum = sum * 31 + ((BYTE *)desc.lpSurface)[y * desc.lPitch + x];
    CALL(target, Unlock, NULL);
    return sum;
}

static void screen_copies(int count, int size)
{
    for (int i = 0; i < count; i++)
        CALL(target, BltFast, 0, 0, background, NULL, DDBLTFAST_WAIT);
}

static void tiles(int count, int size)
{
    for (int i = 0; i < count; i++)
        CALL(target, BltFast, 24 + i % 37 * size, 72 + i / 37 * size, tile_sheet,
             AREA(i * 7 % 16 * size, i % 16 * size, size, size), DDBLTFAST_WAIT);
}

#define X(i, size) ((i) * 97 % (WIDTH - (size)))
#define Y(i, size) ((i) * 61 % (HEIGHT - (size)))
#define SPRITE(i, size) AREA((i) % (SHEET_SIZE / (size)) * (size), 0, size, size)

static void keyed_from(IDirectDrawSurface *source, int count, int size)
{
    for (int i = 0; i < count; i++)
        CALL(target, BltFast, X(i, size), Y(i, size), source, SPRITE(i, size), DDBLTFAST_SRCCOLORKEY | DDBLTFAST_WAIT);
}

static void keyed(int count, int size) { keyed_from(sprites, count, size); }
static void nearly_empty(int count, int size) { keyed_from(sparse, count, size); }
static void nearly_solid(int count, int size) { keyed_from(dense, count, size); }

static void square_copies(int count, int size)
{
    for (int i = 0; i < count; i++)
        CALL(target, BltFast, X(i, size), Y(i, size), tile_sheet, AREA(i % 99, i % 77, size, size), DDBLTFAST_WAIT);
}

static void huge_copies(int count, int size)
{
    for (int i = 0; i < count; i++)
        CALL(huge[0], BltFast, 0, 0, huge[1], NULL, DDBLTFAST_WAIT);
    CALL(target, BltFast, 0, 0, huge[0], AREA(size - WIDTH, size - 8, WIDTH, 8), DDBLTFAST_WAIT);
}

static void stretch_sprites(int count, int size, int dest_size, DWORD flags)
{
    for (int i = 0; i < count; i++)
        CALL(target, Blt, AREA(X(i, dest_size), Y(i, dest_size), dest_size, dest_size), sprites, SPRITE(i, size), flags | DDBLT_WAIT, NULL);
}

static void keyed_by_blt(int count, int size) { stretch_sprites(count, size, size, DDBLT_KEYSRC); }
static void stretched(int count, int size) { stretch_sprites(count, size, 2 * size, 0); }
static void stretched_by_fraction(int count, int size) { stretch_sprites(count, size, size * 8 / 5, 0); }
static void shrunk(int count, int size) { stretch_sprites(count, size, size * 2 / 3, 0); }
static void keyed_stretched(int count, int size) { stretch_sprites(count, size, 2 * size, DDBLT_KEYSRC); }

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

/* Draw a frame through another version of IDirectDrawSurface. */
static void draw_with_version(const IID *version, void (*frame)(int count, int size), int count, int size)
{
    IDirectDrawSurface *first[] = {target, tile_sheet};

    CALL(first[0], QueryInterface, version, (void **)&target);
    CALL(first[1], QueryInterface, version, (void **)&tile_sheet);
    frame(count, size);
    CALL(target, Release);
    CALL(tile_sheet, Release);
    target = first[0];
    tile_sheet = first[1];
}

static void with_effects(int count, int size, IDirectDrawSurface *source, DWORD flags, DDBLTFX effects)
{
    effects.dwSize = sizeof effects;
    for (int i = 0; source && i < count; i++)
        CALL(target, Blt, AREA(X(i, size), Y(i, size), size, size), source, SPRITE(i, size), flags | DDBLT_WAIT, &effects);
}

#define EFFECT_WORKLOAD(name, source, flags, ...) \
    static void name(int count, int size) { with_effects(count, size, source, flags, (DDBLTFX){__VA_ARGS__}); }
EFFECT_WORKLOAD(mirrored, sprites, DDBLT_KEYSRC | DDBLT_DDFX, .dwDDFX = DDBLTFX_MIRRORLEFTRIGHT)
EFFECT_WORKLOAD(rotated_90, sprites, DDBLT_DDFX, .dwDDFX = DDBLTFX_ROTATE90)
EFFECT_WORKLOAD(rotated_30, sprites, DDBLT_ROTATIONANGLE, .dwRotationAngle = 3000)
EFFECT_WORKLOAD(xor_blits, sprites, DDBLT_ROP, .dwROP = SRCINVERT)
EFFECT_WORKLOAD(dest_keyed, tile_sheet, DDBLT_KEYDESTOVERRIDE)
EFFECT_WORKLOAD(from_rgb555, rgb555_surface, 0)
EFFECT_WORKLOAD(from_yuy2, yuy2_surface, 0)

static void clipped(int count, int size)
{
    CALL(target, SetClipper, clipper);
    stretch_sprites(count, size, size, DDBLT_KEYSRC);
    CALL(target, SetClipper, NULL);
}

static void get_dcs(int count, int size)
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

static IDirectDrawSurface *version1(int width, int height) { return create_surface(width, height, NULL); }

static IDirectDrawSurface *version3(int width, int height)
{
    IDirectDrawSurface *first = create_surface(width, height, NULL), *surface;

    CALL(first, QueryInterface, &IID_IDirectDrawSurface3, (void **)&surface);
    CALL(first, Release);
    return surface;
}

static IDirectDrawSurface *version7(int width, int height)
{
    DDSURFACEDESC2 desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT, height, width,
                           .ddsCaps = {DDSCAPS_OFFSCREENPLAIN | DDSCAPS_SYSTEMMEMORY}};
    IDirectDrawSurface7 *surface;

    CALL(draw7, CreateSurface, &desc, &surface, NULL);
    return (void *)surface;
}

static IDirectDrawSurface *as_sprite(int width, int height)
{
    IDirectDrawSurface *surface = create_surface(width, height, NULL);

    CALL(surface, SetColorKey, DDCKEY_SRCBLT, &(DDCOLORKEY){0});
    CALL(surface, BltFast, 0, 0, sprites, AREA(0, 0, width, height), DDBLTFAST_WAIT);
    CALL(target, BltFast, 9, 9, surface, NULL, DDBLTFAST_SRCCOLORKEY | DDBLTFAST_WAIT);
    return surface;
}

static IDirectDrawSurface *with_clipper(int width, int height)
{
    IDirectDrawSurface *surface = create_surface(width, height, NULL);

    CALL(surface, SetClipper, clipper);
    return surface;
}

static IDirectDrawSurface *with_mipmaps(int width, int height)
{
    DDSURFACEDESC desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT, height, height,
                          .ddsCaps = {DDSCAPS_TEXTURE | DDSCAPS_MIPMAP | DDSCAPS_COMPLEX | DDSCAPS_SYSTEMMEMORY}};
    IDirectDrawSurface *surface = NULL;

    CALL(draw, CreateSurface, &desc, &surface, NULL);
    return surface;
}

static void create_and_release(IDirectDrawSurface *(*make)(int width, int height), int count, int size)
{
    static IDirectDrawSurface *surface[200];

    for (int i = 0; i < count; i++)
        surface[i] = make(size + i % 7, size);
    for (int i = 0; i < count && surface[i]; i++)
        CALL(surface[i], Release);
}

#define CREATE_AND_RELEASE(make) static void create_and_release_##make(int count, int size) { create_and_release(make, count, size); }
CREATE_AND_RELEASE(version1) CREATE_AND_RELEASE(version3) CREATE_AND_RELEASE(version7)
CREATE_AND_RELEASE(as_sprite) CREATE_AND_RELEASE(with_clipper) CREATE_AND_RELEASE(with_mipmaps)

#define WITH_VERSION(frame, version) \
    static void frame##_##version(int count, int size) { draw_with_version(&IID_IDirectDrawSurface##version, frame, count, size); }
WITH_VERSION(tiles, 2) WITH_VERSION(tiles, 3) WITH_VERSION(tiles, 4) WITH_VERSION(tiles, 7) WITH_VERSION(get_dcs, 4) WITH_VERSION(get_dcs, 7)

/* The first letter of a name is its category in the report: B for blits, R for the rest, and ? for those of the rest
   that not every DLL can draw. If `compare_with_memcpy` is set, a memcpy of the same bytes is timed as a lower bound. */
static const struct { const char *name; void (*frame)(int count, int size); int count, size, compare_with_memcpy; } workloads[] = {
    {"B4 screens", screen_copies, 4, 16, TRUE},
    {"B777 tiles", tiles, 777, 16, TRUE},
    {"B100 copies, 101x101", square_copies, 100, 101, TRUE},
    {"B2000 copies, 1x1", square_copies, 2000, 1, TRUE},
    {"B1 copy, 4096x4096", huge_copies, 1, HUGE_SIDE, TRUE},
    {"B4 scrolls", scrolls, 4, 3},
    {"B2000 keyed, 7x7", keyed, 2000, 7},
    {"B777 keyed, 16x16", keyed, 777, 16},
    {"B7770 keyed, 16x16", keyed, 7770, 16},
    {"B300 keyed by Blt, 37x37", keyed_by_blt, 300, 37},
    {"B200 keyed, 64x64", keyed, 200, 64},
    {"B50 keyed, 128x128", keyed, 50, 128},
    {"B100 nearly empty, 83x83", nearly_empty, 100, 83},
    {"B100 nearly solid, 83x83", nearly_solid, 100, 83},
    {"B4 stretched, 200 to 400", stretched, 4, 200},
    {"B4 stretched, 215 to 344", stretched_by_fraction, 4, 215},
    {"B10 shrunk, 201 to 134", shrunk, 10, 201},
    {"B100 keyed and stretched, 32 to 64", keyed_stretched, 100, 32},
    {"B777 fills, 13x13", fills, 777, 13},
    {"B8 fills, 451x451", fills, 8, 451},
    {"B500 locks", locks, 500, 16},
    {"R777 tiles by version 2", tiles_2, 777, 16},
    {"R777 tiles by version 3", tiles_3, 777, 16},
    {"R777 tiles by version 4", tiles_4, 777, 16},
    {"R777 tiles by version 7", tiles_7, 777, 16},
    {"R100 keyed and mirrored, 64x64", mirrored, 100, 64},
    {"R100 keyed and clipped, 64x64", clipped, 100, 64},
    {"?50 quarter turns, 64x64", rotated_90, 50, 64},
    {"?10 turned by 30 degrees, 64x64", rotated_30, 10, 64},
    {"?50 by exclusive or, 64x64", xor_blits, 50, 64},
    {"?50 with a destination key, 64x64", dest_keyed, 50, 64},
    {"?4 from 555, 200x200", from_rgb555, 4, 200},
    {"?4 from YUY2, 200x200", from_yuy2, 4, 200},
    {"R20 GetDC", get_dcs, 20, 16},
    {"R20 GetDC by version 4", get_dcs_4, 20, 16},
    {"R20 GetDC by version 7", get_dcs_7, 20, 16},
    {"R20 palette changes", palette_changes, 20, 16},
    {"R20 surfaces made and released", create_and_release_version1, 20, 64},
    {"R200 surfaces made and released", create_and_release_version1, 200, 64},
    {"R20 made and released by version 3", create_and_release_version3, 20, 37},
    {"R20 made and released by version 7", create_and_release_version7, 20, 150},
    {"R20 made, keyed, drawn and released", create_and_release_as_sprite, 20, 48},
    {"R20 made, given a clipper and released", create_and_release_with_clipper, 20, 64},
    {"?5 mipmaps made and released, 64x64", create_and_release_with_mipmaps, 5, 64},
};

static double microseconds(void)
{
    LARGE_INTEGER count, frequency;

    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return 1e6 * count.QuadPart / frequency.QuadPart;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b);
}

static double median_time(void (*frame)(int count, int size), int count, int size, double budget)
{
    static double times[2000];
    int frames = 0;

    for (double end = microseconds() + budget; frames < (budget ? 3 : 1) || (microseconds() < end && frames < ARRAYSIZE(times)); frames++) {
        double start = microseconds();
        frame(count, size);
        times[frames] = microseconds() - start;
    }
    qsort(times, frames, sizeof *times, compare_doubles);
    return times[frames / 2];
}

static BYTE *memory[2];
static int copied_bytes;

static void memcpy_copies(int count, int size)
{
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;

    for (int i = 0; i < count; i++)
        copy(memory[0], memory[1], copied_bytes);
}

static void measure(int index, double budget)
{
    int count = workloads[index].count, size = workloads[index].size;
    BOOL is_huge = size == HUGE_SIDE;

    target = create_keyed_noise(WIDTH, HEIGHT, 100);
    sprites = create_keyed_noise(SHEET_SIZE, SHEET_SIZE, is_huge ? 0 : size / 2);
    for (int i = 0; i < 2 * is_huge; i++) {
        huge[i] = create_surface(size, size, NULL);
        CALL(huge[i], Blt, NULL, NULL, NULL, DDBLT_COLORFILL | DDBLT_WAIT, &(DDBLTFX){sizeof(DDBLTFX), .dwFillColor = i + 1});
    }
    may_fail = workloads[index].name[0] == '?';
    if (may_fail && bytes_per_pixel == 1)
        CALL(target, SetPalette, palette); /* the format conversions need it */
    workloads[index].frame(count, size);
    DWORD sum = checksum();
    printf("result\t%s\t%d\t%.1f\t%lu\n", workloads[index].name, 8 * bytes_per_pixel, median_time(workloads[index].frame, count, size, budget), sum);
    may_fail = FALSE;
    for (int i = 0; i < 2 * is_huge; i++)
        CALL(huge[i], Release);
    CALL(target, Release);
    CALL(sprites, Release);
    if (workloads[index].compare_with_memcpy) {
        copied_bytes = bytes_per_pixel * (workloads[index].frame == screen_copies ? WIDTH * HEIGHT : size * size);
        for (int i = 0; i < 2; i++)
            memory[i] = memset(malloc(copied_bytes), i, copied_bytes);
        printf("memcpy\t%s\t%d\t%.1f\n", workloads[index].name, 8 * bytes_per_pixel, median_time(memcpy_copies, count, size, budget / 2));
        free(memory[0]);
        free(memory[1]);
    }
}

static void present_until_killed(void)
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
    /* Keep drawing, as a game does, until the process is killed. */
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

    /* The time to the first frame includes LoadLibrary, because some DLLs initialize there. */
    printf("loading\n");
    HRESULT(WINAPI *create)(GUID *, IDirectDraw **, IUnknown *) =
        (void *)GetProcAddress(LoadLibraryA("ddraw.dll"), "DirectDrawCreate");
    must(create ? create(NULL, &draw, NULL) : E_FAIL, "DirectDrawCreate");
    CALL(draw, SetCooperativeLevel, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
    if (!strcmp(arguments[1], "first-frame"))
        present_until_killed();

    struct { RGNDATAHEADER header; RECT rects[2]; } list = {{sizeof list.header, RDH_RECTANGLES, 2},
                                                            {{9, 9, 600, 200}, {50, 200, 640, 470}}};
    CALL(draw, QueryInterface, &IID_IDirectDraw7, (void **)&draw7);
    CALL(draw, CreateClipper, 0, &clipper, NULL);
    CALL(clipper, SetClipList, (RGNDATA *)&list, 0);
    PALETTEENTRY colours[256];
    for (int i = 0; i < 256; i++)
        colours[i] = (PALETTEENTRY){i * 37, i * 101, i * 199};
    CALL(draw, CreatePalette, DDPCAPS_8BIT, colours, &palette, NULL);
    for (bytes_per_pixel = 1; bytes_per_pixel <= 4; bytes_per_pixel *= 2) {
        CALL(draw, SetDisplayMode, WIDTH, HEIGHT, 8 * bytes_per_pixel);
        background = create_keyed_noise(WIDTH, HEIGHT, 0);
        tile_sheet = create_keyed_noise(SHEET_SIZE, SHEET_SIZE, 0);
        sparse = create_keyed_noise(SHEET_SIZE, SHEET_SIZE, -53);
        dense = create_keyed_noise(SHEET_SIZE, SHEET_SIZE, -101);
        rgb555_surface = create_noise_in_format((DDPIXELFORMAT){0, DDPF_RGB, 0, {16}, {0x7c00}, {0x3e0}, {0x1f}});
        yuy2_surface = create_noise_in_format((DDPIXELFORMAT){0, DDPF_FOURCC, MAKEFOURCC('Y', 'U', 'Y', '2')});
        for (int index = 0; index < ARRAYSIZE(workloads); index++)
            if (!getenv("ONLY") || strstr(workloads[index].name, getenv("ONLY")))
                measure(index, 1000.0 * atoi(arguments[1]));
    }
    CALL(draw, RestoreDisplayMode);
    /* The results have been printed. An ordinary exit would shut down a peer's OpenGL driver while its threads still run. */
    return !TerminateProcess(GetCurrentProcess(), 0);
}
