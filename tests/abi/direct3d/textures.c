/* These cases check Direct3D 7's textures, and DirectDraw calls on the surfaces that Direct3D uses. */
#include "../direct3d.h"

static const DWORD four_colours[] = {RED, GREEN, BLUE, WHITE};

static void fill7(IDirectDrawSurface7 *surface, RECT *area, DWORD value, DWORD flag)
{
    OK(surface, Blt, area, NULL, NULL, flag | DDBLT_WAIT, EFFECTS(.dwFillColor = value));
}

CASE_3D(textures_wrap_mirror_and_clamp)
{
    use_texture(0, 2, 2, ARGB, four_colours);
    cover(0, WHITE, 2);
    TARGET_IS("rgrg bwbw rgrg bwbw");
    STAGE_STATE(0, ADDRESS, D3DTADDRESS_MIRROR);
    cover(0, WHITE, 2);
    TARGET_IS("rggr bwwb bwwb rggr");
    STAGE_STATE(0, ADDRESSU, D3DTADDRESS_CLAMP);
    STAGE_STATE(0, ADDRESSV, D3DTADDRESS_BORDER);
    STAGE_STATE(0, BORDERCOLOR, YELLOW);
    cover(0, WHITE, 2);
    TARGET_IS("rggg bwww yyyy yyyy");
    STAGE_STATE(0, ADDRESS, D3DTADDRESS_CLAMP);
    STAGE_STATE(0, MAGFILTER, D3DTFG_LINEAR);
    cover(0, WHITE, 1);
    PIXEL_IS_NEAR(1, 0, 0xbf4000);
}

CASE_3D(mipmaps_are_chosen_by_size)
{
    IDirectDrawSurface7 *texture = create_surface7(8, 8, ARGB, DDSCAPS_TEXTURE | DDSCAPS_MIPMAP | DDSCAPS_COMPLEX), *level = texture;

    for (int i = 0; i < 4; i++) {
        fill7(level, NULL, four_colours[i], DDBLT_COLORFILL);
        if (i < 3 && CALL(level, GetAttachedSurface, &(DDSCAPS2){DDSCAPS_MIPMAP}, &level) == DD_OK)
            CALL(level, Release);
    }
    OK(device, SetTexture, 0, texture);
    cover(0, WHITE, 2);
    TARGET_IS_ALL("r");
    STAGE_STATE(0, MIPFILTER, D3DTFP_POINT);
    cover(0, WHITE, 2);
    TARGET_IS_ALL("b");
    STAGE_STATE(0, MIPMAPLODBIAS, BITS(-1));
    cover(0, WHITE, 2);
    TARGET_IS_ALL("g");
    STAGE_STATE(0, MAXMIPLEVEL, 3);
    cover(0, WHITE, 2);
    TARGET_IS_ALL("w");
}

CASE_3D(two_stages_and_a_texture_matrix)
{
    D3DLVERTEX vertices[] = {{{-1.25f}, {1.25f}, {0}, 0, {WHITE}}, {{.75f}, {1.25f}, {0}, 0, {WHITE}, {0}, {1}},
                             {{-1.25f}, {-.75f}, {0}, 0, {WHITE}, {0}, {0}, {1}}, {{.75f}, {-.75f}, {0}, 0, {WHITE}, {0}, {1}, {1}}};
    DWORD passes = 0;

    use_texture(0, 2, 2, ARGB, four_colours);
    use_texture(1, 2, 1, ARGB, (DWORD[]){GREEN, BLACK});
    STAGE_STATE(1, COLOROP, D3DTOP_ADD);
    STAGE_STATE(1, TEXCOORDINDEX, 0);
    OK(device, ValidateDevice, &passes);
    SAME(passes, 1);
    cover(0, 0xffffff00, 1);
    TARGET_IS("yygg yygg ggyy ggyy");
    /* The matrix's third row translates two-dimensional texture coordinates. */
    OK(device, SetTransform, D3DTRANSFORMSTATE_TEXTURE0, &(D3DMATRIX){1, 0, 0, 0, 0, 1, 0, 0, .5f, 0, 1, 0, 0, 0, 0, 1});
    STAGE_STATE(0, TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT2);
    STAGE_STATE(1, COLOROP, D3DTOP_DISABLE);
    OK(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, D3DFVF_LVERTEX, vertices, 4, 0);
    TARGET_IS("ggrr ggrr wwbb wwbb");
}

CASE_3D(keyed_and_compressed_textures)
{
    IDirectDrawSurface7 *texture = use_texture(0, 2, 2, format_of(16), (WORD[]){0xf800, 0x07e0, 0x001f, 0xffff});

    OK(texture, SetColorKey, DDCKEY_SRCBLT, &(DDCOLORKEY){0x07e0, 0x07e0});
    STATE(COLORKEYENABLE, TRUE);
    cover(0, WHITE, 1);
    TARGET_IS("rr.. rr.. bbww bbww");
    STATE(COLORKEYENABLE, FALSE);
    cover(0, WHITE, 1);
    TARGET_IS("rrgg rrgg bbww bbww");
    /* The block's colours are blue and red, in the order that makes index 3 transparent. */
    use_texture(0, 4, 4, FOURCC_FORMAT("DXT1"), (BYTE[]){0x1f, 0, 0, 0xf8, 0x00, 0x55, 0xff, 0x44});
    STATE(ALPHABLENDENABLE, TRUE);
    STATE(SRCBLEND, D3DBLEND_SRCALPHA);
    STATE(DESTBLEND, D3DBLEND_INVSRCALPHA);
    cover(0, WHITE, 1);
    TARGET_IS("bbbb rrrr bbww brbr");
}

/* Wine has no palettized textures. */
OWN_CASE_3D(a_texture_follows_its_palette)
{
    PALETTEENTRY entries[256] = {{255, 0, 0, 255}, {0, 255, 0, 0}};
    IDirectDrawSurface7 *texture = use_texture(0, 2, 1, format_of(8), (BYTE[]){0, 1});
    IDirectDrawPalette *palette;

    OK(draw7, CreatePalette, DDPCAPS_8BIT | DDPCAPS_ALLOW256 | DDPCAPS_ALPHA, entries, &palette, NULL);
    OK(texture, SetPalette, palette);
    cover(0, WHITE, 1);
    TARGET_IS("rrgg rrgg rrgg rrgg");
    OK(palette, SetEntries, 0, 0, 2, (PALETTEENTRY[]){{0, 0, 255, 255}, {255, 255, 255, 0}});
    STATE(ALPHATESTENABLE, TRUE);
    STATE(ALPHAFUNC, D3DCMP_GREATER);
    cover(0, WHITE, 1);
    TARGET_IS("bbgg bbgg bbgg bbgg");
    STATE(ALPHATESTENABLE, FALSE);
    for (int i = 0; i < 8; i++) {
        OK(texture, SetPalette, NULL);
        CALL(palette, Release);
        entries[0] = entries[1] = (PALETTEENTRY){255, 255 * (i & 1)};
        OK(draw7, CreatePalette, DDPCAPS_8BIT | DDPCAPS_ALLOW256, entries, &palette, NULL);
        OK(texture, SetPalette, palette);
        cover(0, WHITE, 1);
        PIXEL_IS_NEAR(0, 0, i & 1 ? YELLOW : RED);
    }
    CALL(palette, Release);
}

CASE_3D(a_colour_key_does_not_change_the_alpha_test)
{
    IDirectDrawSurface7 *texture = use_texture(0, 2, 2, ARGB, (DWORD[]){RED, GREEN, BLUE & 0xffffff, WHITE});

    OK(texture, SetColorKey, DDCKEY_SRCBLT, &(DDCOLORKEY){GREEN, GREEN});
    STATE(COLORKEYENABLE, TRUE);
    cover(0, WHITE, 1);
    TARGET_IS("rr.. rr.. bbww bbww");
    clear();
    STATE(ALPHATESTENABLE, TRUE);
    STATE(ALPHAFUNC, D3DCMP_GREATER);
    cover(0, WHITE, 1);
    TARGET_IS("rr.. rr.. ..ww ..ww");
}

CASE_3D(blt_compresses_a_texture)
{
    IDirectDrawSurface7 *source = use_texture(0, 2, 2, ARGB, (DWORD[]){RED, GREEN, GREEN, RED & 0xffffff});
    static const char *const codes[] = {"DXT1", "DXT3", "DXT5"};

    STATE(ALPHATESTENABLE, TRUE);
    STATE(ALPHAFUNC, D3DCMP_EQUAL);
    STATE(ALPHAREF, 255);
    for (int i = 0; i < ARRAYSIZE(codes); i++) {
        IDirectDrawSurface7 *texture = create_surface7(4, 4, FOURCC_FORMAT(codes[i]), DDSCAPS_TEXTURE);

        OK(texture, Blt, NULL, source, NULL, DDBLT_WAIT, NULL);
        OK(device, SetTexture, 0, texture);
        OK(direct3d, EvictManagedTextures);
        clear();
        cover(0, WHITE, 1);
        TARGET_IS("rrgg rrgg gg.. gg..");
    }
}

CASE_3D(drawing_continues_after_the_depth_buffer_is_released)
{
    DDSURFACEDESC2 desc = {sizeof desc};
    IDirectDrawSurface7 *other;

    OK(depth, GetSurfaceDesc, &desc);
    desc.dwFlags &= ~DDSD_PITCH, desc.ddsCaps.dwCaps = DDSCAPS_ZBUFFER;
    OK(draw7, CreateSurface, &desc, &other, NULL);
    OK(target, DeleteAttachedSurface, 0, depth);
    OK(target, AddAttachedSurface, other);
    clear();
    cover(0, RED, 1);
    OK(target, DeleteAttachedSurface, 0, other);
    CALL(other, Release);
    cover(1, GREEN, 1);
    TARGET_IS_ALL("g");
}

static HRESULT CALLBACK draw_with_texture(DDPIXELFORMAT *format, void *count)
{
    BYTE ones[64];

    memset(ones, 0xff, sizeof ones);
    if (format->dwFlags & DDPF_FOURCC)
        memset(ones + (format->dwFourCC >> 24 == '1' ? 4 : 12), 0, 4);
    IDirectDrawSurface7 *texture = use_texture(0, 4, 4, *format, ones);
    /* Without a palette, the texture would use the screen's colours, which earlier cases may have changed. */
    if (format->dwFlags & DDPF_PALETTEINDEXED8) {
        IDirectDrawPalette *palette;

        OK(draw7, CreatePalette, DDPCAPS_8BIT | DDPCAPS_ALLOW256, (PALETTEENTRY[256]){[255] = {255, 255, 255}}, &palette, NULL);
        OK(texture, SetPalette, palette);
        CALL(palette, Release);
    }
    clear();
    cover(0, YELLOW, 1);
    TARGET_IS_ALL("y");
    ++*(int *)count;
    return D3DENUMRET_OK;
}

static HRESULT CALLBACK draw_with_depth(DDPIXELFORMAT *format, void *count)
{
    OK(target, DeleteAttachedSurface, 0, depth);
    OK(target, AddAttachedSurface, depth = create_surface7(4, 4, *format, DDSCAPS_ZBUFFER));
    OK(device, Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, BLACK, .5f, 0);
    cover(.499f, RED, 1);
    cover(.501f, BLUE, 1);
    TARGET_IS_ALL("r");
    ++*(int *)count;
    return D3DENUMRET_OK;
}

/* Wine lists formats that have no colours. */
OWN_CASE_3D(every_listed_format_draws)
{
    int textures = 0, depths = 0;

    OK(device, EnumTextureFormats, draw_with_texture, &textures);
    OK(direct3d, EnumZBufferFormats, &IID_IDirect3DHALDevice, draw_with_depth, &depths);
    SAME(textures, 12);
    SAME(depths, 3);
}

CASE_3D(locks_blits_and_dcs_see_and_keep_what_was_drawn)
{
    IDirectDrawSurface7 *copy = create_surface7(4, 4, format_of(32), SYSTEM_OFFSCREEN);
    DDSURFACEDESC2 desc = {sizeof desc};
    HDC dc;

    cover(.5f, RED, 1);
    OK(copy, Blt, NULL, target, NULL, DDBLT_WAIT, NULL);
    fill7(target, AREA(0, 0, 4, 1), GREEN, DDBLT_COLORFILL);
    DRAW(TRIANGLELIST, CORNER(3, 0, BLUE), CORNER(4, 0, BLUE), CORNER(3, 9, BLUE));
    OK(target, GetDC, &dc);
    SAME(GetPixel(dc, 3, 3), RGB(0, 0, 255));
    SetPixel(dc, 0, 1, RGB(255, 255, 255));
    OK(target, ReleaseDC, dc);
    DRAW(TRIANGLELIST, CORNER(2, 0, YELLOW), CORNER(3, 0, YELLOW), CORNER(2, 9, YELLOW));
    OK(target, Lock, AREA(0, 3, 1, 4), &desc, DDLOCK_WAIT, NULL);
    *(DWORD *)desc.lpSurface = BLACK;
    OK(target, Unlock, NULL);
    fill7(depth, NULL, 0, DDBLT_DEPTHFILL);
    fill7(depth, AREA(1, 2, 2, 4), 0xffffff, DDBLT_DEPTHFILL);
    cover(.9f, WHITE, 1);
    TARGET_IS("ggyb wryb rwyb .wyb");
    check_letters((IDirectDrawSurface *)copy, "rrrr rrrr rrrr rrrr", __FILE_NAME__, __LINE__);
}

CASE_3D(a_texture_may_change_between_draws_and_be_drawn_on)
{
    IDirectDrawSurface7 *texture = create_surface7(4, 4, format_of(32), DDSCAPS_TEXTURE | DDSCAPS_3DDEVICE);
    HDC dc;

    fill7(texture, NULL, RED, DDBLT_COLORFILL);
    OK(device, SetTexture, 0, texture);
    cover(0, WHITE, 1);
    OK(texture, GetDC, &dc);
    FillRect(dc, AREA(0, 0, 4, 1), GetStockObject(WHITE_BRUSH));
    OK(texture, ReleaseDC, dc);
    TARGET_IS_ALL("r");
    OK(device, SetTexture, 0, NULL);
    OK(device, SetRenderTarget, texture, 0);
    DRAW(TRIANGLELIST, CORNER(3, 0, BLUE), CORNER(4, 0, BLUE), CORNER(3, 9, BLUE));
    OK(device, SetRenderTarget, target, 0);
    OK(device, SetTexture, 0, texture);
    cover(0, WHITE, 1);
    TARGET_IS("wwwb rrrb rrrb rrrb");
    IDirectDrawSurface7 *source = create_surface7(4, 4, format_of(32), DDSCAPS_TEXTURE | DDSCAPS_SYSTEMMEMORY);
    fill7(source, NULL, GREEN, DDBLT_COLORFILL);
    OK(device, Load, texture, &(POINT){0, 3}, source, AREA(0, 0, 2, 1), 0);
    cover(0, WHITE, 1);
    TARGET_IS("wwwb rrrb rrrb ggrb");
}

/* Games write through a pointer after Unlock, which worked on the cards of their day. */
OWN_CASE_3D(pointers_to_targets_and_textures_stay_valid_after_unlock)
{
    IDirectDrawSurface7 *texture = use_texture(0, 2, 2, ARGB, four_colours);
    DDSURFACEDESC2 texels = {sizeof texels}, pixels = {sizeof pixels};

    OK(texture, Lock, NULL, &texels, 0, NULL);
    OK(texture, Unlock, NULL);
    OK(target, Lock, NULL, &pixels, 0, NULL);
    OK(target, Unlock, NULL);
    cover(0, WHITE, 1);
    OK(device, EndScene);
    SAME(((DWORD *)pixels.lpSurface)[3] | BLACK, GREEN);
    ((DWORD *)pixels.lpSurface)[3] = BLACK;
    *(DWORD *)texels.lpSurface = YELLOW;
    OK(device, BeginScene);
    OK(device, SetViewport, &(D3DVIEWPORT7){0, 0, 1, 4, 0, 1});
    cover(0, WHITE, 1);
    TARGET_IS("yrg. yrgg bbww bbww");
}

CASE_3D(a_device_holds_a_reference_to_its_textures)
{
    DDSURFACEDESC2 desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | DDSD_PIXELFORMAT, 2, 2,
                           .ddpfPixelFormat = ARGB, .ddsCaps = {DDSCAPS_TEXTURE}};
    IDirectDrawSurface7 *texture;
    ULONG before = REF_COUNT(draw7);

    OK(draw7, CreateSurface, &desc, &texture, NULL);
    put_texels(texture, four_colours);
    OK(device, SetTexture, 0, texture);
    CALL(texture, Release);
    cover(0, WHITE, 1);
    OK(device, SetTexture, 0, NULL);
    SAME(REF_COUNT(draw7), before);
    TARGET_IS("rrgg rrgg bbww bbww");
}

/* Wine crashes on this. */
OWN_CASE_3D(a_texture_stage_may_hold_the_last_reference_to_a_new_texture)
{
    DDSURFACEDESC2 desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | DDSD_PIXELFORMAT, 1, 1,
                           .ddpfPixelFormat = ARGB, .ddsCaps = {DDSCAPS_TEXTURE}};
    IDirectDrawSurface7 *texture, *found;
    DWORD before = REF_COUNT(draw7);

    for (int calls_get_texture = 0; calls_get_texture < 2; calls_get_texture++) {
        OK(draw7, CreateSurface, &desc, &texture, NULL);
        put_texels(texture, (DWORD[]){calls_get_texture ? RED : GREEN});
        OK(device, SetTexture, 0, texture);
        CALL(texture, Release);
        cover(.5f, WHITE, 1);
        PIXEL_IS_NEAR(1, 1, calls_get_texture ? RED : GREEN);
        if (calls_get_texture) {
            OK(device, GetTexture, 0, &found);
            CHECK(found == texture);
            CALL(found, Release);
        }
        OK(device, SetTexture, 0, NULL);
        SAME(REF_COUNT(draw7), before);
    }
}
