/* This header creates DirectDraw and its surfaces, for the fixtures of DirectDraw and Direct3D.

   Every version is called as version 4, because their vtables begin with the same methods. */
#pragma once
#include <initguid.h>
#include "calls.h"

enum { SIZE_OF_SPRITE = 64 };

#define RGB565 ((DDPIXELFORMAT){sizeof(DDPIXELFORMAT), DDPF_RGB, 0, {16}, {0xf800}, {0x7e0}, {0x1f}})
#define DEPTH16 ((DDPIXELFORMAT){sizeof(DDPIXELFORMAT), DDPF_ZBUFFER, 0, {16}, {0}, {0xffff}})
#define DESC starting_with(output, desc_size)

void *directdraw;
HWND window;
DWORD desc_size;
RECT tile = {0, 0, 16, 16};

void open_directdraw(int directdraw_version, BOOL fullscreen)
{
    const IID *iids[] = {[1] = &IID_IDirectDraw, &IID_IDirectDraw2, [4] = &IID_IDirectDraw4};

    if (directdraw_version == 7) {
        MUST(DirectDrawCreateEx(NULL, &directdraw, &IID_IDirectDraw7, NULL));
    } else {
        MUST(DirectDrawCreate(NULL, (void *)&directdraw, NULL));
        directdraw = query(directdraw, iids[directdraw_version]);
    }
    desc_size = directdraw_version >= 4 ? sizeof(DDSURFACEDESC2) : sizeof(DDSURFACEDESC);
    window = open_window("calls", fullscreen, WIDTH, HEIGHT);
    CALL((IDirectDraw4 *)directdraw, SetCooperativeLevel, window,
         DDSCL_FPUPRESERVE | (fullscreen ? DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN : DDSCL_NORMAL));
}

/* Describe a square surface. A null `format` stands for the display's. The next call overwrites the result. */
void *describe(int size, DWORD caps, const DDPIXELFORMAT *format)
{
    static DDSURFACEDESC2 desc;

    desc = (DDSURFACEDESC2){desc_size, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT, size, size, .ddsCaps = {caps}};
    if (caps & DDSCAPS_ZBUFFER && desc_size == sizeof(DDSURFACEDESC))
        desc.dwFlags |= DDSD_ZBUFFERBITDEPTH, ((DDSURFACEDESC *)&desc)->dwZBufferBitDepth = format->dwZBufferBitDepth;
    else if (format)
        desc.dwFlags |= DDSD_PIXELFORMAT, desc.ddpfPixelFormat = *format;
    return &desc;
}

void *create_surface(void *desc)
{
    IDirectDrawSurface4 *surface;

    CALL((IDirectDraw4 *)directdraw, CreateSurface, desc, &surface, NULL);
    return surface;
}

/* Wait until all drawing to a surface is complete. */
void finish_drawing(IDirectDrawSurface4 *surface)
{
    CALL(surface, Lock, NULL, DESC, DDLOCK_WAIT | DDLOCK_READONLY, NULL);
    CALL(surface, Unlock, NULL);
}
