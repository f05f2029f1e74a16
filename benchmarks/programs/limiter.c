/* This program runs loops whose iterations a frame limiter may mistake for frames.
   It runs each for two seconds, and prints its iterations per second. */
#include <stdio.h>
#include "../../samples/sample.h"

static IDirectDrawSurface *primary, *background;
static volatile unsigned sum;

static void busy_wait(int steps)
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

static void draw_bar(IDirectDrawSurface *surface, int iteration)
{
    busy_wait(50000);
    MUST(IDirectDrawSurface_Blt(surface, (&(RECT){20, 400, 21 + iteration % 600, 410}), NULL, NULL, DDBLT_COLORFILL | DDBLT_WAIT,
                                (&(DDBLTFX){sizeof(DDBLTFX), .dwFillColor = 200})));
}

static void copy_screen(int iteration)
{
    MUST(IDirectDrawSurface_BltFast(primary, 0, 0, background, NULL, DDBLTFAST_WAIT));
}

static void write_pixels(int first, int count, int step)
{
    DDSURFACEDESC desc = {sizeof desc};

    MUST(IDirectDrawSurface_Lock(primary, NULL, &desc, DDLOCK_WAIT, NULL));
    for (unsigned pixel_index = first * step; count--; pixel_index += step)
        ((BYTE *)desc.lpSurface)[pixel_index / WIDTH % HEIGHT * desc.lPitch + pixel_index % WIDTH] = first;
    MUST(IDirectDrawSurface_Unlock(primary, NULL));
}

static void load(int iteration) { busy_wait(1000), read_messages(); }
static void show_progress(int iteration) { draw_bar(primary, iteration), read_messages(); }
static void dissolve(int iteration) { write_pixels(64 * iteration, 64, 7919), read_messages(); }
static void dissolve_more(int iteration) { write_pixels(2000 * iteration, 2000, 7919), read_messages(); }
static void copy_progress(int iteration) { draw_bar(background, iteration), copy_screen(iteration); }
static void copy_and_read(int iteration) { copy_screen(iteration), read_messages(); }
static void write_screen(int iteration) { write_pixels(iteration, WIDTH * HEIGHT, 1); }

static void draw_in_four_steps(int iteration)
{
    for (int step = 0; step < 4; step++, read_messages())
        MUST(IDirectDrawSurface_BltFast(primary, 40 * step, 0, background, (&(RECT){0, 0, 32, 32}), DDBLTFAST_WAIT));
}

static BYTE stripes(int x, int y)
{
    return x + y;
}

int main(void)
{
    static const struct {
        const char *name;
        void (*iterate)(int);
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
    background = painted_surface(draw, WIDTH, HEIGHT, stripes);
    for (int index = 0; index < ARRAYSIZE(loops); index++) {
        int iterations = 0;
        for (DWORD start = GetTickCount(); GetTickCount() - start < 500;)
            loops[index].iterate(0);
        DWORD start = GetTickCount();
        while (GetTickCount() - start < 2000)
            loops[index].iterate(iterations++);
        printf("%s\t%.0f\n", loops[index].name, 1000.0 * iterations / (GetTickCount() - start));
    }
    IDirectDraw_Release(draw);
    return 0;
}
