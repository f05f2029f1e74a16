/* These cases check what games expect of a 3D card of 1999. */
#include "../direct3d.h"

static D3DMATRIX identity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/* Cover the target with red, at one z for the left edge and another for the right edge. */
static void cover_projected(float left_z, float right_z, float rhw)
{
    D3DTLVERTEX vertices[4];

    for (int i = 0; i < 4; i++)
        vertices[i] = (D3DTLVERTEX){{i % 2 * 4 - .5f}, {i / 2 * 4 - .5f}, {i % 2 ? right_z : left_z}, {rhw}, {RED}};
    clear();
    OK(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, D3DFVF_TLVERTEX, vertices, 4, 0);
}

static void use_table_fog(D3DFOGMODE mode, float start, float end, float density)
{
    STATE(FOGENABLE, TRUE);
    STATE(FOGCOLOR, BLUE);
    STATE(FOGTABLEMODE, mode);
    STATE(FOGSTART, BITS(start));
    STATE(FOGEND, BITS(end));
    STATE(FOGDENSITY, BITS(density));
}

/* DDrawCompat's report 20 describes this. The colours follow from Microsoft's fog formulas. Wine uses z. */
OWN_CASE_3D(table_fog_with_a_range_of_distances_is_by_w)
{
    use_table_fog(D3DFOG_LINEAR, 100, 500, 1);
    cover_projected(.5f, .5f, 1 / 2.f);
    TARGET_IS_ALL("r");
    cover_projected(.9f, .9f, 1 / 200.f);
    PIXEL_IS_NEAR(1, 1, 0xbf0040);
    cover_projected(.99f, .99f, 1 / 800.f);
    TARGET_IS_ALL("b");
    /* The factors are exp(-1) and exp(-0.25). */
    use_table_fog(D3DFOG_EXP, 0, 1, .005f);
    cover_projected(.9f, .9f, 1 / 200.f);
    PIXEL_IS_NEAR(1, 1, 0x5e00a1);
    use_table_fog(D3DFOG_EXP2, 0, 1, .005f);
    cover_projected(.9f, .9f, 1 / 100.f);
    PIXEL_IS_NEAR(1, 1, 0xc70038);
}

/* Wine's test_table_fog_zw records this of Windows. */
CASE_3D(table_fog_with_a_range_of_depths_is_by_z)
{
    OK(device, SetTransform, D3DTRANSFORMSTATE_PROJECTION, &identity);
    use_table_fog(D3DFOG_LINEAR, 0, 1, 1);
    cover_projected(.7f, .7f, 3);
    PIXEL_IS_NEAR(1, 1, 0x4c00b2);
    cover_projected(.7f, .7f, .3f);
    PIXEL_IS_NEAR(1, 1, 0x4c00b2);
}

CASE_3D(table_fog_under_an_orthographic_projection_is_by_z)
{
    D3DMATRIX orthographic = identity;

    orthographic._33 = .01f;
    OK(device, SetTransform, D3DTRANSFORMSTATE_PROJECTION, &orthographic);
    use_table_fog(D3DFOG_LINEAR, 100, 500, 1);
    cover_projected(.99f, .99f, 1 / 800.f);
    TARGET_IS_ALL("r");
}

/* SETTING table_fog = w */
OWN_CASE_3D(table_fog_can_be_set_to_w)
{
    use_table_fog(D3DFOG_LINEAR, 0, 1, 1);
    cover_projected(.7f, .7f, 4);
    PIXEL_IS_NEAR(1, 1, 0xbf0040);
}

/* SETTING table_fog = z */
CASE_3D(table_fog_can_be_set_to_z)
{
    use_table_fog(D3DFOG_LINEAR, 100, 500, 1);
    cover_projected(.99f, .99f, 1 / 800.f);
    TARGET_IS_ALL("r");
}

/* dxwrapper's report 426 describes this. Wine's depth_clamp_test accepts either result from Windows, and
   Wine clips. */
OWN_CASE_3D(projected_vertices_beyond_the_far_plane_are_drawn_at_it)
{
    for (int clips = 0; clips < 2; clips++) {
        STATE(CLIPPING, clips);
        cover_projected(.5f, 1.5f, 1);
        TARGET_IS_ALL("r");
        cover_projected(1.03f, 1.03f, 1);
        TARGET_IS_ALL("r");
        STATE(ZFUNC, D3DCMP_EQUAL);
        cover(1, GREEN, 1);
        TARGET_IS_ALL("g");
        STATE(ZFUNC, D3DCMP_LESSEQUAL);
    }
}

CASE_3D(projected_vertices_too_near_or_behind_the_eye_are_clipped)
{
    cover_projected(-.5f, .5f, 1);
    TARGET_IS("..rr ..rr ..rr ..rr");
    cover_projected(1.03f, 1.03f, -.001f);
    TARGET_IS_ALL(".");
}

/* SETTING clamp_depth = off */
CASE_3D(projected_vertices_can_be_clipped_at_the_far_plane)
{
    cover_projected(.5f, 1.5f, 1);
    TARGET_IS("rr.. rr.. rr.. rr..");
}

static HRESULT WINAPI check_texture_caps(char *description, char *name, D3DDEVICEDESC7 *caps, void *count)
{
    enum { EXPECTED_CAPS = D3DPTEXTURECAPS_POW2 | D3DPTEXTURECAPS_NONPOW2CONDITIONAL | D3DPTEXTURECAPS_TEXREPEATNOTSCALEDBYSIZE };

    SAME(caps->dpcTriCaps.dwTextureCaps & (EXPECTED_CAPS | D3DPTEXTURECAPS_CUBEMAP), EXPECTED_CAPS);
    SAME(caps->dpcLineCaps.dwTextureCaps & EXPECTED_CAPS, EXPECTED_CAPS);
    SAME(caps->dpcTriCaps.dwRasterCaps & D3DPRASTERCAPS_WBUFFER, 0);
    SAME(caps->dwTextureOpCaps & D3DTEXOPCAPS_BUMPENVMAP, 0);
    ++*(int *)count;
    return D3DENUMRET_OK;
}

/* DDrawCompat's report 49 describes this. Wine reports the caps of the host's card. */
OWN_CASE_3D(every_device_has_the_texture_limits_of_a_1999_card)
{
    int count = 0;

    OK(direct3d, EnumDevices, check_texture_caps, &count);
    SAME(count, 3);
}

CASE_3D(a_clamped_texture_need_not_be_a_power_of_two)
{
    use_texture(0, 3, 1, ARGB, (DWORD[]){RED, GREEN, BLUE});
    STAGE_STATE(0, ADDRESS, D3DTADDRESS_CLAMP);
    cover(0, WHITE, 4 / 3.f);
    TARGET_IS("rgbb rgbb rgbb rgbb");
}

/* This follows Microsoft's reference for dwMaxTextureRepeat and D3DPTEXTURECAPS_TEXREPEATNOTSCALEDBYSIZE. */
OWN_CASE_3D(a_wide_texture_repeats_as_often_as_the_device_claims)
{
    DWORD texels[256];
    D3DTLVERTEX vertices[4];
    D3DDEVICEDESC7 caps;

    OK(device, GetCaps, &caps);
    for (int i = 0; i < ARRAYSIZE(texels); i++)
        texels[i] = (DWORD[]){RED, GREEN, BLUE, WHITE}[i / 64];
    use_texture(0, 256, 1, ARGB, texels);
    for (int i = 0; i < 4; i++)
        vertices[i] = (D3DTLVERTEX){{i % 2 * 4 - .5f}, {i / 2 * 4 - .5f}, {0}, {1}, {WHITE}, {0}, {caps.dwMaxTextureRepeat - 1 + i % 2}};
    OK(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, D3DFVF_TLVERTEX, vertices, 4, 0);
    TARGET_IS("rgbw rgbw rgbw rgbw");
}
