/* This program draws a row of 4x4 blocks, each in its own colour and in a way that a recording could miss. */
#include "../abi/direct3d.h"
#include "../screen/programs/helpers.h"

static IDirectDrawSurface *primary;
static int block;

static DWORD block_colour(void)
{
    return 0xff000000 | (0x0b2f47 * (block + 1) & 0xffffff);
}

static void show(void *surface)
{
    OK(primary, BltFast, 4 * block, 0, surface, AREA(0, 0, 4, 4), 0);
    block++;
}

static void paint(void *pixels, int pitch)
{
    for (int pixel = 0; pixel < 16; pixel++)
        ((DWORD *)((BYTE *)pixels + pixel / 4 * pitch))[pixel % 4] = block_colour();
}

static DDSURFACEDESC lock_and_unlock(IDirectDrawSurface *surface)
{
    DDSURFACEDESC desc = {sizeof desc};

    OK(surface, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    OK(surface, Unlock, NULL);
    return desc;
}

static HRESULT WINAPI first_attached(IDirectDrawSurface *surface, DDSURFACEDESC *desc, void *found)
{
    *(IDirectDrawSurface **)found = surface;
    return DDENUMRET_CANCEL;
}

static void directdraw_blocks(void)
{
    IDirectDrawSurface *sprite = offscreen(4, 4, 32), *other = offscreen(4, 4, 32), *duplicate, *back;
    DDSURFACEDESC stale = lock_and_unlock(sprite);
    static DWORD client_memory[16];
    HDC dc;

    for (int round = 0; round < 2; round++) {
        paint(stale.lpSurface, stale.lPitch);
        show(sprite);
    }
    fill(sprite, NULL, block_colour());
    show(sprite);
    OK(draw, DuplicateSurface, sprite, &duplicate);
    paint(stale.lpSurface, stale.lPitch);
    show(duplicate);

    OK(other, GetDC, &dc);
    SetDCBrushColor(dc, RGB(block_colour() >> 16, block_colour() >> 8, block_colour()));
    FillRect(dc, AREA(0, 0, 4, 4), GetStockObject(DC_BRUSH));
    OK(other, ReleaseDC, dc);
    show(other);
    OK(other, BltBatch, &(DDBLTBATCH){.dwFlags = DDBLT_COLORFILL, .lpDDBltFx = EFFECTS(.dwFillColor = block_colour())}, 1, 0);
    show(other);

    paint(client_memory, 16);
    OK(AS(IDirectDrawSurface3, other), SetSurfaceDesc, &(DDSURFACEDESC){sizeof stale, DDSD_LPSURFACE, .lpSurface = client_memory}, 0);
    show(other);
    fill(other, NULL, block_colour());
    show(other);
    paint(client_memory, 16);
    show(other);

    OK(primary, EnumAttachedSurfaces, &back, first_attached);
    fill(back, NULL, block_colour());
    show(back);

    IDirectDrawSurface *overlay = in_format(4, 4, format_of(32), DDSCAPS_OVERLAY);
    stale = lock_and_unlock(overlay);
    OK(overlay, UpdateOverlay, NULL, primary, AREA(4 * block, 0, 4 * block + 4, 4), DDOVER_SHOW, NULL);
    paint(stale.lpSurface, stale.lPitch);
    block++;
}

static void direct3d_blocks(void)
{
    D3DVECTOR positions[] = {{{-2}, {2}}, {{2}, {2}}, {{-2}, {-2}}, {{2}, {-2}}};
    IDirect3DVertexBuffer7 *buffer;
    D3DTLVERTEX *vertices;
    DWORD colour, states;

    open_device();
    STATE(ZENABLE, FALSE);
    colour = block_colour();
    D3DDRAWPRIMITIVESTRIDEDDATA streams = {{positions, sizeof *positions}, {WILD, 1 << 30}, {&colour, 0}};
    OK(device, DrawPrimitiveStrided, D3DPT_TRIANGLESTRIP, D3DFVF_XYZ | D3DFVF_DIFFUSE, &streams, 4, 0);
    show(target);

    OK(direct3d, CreateVertexBuffer, &(D3DVERTEXBUFFERDESC){sizeof(D3DVERTEXBUFFERDESC), 0, D3DFVF_TLVERTEX, 3}, &buffer, 0);
    OK(buffer, Lock, 0, (void **)&vertices, NULL);
    OK(buffer, Unlock);
    memcpy(vertices, (D3DTLVERTEX[]){CORNER(-1, -1, block_colour()), CORNER(19, -1, block_colour()), CORNER(-1, 19, block_colour())}, 3 * sizeof *vertices);
    OK(device, DrawIndexedPrimitiveVB, D3DPT_TRIANGLELIST, buffer, 0, 3, (WORD[]){0, 1, 2}, 3, 0);
    show(target);

    cover(.5f, WHITE, 1);
    DDSURFACEDESC stale = lock_and_unlock((IDirectDrawSurface *)AS(IDirectDrawSurface, target));
    paint(stale.lpSurface, stale.lPitch);
    show(target);

    OK(device, BeginStateBlock);
    IDirectDrawSurface7 *texture = use_texture(0, 4, 4, format_of(32), (DWORD[16]){0});
    OK(device, EndStateBlock, &states);
    OK(device, EndScene);
    stale = lock_and_unlock(AS(IDirectDrawSurface, texture));
    paint(stale.lpSurface, stale.lPitch);
    OK(device, BeginScene);
    OK(device, ApplyStateBlock, states);
    cover(.4f, WHITE, 1);
    OK(device, EndScene);
    show(target);

    OK(target, DeleteAttachedSurface, 0, depth);
    GIVES(D3DERR_ZBUFFER_NOTPRESENT, device, Clear, 1, &(D3DRECT){{0}, {0}, {4}, {4}}, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, block_colour(), 1, 0);
    show(target);
}

/* A plug-in gets the sprite again when the palette brightens, and must not undo the game's write. */
CASE(fade_in)
{
    PALETTEENTRY black[256] = {0};
    IDirectDrawPalette *palette;

    go_fullscreen(64, 64, 8);
    primary = primary_with(0);
    OK(draw, CreatePalette, DDPCAPS_8BIT | DDPCAPS_ALLOW256, black, &palette, NULL);
    OK(primary, SetPalette, palette);
    IDirectDrawSurface *sprite = offscreen(4, 4, 8);
    BYTE *stale = lock_and_unlock(sprite).lpSurface;
    show(sprite);
    *stale = 7;
    OK(primary, SetPalette, ramp_palette());
    checkpoint();
    show(sprite);
    SAME(*stale, 7);
}

/* The settings clamp_depth and table_fog each decide the colour of one block. */
CASE(far_and_fogged)
{
    go_fullscreen(64, 64, 32);
    primary = primary_with(0);
    open_device();
    IDirectDrawSurface *image = AS(IDirectDrawSurface, target);
    cover(1.5f, RED, 1);
    show(image);
    STATE(FOGENABLE, TRUE);
    STATE(FOGTABLEMODE, D3DFOG_LINEAR);
    STATE(FOGEND, BITS(4));
    cover(0, WHITE, 1);
    show(image);
    checkpoint();
    ExitProcess(0);
}

CASE(awkward)
{
    go_fullscreen(68, 68, 32);
    primary = primary_with(1);
    directdraw_blocks();
    direct3d_blocks();
    DDSURFACEDESC stale = lock_and_unlock(primary);
    paint((DWORD *)stale.lpSurface + 4 * block, stale.lPitch);
    checkpoint();
    ExitProcess(0);
}
