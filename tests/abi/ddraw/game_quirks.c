/* These cases check quirks of real games that have broken other DirectDraw wrappers. The quirks that affect
   the screen are tested in tests/screen. */
#include "../harness.h"

static BYTE *pointer_after_unlock(IDirectDrawSurface *surface)
{
    DDSURFACEDESC desc = {sizeof desc};

    OK(surface, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    OK(surface, Unlock, NULL);
    return desc.lpSurface;
}

CASE(writing_through_a_pointer_after_unlock)
{
    IDirectDrawSurface *source = picture(8, "12"), *target = picture(8, "00");
    BYTE *pixels = pointer_after_unlock(source);

    for (int i = 3; i < 6; i++) {
        pixels[1] = i;
        OK(target, BltFast, 0, 0, source, NULL, 0);
        SAME(pixel(target, 1, 0), i);
    }
}

CASE(assuming_the_pitch)
{
    EACH_DEPTH(bits)
        for (int width = 637; width <= 641; width++)
            SAME(describe(offscreen(width, 2, bits)).lPitch, (width * bits / 8 + 7) / 8 * 8);
}

CASE(leaving_a_colour_keys_high_value_unset)
{
    IDirectDrawSurface *source = picture(16, "123"), *target = picture(16, "000");

    OK(source, SetColorKey, DDCKEY_SRCBLT, &(DDCOLORKEY){2, 0xcccccccc});
    OK(target, Blt, NULL, source, NULL, DDBLT_KEYSRC, NULL);
    PIXELS_ARE(target, "103");
}

/* Windows and Wine refuse to create a surface with such a colour key. */
OWN_CASE(leaving_the_high_value_unset_in_a_description_or_an_override)
{
    DDSURFACEDESC desc = description(1, 1, 16);
    IDirectDrawSurface *target = picture(16, "000");

    desc.dwFlags |= DDSD_CKSRCBLT;
    desc.ddckCKSrcBlt = (DDCOLORKEY){2, 0};
    SAME(describe(create(desc)).ddckCKSrcBlt.dwColorSpaceHighValue, 2);
    OK(target, Blt, NULL, picture(16, "123"), NULL, DDBLT_KEYSRCOVERRIDE, EFFECTS(.ddckSrcColorkey = {2, 0xcccc}));
    PIXELS_ARE(target, "103");
}

/* DDrawCompat's report 289 describes this. Wine has no spare memory before a surface's pixels. */
OWN_CASE(writing_rows_past_either_end)
{
    IDirectDrawSurface *surfaces[6];

    for (int i = 0; i < ARRAYSIZE(surfaces); i++)
        fill(surfaces[i] = offscreen(8 << i, 3, 8), NULL, i);
    for (int i = 0; i < ARRAYSIZE(surfaces); i++) {
        BYTE *pixels = pointer_after_unlock(surfaces[i]);
        memset(pixels - 8 * (8 << i), 0xee, 8 * (8 << i));
        memset(pixels + 3 * (8 << i), 0xee, 8 * (8 << i));
    }
    for (int i = 0; i < ARRAYSIZE(surfaces); i++) {
        SAME(pixel(surfaces[i], 0, 0) * 16 + pixel(surfaces[i], (8 << i) - 1, 2), i * 17);
        GIVES(0, surfaces[i], Release);
    }
}

/* Count all modes in counts[0], and the 320x200 modes in counts[1]. */
static HRESULT WINAPI count_mode(DDSURFACEDESC *mode, void *counts)
{
    ((int *)counts)[0]++;
    ((int *)counts)[1] += mode->dwWidth == 320 && mode->dwHeight == 200;
    return DDENUMRET_OK;
}

/* DDrawCompat's reports 558 and 451 describe this. Wine lists the X server's modes. */
OWN_CASE(keeping_the_modes_in_a_small_array)
{
    int counts[2] = {0};

    OK(draw, EnumDisplayModes, DDEDM_REFRESHRATES, NULL, counts, count_mode);
    CHECK(counts[0] <= 64);
    SAME(counts[1], 4);
}

/* DDrawCompat's report 620 describes this. Wine reports the real card's memory. */
OWN_CASE(signed_arithmetic_on_video_memory)
{
    DDCAPS caps = {sizeof caps};
    DWORD total, free;

    OK(draw, GetCaps, &caps, NULL);
    IDirectDraw2 *draw2 = AS(IDirectDraw2, draw);
    OK(draw2, GetAvailableVidMem, &(DDSCAPS){DDSCAPS_VIDEOMEMORY}, &total, &free);
    CHECK(16 << 20 <= free && free <= total && total <= 1 << 30);
    SAME(caps.dwVidMemTotal, total);
    SAME(caps.dwVidMemFree, free);
    CALL(draw2, Release);
}

/* Planet Blupi draws its map in this way. */
CASE(creating_a_bitmap_with_the_display_modes_depth)
{
    HDC dc, source = CreateCompatibleDC(NULL);

    go_fullscreen(640, 480, 16);
    IDirectDrawSurface *surface = offscreen(3, 2, 16);
    HBITMAP bitmap = CreateBitmap(3, 2, 1, 16, (WORD[]){0, 0xffff, 0, 0xffff, 0, 0});
    CHECK(SelectObject(source, bitmap));
    OK(surface, GetDC, &dc);
    BitBlt(dc, 0, 0, 3, 2, source, 0, 0, SRCCOPY);
    OK(surface, ReleaseDC, dc);
    PIXELS_ARE(surface, "0?0 ?00");
    DeleteDC(source);
    DeleteObject(bitmap);
}
