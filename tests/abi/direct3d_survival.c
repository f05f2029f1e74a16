/* Nothing that a game gives Direct3D may take it down, or reach outside a surface. */
#include <float.h>
#include <math.h>
#include <xmmintrin.h>
#include "direct3d.h"

static DWORD seed;

static DWORD next(void)
{
    return (seed = seed * 1664525 + 1013904223) >> 8;
}

static DWORD wild_float(void)
{
    static const float floats[] = {0, 1, -1, .5f, 2, 3.5f, -7, 1e-40f, 8191, 1e9f, -1e20f, FLT_MAX, INFINITY, -INFINITY, NAN};

    return ((const DWORD *)floats)[next() % 4 ? next() % 7 : next() % ARRAYSIZE(floats)];
}

static void wild_floats(void *to, int size)
{
    for (int i = 0; i < size / 4; i++)
        ((DWORD *)to)[i] = wild_float();
}

/* Some games run with floating-point exceptions unmasked, and must get that mode back. */
OWN_CASE_3D(wild_numbers_and_states_stay_inside_the_target)
{
    enum { MARGIN = 64, UNMASKED = 0x1f80 & ~(_MM_MASK_INVALID | _MM_MASK_DIV_ZERO | _MM_MASK_OVERFLOW) };
    static DWORD memory[MARGIN + 16 + MARGIN];
    DDSURFACEDESC2 desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | DDSD_PITCH | DDSD_PIXELFORMAT | DDSD_LPSURFACE, 4, 4, {16},
                           .lpSurface = memory + MARGIN, .ddpfPixelFormat = format_of(32), .ddsCaps = {PLAIN | DDSCAPS_3DDEVICE}};
    IDirect3DDevice7 *first = device;
    IDirectDrawSurface7 *own;
    DWORD drawn = 0;

    OK(draw7, CreateSurface, &desc, &own, NULL);
    OK(direct3d, CreateDevice, &IID_IDirect3DRGBDevice, own, &device);
    use_texture(0, 2, 1, ARGB, (DWORD[]){WHITE, RED});
    _mm_setcsr(UNMASKED);
    for (int round = 0; round < 2000; round++) {
        D3DVERTEX vertices[6];
        WORD indices[6];
        D3DMATRIX matrix;
        D3DLIGHT7 light;

        wild_floats(vertices, sizeof vertices);
        wild_floats(&matrix, sizeof matrix);
        wild_floats(&light, sizeof light);
        light.dltType = 1 + next() % 3;
        for (int i = 0; i < ARRAYSIZE(indices); i++)
            indices[i] = next() % 16 ? next() % 6 : next();
        if (round % 50 == 0) {
            CALL(device, SetTransform, next() % 24, &matrix);
            CALL(device, SetLight, round / 50, &light);
            OK(device, LightEnable, round / 50, TRUE);
            CALL(device, SetRenderState, next() % 153, next() % 2 ? next() % 4 : wild_float());
            OK(device, SetTextureStageState, next() % 2, next() % 25, next() % 2 ? next() % 30 : wild_float());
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
    GIVES(0, own, Release);
    device = first;
}

OWN_CASE_3D(bad_draw_calls_are_errors_and_huge_triangles_are_clipped)
{
    D3DTLVERTEX corners[3] = {0};

    GIVES(DDERR_INVALIDPARAMS, device, DrawPrimitive, D3DPT_TRIANGLELIST, D3DFVF_TLVERTEX, WILD, 3, 0);
    GIVES(DDERR_INVALIDPARAMS, device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, D3DFVF_TLVERTEX, corners, 3, WILD, 3, 0);
    GIVES(D3DERR_INVALIDPRIMITIVETYPE, device, DrawPrimitive, 9, D3DFVF_TLVERTEX, corners, 3, 0);
    GIVES(D3DERR_INVALIDVERTEXFORMAT, device, DrawPrimitive, D3DPT_TRIANGLELIST, D3DFVF_DIFFUSE, corners, 3, 0);
    GIVES(D3DERR_TOOMANYVERTICES, device, DrawPrimitive, D3DPT_TRIANGLELIST, D3DFVF_TLVERTEX, corners, -1, 0);
    GIVES(DDERR_INVALIDOBJECT, device, SetTexture, 0, WILD);
    DRAW(TRIANGLELIST, CORNER(0, 0, RED), CORNER(NAN, 0, RED), CORNER(0, 9, RED));
    ALL(".");
    DRAW(TRIANGLELIST, CORNER(1.5f, -1e7f, GREEN), CORNER(1e7f, 0, GREEN), CORNER(1.5f, 1e7f, GREEN));
    SHOWS("..gg ..gg ..gg ..gg");
}

OWN_CASE_3D(a_texture_that_is_released_too_often_is_gone)
{
    IDirectDrawSurface7 *texture = use_texture(0, 1, 1, ARGB, (DWORD[]){RED}), *found = WILD;

    cover(0, WHITE, 1);
    while (CALL(texture, Release))
        continue;
    ALL("r");
    cover(0, WHITE, 1);
    ALL("w");
    OK(device, GetTexture, 0, &found);
    SAME(found, NULL);
}
