/* These cases check blits that mirror, rotate, apply raster operations or convert between pixel formats. The
   expected values are from Microsoft's reference for Blt and DDBLTFX. Wine lacks most of these blits. */
#include "../harness.h"

static void check_transformed_blit(const char *expected, DWORD flags, DDBLTFX *effects)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *target = picture(bits, expected);
        fill(target, NULL, 0);
        OK(target, Blt, NULL, picture(bits, "123 456"), NULL, flags, effects);
        PIXELS_ARE(target, expected);
    }
}

CASE(mirroring)
{
    check_transformed_blit("321 654", DDBLT_DDFX, EFFECTS(.dwDDFX = DDBLTFX_MIRRORLEFTRIGHT));
    check_transformed_blit("456 123", DDBLT_DDFX, EFFECTS(.dwDDFX = DDBLTFX_MIRRORUPDOWN));
}

OWN_CASE(rotation_by_right_angles)
{
    check_transformed_blit("41 52 63", DDBLT_DDFX, EFFECTS(.dwDDFX = DDBLTFX_ROTATE90));
    check_transformed_blit("654 321", DDBLT_DDFX, EFFECTS(.dwDDFX = DDBLTFX_ROTATE180));
    check_transformed_blit("3366 2255 1144", DDBLT_DDFX, EFFECTS(.dwDDFX = DDBLTFX_ROTATE270));
    check_transformed_blit("36 25 14", DDBLT_ROTATIONANGLE, EFFECTS(.dwRotationAngle = -9000));
}

OWN_CASE(rotation_by_any_angle)
{
    IDirectDrawSurface *target = picture(8, "000 000 000");

    OK(target, Blt, NULL, picture(8, "123 456 789"), NULL, DDBLT_ROTATIONANGLE, EFFECTS(.dwRotationAngle = 4500));
    PIXELS_ARE(target, "412 753 896");
}

OWN_CASE(raster_operations)
{
    static const struct { DWORD rop; BYTE result; } operations[] = {
        {SRCCOPY, 0xcc}, {SRCAND, 0x88}, {SRCPAINT, 0xee}, {SRCINVERT, 0x66}, {SRCERASE, 0x44}, {NOTSRCCOPY, 0x33},
        {NOTSRCERASE, 0x11}, {MERGEPAINT, 0xbb}, {DSTINVERT, 0x55}, {BLACKNESS, 0}, {WHITENESS, 0xff}};
    IDirectDrawSurface *source = offscreen(1, 1, 8), *target = offscreen(1, 1, 8);
    DDCAPS caps = {sizeof caps};

    OK(draw, GetCaps, &caps, NULL);
    fill(source, NULL, 0xcc);
    for (int i = 0; i < ARRAYSIZE(operations); i++) {
        fill(target, NULL, 0xaa);
        OK(target, Blt, NULL, i < 8 ? source : NULL, NULL, DDBLT_ROP, EFFECTS(.dwROP = operations[i].rop));
        SAME(pixel(target, 0, 0), operations[i].result);
        CHECK(caps.dwRops[operations[i].result / 32] >> operations[i].result % 32 & 1);
    }
    GIVES(DDERR_NORASTEROPHW, target, Blt, NULL, source, NULL, DDBLT_ROP, EFFECTS(.dwROP = PATCOPY));
    GIVES(DDERR_INVALIDPARAMS, target, Blt, NULL, NULL, NULL, DDBLT_ROP, EFFECTS(.dwROP = SRCAND));
}

OWN_CASE(destination_colour_keys_and_key_ranges)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *source = picture(bits, "1234"), *target = picture(bits, "7878");
        OK(target, SetColorKey, DDCKEY_DESTBLT, &(DDCOLORKEY){8, 8});
        OK(target, BltFast, 0, 0, source, NULL, DDBLTFAST_DESTCOLORKEY);
        PIXELS_ARE(target, "7274");
        OK(target, Blt, NULL, source, NULL, DDBLT_KEYDESTOVERRIDE, EFFECTS(.ddckDestColorkey = {7, 7}));
        PIXELS_ARE(target, "1234");
        fill(target, NULL, 8);
        OK(source, SetColorKey, DDCKEY_SRCBLT | DDCKEY_COLORSPACE, &(DDCOLORKEY){2, 3});
        OK(target, Blt, NULL, source, NULL, DDBLT_KEYSRC | DDBLT_KEYDEST, NULL);
        PIXELS_ARE(target, "1884");
    }
}

OWN_CASE(clipping_moves_no_stretched_pixel)
{
    IDirectDrawSurface *target = picture(8, "0000000");

    OK(target, SetClipper, create_clipper(2, (RECT[]){{1, 0, 3, 1}, {4, 0, 7, 1}}));
    OK(target, Blt, AREA(-2, 0, 8, 1), picture(8, "123"), NULL, 0, NULL);
    PIXELS_ARE(target, "0120233");
}

OWN_CASE(blt_batch)
{
    IDirectDrawSurface *target = picture(8, "000");
    DDBLTBATCH batch[] = {{AREA(0, 0, 2, 1), picture(8, "12")},
                          {AREA(2, 0, 3, 1), NULL, NULL, DDBLT_COLORFILL, EFFECTS(.dwFillColor = 9)}, {NULL, WILD}};

    OK(target, BltBatch, batch, 2, 0);
    PIXELS_ARE(target, "129");
    GIVES(DDERR_INVALIDOBJECT, target, BltBatch, batch, 3, 0);
    GIVES(DDERR_INVALIDPARAMS, target, BltBatch, WILD, 1, 0);
}

CASE(depth_fills)
{
    DDPIXELFORMAT format = {sizeof format, DDPF_ZBUFFER, 0, {16}, {0}, {0xffff}};
    IDirectDrawSurface *depth = in_format(2, 1, format, DDSCAPS_ZBUFFER | DDSCAPS_SYSTEMMEMORY);

    OK(depth, Blt, NULL, NULL, NULL, DDBLT_DEPTHFILL, EFFECTS(.dwFillDepth = 0xffff));
    SAME(first_dword(depth), 0xffffffff);
    GIVES(DDERR_INVALIDPARAMS, depth, Blt, NULL, NULL, NULL, DDBLT_COLORFILL, EFFECTS());
    GIVES(DDERR_INVALIDPARAMS, offscreen(1, 1, 16), Blt, NULL, NULL, NULL, DDBLT_DEPTHFILL, EFFECTS());
}

OWN_CASE(conversion_between_formats)
{
    const struct { DDPIXELFORMAT format; DWORD magenta; } formats[] = {
        {format_of(16), 0xf81f}, {RGB_FORMAT(16, 0x7c00, 0x3e0, 0x1f, 0), 0x7c1f},
        {RGB_FORMAT(16, 0x7c00, 0x3e0, 0x1f, 0x8000), 0xfc1f}, {RGB_FORMAT(16, 0xf00, 0xf0, 0xf, 0xf000), 0xff0f},
        {format_of(24), 0xff00ff}, {format_of(32), 0xff00ff}};
    IDirectDrawSurface *indexed = picture(8, "7"), *true_colour = offscreen(1, 1, 32);

    for (int from = 0; from < ARRAYSIZE(formats); from++)
        for (int to = 0; to < ARRAYSIZE(formats); to++) {
            IDirectDrawSurface *source = in_format(1, 1, formats[from].format, SYSTEM_OFFSCREEN);
            IDirectDrawSurface *target = in_format(1, 1, formats[to].format, SYSTEM_OFFSCREEN);
            fill(source, NULL, formats[from].magenta);
            OK(target, BltFast, 0, 0, source, NULL, 0);
            SAME(pixel(target, 0, 0), formats[to].magenta);
        }
    OK(indexed, SetPalette, ramp_palette());
    OK(true_colour, Blt, NULL, indexed, NULL, 0, NULL);
    SAME(pixel(true_colour, 0, 0), 0x07f815);
    fill(true_colour, NULL, 0x09f61a);
    OK(indexed, Blt, NULL, true_colour, NULL, 0, NULL);
    PIXELS_ARE(indexed, "9");
}

OWN_CASE(palettes_of_1_2_and_4_bits)
{
    static const struct { int bits; DWORD flag, palette; const char *expected; } samples[] = {
        {1, DDPF_PALETTEINDEXED1, DDPCAPS_1BIT, "98"}, {2, DDPF_PALETTEINDEXED2, DDPCAPS_2BIT, "87"},
        {4, DDPF_PALETTEINDEXED4, DDPCAPS_4BIT, "38"}};

    for (int i = 0; i < ARRAYSIZE(samples); i++) {
        DDPIXELFORMAT format = {sizeof format, DDPF_RGB | samples[i].flag, 0, {samples[i].bits}};
        IDirectDrawSurface *source = in_format(2, 1, format, SYSTEM_OFFSCREEN), *target = picture(8, "00");
        IDirectDrawPalette *index_palette;
        OK(draw, CreatePalette, samples[i].palette | DDPCAPS_8BITENTRIES, (void *)(BYTE[16]){9, 8, 7, 6, 5, 4, 3}, &index_palette, NULL);
        OK(source, SetPalette, index_palette);
        put_rows(source, (BYTE[]){0x61}, 1, 1);
        OK(target, Blt, NULL, source, NULL, 0, NULL);
        PIXELS_ARE(target, samples[i].expected);
    }
}

/* Red is (81, 90, 240) in Microsoft's "Recommended 8-Bit YUV Formats for Video Rendering". */
OWN_CASE(yuv_formats)
{
    static const struct { const char *name; BYTE rows[2][4]; } samples[] = {
        {"YUY2", {{81, 90, 81, 240}, {81, 90, 81, 240}}}, {"UYVY", {{90, 81, 240, 81}, {90, 81, 240, 81}}}};
    IDirectDrawSurface *target = offscreen(2, 2, 16), *planar = in_format(2, 2, FOURCC_FORMAT("YV12"), DDSCAPS_OFFSCREENPLAIN);

    for (int i = 0; i < ARRAYSIZE(samples); i++) {
        IDirectDrawSurface *video = in_format(2, 2, FOURCC_FORMAT(samples[i].name), DDSCAPS_OFFSCREENPLAIN);
        put_rows(video, samples[i].rows, 4, 2);
        OK(planar, Blt, NULL, video, NULL, 0, NULL);
        SAME(first_dword(planar) & 0xffff, 81 * 257);
        fill(target, NULL, 0);
        OK(target, Blt, NULL, i ? planar : video, NULL, 0, NULL);
        SAME(pixel(target, 1, 1), 0xf800);
    }
}

/* The blocks follow Microsoft's "Compressed Texture Formats". Their four colours are red, blue, and two
   colours between those. */
OWN_CASE(compressed_textures_are_decoded)
{
    static const struct { const char *name; DWORD block[4], second_pixel, fourth_pixel; } samples[] = {
        {"DXT1", {0x001ff800, 0xe4}, 0xff0000ff, 0xff5500aa},
        {"DXT1", {0xf800001f, 0xe4}, 0xffff0000, 0},
        {"DXT3", {0x3080, 0, 0x001ff800, 0xe4}, 0x880000ff, 0x335500aa},
        {"DXT5", {0x0408008c, 0, 0x001ff800, 0xe4}, 0x000000ff, 0x785500aa}};
    IDirectDrawSurface *target = in_format(4, 4, RGB_FORMAT(32, 0xff0000, 0xff00, 0xff, 0xff000000), SYSTEM_OFFSCREEN);

    for (int i = 0; i < ARRAYSIZE(samples); i++) {
        IDirectDrawSurface *source = in_format(4, 4, FOURCC_FORMAT(samples[i].name), DDSCAPS_TEXTURE);
        put_rows(source, samples[i].block, i < 2 ? 8 : 16, 1);
        OK(target, Blt, NULL, source, NULL, 0, NULL);
        SAME(pixel(target, 1, 0), samples[i].second_pixel);
        SAME(pixel(target, 3, 0), samples[i].fourth_pixel);
    }
}

CASE(compressed_textures_are_copied_by_blocks)
{
    IDirectDrawSurface *source = in_format(8, 4, FOURCC_FORMAT("DXT1"), DDSCAPS_TEXTURE | DDSCAPS_SYSTEMMEMORY);
    IDirectDrawSurface *target = in_format(4, 4, FOURCC_FORMAT("DXT1"), DDSCAPS_TEXTURE | DDSCAPS_SYSTEMMEMORY);

    SAME(describe(source).dwLinearSize, 16);
    put_rows(source, (DWORD[]){1, 2, 3, 4}, 16, 1);
    OK(target, BltFast, 0, 0, source, AREA(4, 0, 8, 4), 0);
    SAME(first_dword(target), 3);
}
