#include <stdlib.h>
#include "direct3d.h"

IDirectDraw7 *draw7;
IDirect3D7 *direct3d;
IDirect3DDevice7 *device;
IDirectDrawSurface7 *target, *depth;

static IDirectDrawSurface7 *made[64];
static int made_count;

IDirectDrawSurface7 *surface7(int width, int height, DDPIXELFORMAT format, DWORD caps)
{
    DDSURFACEDESC2 desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | DDSD_PIXELFORMAT, height, width,
                           .ddpfPixelFormat = format, .ddsCaps = {caps}};

    OK(draw7, CreateSurface, &desc, &made[made_count], NULL);
    return made[made_count++];
}

void open_device(void)
{
    SAME(DirectDrawCreateEx(NULL, (void **)&draw7, &IID_IDirectDraw7, NULL), DD_OK);
    OK(draw7, SetCooperativeLevel, window, DDSCL_NORMAL);
    direct3d = AS(IDirect3D7, draw7);
    target = surface7(4, 4, format_of(32), DDSCAPS_OFFSCREENPLAIN | DDSCAPS_3DDEVICE);
    depth = surface7(4, 4, (DDPIXELFORMAT){sizeof(DDPIXELFORMAT), DDPF_ZBUFFER | DDPF_STENCILBUFFER, 0, {32}, {8}, {0xffffff}, {0xff000000}},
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
    for (; made_count; made_count--)
        CALL(made[made_count - 1], Release);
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
    IDirectDrawSurface7 *texture = surface7(width, height, format, DDSCAPS_TEXTURE);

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
    D3DTLVERTEX corners[4];

    for (int i = 0; i < 4; i++)
        corners[i] = (D3DTLVERTEX){{i % 2 * 4 - .5f}, {i / 2 * 4 - .5f}, {z}, {1}, {colour}, {0}, {i % 2 * repeats}, {i / 2 * repeats}};
    OK(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, D3DFVF_TLVERTEX, corners, 4, 0);
}

static BOOL is_near(DWORD found, DWORD wanted)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(found >> shift & 255) - (int)(wanted >> shift & 255)) > 3)
            return FALSE;
    return TRUE;
}

void near_to(int x, int y, DWORD colour, const char *file, int line)
{
    DWORD found = pixel((IDirectDrawSurface *)target, x, y);

    same(is_near(found, colour) ? colour : found, colour, "the pixel", file, line);
}

void shows(IDirectDrawSurface *surface, const char *letters, const char *file, int line)
{
    static const DWORD colours[] = {BLACK, RED, GREEN, BLUE, YELLOW, WHITE, 0x808080};
    char found[] = "???? ???? ???? ????";

    for (int at = 0; at < 16; at++) {
        DWORD colour = pixel(surface, at % 4, at / 4);

        for (int i = 0; i < ARRAYSIZE(colours); i++)
            if (is_near(colour, colours[i]))
                found[at / 4 * 5 + at % 4] = ".rgbywh"[i];
    }
    if (strcmp(found, letters))
        printf("%s:%d: shows %s, not %s\n", file, line, found, letters);
}
