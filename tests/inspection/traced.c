/* This program makes calls for the trace. The option "many" makes over a megabyte of trace, and
   "crash" terminates the process without a normal exit. */
#include <stdio.h>
#include "../../samples/sample.h"

int main(void)
{
    DDSURFACEDESC desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT, 20, 30,
                          .ddsCaps = {DDSCAPS_OFFSCREENPLAIN}};
    DDBLTFX fill = {sizeof fill, .dwFillColor = 7};
    char *page = VirtualAlloc(NULL, 4096, MEM_COMMIT, PAGE_READWRITE);
    IDirectDraw *draw;
    IDirectDrawSurface *surface;

    MUST(DirectDrawCreate(NULL, &draw, NULL));
    MUST(IDirectDraw_SetCooperativeLevel(draw, NULL, DDSCL_NORMAL));
    MUST(IDirectDraw_CreateSurface(draw, &desc, &surface, NULL));
    MUST(IDirectDrawSurface_Blt(surface, AREA(1, 2, 3, 4), NULL, NULL, DDBLT_COLORFILL | DDBLT_WAIT, &fill));
    printf("%p\n", surface);
    printf("%#lx\n", IDirectDrawSurface_Blt(surface, (RECT *)0x10, NULL, NULL, DDBLT_COLORFILL, (DDBLTFX *)-2));
    printf("%#lx\n", IDirectDraw_CreateSurface(draw, (void *)(page + 4092), (void *)1, NULL));
    printf("%#lx\n", IDirectDraw_QueryInterface(draw, (IID *)(page + 4090), (void **)page));
    fflush(stdout);
    for (int i = option("many", 0) ? 3000 : 0; i; i--) {
        MUST(IDirectDrawSurface_Lock(surface, NULL, &desc, DDLOCK_WAIT, NULL));
        MUST(IDirectDrawSurface_Unlock(surface, NULL));
    }
    IDirectDrawSurface_Release(surface);
    if (option("crash", 0))
        TerminateProcess(GetCurrentProcess(), 3);
    return 0;
}
