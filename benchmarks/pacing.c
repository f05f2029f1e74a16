/* Flips 640x480 at 60 Hz. Prints the kilobytes that DirectDraw has added to the process beyond the
   surfaces, as memory of its own and as mapped programs, and then when each flip returned, in microseconds. */
#include <stdio.h>
#include "../samples/sample.h"

enum { WARM_UP = 120, FRAMES = 1200, SPRITE = 64 };

typedef struct {
    long own, mapped;
} Kilobytes;

static Kilobytes committed(void)
{
    Kilobytes sum = {0};
    MEMORY_BASIC_INFORMATION region;

    for (BYTE *place = NULL; VirtualQuery(place, &region, sizeof region) && place + region.RegionSize > place; place += region.RegionSize)
        if (region.State == MEM_COMMIT) {
            BOOL is_shared = region.Type == MEM_IMAGE && !(region.Protect & (PAGE_READWRITE | PAGE_WRITECOPY));
            *(is_shared ? &sum.mapped : &sum.own) += region.RegionSize >> 10;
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
    Kilobytes before = committed();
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
    Kilobytes after = committed();
    printf("%ld %ld", after.own - before.own - (2 * WIDTH * HEIGHT + SPRITE * SPRITE) / 1024, after.mapped - before.mapped);
    QueryPerformanceFrequency(&frequency);
    for (int frame = WARM_UP; frame < WARM_UP + FRAMES; frame++)
        printf(" %.0f", 1e6 * (times[frame].QuadPart - times[0].QuadPart) / frequency.QuadPart);
    IDirectDraw_Release(draw);
    return 0;
}
