/* These cases check Blt and BltFast: fills, copies, source colour keys, stretching and clipping. */
#include <limits.h>
#include "../harness.h"

static IDirectDrawSurface *keyed_picture(int bits, const char *digits)
{
    IDirectDrawSurface *surface = picture(bits, digits);

    OK(surface, SetColorKey, DDCKEY_SRCBLT, &(DDCOLORKEY){0, 0});
    return surface;
}

CASE(colour_fills)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *target = picture(bits, "1111 1111 1111");
        fill(target, AREA(1, 1, 4, 2), 7);
        PIXELS_ARE(target, "1111 1777 1111");
        fill(target, NULL, 0x123456);
        SAME(pixel(target, 3, 2), 0x123456 & (0xffffffff >> (32 - bits)));
    }
}

CASE(plain_copies)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *source = picture(bits, "123 456"), *target = picture(bits, "0000 0000 0000");
        OK(target, BltFast, 1, 1, source, NULL, DDBLTFAST_WAIT);
        PIXELS_ARE(target, "0000 0123 0456");
        OK(target, Blt, AREA(0, 0, 2, 1), source, AREA(1, 1, 3, 2), DDBLT_WAIT, NULL);
        PIXELS_ARE(target, "5600 0123 0456");
    }
}

CASE(source_colour_keys)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *source = keyed_picture(bits, "102 030"), *target = picture(bits, "999 999");
        OK(target, BltFast, 0, 0, source, NULL, DDBLTFAST_SRCCOLORKEY);
        PIXELS_ARE(target, "192 939");
        fill(target, NULL, 8);
        OK(target, Blt, NULL, source, NULL, DDBLT_KEYSRC, NULL);
        PIXELS_ARE(target, "182 838");
        fill(target, NULL, 7);
        OK(target, Blt, NULL, source, NULL, DDBLT_KEYSRCOVERRIDE, &(DDBLTFX){sizeof(DDBLTFX), .ddckSrcColorkey = {3, 3}});
        PIXELS_ARE(target, "102 070");
        OK(target, BltFast, 0, 0, source, NULL, DDBLTFAST_NOCOLORKEY);
        PIXELS_ARE(target, "102 030");
    }
}

CASE(a_colour_key_ignores_the_unused_byte)
{
    IDirectDrawSurface *source = keyed_picture(32, "0"), *target = picture(32, "5");
    DDSURFACEDESC desc = {sizeof desc};

    OK(source, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    *(DWORD *)desc.lpSurface = 0xff000000;
    OK(source, Unlock, NULL);
    OK(target, BltFast, 0, 0, source, NULL, DDBLTFAST_SRCCOLORKEY);
    PIXELS_ARE(target, "5");
}

CASE(stretches)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *large = picture(bits, "9999 9999 9999 9999"), *small = picture(bits, "00");
        OK(large, Blt, NULL, keyed_picture(bits, "10 34"), NULL, DDBLT_KEYSRC, NULL);
        PIXELS_ARE(large, "1199 1199 3344 3344");
        OK(small, Blt, NULL, large, AREA(0, 2, 4, 4), 0, NULL);
        PIXELS_ARE(small, "34");
    }
}

CASE(overlapping_copies)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *surface = picture(bits, "123 456 789");
        OK(surface, BltFast, 1, 1, surface, AREA(0, 0, 2, 2), 0);
        PIXELS_ARE(surface, "123 412 745");
        OK(surface, Blt, AREA(0, 0, 2, 3), surface, AREA(1, 0, 3, 3), 0, NULL);
        PIXELS_ARE(surface, "233 122 455");
    }
}

/* By Microsoft's reference for Blt, an overlapping blit acts as if it had copied the source first. Wine
   reads pixels that it has already overwritten. */
OWN_CASE(overlapping_keyed_and_stretched_blits)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *surface = keyed_picture(bits, "120345");
        OK(surface, BltFast, 1, 0, surface, AREA(0, 0, 5, 1), DDBLTFAST_SRCCOLORKEY);
        PIXELS_ARE(surface, "112334");
        OK(surface, Blt, NULL, surface, AREA(1, 0, 4, 1), 0, NULL);
        PIXELS_ARE(surface, "112233");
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
    PIXELS_ARE(target, "00 00");
}

CASE(a_clip_list_clips_blits)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *target = picture(bits, "0000 0000"), *source = picture(bits, "1234 5678");
        OK(target, SetClipper, create_clipper(2, (RECT[]){{0, 0, 2, 1}, {1, 1, 4, 2}}));
        OK(target, Blt, AREA(-1, 0, 3, 2), source, NULL, 0, NULL);
        PIXELS_ARE(target, "2300 0780");
        fill(target, AREA(1, -5, 50, 50), 9);
        PIXELS_ARE(target, "2900 0999");
        GIVES(DDERR_BLTFASTCANTCLIP, target, BltFast, 0, 0, source, NULL, 0);
        OK(target, SetClipper, create_clipper(0, NULL));
        GIVES(DDERR_NOCLIPLIST, target, Blt, NULL, source, NULL, 0, NULL);
    }
}
