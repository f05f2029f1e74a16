/* This fixture is a fullscreen game with a flip chain at 640x480 and 8 bits. `version` is that of its surfaces. */
#include "surfaces.h"

enum { SPRITE = DDSCAPS_OFFSCREENPLAIN | DDSCAPS_SYSTEMMEMORY, MIPMAP = DDSCAPS_TEXTURE | DDSCAPS_MIPMAP | DDSCAPS_COMPLEX };
/* The compiler's ddraw.h lacks these. */
enum { DDENUMOVERLAYZ_BACKTOFRONT = 0, DDOVERZ_SENDTOFRONT = 0 };

void *primary, *back_buffer, *sprite, *plain, *original, *target, *depth, *texture;
void *palettes[2], *clipper, *window_clipper;
HDC dc;
PALETTEENTRY entries[2][256] = {{{0}}, {{255, 255, 255}, {1, 2, 3}}};
BYTE pixels[2][SIZE_OF_SPRITE * SIZE_OF_SPRITE];
DDGAMMARAMP ramps[2];
DDBLTFX fill = {sizeof fill, .dwFillColor = 7};
struct { RGNDATAHEADER header; RECT area; } clip_lists[2] = {
    {{sizeof(RGNDATAHEADER), RDH_RECTANGLES, 1, sizeof(RECT), {0, 0, WIDTH, HEIGHT}}, {0, 0, WIDTH, HEIGHT}},
    {{sizeof(RGNDATAHEADER), RDH_RECTANGLES, 1, sizeof(RECT), {8, 8, WIDTH, HEIGHT}}, {8, 8, WIDTH, HEIGHT}},
};

/* DirectDraw 1 and 2 create surfaces of version 1. */
void *in_this_version(void *surface)
{
    return version == 2 ? query(surface, &IID_IDirectDrawSurface2) : version == 3 ? query(surface, &IID_IDirectDrawSurface3) : surface;
}

void *new_surface(DWORD caps, const DDPIXELFORMAT *format)
{
    return in_this_version(create_surface(describe(SIZE_OF_SPRITE, caps, format)));
}

/* Return an overlay that is shown on the primary surface, or NULL if the DLL has no overlays. */
void *show_overlay(void)
{
    static void *overlay;
    DDPIXELFORMAT format = {sizeof format, DDPF_FOURCC, MAKEFOURCC('U', 'Y', 'V', 'Y')};

    if (!overlay && !IDirectDraw4_CreateSurface((IDirectDraw4 *)directdraw, describe(SIZE_OF_SPRITE, DDSCAPS_OVERLAY, &format), (void *)&overlay, NULL))
        overlay = in_this_version(overlay);
    if (overlay)
        IDirectDrawSurface4_UpdateOverlay((IDirectDrawSurface4 *)overlay, &tile, primary, &tile, DDOVER_SHOW, NULL);
    return overlay;
}

void *clipper_factory(void)
{
    HRESULT (WINAPI *get_class_object)(REFCLSID, REFIID, void **) = (void *)GetProcAddress(GetModuleHandleA("ddraw"), "DllGetClassObject");
    void *factory;

    MUST(get_class_object(&CLSID_DirectDrawClipper, &IID_IClassFactory, &factory));
    return factory;
}

static HRESULT WINAPI release_surface(IUnknown *surface, void *desc, void *context)
{
    RELEASE(surface);
    return DDENUMRET_OK;
}
void *const surface_callback = release_surface;

void set_up(void)
{
    DDSURFACEDESC2 desc = {0, DDSD_CAPS | DDSD_BACKBUFFERCOUNT, .dwBackBufferCount = 1,
                           .ddsCaps = {DDSCAPS_PRIMARYSURFACE | DDSCAPS_FLIP | DDSCAPS_COMPLEX}};

    open_directdraw(version == 3 ? 2 : version, TRUE);
    IDirectDraw4 *draw = directdraw;
    if (version == 1)
        CALL((IDirectDraw *)draw, SetDisplayMode, WIDTH, HEIGHT, 8);
    else
        CALL(draw, SetDisplayMode, WIDTH, HEIGHT, 8, 0, 0);
    desc.dwSize = desc_size;
    primary = in_this_version(create_surface(&desc));
    CALL((IDirectDrawSurface4 *)primary, GetAttachedSurface, &(DDSCAPS2){DDSCAPS_BACKBUFFER}, (void *)&back_buffer);
    sprite = new_surface(SPRITE, NULL);
    plain = new_surface(SPRITE, NULL);
    original = create_surface(describe(SIZE_OF_SPRITE, SPRITE, NULL));
    target = new_surface(DDSCAPS_OFFSCREENPLAIN | DDSCAPS_3DDEVICE, &RGB565);
    depth = new_surface(DDSCAPS_ZBUFFER, &DEPTH16);
    if (version == 7) {
        desc = *(DDSURFACEDESC2 *)describe(SIZE_OF_SPRITE, MIPMAP, &RGB565);
        desc.ddsCaps.dwCaps2 = DDSCAPS2_TEXTUREMANAGE;
        texture = create_surface(&desc);
    }

    for (int i = 0; i < 2; i++) {
        CALL(draw, CreatePalette, DDPCAPS_8BIT | DDPCAPS_ALLOW256, entries[i], (void *)&palettes[i], NULL);
        for (int level = 0; level < 256; level++)
            ramps[i].red[level] = ramps[i].green[level] = ramps[i].blue[level] = level * (256 + i);
    }
    CALL(draw, CreateClipper, 0, (void *)&clipper, NULL);
    CALL(draw, CreateClipper, 0, (void *)&window_clipper, NULL);
    CALL((IDirectDrawClipper *)clipper, SetClipList, (void *)clip_lists, 0);
    CALL((IDirectDrawClipper *)window_clipper, SetHWnd, 0, window);
    CALL((IDirectDrawSurface4 *)primary, SetPalette, palettes[0]);
    CALL((IDirectDrawSurface4 *)sprite, SetColorKey, DDCKEY_SRCBLT, &(DDCOLORKEY){0});
    CALL((IDirectDrawSurface4 *)primary, Flip, NULL, DDFLIP_WAIT);
    /* The first frame starts a presenter, which would compete with the first cases. */
    Sleep(1000);
}

void settle(void)
{
    finish_drawing(back_buffer);
}
