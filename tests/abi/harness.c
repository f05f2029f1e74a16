/* This file implements the test harness that harness.h declares, and has the test program's main(). */
#include <initguid.h>
#include "harness.h"
#include <d3d.h>
#include <dsound.h>

HWND window;
IDirectDraw *draw;

static struct { const char *name; void (*run)(void); } cases[512];
static int case_count;

void add_case(const char *name, void (*run)(void))
{
    cases[case_count].name = name;
    cases[case_count++].run = run;
}

void same(DWORD actual, DWORD expected, const char *text, const char *file, int line)
{
    if (actual != expected)
        printf("%s:%d: %s is %#lx, not %#lx\n", file, line, text, actual, expected);
}

void *query(IUnknown *object, const IID *iid)
{
    void *found = NULL;

    OK(object, QueryInterface, iid, &found);
    return found;
}

void put_rows(IDirectDrawSurface *surface, const void *rows, int size, int count)
{
    DDSURFACEDESC desc = {sizeof desc};

    OK(surface, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    for (int y = 0; y < count; y++)
        memcpy((BYTE *)desc.lpSurface + y * desc.lPitch, (const BYTE *)rows + y * size, size);
    OK(surface, Unlock, NULL);
}

DWORD first_dword(IDirectDrawSurface *surface)
{
    DDSURFACEDESC desc = {sizeof desc};

    OK(surface, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    DWORD bytes = *(DWORD *)desc.lpSurface;
    OK(surface, Unlock, NULL);
    return bytes;
}

void pump(void)
{
    MSG message;

    while (PeekMessageA(&message, NULL, 0, 0, PM_REMOVE))
        DispatchMessageA(&message);
}

void go_fullscreen(int width, int height, int bits)
{
    OK(draw, SetCooperativeLevel, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
    OK(draw, SetDisplayMode, width, height, bits);
}

DDPIXELFORMAT format_of(int bits)
{
    if (bits == 8)
        return (DDPIXELFORMAT){sizeof(DDPIXELFORMAT), DDPF_RGB | DDPF_PALETTEINDEXED8, 0, {8}};
    if (bits == 16)
        return (DDPIXELFORMAT){sizeof(DDPIXELFORMAT), DDPF_RGB, 0, {16}, {0xf800}, {0x7e0}, {0x1f}};
    return (DDPIXELFORMAT){sizeof(DDPIXELFORMAT), DDPF_RGB, 0, {bits}, {0xff0000}, {0xff00}, {0xff}};
}

DDSURFACEDESC description(int width, int height, int bits)
{
    return (DDSURFACEDESC){sizeof(DDSURFACEDESC), DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | DDSD_PIXELFORMAT,
                           height, width, .ddpfPixelFormat = format_of(bits), .ddsCaps = {SYSTEM_OFFSCREEN}};
}

IDirectDrawSurface *create(DDSURFACEDESC desc)
{
    IDirectDrawSurface *surface = NULL;

    OK(draw, CreateSurface, &desc, &surface, NULL);
    return surface;
}

IDirectDrawSurface *in_format(int width, int height, DDPIXELFORMAT format, DWORD caps)
{
    DDSURFACEDESC desc = description(width, height, 8);

    desc.ddpfPixelFormat = format;
    desc.ddsCaps.dwCaps = caps;
    return create(desc);
}

IDirectDrawSurface *offscreen(int width, int height, int bits)
{
    return create(description(width, height, bits));
}

IDirectDrawSurface *primary_with(int back_buffers)
{
    return create((DDSURFACEDESC){
        sizeof(DDSURFACEDESC), DDSD_CAPS | (back_buffers ? DDSD_BACKBUFFERCOUNT : 0),
        .dwBackBufferCount = back_buffers,
        .ddsCaps = {DDSCAPS_PRIMARYSURFACE | (back_buffers ? DDSCAPS_FLIP | DDSCAPS_COMPLEX : 0)}});
}

IDirectDrawSurface *attached(IDirectDrawSurface *surface, DWORD caps)
{
    IDirectDrawSurface *found = NULL;

    OK(surface, GetAttachedSurface, &(DDSCAPS){caps}, &found);
    return found;
}

DDSURFACEDESC describe(IDirectDrawSurface *surface)
{
    DDSURFACEDESC desc = {sizeof desc};

    OK(surface, GetSurfaceDesc, &desc);
    return desc;
}

IDirectDrawPalette *ramp_palette(void)
{
    PALETTEENTRY entries[256];
    IDirectDrawPalette *palette = NULL;

    for (int i = 0; i < 256; i++)
        entries[i] = (PALETTEENTRY){i, 255 - i, 3 * i};
    OK(draw, CreatePalette, DDPCAPS_8BIT | DDPCAPS_ALLOW256, entries, &palette, NULL);
    return palette;
}

IDirectDrawClipper *create_clipper(int count, const RECT *rects)
{
    struct { RGNDATAHEADER header; RECT rects[8]; } list = {{sizeof list.header, RDH_RECTANGLES, count}};
    IDirectDrawClipper *clipper = NULL;

    OK(draw, CreateClipper, 0, &clipper, NULL);
    if (count) {
        memcpy(list.rects, rects, count * sizeof *rects);
        OK(clipper, SetClipList, (RGNDATA *)&list, 0);
    }
    return clipper;
}

void clip_to_window(IDirectDrawSurface *surface, HWND window)
{
    IDirectDrawClipper *clipper = create_clipper(0, NULL);

    OK(clipper, SetHWnd, 0, window);
    OK(surface, SetClipper, clipper);
    CALL(clipper, Release);
}

void fill(IDirectDrawSurface *surface, RECT *area, DWORD colour)
{
    OK(surface, Blt, area, NULL, NULL, DDBLT_COLORFILL | DDBLT_WAIT, &(DDBLTFX){sizeof(DDBLTFX), .dwFillColor = colour});
}

DWORD pixel(IDirectDrawSurface *surface, int x, int y)
{
    DDSURFACEDESC desc = {sizeof desc};
    DWORD colour = 0;

    OK(surface, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    int size = desc.ddpfPixelFormat.dwRGBBitCount / 8;
    memcpy(&colour, (BYTE *)desc.lpSurface + y * desc.lPitch + x * size, size);
    OK(surface, Unlock, NULL);
    return colour;
}

IDirectDrawSurface *picture(int bits, const char *digits)
{
    int width = strcspn(digits, " "), height = (strlen(digits) + 1) / (width + 1);
    IDirectDrawSurface *surface = offscreen(width, height, bits);
    DDSURFACEDESC desc = {sizeof desc};

    OK(surface, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            memcpy((BYTE *)desc.lpSurface + y * desc.lPitch + x * bits / 8,
                   &(DWORD){digits[y * (width + 1) + x] - '0'}, bits / 8);
    OK(surface, Unlock, NULL);
    return surface;
}

void check_digits(IDirectDrawSurface *surface, const char *digits, const char *file, int line)
{
    DDSURFACEDESC desc = describe(surface);
    char found[256], *end = found;

    for (int y = 0; y < desc.dwHeight; y++, *end++ = ' ')
        for (int x = 0; x < desc.dwWidth; x++) {
            DWORD colour = pixel(surface, x, y) & 0xffffff;
            *end++ = colour < 10 ? '0' + colour : '?';
        }
    end[-1] = 0;
    if (strcmp(found, digits))
        printf("%s:%d: at %lu bits, \"%s\" is not \"%s\"\n", file, line, desc.ddpfPixelFormat.dwRGBBitCount, found, digits);
}

/* A game's own SDL registers this window class, so freedirect's SDL must leave the name free. */
static void check_sdl_class_is_free(void)
{
    CHECK(!GetClassInfoA(GetModuleHandleA(NULL), "SDL_app", &(WNDCLASSA){0}));
}

int main(int count, char **names)
{
    setvbuf(stdout, NULL, _IONBF, 0);
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = DefWindowProcA, .lpszClassName = "case",
                                .hbrBackground = GetStockObject(GRAY_BRUSH)});
    while (*++names)
        for (int i = 0; i < case_count; i++) {
            if (strcmp(*names, cases[i].name))
                continue;
            printf("begin %s\n", *names);
            window = CreateWindowA("case", "case", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 50, 40, 300, 260, NULL, NULL, NULL, NULL);
            pump();
            SAME(DirectDrawCreate(NULL, &draw, NULL), DD_OK);
            if (!draw)
                return 1;
            OK(draw, SetCooperativeLevel, window, DDSCL_NORMAL);
            cases[i].run();
            check_sdl_class_is_free();
            if (draw)
                CALL(draw, Release);
            DestroyWindow(window);
            pump();
            printf("end\n");
        }
    return 0;
}
