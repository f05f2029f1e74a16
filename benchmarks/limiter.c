/* Runs loops that a frame limiter may take for frames, each for two seconds, and prints their turns a second. */
#include <stdio.h>
#include "../samples/sample.h"

static IDirectDrawSurface *primary, *scenery;
static volatile unsigned sum;

static void work(int steps)
{
    while (steps--)
        sum = 33 * sum + 1;
}

static void read_messages(void)
{
    MSG message;

    while (PeekMessageA(&message, NULL, 0, 0, PM_REMOVE))
        DispatchMessageA(&message);
}

static void draw_bar(IDirectDrawSurface *surface, int turn)
{
    work(50000);
    MUST(IDirectDrawSurface_Blt(surface, (&(RECT){20, 400, 21 + turn % 600, 410}), NULL, NULL, DDBLT_COLORFILL | DDBLT_WAIT,
                                (&(DDBLTFX){sizeof(DDBLTFX), .dwFillColor = 200})));
}

static void copy_screen(int turn)
{
    MUST(IDirectDrawSurface_BltFast(primary, 0, 0, scenery, NULL, DDBLTFAST_WAIT));
}

static void write_pixels(int first, int count, int step)
{
    DDSURFACEDESC desc = {sizeof desc};

    MUST(IDirectDrawSurface_Lock(primary, NULL, &desc, DDLOCK_WAIT, NULL));
    for (unsigned place = first * step; count--; place += step)
        ((BYTE *)desc.lpSurface)[place / WIDTH % HEIGHT * desc.lPitch + place % WIDTH] = first;
    MUST(IDirectDrawSurface_Unlock(primary, NULL));
}

static void load(int turn) { work(1000), read_messages(); }
static void show_progress(int turn) { draw_bar(primary, turn), read_messages(); }
static void dissolve(int turn) { write_pixels(64 * turn, 64, 7919), read_messages(); }
static void dissolve_more(int turn) { write_pixels(2000 * turn, 2000, 7919), read_messages(); }
static void copy_progress(int turn) { draw_bar(scenery, turn), copy_screen(turn); }
static void copy_and_read(int turn) { copy_screen(turn), read_messages(); }
static void write_screen(int turn) { write_pixels(turn, WIDTH * HEIGHT, 1); }

static void draw_in_four_steps(int turn)
{
    for (int step = 0; step < 4; step++, read_messages())
        MUST(IDirectDrawSurface_BltFast(primary, 40 * step, 0, scenery, (&(RECT){0, 0, 32, 32}), DDBLTFAST_WAIT));
}

static BYTE stripes(int x, int y)
{
    return x + y;
}

int main(void)
{
    static const struct {
        const char *name;
        void (*turn)(int);
    } loops[] = {
        {"Loads, and reads messages every few microseconds", load},
        {"Draws a progress bar, and reads messages", show_progress},
        {"Dissolves 64 pixels in each Lock", dissolve},
        {"Dissolves 2,000 pixels in each Lock", dissolve_more},
        {"Draws a sprite and reads messages, four times", draw_in_four_steps},
        {"Blits the whole screen, and reads messages", copy_and_read},
        {"Blits the whole screen, and reads none", copy_screen},
        {"Writes the whole screen in a Lock", write_screen},
        {"Blits the whole screen for each step of a progress bar", copy_progress},
    };
    PALETTEENTRY colours[256] = {0};
    IDirectDrawPalette *palette;
    IDirectDraw *draw;

    HWND window = open_window("limiter", TRUE, WIDTH, HEIGHT);
    MUST(DirectDrawCreate(NULL, &draw, NULL));
    MUST(IDirectDraw_SetCooperativeLevel(draw, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN));
    MUST(IDirectDraw_SetDisplayMode(draw, WIDTH, HEIGHT, 8));
    MUST(IDirectDraw_CreateSurface(draw, (&(DDSURFACEDESC){sizeof(DDSURFACEDESC), DDSD_CAPS, .ddsCaps = {DDSCAPS_PRIMARYSURFACE}}), &primary, NULL));
    MUST(IDirectDraw_CreatePalette(draw, DDPCAPS_8BIT | DDPCAPS_ALLOW256, colours, &palette, NULL));
    MUST(IDirectDrawSurface_SetPalette(primary, palette));
    scenery = painted_surface(draw, WIDTH, HEIGHT, stripes);
    for (int index = 0; index < ARRAYSIZE(loops); index++) {
        int turns = 0;
        for (DWORD began = GetTickCount(); GetTickCount() - began < 500;)
            loops[index].turn(0);
        DWORD began = GetTickCount();
        while (GetTickCount() - began < 2000)
            loops[index].turn(turns++);
        printf("%s\t%.0f\n", loops[index].name, 1000.0 * turns / (GetTickCount() - began));
    }
    IDirectDraw_Release(draw);
    return 0;
}
