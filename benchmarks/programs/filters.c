/* This program flips between two 640x480 images that differ in every pixel. It prints the CPU time that
   other threads spend on presenting a frame, and the time that this thread takes to draw and flip one. */
#include <stdio.h>
#include "../../samples/sample.h"

enum { SLOW_FRAMES = 40, FAST_MILLISECONDS = 3000 };

static IDirectDrawSurface *primary, *back, *images[2];

static BYTE first_pixel(int x, int y)
{
    return x / 5 * 7 + (x + y) / 9 * 13;
}

static BYTE second_pixel(int x, int y)
{
    return first_pixel(x, y) + 100;
}

static void flip(int frame)
{
    MUST(IDirectDrawSurface_BltFast(back, 0, 0, images[frame % 2], NULL, DDBLTFAST_WAIT));
    MUST(IDirectDrawSurface_Flip(primary, NULL, DDFLIP_WAIT | DDFLIP_NOVSYNC));
    keep_running(frame);
}

static double other_threads_milliseconds(void)
{
    ULONGLONG unused, process[2], thread[2];

    GetProcessTimes(GetCurrentProcess(), (void *)&unused, (void *)&unused, (void *)process, (void *)&process[1]);
    GetThreadTimes(GetCurrentThread(), (void *)&unused, (void *)&unused, (void *)thread, (void *)&thread[1]);
    return (LONGLONG)(process[0] + process[1] - thread[0] - thread[1]) / 1e4;
}

int main(void)
{
    DDSURFACEDESC desc = {sizeof desc, DDSD_CAPS | DDSD_BACKBUFFERCOUNT, .dwBackBufferCount = 1,
                          .ddsCaps = {DDSCAPS_PRIMARYSURFACE | DDSCAPS_FLIP | DDSCAPS_COMPLEX}};
    PALETTEENTRY colours[256];
    IDirectDraw *draw;
    IDirectDrawPalette *palette;
    int frame = 0;

    for (int i = 0; i < 256; i++)
        colours[i] = (PALETTEENTRY){i, 255 - i, 3 * i};
    MUST(DirectDrawCreate(NULL, &draw, NULL));
    MUST(IDirectDraw_SetCooperativeLevel(draw, open_window("filters", TRUE, WIDTH, HEIGHT),
                                         DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN));
    MUST(IDirectDraw_SetDisplayMode(draw, WIDTH, HEIGHT, 8));
    MUST(IDirectDraw_CreateSurface(draw, &desc, &primary, NULL));
    MUST(IDirectDrawSurface_GetAttachedSurface(primary, &(DDSCAPS){DDSCAPS_BACKBUFFER}, &back));
    MUST(IDirectDraw_CreatePalette(draw, DDPCAPS_8BIT | DDPCAPS_ALLOW256, colours, &palette, NULL));
    MUST(IDirectDrawSurface_SetPalette(primary, palette));
    images[0] = painted_surface(draw, WIDTH, HEIGHT, first_pixel);
    images[1] = painted_surface(draw, WIDTH, HEIGHT, second_pixel);

    for (; frame < 10; frame++, Sleep(100))
        flip(frame);
    /* Flip so slowly that every frame is presented. */
    double before = other_threads_milliseconds();
    for (int i = 0; i < SLOW_FRAMES; i++, Sleep(100))
        flip(frame++);
    printf("%f ", (other_threads_milliseconds() - before) / SLOW_FRAMES);

    int first = frame;
    for (DWORD end = GetTickCount() + FAST_MILLISECONDS; GetTickCount() < end;)
        flip(frame++);
    printf("%f\n", (double)FAST_MILLISECONDS / (frame - first));
    IDirectDraw_Release(draw);
    return 0;
}
