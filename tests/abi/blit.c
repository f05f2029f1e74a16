#include <limits.h>
#include "harness.h"

static IDirectDrawSurface *keyed(int bits, const char *digits)
{
    IDirectDrawSurface *surface = picture(bits, digits);

    OK(surface, SetColorKey, DDCKEY_SRCBLT, &(DDCOLORKEY){0, 0});
    return surface;
}

CASE(fills)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *target = picture(bits, "1111 1111 1111");
        fill(target, AREA(1, 1, 4, 2), 7);
        LOOKS(target, "1111 1777 1111");
        fill(target, NULL, 0x123456);
        SAME(pixel(target, 3, 2), 0x123456 & (0xffffffff >> (32 - bits)));
    }
}

CASE(copies)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *source = picture(bits, "123 456"), *target = picture(bits, "0000 0000 0000");
        OK(target, BltFast, 1, 1, source, NULL, DDBLTFAST_WAIT);
        LOOKS(target, "0000 0123 0456");
        OK(target, Blt, AREA(0, 0, 2, 1), source, AREA(1, 1, 3, 2), DDBLT_WAIT, NULL);
        LOOKS(target, "5600 0123 0456");
    }
}

CASE(source_keys)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *source = keyed(bits, "102 030"), *target = picture(bits, "999 999");
        OK(target, BltFast, 0, 0, source, NULL, DDBLTFAST_SRCCOLORKEY);
        LOOKS(target, "192 939");
        fill(target, NULL, 8);
        OK(target, Blt, NULL, source, NULL, DDBLT_KEYSRC, NULL);
        LOOKS(target, "182 838");
        fill(target, NULL, 7);
        OK(target, Blt, NULL, source, NULL, DDBLT_KEYSRCOVERRIDE, &(DDBLTFX){sizeof(DDBLTFX), .ddckSrcColorkey = {3, 3}});
        LOOKS(target, "102 070");
        OK(target, BltFast, 0, 0, source, NULL, DDBLTFAST_NOCOLORKEY);
        LOOKS(target, "102 030");
    }
}

CASE(a_key_ignores_the_unused_byte)
{
    IDirectDrawSurface *source = keyed(32, "0"), *target = picture(32, "5");
    DDSURFACEDESC desc = {sizeof desc};

    OK(source, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    *(DWORD *)desc.lpSurface = 0xff000000;
    OK(source, Unlock, NULL);
    OK(target, BltFast, 0, 0, source, NULL, DDBLTFAST_SRCCOLORKEY);
    LOOKS(target, "5");
}

CASE(stretches)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *large = picture(bits, "9999 9999 9999 9999"), *small = picture(bits, "00");
        OK(large, Blt, NULL, keyed(bits, "10 34"), NULL, DDBLT_KEYSRC, NULL);
        LOOKS(large, "1199 1199 3344 3344");
        OK(small, Blt, NULL, large, AREA(0, 2, 4, 4), 0, NULL);
        LOOKS(small, "34");
    }
}

CASE(overlapping_copies)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *surface = picture(bits, "123 456 789");
        OK(surface, BltFast, 1, 1, surface, AREA(0, 0, 2, 2), 0);
        LOOKS(surface, "123 412 745");
        OK(surface, Blt, AREA(0, 0, 2, 3), surface, AREA(1, 0, 3, 3), 0, NULL);
        LOOKS(surface, "233 122 455");
    }
}

/* Microsoft's reference for Blt: overlap gives what a copy of the source would. Wine smears. */
OWN_CASE(overlapping_keyed_and_stretched_blits)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *surface = keyed(bits, "120345");
        OK(surface, BltFast, 1, 0, surface, AREA(0, 0, 5, 1), DDBLTFAST_SRCCOLORKEY);
        LOOKS(surface, "112334");
        OK(surface, Blt, NULL, surface, AREA(1, 0, 4, 1), 0, NULL);
        LOOKS(surface, "112233");
    }
}

CASE(bad_blits_change_nothing)
{
    RECT bad[] = {{0, 0, 3, 2}, {-1, 0, 1, 2}, {1, 1, 1, 2}, {2, 0, 0, 2}, {0, 0, 2, INT_MAX}, {INT_MIN, 0, 2, 2}};
    IDirectDrawSurface *source = picture(8, "12 34"), *target = picture(8, "00 00");
    DDBLTFX effects = {sizeof effects, .dwFillColor = 5};

    for (int i = 0; i < ARRAYSIZE(bad); i++) {
        GIVES(DDERR_INVALIDRECT, target, Blt, &bad[i], source, NULL, 0, NULL);
        GIVES(DDERR_INVALIDRECT, target, Blt, NULL, source, &bad[i], 0, NULL);
        GIVES(DDERR_INVALIDRECT, target, Blt, &bad[i], NULL, NULL, DDBLT_COLORFILL, &effects);
        GIVES(DDERR_INVALIDRECT, target, BltFast, 0, 0, source, &bad[i], 0);
    }
    GIVES(DDERR_INVALIDRECT, target, BltFast, 1, 0, source, NULL, 0);
    GIVES(DDERR_INVALIDRECT, target, BltFast, 0, -1, source, NULL, 0);
    GIVES(DDERR_INVALIDPARAMS, target, Blt, NULL, NULL, NULL, 0, NULL);
    GIVES(DDERR_INVALIDPARAMS, target, Blt, NULL, NULL, NULL, DDBLT_COLORFILL, NULL);
    GIVES(DDERR_INVALIDPARAMS, target, Blt, NULL, source, NULL, DDBLT_COLORFILL, &effects);
    GIVES(DDERR_INVALIDPARAMS, target, Blt, NULL, source, NULL, DDBLT_KEYSRC, NULL);
    GIVES(DDERR_INVALIDPARAMS, target, Blt, NULL, source, NULL, DDBLT_KEYSRCOVERRIDE, NULL);
    LOOKS(target, "00 00");
}

CASE(a_clip_list_cuts_blits)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *target = picture(bits, "0000 0000"), *source = picture(bits, "1234 5678");
        OK(target, SetClipper, clipper_of(2, (RECT[]){{0, 0, 2, 1}, {1, 1, 4, 2}}));
        OK(target, Blt, AREA(-1, 0, 3, 2), source, NULL, 0, NULL);
        LOOKS(target, "2300 0780");
        fill(target, AREA(1, -5, 50, 50), 9);
        LOOKS(target, "2900 0999");
        GIVES(DDERR_BLTFASTCANTCLIP, target, BltFast, 0, 0, source, NULL, 0);
        OK(target, SetClipper, clipper_of(0, NULL));
        GIVES(DDERR_NOCLIPLIST, target, Blt, NULL, source, NULL, 0, NULL);
    }
}
