/* This program flips 640x480 frames at 60 Hz. It prints the kilobytes that DirectDraw has added to the process,
   apart from the surfaces: private memory, then read-only pages of DLLs. Then it prints when each flip returned,
   in microseconds. */
#include <stdio.h>
#include "../../samples/sample.h"

enum { WARM_UP = 120, FRAMES = 1200, SPRITE = 64 };

typedef struct {
    long private, image;
} Kilobytes;

static Kilobytes committed_memory(void)
{
    Kilobytes sum = {0};
    MEMORY_BASIC_INFORMATION region;

    for (BYTE *address = NULL; VirtualQuery(address, &region, sizeof region) && address + region.RegionSize > address; address += region.RegionSize)
        if (region.State == MEM_COMMIT) {
            BOOL is_shared = region.Type == MEM_IMAGE && !(region.Protect & (PAGE_READWRITE | PAGE_WRITECOPY));
            *(is_shared ? &sum.image : &sum.private) += region.RegionSize >> 10;
        }
    return sum;
}

static BYTE stripes(int x, int y)
{
    return x + y;
}

int main(void)
{
    DDSURFACEDESC desc = {sizeof desc, DDSD_CAPS | DDSD_BACKBUFFERCOUNT, .dwBackBufferCount = 1,
                          .ddsCaps = {DDSCAPS_PRIMARYSURFACE | DDSCAPS_FLIP | DDSCAPS_COMPLEX}};
    static LARGE_INTEGER times[WARM_UP + FRAMES], frequency;
    PALETTEENTRY colours[256];
    IDirectDraw *draw;
    IDirectDrawSurface *primary, *back;
    IDirectDrawPalette *palette;

    for (int i = 0; i < 256; i++)
        colours[i] = (PALETTEENTRY){i, 255 - i, 3 * i};
    HWND window = open_window("pacing", TRUE, WIDTH, HEIGHT);
    Kilobytes before = committed_memory();
    HRESULT(WINAPI *create)(GUID *, IDirectDraw **, IUnknown *) = (void *)GetProcAddress(LoadLibraryA("ddraw.dll"), "DirectDrawCreate");
    MUST(create(NULL, &draw, NULL));
    MUST(IDirectDraw_SetCooperativeLevel(draw, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN));
    MUST(IDirectDraw_SetDisplayMode(draw, WIDTH, HEIGHT, 8));
    MUST(IDirectDraw_CreateSurface(draw, &desc, &primary, NULL));
    MUST(IDirectDrawSurface_GetAttachedSurface(primary, &(DDSCAPS){DDSCAPS_BACKBUFFER}, &back));
    MUST(IDirectDraw_CreatePalette(draw, DDPCAPS_8BIT | DDPCAPS_ALLOW256, colours, &palette, NULL));
    MUST(IDirectDrawSurface_SetPalette(primary, palette));
    IDirectDrawSurface *sprite = painted_surface(draw, SPRITE, SPRITE, stripes);

    for (int frame = 0; frame < WARM_UP + FRAMES && keep_running(frame); frame++) {
        MUST(IDirectDrawSurface_Blt(back, NULL, NULL, NULL, DDBLT_COLORFILL | DDBLT_WAIT, &(DDBLTFX){sizeof(DDBLTFX)}));
        MUST(IDirectDrawSurface_BltFast(back, frame % (WIDTH - SPRITE), 200, sprite, NULL, DDBLTFAST_WAIT));
        MUST(IDirectDrawSurface_Flip(primary, NULL, DDFLIP_WAIT));
        QueryPerformanceCounter(times + frame);
    }
    Kilobytes after = committed_memory();
    printf("%ld %ld", after.private - before.private - (2 * WIDTH * HEIGHT + SPRITE * SPRITE) / 1024, after.image - before.image);
    QueryPerformanceFrequency(&frequency);
    for (int frame = WARM_UP; frame < WARM_UP + FRAMES; frame++)
        printf(" %.0f", 1e6 * (times[frame].QuadPart - times[0].QuadPart) / frequency.QuadPart);
    IDirectDraw_Release(draw);
    return 0;
}
