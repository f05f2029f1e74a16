/* These cases check that every change to a part of a large texture is drawn, whether or not a call reports it. */
#include "../direct3d.h"

enum { SIDE = 256 };

static void fill_area(IDirectDrawSurface7 *surface, RECT *area, DWORD colour)
{
    fill((IDirectDrawSurface *)surface, area, colour);
}

static void *kept_pointer(IDirectDrawSurface7 *texture)
{
    DDSURFACEDESC2 desc = {sizeof desc};

    OK(texture, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    OK(texture, Unlock, NULL);
    return desc.lpSurface;
}

static void paint(IDirectDrawSurface7 *texture, RECT *area, DWORD colour)
{
    DDSURFACEDESC2 desc = {sizeof desc};

    OK(texture, Lock, area, &desc, DDLOCK_WAIT, NULL);
    for (int y = 0; y < area->bottom - area->top; y++)
        for (int x = 0; x < area->right - area->left; x++)
            ((DWORD *)((BYTE *)desc.lpSurface + y * desc.lPitch))[x] = colour;
    OK(texture, Unlock, area);
}

/* Set the texture on the first stage, which then holds its only reference. */
static IDirectDrawSurface7 *use_new_texture(DDSURFACEDESC2 desc)
{
    IDirectDrawSurface7 *texture;

    desc.dwSize = sizeof desc, desc.dwWidth = desc.dwHeight = SIDE;
    desc.dwFlags |= DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | DDSD_PIXELFORMAT;
    desc.ddsCaps.dwCaps |= DDSCAPS_TEXTURE;
    OK(draw7, CreateSurface, &desc, &texture, NULL);
    OK(device, SetTexture, 0, texture);
    CALL(texture, Release);
    return texture;
}

static IDirectDrawSurface7 *use_red_texture(DWORD caps, DWORD caps2)
{
    IDirectDrawSurface7 *texture = use_new_texture((DDSURFACEDESC2){.ddpfPixelFormat = ARGB, .ddsCaps = {caps, caps2}});

    paint(texture, AREA(0, 0, SIDE, SIDE), RED);
    return texture;
}

/* Draw a square of the texture over the target. The arguments are in texels of the top level. */
static void show_square(float left, float top, float side)
{
    D3DTLVERTEX vertices[4];

    for (int i = 0; i < 4; i++)
        vertices[i] = (D3DTLVERTEX){{i % 2 * 4 - .5f}, {i / 2 * 4 - .5f}, {0}, {1}, {WHITE}, {0},
                                    {(left + i % 2 * side) / SIDE}, {(top + i / 2 * side) / SIDE}};
    OK(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, D3DFVF_TLVERTEX, vertices, 4, 0);
}

#define TEXELS_ARE(left, top, letters) (clear(), show_square(left, top, 4), TARGET_IS(letters))
#define ALL_RED "rrrr rrrr rrrr rrrr"

/* Nothing is flipped here, so only a pause tells Direct3D that a frame has ended. */
static void next_frame(void)
{
    OK(device, EndScene);
    Sleep(300);
    OK(device, BeginScene);
}

/* Draw the texture in two frames, so that it has been decoded and found unchanged. */
static void settle(void)
{
    show_square(0, 0, 4);
    next_frame();
    show_square(0, 0, 4);
}

CASE_3D(locks_and_blits_change_parts_of_a_texture)
{
    IDirectDrawSurface7 *source = create_surface7(2, 2, ARGB, DDSCAPS_TEXTURE | DDSCAPS_SYSTEMMEMORY);

    fill_area(source, NULL, YELLOW);
    for (int is_managed = 0; is_managed < 2; is_managed++) {
        IDirectDrawSurface7 *texture = use_red_texture(0, is_managed ? DDSCAPS2_TEXTUREMANAGE : 0);

        settle();
        paint(texture, AREA(101, 51, 103, 52), GREEN);
        TEXELS_ARE(100, 50, "rrrr rggr rrrr rrrr");
        paint(texture, AREA(0, 0, 1, 2), BLUE);
        paint(texture, AREA(254, 255, 256, 256), WHITE);
        TEXELS_ARE(0, 0, "brrr brrr rrrr rrrr");
        TEXELS_ARE(252, 252, "rrrr rrrr rrrr rrww");
        OK(texture, BltFast, 102, 52, source, NULL, DDBLTFAST_WAIT);
        paint(texture, AREA(1, 0, 2, 1), GREEN);
        TEXELS_ARE(100, 50, "rrrr rggr rryy rryy");
        paint(texture, AREA(2, 0, 3, 1), GREEN);
        fill_area(texture, AREA(100, 50, 101, 54), BLUE);
        TEXELS_ARE(100, 50, "brrr bggr bryy bryy");
        TEXELS_ARE(0, 0, "bggr brrr rrrr rrrr");
    }
}

CASE_3D(a_part_of_a_smaller_mipmap_level_changes)
{
    IDirectDrawSurface7 *texture = create_surface7(SIDE, SIDE, ARGB, DDSCAPS_TEXTURE | DDSCAPS_MIPMAP | DDSCAPS_COMPLEX), *level;

    fill_area(texture, NULL, RED);
    OK(device, SetTexture, 0, texture);
    OK(texture, GetAttachedSurface, &(DDSCAPS2){DDSCAPS_MIPMAP}, &level);
    paint(level, AREA(0, 0, SIDE / 2, SIDE / 2), BLUE);
    STAGE_STATE(0, MIPFILTER, D3DTFP_POINT);
    show_square(40, 80, 8);
    TARGET_IS_ALL("b");
    paint(level, AREA(21, 42, 23, 43), GREEN);
    show_square(40, 80, 8);
    TARGET_IS("bbbb bbbb bggb bbbb");
    TEXELS_ARE(20, 40, ALL_RED);
    CALL(level, Release);
}

CASE_3D(one_block_of_a_compressed_texture_changes)
{
    /* The block's colours are blue and red. */
    static const BYTE block[8] = {0x1f, 0, 0, 0xf8, 0x00, 0x55, 0x00, 0x44};
    DDSURFACEDESC2 desc = {sizeof desc};

    for (int is_managed = 0; is_managed < 2; is_managed++) {
        IDirectDrawSurface7 *texture = use_new_texture(
            (DDSURFACEDESC2){.ddpfPixelFormat = FOURCC_FORMAT("DXT1"), .ddsCaps = {0, is_managed ? DDSCAPS2_TEXTUREMANAGE : 0}});

        OK(texture, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
        memset(desc.lpSurface, 0, SIDE * SIDE / 2);
        OK(texture, Unlock, NULL);
        settle();
        OK(texture, Lock, AREA(40, 80, 44, 84), &desc, DDLOCK_WAIT, NULL);
        memcpy(desc.lpSurface, block, sizeof block);
        OK(texture, Unlock, AREA(40, 80, 44, 84));
        TEXELS_ARE(40, 80, "bbbb rrrr bbbb brbr");
        TEXELS_ARE(42, 82, "bb.. br.. .... ....");
    }
}

/* The manual promises that a filtered texture has no fringe in another colour beside its keyed texels. */
OWN_CASE_3D(keyed_texels_follow_a_changed_neighbour)
{
    IDirectDrawSurface7 *texture = use_red_texture(0, DDSCAPS2_TEXTUREMANAGE);

    paint(texture, AREA(100, 0, SIDE, SIDE), GREEN);
    OK(texture, SetColorKey, DDCKEY_SRCBLT, &(DDCOLORKEY){GREEN, GREEN});
    STATE(COLORKEYENABLE, TRUE);
    TEXELS_ARE(98, 50, "rr.. rr.. rr.. rr..");
    paint(texture, AREA(99, 50, 100, 54), BLUE);
    TEXELS_ARE(98, 50, "rb.. rb.. rb.. rb..");
    STAGE_STATE(0, MAGFILTER, D3DTFG_LINEAR);
    show_square(99.6f, 52, .1f);
    TARGET_IS_ALL("b");
}

CASE_3D(a_change_shows_with_and_without_the_colour_key)
{
    IDirectDrawSurface7 *texture = use_red_texture(0, DDSCAPS2_TEXTUREMANAGE);

    OK(texture, SetColorKey, DDCKEY_SRCBLT, &(DDCOLORKEY){GREEN, GREEN});
    TEXELS_ARE(8, 8, ALL_RED);
    STATE(COLORKEYENABLE, TRUE);
    TEXELS_ARE(8, 8, ALL_RED);
    paint(texture, AREA(8, 8, 9, 9), GREEN);
    TEXELS_ARE(8, 8, ".rrr rrrr rrrr rrrr");
    paint(texture, AREA(11, 11, 12, 12), BLUE);
    TEXELS_ARE(8, 8, ".rrr rrrr rrrr rrrb");
    STATE(COLORKEYENABLE, FALSE);
    TEXELS_ARE(8, 8, "grrr rrrr rrrr rrrb");
}

/* The cases from here on write through a pointer after Unlock, which worked on the cards of the day. */
OWN_CASE_3D(late_writes_to_a_texture_show_in_the_next_frame)
{
    DWORD (*texels)[SIDE] = kept_pointer(use_red_texture(0, 0));

    settle();
    texels[0][0] = GREEN, texels[SIDE - 1][SIDE - 1] = BLUE;
    next_frame();
    TEXELS_ARE(0, 0, "grrr rrrr rrrr rrrr");
    TEXELS_ARE(252, 252, "rrrr rrrr rrrr rrrb");
    texels[0][0] = RED, texels[1][2] = WHITE;
    next_frame();
    TEXELS_ARE(0, 0, "rrrr rrwr rrrr rrrr");
}

/* The setting only gives the case a process of its own, in which no late write has been seen yet. */
/* SETTING mode_list = usual */
OWN_CASE_3D(a_late_write_shows_in_a_texture_that_was_quiet_for_long)
{
    DWORD (*texels)[SIDE] = kept_pointer(use_red_texture(0, 0));

    for (int frame = 0; frame < 35; frame++)
        show_square(0, 0, 4), next_frame();
    texels[1][2] = WHITE;
    for (int frame = 0; frame < 15; frame++)
        show_square(0, 0, 4), next_frame();
    TEXELS_ARE(0, 0, "rrrr rrwr rrrr rrrr");
    texels[3][0] = GREEN;
    next_frame();
    TEXELS_ARE(0, 0, "rrrr rrwr rrrr grrr");
}

/* A row of 37 texels is longer than the unrolled vectors, and ends in one more vector and four bytes. */
OWN_CASE_3D(a_late_write_is_found_in_each_part_of_a_row)
{
    static const int columns[] = {0, 31, 33, 36};
    IDirectDrawSurface7 *texture = create_surface7(37, 1, ARGB, DDSCAPS_TEXTURE);
    DWORD *texels = kept_pointer(texture);

    OK(device, SetTexture, 0, texture);
    settle();
    for (int i = 0; i < ARRAYSIZE(columns); i++) {
        texels[columns[i]] = GREEN;
        next_frame();
        show_square((columns[i] + .25f) * SIDE / 37, 0, 1);
        TARGET_IS_ALL("g");
    }
}

OWN_CASE_3D(a_reported_change_does_not_hide_a_late_write)
{
    IDirectDrawSurface7 *texture = use_red_texture(0, 0);
    DWORD (*texels)[SIDE] = kept_pointer(texture);

    settle();
    texels[200][201] = GREEN;
    paint(texture, AREA(0, 0, 1, 1), BLUE);
    TEXELS_ARE(0, 0, "brrr rrrr rrrr rrrr");
    next_frame();
    TEXELS_ARE(200, 200, "rgrr rrrr rrrr rrrr");
}

OWN_CASE_3D(a_file_is_read_straight_into_a_texture)
{
    static DWORD contents[64][SIDE];
    DWORD (*texels)[SIDE] = kept_pointer(use_red_texture(0, 0)), size;
    HANDLE file = CreateFileA("texels.bin", GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);

    contents[63][1] = GREEN;
    CHECK(WriteFile(file, contents, sizeof contents, &size, NULL));
    SetFilePointer(file, 0, NULL, FILE_BEGIN);
    settle();
    CHECK(ReadFile(file, texels[100], sizeof contents, &size, NULL));
    SAME(size, sizeof contents);
    CloseHandle(file);
    next_frame();
    TEXELS_ARE(0, 162, ".... .g.. rrrr rrrr");
}

OWN_CASE_3D(a_texture_follows_memory_that_the_game_supplies)
{
    static DWORD texels[SIDE][SIDE];

    use_new_texture((DDSURFACEDESC2){.dwFlags = DDSD_LPSURFACE | DDSD_PITCH, .lPitch = sizeof *texels, .lpSurface = texels,
                                     .ddpfPixelFormat = ARGB, .ddsCaps = {DDSCAPS_SYSTEMMEMORY}});
    settle();
    texels[131][70] = GREEN;
    next_frame();
    TEXELS_ARE(68, 130, ".... ..g. .... ....");
    OK(device, SetTexture, 0, NULL);
}

OWN_CASE_3D(textures_that_share_memory_both_see_a_late_write)
{
    IDirectDrawSurface7 *first = use_red_texture(0, 0), *second;
    DWORD (*texels)[SIDE] = kept_pointer(first);

    OK(draw7, DuplicateSurface, first, &second);
    CALL(first, AddRef);
    OK(device, SetTexture, 0, second);
    settle();
    texels[9][9] = GREEN;
    OK(device, SetTexture, 0, first);
    settle();
    OK(device, SetTexture, 0, second);
    TEXELS_ARE(8, 8, "rrrr rgrr rrrr rrrr");
    CALL(first, Release);
    CALL(second, Release);
}
