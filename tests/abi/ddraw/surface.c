/* These cases check IDirectDrawSurface: creation, flip chains, loss, locks, colour keys and GetDC. */
#include "../harness.h"

static HRESULT try_to_create(DDSURFACEDESC desc)
{
    IDirectDrawSurface *surface = NULL;
    HRESULT result = CALL(draw, CreateSurface, &desc, &surface, NULL);

    SAME(!surface, FAILED(result));
    if (surface)
        CALL(surface, Release);
    return result;
}

CASE(a_surface_describes_itself)
{
    EACH_DEPTH(bits) {
        DDSURFACEDESC expected = description(40, 7, bits);
        DDPIXELFORMAT format = {sizeof format};
        DDSCAPS caps;

        expected.dwFlags |= DDSD_CKSRCBLT | DDSD_CKDESTBLT;
        expected.ddckCKSrcBlt = (DDCOLORKEY){5, 5};
        expected.ddckCKDestBlt = (DDCOLORKEY){6, 6};
        IDirectDrawSurface *surface = create(expected);
        expected.dwFlags |= DDSD_PITCH;
        expected.lPitch = 40 * bits / 8;
        DDSURFACEDESC found = describe(surface);
        SAME(memcmp(&found, &expected, sizeof found), 0);
        OK(surface, GetPixelFormat, &format);
        SAME(memcmp(&format, &expected.ddpfPixelFormat, sizeof format), 0);
        OK(surface, GetCaps, &caps);
        SAME(caps.dwCaps, SYSTEM_OFFSCREEN);
        SAME(pixel(surface, 39, 6), 0);
        OK(surface, IsLost);
        OK(surface, Restore);
        GIVES(0, surface, Release);
    }
}

CASE(a_surface_takes_the_screens_format)
{
    DDSURFACEDESC desc = description(8, 8, 32);

    go_fullscreen(640, 480, 16);
    desc.dwFlags &= ~DDSD_PIXELFORMAT;
    desc.ddsCaps.dwCaps = DDSCAPS_OFFSCREENPLAIN;
    desc = describe(create(desc));
    SAME(desc.ddpfPixelFormat.dwGBitMask, 0x7e0);
    SAME(desc.ddsCaps.dwCaps, DDSCAPS_OFFSCREENPLAIN | DDSCAPS_VIDEOMEMORY | DDSCAPS_LOCALVIDMEM);
}

CASE(bad_descriptions_are_refused)
{
    DDSURFACEDESC good = description(8, 8, 8), desc;

#define REFUSED(change, error) desc = good, change, SAME(try_to_create(desc), error)
    REFUSED(desc.dwSize = 0, DDERR_INVALIDPARAMS);
    REFUSED(desc.dwSize = sizeof(DDSURFACEDESC2), DDERR_INVALIDPARAMS);
    REFUSED(desc.dwWidth = 0, DDERR_INVALIDPARAMS);
    REFUSED(desc.dwFlags &= ~DDSD_HEIGHT, DDERR_INVALIDPARAMS);
    REFUSED(desc.dwFlags |= DDSD_LPSURFACE, DDERR_INVALIDPARAMS);
    REFUSED(desc.dwFlags |= DDSD_BACKBUFFERCOUNT, DDERR_INVALIDCAPS);
    REFUSED(desc.ddsCaps.dwCaps |= DDSCAPS_VIDEOMEMORY, DDERR_INVALIDCAPS);
    REFUSED(desc.ddsCaps.dwCaps |= DDSCAPS_FLIP, DDERR_INVALIDCAPS);
    REFUSED(desc.ddpfPixelFormat = format_of(13), DDERR_INVALIDPIXELFORMAT);
    GIVES(CLASS_E_NOAGGREGATION, draw, CreateSurface, &good, &(IDirectDrawSurface *){0}, (IUnknown *)draw);
}

/* Wine 10's test_mipmap records these from Windows. Wine 8 accepts them. */
OWN_CASE(mipmap_levels_need_a_complex_mipmap)
{
    DDSURFACEDESC good = description(8, 8, 8), desc;

    REFUSED(desc.dwFlags |= DDSD_MIPMAPCOUNT, DDERR_INVALIDCAPS);
    REFUSED(desc.ddsCaps.dwCaps |= DDSCAPS_COMPLEX, DDERR_INVALIDCAPS);
}

/* Wine's SizeTest records the first result from Windows. Microsoft's reference gives the others. */
OWN_CASE(oversized_surfaces_and_a_second_primary_are_refused)
{
    DDSURFACEDESC primary = {sizeof primary, DDSD_CAPS, .ddsCaps = {DDSCAPS_PRIMARYSURFACE}};

    SAME(try_to_create(description(0x10000, 1, 8)), DDERR_INVALIDPARAMS);
    SAME(try_to_create(description(-1, -1, 8)), DDERR_INVALIDPARAMS);
    SAME(try_to_create(description(60000, 60000, 32)), DDERR_OUTOFMEMORY);
    SAME(try_to_create(description(4096, 4096, 32)), DD_OK);
    create(primary);
    SAME(try_to_create(primary), DDERR_PRIMARYSURFACEALREADYEXISTS);
}

CASE(mipmaps_and_depth_buffers)
{
    DDSURFACEDESC desc = description(32, 8, 16);

    desc.ddsCaps.dwCaps = DDSCAPS_TEXTURE | DDSCAPS_MIPMAP | DDSCAPS_COMPLEX | DDSCAPS_SYSTEMMEMORY;
    desc.dwFlags |= DDSD_MIPMAPCOUNT;
    desc.dwMipMapCount = 3;
    IDirectDrawSurface *level = attached(attached(create(desc), DDSCAPS_MIPMAP), DDSCAPS_MIPMAP);
    desc = describe(level);
    SAME(desc.dwWidth * 100 + desc.dwHeight * 10 + desc.dwMipMapCount, 821);
    GIVES(DDERR_NOTFOUND, level, GetAttachedSurface, &(DDSCAPS){DDSCAPS_MIPMAP}, &(IDirectDrawSurface *){0});

    desc = describe(create((DDSURFACEDESC){sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | DDSD_ZBUFFERBITDEPTH,
                                           8, 8, .dwZBufferBitDepth = 16, .ddsCaps = {DDSCAPS_ZBUFFER}}));
    SAME(desc.dwFlags & (DDSD_ZBUFFERBITDEPTH | DDSD_PIXELFORMAT), DDSD_ZBUFFERBITDEPTH);
    SAME(desc.dwZBufferBitDepth, 16);
}

CASE(a_flip_chain_is_a_ring)
{
    enum { SHARED_CAPS = DDSCAPS_FLIP | DDSCAPS_COMPLEX | DDSCAPS_VIDEOMEMORY | DDSCAPS_LOCALVIDMEM };
    DDSURFACEDESC desc = {sizeof desc, DDSD_CAPS | DDSD_BACKBUFFERCOUNT, .dwBackBufferCount = 1, .ddsCaps = {0x218}};

    SAME(try_to_create(desc), DDERR_NOEXCLUSIVEMODE);
    go_fullscreen(640, 480, 8);
    IDirectDrawSurface *front = primary_with(2), *back = attached(front, DDSCAPS_BACKBUFFER);
    IDirectDrawSurface *third = attached(back, DDSCAPS_FLIP);
    SAME(attached(third, DDSCAPS_FLIP), front);
    SAME(describe(front).ddsCaps.dwCaps, SHARED_CAPS | DDSCAPS_PRIMARYSURFACE | DDSCAPS_FRONTBUFFER | DDSCAPS_VISIBLE);
    SAME(describe(back).ddsCaps.dwCaps, SHARED_CAPS | DDSCAPS_BACKBUFFER);
    SAME(describe(third).ddsCaps.dwCaps, SHARED_CAPS);
    SAME(describe(front).dwBackBufferCount, 2);
    GIVES(DDERR_NOTFOUND, back, GetAttachedSurface, &(DDSCAPS){DDSCAPS_BACKBUFFER}, &(IDirectDrawSurface *){0});

    fill(front, NULL, 1);
    fill(back, NULL, 2);
    fill(third, NULL, 3);
#define CHAIN_PIXELS (pixel(front, 9, 9) * 100 + pixel(back, 9, 9) * 10 + pixel(third, 9, 9))
    OK(front, Flip, NULL, DDFLIP_WAIT);
    SAME(CHAIN_PIXELS, 231);
    OK(front, Flip, third, DDFLIP_WAIT);
    SAME(CHAIN_PIXELS, 132);
    GIVES(DDERR_NOTFLIPPABLE, back, Flip, NULL, DDFLIP_WAIT);
    GIVES(DDERR_NOTFLIPPABLE, front, Flip, front, DDFLIP_WAIT);
    GIVES(DDERR_NOTFLIPPABLE, front, Flip, offscreen(640, 480, 8), DDFLIP_WAIT);
    SAME(CHAIN_PIXELS, 132);

    GIVES(1, back, Release);
    GIVES(1, third, Release);
    GIVES(1, front, Release);
    GIVES(0, front, Release);
}

CASE(a_mode_change_loses_the_primary)
{
    go_fullscreen(640, 480, 8);
    IDirectDrawSurface *primary = primary_with(0), *in_system_memory = picture(8, "12");
    OK(draw, SetDisplayMode, 640, 480, 16);
    GIVES(DDERR_SURFACELOST, primary, IsLost);
    GIVES(DDERR_WRONGMODE, primary, Restore);
    OK(in_system_memory, IsLost);
    OK(draw, SetDisplayMode, 640, 480, 8);
    OK(primary, Restore);
    OK(primary, IsLost);
    PIXELS_ARE(in_system_memory, "12");
}

CASE(locking_a_rectangle)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *surface = picture(bits, "000 000");
        DDSURFACEDESC desc = {sizeof desc};

        OK(surface, Lock, AREA(1, 1, 3, 2), &desc, DDLOCK_WAIT, NULL);
        SAME(desc.dwWidth, 3);
        *(BYTE *)desc.lpSurface = 7;
        GIVES(DDERR_SURFACEBUSY, surface, Lock, NULL, &(DDSURFACEDESC){sizeof desc}, DDLOCK_WAIT, NULL);
        OK(surface, Unlock, desc.lpSurface);
        GIVES(DDERR_NOTLOCKED, surface, Unlock, NULL);
        PIXELS_ARE(surface, "000 070");
    }
}

CASE(bad_locks_are_refused)
{
    RECT bad[] = {{-1, 0, 2, 2}, {0, 0, 9, 2}, {3, 0, 2, 2}, {0, 0, 2, 0x7fffffff}};
    IDirectDrawSurface *surface = offscreen(8, 8, 8);

    for (int i = 0; i < ARRAYSIZE(bad); i++)
        GIVES(DDERR_INVALIDPARAMS, surface, Lock, &bad[i], &(DDSURFACEDESC){sizeof(DDSURFACEDESC)}, 0, NULL);
    GIVES(DDERR_INVALIDPARAMS, surface, Lock, NULL, NULL, 0, NULL);
    GIVES(DDERR_INVALIDPARAMS, surface, Lock, NULL, &(DDSURFACEDESC){12}, 0, NULL);
    GIVES(DDERR_INVALIDPARAMS, surface, GetSurfaceDesc, &(DDSURFACEDESC){12});
    GIVES(DDERR_INVALIDPARAMS, surface, GetSurfaceDesc, NULL);
    GIVES(DDERR_NOTLOCKED, surface, Unlock, NULL);
}

/* Microsoft's guide, "Accessing Surface Memory Directly", allows this; Wine does not. */
OWN_CASE(separate_rectangles_can_be_locked_at_the_same_time)
{
    IDirectDrawSurface *surface = picture(8, "0000");
    DDSURFACEDESC left = {sizeof left}, right = {sizeof right};

    OK(surface, Lock, AREA(0, 0, 2, 1), &left, DDLOCK_WAIT, NULL);
    OK(surface, Lock, AREA(2, 0, 4, 1), &right, DDLOCK_WAIT, NULL);
    GIVES(DDERR_SURFACEBUSY, surface, BltFast, 0, 0, picture(8, "1"), NULL, 0);
    OK(surface, Unlock, right.lpSurface);
    GIVES(DDERR_SURFACEBUSY, surface, Lock, AREA(1, 0, 3, 1), &right, DDLOCK_WAIT, NULL);
    OK(surface, Lock, AREA(2, 0, 3, 1), &right, DDLOCK_WAIT, NULL);
    OK(surface, Unlock, left.lpSurface);
    OK(surface, Unlock, right.lpSurface);
    PIXELS_ARE(surface, "0000");
}

CASE(colour_keys_are_kept)
{
    IDirectDrawSurface *surface = offscreen(8, 8, 16);
    DDCOLORKEY key;

    GIVES(DDERR_NOCOLORKEY, surface, GetColorKey, DDCKEY_SRCBLT, &key);
    OK(surface, SetColorKey, DDCKEY_SRCBLT, &(DDCOLORKEY){3, 0xcccc});
    OK(surface, GetColorKey, DDCKEY_SRCBLT, &key);
    SAME(key.dwColorSpaceLowValue * 10 + key.dwColorSpaceHighValue, 33);
    GIVES(DDERR_NOCOLORKEY, surface, GetColorKey, DDCKEY_DESTBLT, &key);
    GIVES(DDERR_INVALIDPARAMS, surface, SetColorKey, 0, &key);
    OK(surface, SetColorKey, DDCKEY_SRCBLT, NULL);
    GIVES(DDERR_NOCOLORKEY, surface, GetColorKey, DDCKEY_SRCBLT, &key);

    DDSURFACEDESC desc = {.dwSize = sizeof desc};
    OK(surface, GetSurfaceDesc, &desc);
    SAME(desc.ddckCKSrcBlt.dwColorSpaceLowValue, 0);
}

CASE(gdi_draws_on_the_surfaces_memory)
{
    static const DWORD orange[] = {0, 0, 0xfc00, 0xff8000, 0xff8000};

    for (int bits = 16; bits <= 32; bits += 8) {
        IDirectDrawSurface *surface = offscreen(5, 3, bits);
        HDC dc, second = WILD;

        fill(surface, AREA(4, 2, 5, 3), 0xffffff);
        OK(surface, GetDC, &dc);
        GIVES(DDERR_DCALREADYCREATED, surface, GetDC, &second);
        SAME(second, WILD);
        GIVES(DDERR_SURFACEBUSY, surface, Lock, NULL, &(DDSURFACEDESC){sizeof(DDSURFACEDESC)}, 0, NULL);
        SAME(GetPixel(dc, 4, 2), RGB(255, 255, 255));
        SetPixel(dc, 1, 2, RGB(255, 128, 0));
        OK(surface, ReleaseDC, dc);
        GIVES(DDERR_NODC, surface, ReleaseDC, dc);
        SAME(pixel(surface, 1, 2), orange[bits / 8]);
    }
}

static DWORD palette_index_drawn_by_gdi(IDirectDrawSurface *surface, COLORREF colour)
{
    HDC dc;

    OK(surface, GetDC, &dc);
    SetPixel(dc, 0, 0, colour);
    OK(surface, ReleaseDC, dc);
    return pixel(surface, 0, 0);
}

CASE(gdi_uses_the_surfaces_palette_or_the_primarys)
{
    IDirectDrawSurface *with_palette = offscreen(3, 3, 8), *without_palette = offscreen(3, 3, 8);

    OK(with_palette, SetPalette, ramp_palette());
    SAME(palette_index_drawn_by_gdi(with_palette, RGB(40, 215, 120)), 40);
    go_fullscreen(640, 480, 8);
    IDirectDrawSurface *primary = primary_with(0);
    OK(primary, SetPalette, ramp_palette());
    SAME(palette_index_drawn_by_gdi(without_palette, RGB(70, 185, 210)), 70);
}
