/* These cases check IDirectDrawPalette: its entries, and its attachment to a surface. */
#include "../harness.h"

CASE(entries_are_kept)
{
    IDirectDrawPalette *palette = ramp_palette();
    PALETTEENTRY entries[3];
    DWORD caps;

    OK(palette, GetCaps, &caps);
    SAME(caps, DDPCAPS_8BIT | DDPCAPS_ALLOW256);
    OK(palette, SetEntries, 0, 254, 1, &(PALETTEENTRY){1, 2, 3});
    OK(palette, GetEntries, 0, 253, 3, entries);
    SAME(memcmp(entries, (PALETTEENTRY[]){{253, 2, 247}, {1, 2, 3}, {255, 0, 253}}, sizeof entries), 0);
}

/* The error is from Microsoft's reference for GetEntries. Wine returns a Direct3D error instead. */
OWN_CASE(entries_past_the_end_are_refused)
{
    IDirectDrawPalette *palette = ramp_palette();
    PALETTEENTRY entries[3];

    GIVES(DDERR_INVALIDPARAMS, palette, GetEntries, 0, 254, 3, entries);
    GIVES(DDERR_INVALIDPARAMS, palette, GetEntries, 0, 1, -1, entries);
    GIVES(DDERR_INVALIDPARAMS, palette, GetEntries, 1, 0, 1, entries);
    GIVES(DDERR_INVALIDPARAMS, palette, SetEntries, 0, 0, 1, NULL);
}

CASE(entries_0_and_255_are_black_and_white_without_allow256)
{
    PALETTEENTRY entries[256];
    IDirectDrawPalette *palette;

    memset(entries, 0x40, sizeof entries);
    GIVES(DDERR_INVALIDPARAMS, draw, CreatePalette, DDPCAPS_8BIT | DDPCAPS_4BIT, entries, &palette, NULL);
    OK(draw, CreatePalette, DDPCAPS_8BIT, entries, &palette, NULL);
    OK(palette, GetEntries, 0, 0, 256, entries);
    SAME(entries[0].peGreen, 0);
    SAME(entries[1].peGreen, 0x40);
    SAME(entries[255].peGreen, 255);
}

CASE(a_surface_holds_a_reference_to_its_palette)
{
    IDirectDrawSurface *surface = offscreen(2, 2, 8), *true_colour = offscreen(2, 2, 32);
    IDirectDrawPalette *palette = ramp_palette(), *found = WILD;

    GIVES(DDERR_NOPALETTEATTACHED, surface, GetPalette, &found);
    SAME(found, NULL);
    GIVES(DDERR_INVALIDPIXELFORMAT, true_colour, SetPalette, palette);
    OK(surface, SetPalette, palette);
    OK(surface, SetPalette, palette);
    OK(surface, GetPalette, &found);
    SAME(found, palette);
    GIVES(2, found, Release);
    OK(surface, SetPalette, NULL);
    SAME(REF_COUNT(palette), 1);
    OK(surface, SetPalette, palette);
    GIVES(0, surface, Release);
    GIVES(0, palette, Release);
}

CASE(releasing_the_primarys_palette_too_often_detaches_it)
{
    DWORD caps;

    go_fullscreen(640, 480, 8);
    IDirectDrawSurface *primary = primary_with(0);
    IDirectDrawPalette *palette = ramp_palette();
    OK(primary, SetPalette, palette);
    OK(palette, GetCaps, &caps);
    CHECK(caps & DDPCAPS_PRIMARYSURFACE);
    GIVES(1, palette, Release);
    GIVES(0, palette, Release);
    GIVES(DDERR_NOPALETTEATTACHED, primary, GetPalette, &palette);
}
