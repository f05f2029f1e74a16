/* These cases check that no input makes Direct3D crash, or write outside a surface. */
#include <float.h>
#include <math.h>
#include <xmmintrin.h>
#include "../direct3d.h"

static DWORD seed;

static DWORD next_random(void)
{
    return (seed = seed * 1664525 + 1013904223) >> 8;
}

static DWORD random_float_bits(void)
{
    static const float floats[] = {0, 1, -1, .5f, 2, 3.5f, -7, 1e-40f, 8191, 1e9f, -1e20f, FLT_MAX, INFINITY, -INFINITY, NAN};

    return ((const DWORD *)floats)[next_random() % 4 ? next_random() % 7 : next_random() % ARRAYSIZE(floats)];
}

static void fill_with_random_floats(void *to, int size)
{
    for (int i = 0; i < size / 4; i++)
        ((DWORD *)to)[i] = random_float_bits();
}

/* Some games run with floating-point exceptions unmasked, and each call must restore that mode. */
OWN_CASE_3D(random_floats_and_states_draw_only_inside_the_target)
{
    enum { MARGIN = 64, UNMASKED = 0x1f80 & ~(_MM_MASK_INVALID | _MM_MASK_DIV_ZERO | _MM_MASK_OVERFLOW) };
    static DWORD memory[MARGIN + 16 + MARGIN];
    DDSURFACEDESC2 desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | DDSD_PITCH | DDSD_PIXELFORMAT | DDSD_LPSURFACE, 4, 4, {16},
                           .lpSurface = memory + MARGIN, .ddpfPixelFormat = format_of(32), .ddsCaps = {SYSTEM_OFFSCREEN | DDSCAPS_3DDEVICE}};
    IDirect3DDevice7 *fixture_device = device;
    IDirectDrawSurface7 *bordered_target;
    DWORD drawn = 0;

    OK(draw7, CreateSurface, &desc, &bordered_target, NULL);
    OK(direct3d, CreateDevice, &IID_IDirect3DRGBDevice, bordered_target, &device);
    use_texture(0, 2, 1, ARGB, (DWORD[]){WHITE, RED});
    _mm_setcsr(UNMASKED);
    for (int round = 0; round < 2000; round++) {
        D3DVERTEX vertices[6];
        WORD indices[6];
        D3DMATRIX matrix;
        D3DLIGHT7 light;

        fill_with_random_floats(vertices, sizeof vertices);
        fill_with_random_floats(&matrix, sizeof matrix);
        fill_with_random_floats(&light, sizeof light);
        light.dltType = 1 + next_random() % 3;
        for (int i = 0; i < ARRAYSIZE(indices); i++)
            indices[i] = next_random() % 16 ? next_random() % 6 : next_random();
        if (round % 50 == 0) {
            CALL(device, SetTransform, next_random() % 24, &matrix);
            CALL(device, SetLight, round / 50, &light);
            OK(device, LightEnable, round / 50, TRUE);
            CALL(device, SetRenderState, next_random() % 153, next_random() % 2 ? next_random() % 4 : random_float_bits());
            OK(device, SetTextureStageState, next_random() % 2, next_random() % 25, next_random() % 2 ? next_random() % 30 : random_float_bits());
        }
        OK(device, DrawIndexedPrimitive, 1 + round % 6, round & 8 ? D3DFVF_VERTEX : D3DFVF_TLVERTEX, vertices, 6, indices, 6, 0);
    }
    SAME(_mm_getcsr() & ~_MM_EXCEPT_MASK, UNMASKED);
    _mm_setcsr(0x1f80);
    for (int i = 0; i < ARRAYSIZE(memory); i++)
        if (i < MARGIN || i >= MARGIN + 16)
            SAME(memory[i], 0);
        else
            drawn |= memory[i];
    CHECK(drawn);
    GIVES(0, device, Release);
    GIVES(0, bordered_target, Release);
    device = fixture_device;
}

OWN_CASE_3D(bad_draw_calls_are_errors_and_huge_triangles_are_clipped)
{
    D3DTLVERTEX vertices[3] = {0};

    GIVES(DDERR_INVALIDPARAMS, device, DrawPrimitive, D3DPT_TRIANGLELIST, D3DFVF_TLVERTEX, WILD, 3, 0);
    GIVES(DDERR_INVALIDPARAMS, device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, D3DFVF_TLVERTEX, vertices, 3, WILD, 3, 0);
    GIVES(D3DERR_INVALIDPRIMITIVETYPE, device, DrawPrimitive, 9, D3DFVF_TLVERTEX, vertices, 3, 0);
    GIVES(D3DERR_INVALIDVERTEXFORMAT, device, DrawPrimitive, D3DPT_TRIANGLELIST, D3DFVF_DIFFUSE, vertices, 3, 0);
    GIVES(D3DERR_TOOMANYVERTICES, device, DrawPrimitive, D3DPT_TRIANGLELIST, D3DFVF_TLVERTEX, vertices, -1, 0);
    GIVES(DDERR_INVALIDOBJECT, device, SetTexture, 0, WILD);
    DRAW(TRIANGLELIST, CORNER(0, 0, RED), CORNER(NAN, 0, RED), CORNER(0, 9, RED));
    TARGET_IS_ALL(".");
    DRAW(TRIANGLELIST, CORNER(1.5f, -1e7f, GREEN), CORNER(1e7f, 0, GREEN), CORNER(1.5f, 1e7f, GREEN));
    TARGET_IS("..gg ..gg ..gg ..gg");
}

OWN_CASE_3D(a_texture_that_is_released_too_often_is_unbound)
{
    IDirectDrawSurface7 *texture = use_texture(0, 1, 1, ARGB, (DWORD[]){RED}), *found = WILD;

    cover(0, WHITE, 1);
    while (CALL(texture, Release))
        continue;
    TARGET_IS_ALL("r");
    cover(0, WHITE, 1);
    TARGET_IS_ALL("w");
    OK(device, GetTexture, 0, &found);
    SAME(found, NULL);
}
