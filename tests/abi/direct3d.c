/* This file implements the Direct3D fixture that direct3d.h declares. */
#include <stdlib.h>
#include "direct3d.h"

IDirectDraw7 *draw7;
IDirect3D7 *direct3d;
IDirect3DDevice7 *device;
IDirectDrawSurface7 *target, *depth;

static IDirectDrawSurface7 *surfaces[64];
static int surface_count;

IDirectDrawSurface7 *create_surface7(int width, int height, DDPIXELFORMAT format, DWORD caps)
{
    DDSURFACEDESC2 desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | DDSD_PIXELFORMAT, height, width,
                           .ddpfPixelFormat = format, .ddsCaps = {caps}};

    OK(draw7, CreateSurface, &desc, &surfaces[surface_count], NULL);
    return surfaces[surface_count++];
}

void open_device(void)
{
    SAME(DirectDrawCreateEx(NULL, (void **)&draw7, &IID_IDirectDraw7, NULL), DD_OK);
    OK(draw7, SetCooperativeLevel, window, DDSCL_NORMAL);
    direct3d = AS(IDirect3D7, draw7);
    target = create_surface7(4, 4, format_of(32), DDSCAPS_OFFSCREENPLAIN | DDSCAPS_3DDEVICE);
    depth = create_surface7(4, 4, (DDPIXELFORMAT){sizeof(DDPIXELFORMAT), DDPF_ZBUFFER | DDPF_STENCILBUFFER, 0, {32}, {8}, {0xffffff}, {0xff000000}},
                            DDSCAPS_ZBUFFER);
    OK(target, AddAttachedSurface, depth);
    OK(direct3d, CreateDevice, &IID_IDirect3DHALDevice, target, &device);
    STATE(LIGHTING, FALSE);
    STATE(CULLMODE, D3DCULL_NONE);
    OK(device, BeginScene);
    clear();
}

void close_device(void)
{
    OK(device, EndScene);
    GIVES(0, device, Release);
    for (; surface_count; surface_count--)
        CALL(surfaces[surface_count - 1], Release);
    CALL(direct3d, Release);
    GIVES(0, draw7, Release);
}

void put_texels(IDirectDrawSurface7 *surface, const void *texels)
{
    DDSURFACEDESC2 desc = {sizeof desc};

    OK(surface, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    int size = desc.dwWidth * desc.ddpfPixelFormat.dwRGBBitCount / 8;
    if (desc.dwFlags & DDSD_LINEARSIZE)
        memcpy(desc.lpSurface, texels, desc.dwLinearSize);
    else
        for (int y = 0; y < desc.dwHeight; y++)
            memcpy((BYTE *)desc.lpSurface + y * desc.lPitch, (const BYTE *)texels + y * size, size);
    OK(surface, Unlock, NULL);
}

IDirectDrawSurface7 *use_texture(int stage, int width, int height, DDPIXELFORMAT format, const void *texels)
{
    IDirectDrawSurface7 *texture = create_surface7(width, height, format, DDSCAPS_TEXTURE);

    put_texels(texture, texels);
    OK(device, SetTexture, stage, texture);
    return texture;
}

void clear(void)
{
    OK(device, Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL, BLACK, 1, 0);
}

void cover(float z, DWORD colour, float repeats)
{
    D3DTLVERTEX vertices[4];

    for (int i = 0; i < 4; i++)
        vertices[i] = (D3DTLVERTEX){{i % 2 * 4 - .5f}, {i / 2 * 4 - .5f}, {z}, {1}, {colour}, {0}, {i % 2 * repeats}, {i / 2 * repeats}};
    OK(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, D3DFVF_TLVERTEX, vertices, 4, 0);
}

static BOOL is_near(DWORD actual, DWORD expected)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(actual >> shift & 255) - (int)(expected >> shift & 255)) > 3)
            return FALSE;
    return TRUE;
}

void check_pixel_near(int x, int y, DWORD colour, const char *file, int line)
{
    DWORD actual = pixel((IDirectDrawSurface *)target, x, y);

    same(is_near(actual, colour) ? colour : actual, colour, "the pixel", file, line);
}

void check_letters(IDirectDrawSurface *surface, const char *letters, const char *file, int line)
{
    static const DWORD colours[] = {BLACK, RED, GREEN, BLUE, YELLOW, WHITE, 0x808080};
    char actual[] = "???? ???? ???? ????";

    for (int index = 0; index < 16; index++) {
        DWORD colour = pixel(surface, index % 4, index / 4);

        for (int i = 0; i < ARRAYSIZE(colours); i++)
            if (is_near(colour, colours[i]))
                actual[index / 4 * 5 + index % 4] = ".rgbywh"[i];
    }
    if (strcmp(actual, letters))
        printf("%s:%d: shows %s, not %s\n", file, line, actual, letters);
}
