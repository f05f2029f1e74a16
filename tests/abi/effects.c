/* Expected values are from Microsoft's reference for Blt and DDBLTFX. Wine lacks most of these. */
#include "harness.h"

static void check_turn(const char *wanted, DWORD flags, DDBLTFX *effects)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *target = picture(bits, wanted);
        fill(target, NULL, 0);
        OK(target, Blt, NULL, picture(bits, "123 456"), NULL, flags, effects);
        LOOKS(target, wanted);
    }
}

CASE(mirroring)
{
    check_turn("321 654", DDBLT_DDFX, EFFECTS(.dwDDFX = DDBLTFX_MIRRORLEFTRIGHT));
    check_turn("456 123", DDBLT_DDFX, EFFECTS(.dwDDFX = DDBLTFX_MIRRORUPDOWN));
}

OWN_CASE(quarter_turns)
{
    check_turn("41 52 63", DDBLT_DDFX, EFFECTS(.dwDDFX = DDBLTFX_ROTATE90));
    check_turn("654 321", DDBLT_DDFX, EFFECTS(.dwDDFX = DDBLTFX_ROTATE180));
    check_turn("3366 2255 1144", DDBLT_DDFX, EFFECTS(.dwDDFX = DDBLTFX_ROTATE270));
    check_turn("36 25 14", DDBLT_ROTATIONANGLE, EFFECTS(.dwRotationAngle = -9000));
}

OWN_CASE(any_angle)
{
    IDirectDrawSurface *target = picture(8, "000 000 000");

    OK(target, Blt, NULL, picture(8, "123 456 789"), NULL, DDBLT_ROTATIONANGLE, EFFECTS(.dwRotationAngle = 4500));
    LOOKS(target, "412 753 896");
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

OWN_CASE(destination_keys_and_ranges)
{
    EACH_DEPTH(bits) {
        IDirectDrawSurface *source = picture(bits, "1234"), *target = picture(bits, "7878");
        OK(target, SetColorKey, DDCKEY_DESTBLT, &(DDCOLORKEY){8, 8});
        OK(target, BltFast, 0, 0, source, NULL, DDBLTFAST_DESTCOLORKEY);
        LOOKS(target, "7274");
        OK(target, Blt, NULL, source, NULL, DDBLT_KEYDESTOVERRIDE, EFFECTS(.ddckDestColorkey = {7, 7}));
        LOOKS(target, "1234");
        fill(target, NULL, 8);
        OK(source, SetColorKey, DDCKEY_SRCBLT | DDCKEY_COLORSPACE, &(DDCOLORKEY){2, 3});
        OK(target, Blt, NULL, source, NULL, DDBLT_KEYSRC | DDBLT_KEYDEST, NULL);
        LOOKS(target, "1884");
    }
}

OWN_CASE(clipping_moves_no_stretched_pixel)
{
    IDirectDrawSurface *target = picture(8, "0000000");

    OK(target, SetClipper, clipper_of(2, (RECT[]){{1, 0, 3, 1}, {4, 0, 7, 1}}));
    OK(target, Blt, AREA(-2, 0, 8, 1), picture(8, "123"), NULL, 0, NULL);
    LOOKS(target, "0120233");
}

OWN_CASE(batches)
{
    IDirectDrawSurface *target = picture(8, "000");
    DDBLTBATCH batch[] = {{AREA(0, 0, 2, 1), picture(8, "12")},
                          {AREA(2, 0, 3, 1), NULL, NULL, DDBLT_COLORFILL, EFFECTS(.dwFillColor = 9)}, {NULL, WILD}};

    OK(target, BltBatch, batch, 2, 0);
    LOOKS(target, "129");
    GIVES(DDERR_INVALIDOBJECT, target, BltBatch, batch, 3, 0);
    GIVES(DDERR_INVALIDPARAMS, target, BltBatch, WILD, 1, 0);
}

CASE(depth_fills)
{
    DDPIXELFORMAT format = {sizeof format, DDPF_ZBUFFER, 0, {16}, {0}, {0xffff}};
    IDirectDrawSurface *depth = in_format(2, 1, format, DDSCAPS_ZBUFFER | DDSCAPS_SYSTEMMEMORY);

    OK(depth, Blt, NULL, NULL, NULL, DDBLT_DEPTHFILL, EFFECTS(.dwFillDepth = 0xffff));
    SAME(first_bytes(depth), 0xffffffff);
    GIVES(DDERR_INVALIDPARAMS, depth, Blt, NULL, NULL, NULL, DDBLT_COLORFILL, EFFECTS());
    GIVES(DDERR_INVALIDPARAMS, offscreen(1, 1, 16), Blt, NULL, NULL, NULL, DDBLT_DEPTHFILL, EFFECTS());
}

OWN_CASE(conversion_between_formats)
{
    const struct { DDPIXELFORMAT format; DWORD magenta; } formats[] = {
        {format_of(16), 0xf81f}, {RGB_FORMAT(16, 0x7c00, 0x3e0, 0x1f, 0), 0x7c1f},
        {RGB_FORMAT(16, 0x7c00, 0x3e0, 0x1f, 0x8000), 0xfc1f}, {RGB_FORMAT(16, 0xf00, 0xf0, 0xf, 0xf000), 0xff0f},
        {format_of(24), 0xff00ff}, {format_of(32), 0xff00ff}};
    IDirectDrawSurface *indexed = picture(8, "7"), *wide = offscreen(1, 1, 32);

    for (int from = 0; from < ARRAYSIZE(formats); from++)
        for (int to = 0; to < ARRAYSIZE(formats); to++) {
            IDirectDrawSurface *source = in_format(1, 1, formats[from].format, PLAIN);
            IDirectDrawSurface *target = in_format(1, 1, formats[to].format, PLAIN);
            fill(source, NULL, formats[from].magenta);
            OK(target, BltFast, 0, 0, source, NULL, 0);
            SAME(pixel(target, 0, 0), formats[to].magenta);
        }
    OK(indexed, SetPalette, ramp_palette());
    OK(wide, Blt, NULL, indexed, NULL, 0, NULL);
    SAME(pixel(wide, 0, 0), 0x07f815);
    fill(wide, NULL, 0x09f61a);
    OK(indexed, Blt, NULL, wide, NULL, 0, NULL);
    LOOKS(indexed, "9");
}

OWN_CASE(small_palettes)
{
    static const struct { int bits; DWORD flag, palette; const char *wanted; } kinds[] = {
        {1, DDPF_PALETTEINDEXED1, DDPCAPS_1BIT, "98"}, {2, DDPF_PALETTEINDEXED2, DDPCAPS_2BIT, "87"},
        {4, DDPF_PALETTEINDEXED4, DDPCAPS_4BIT, "38"}};

    for (int i = 0; i < ARRAYSIZE(kinds); i++) {
        DDPIXELFORMAT format = {sizeof format, DDPF_RGB | kinds[i].flag, 0, {kinds[i].bits}};
        IDirectDrawSurface *source = in_format(2, 1, format, PLAIN), *target = picture(8, "00");
        IDirectDrawPalette *places;
        OK(draw, CreatePalette, kinds[i].palette | DDPCAPS_8BITENTRIES, (void *)(BYTE[16]){9, 8, 7, 6, 5, 4, 3}, &places, NULL);
        OK(source, SetPalette, places);
        put_rows(source, (BYTE[]){0x61}, 1, 1);
        OK(target, Blt, NULL, source, NULL, 0, NULL);
        LOOKS(target, kinds[i].wanted);
    }
}

/* Red is (81, 90, 240) in Microsoft's "Recommended 8-Bit YUV Formats for Video Rendering". */
OWN_CASE(video_formats)
{
    static const struct { const char *name; BYTE rows[2][4]; } kinds[] = {
        {"YUY2", {{81, 90, 81, 240}, {81, 90, 81, 240}}}, {"UYVY", {{90, 81, 240, 81}, {90, 81, 240, 81}}}};
    IDirectDrawSurface *target = offscreen(2, 2, 16), *planar = in_format(2, 2, FOURCC_FORMAT("YV12"), DDSCAPS_OFFSCREENPLAIN);

    for (int i = 0; i < ARRAYSIZE(kinds); i++) {
        IDirectDrawSurface *video = in_format(2, 2, FOURCC_FORMAT(kinds[i].name), DDSCAPS_OFFSCREENPLAIN);
        put_rows(video, kinds[i].rows, 4, 2);
        OK(planar, Blt, NULL, video, NULL, 0, NULL);
        SAME(first_bytes(planar) & 0xffff, 81 * 257);
        fill(target, NULL, 0);
        OK(target, Blt, NULL, i ? planar : video, NULL, 0, NULL);
        SAME(pixel(target, 1, 1), 0xf800);
    }
}

/* Microsoft's "Compressed Texture Formats". The colours are red, blue, and two between them. */
OWN_CASE(compressed_textures_are_decoded)
{
    static const struct { const char *name; DWORD block[4], second, fourth; } kinds[] = {
        {"DXT1", {0x001ff800, 0xe4}, 0xff0000ff, 0xff5500aa},
        {"DXT1", {0xf800001f, 0xe4}, 0xffff0000, 0},
        {"DXT3", {0x3080, 0, 0x001ff800, 0xe4}, 0x880000ff, 0x335500aa},
        {"DXT5", {0x0408008c, 0, 0x001ff800, 0xe4}, 0x000000ff, 0x785500aa}};
    IDirectDrawSurface *target = in_format(4, 4, RGB_FORMAT(32, 0xff0000, 0xff00, 0xff, 0xff000000), PLAIN);

    for (int i = 0; i < ARRAYSIZE(kinds); i++) {
        IDirectDrawSurface *source = in_format(4, 4, FOURCC_FORMAT(kinds[i].name), DDSCAPS_TEXTURE);
        put_rows(source, kinds[i].block, i < 2 ? 8 : 16, 1);
        OK(target, Blt, NULL, source, NULL, 0, NULL);
        SAME(pixel(target, 1, 0), kinds[i].second);
        SAME(pixel(target, 3, 0), kinds[i].fourth);
    }
}

CASE(compressed_textures_are_copied_by_blocks)
{
    IDirectDrawSurface *source = in_format(8, 4, FOURCC_FORMAT("DXT1"), DDSCAPS_TEXTURE | DDSCAPS_SYSTEMMEMORY);
    IDirectDrawSurface *target = in_format(4, 4, FOURCC_FORMAT("DXT1"), DDSCAPS_TEXTURE | DDSCAPS_SYSTEMMEMORY);

    SAME(describe(source).dwLinearSize, 16);
    put_rows(source, (DWORD[]){1, 2, 3, 4}, 16, 1);
    OK(target, BltFast, 0, 0, source, AREA(4, 0, 8, 4), 0);
    SAME(first_bytes(target), 3);
}
