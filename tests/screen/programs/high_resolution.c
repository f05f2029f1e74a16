/* These cases, for test_high_resolution.py, mix Direct3D and DirectDraw in one frame.
   The renderer may draw the triangles at a higher resolution than the game's. */
#include "helpers.h"
#include <initguid.h>
#include <d3d.h>

enum { RED = 0xf800, GREEN = 0x7e0 };

static IDirect3DDevice2 *device;
static IDirect3DViewport2 *viewport;

static void create_device(IDirectDrawSurface *target)
{
    IDirect3D2 *direct3d = AS(IDirect3D2, draw);
    DDSURFACEDESC desc = describe(target);
    D3DVIEWPORT2 full_viewport = {sizeof full_viewport, 0, 0, desc.dwWidth, desc.dwHeight, -1, 1, 2, 2, 0, 1};

    OK(direct3d, CreateDevice, &IID_IDirect3DHALDevice, target, &device);
    OK(direct3d, CreateViewport, &viewport, NULL);
    OK(device, AddViewport, viewport);
    OK(viewport, SetViewport2, &full_viewport);
    OK(device, SetCurrentViewport, viewport);
    CALL(direct3d, Release);
}

static void release_device(void)
{
    CALL(viewport, Release);
    CALL(device, Release);
}

static void draw_triangle(float left, float top, float width, float height)
{
    D3DTLVERTEX vertices[3] = {
        {{left}, {top}, {0}, {1}, {0xffffffff}},
        {{left + width}, {top}, {0}, {1}, {0xffffffff}},
        {{left}, {top + height}, {0}, {1}, {0xffffffff}},
    };

    OK(device, BeginScene);
    OK(device, DrawPrimitive, D3DPT_TRIANGLELIST, D3DVT_TLVERTEX, vertices, 3, 0);
    OK(device, EndScene);
}

static void draw_scene(void)
{
    OK(viewport, Clear, 1, &(D3DRECT){{0}, {0}, {640}, {400}}, D3DCLEAR_TARGET);
    draw_triangle(0, 0, 301, 187);
}

OWN_CASE(high_resolution_flips)
{
    go_fullscreen(640, 400, 16);
    IDirectDrawSurface *primary = create((DDSURFACEDESC){
        sizeof(DDSURFACEDESC), DDSD_CAPS | DDSD_BACKBUFFERCOUNT, .dwBackBufferCount = 1,
        .ddsCaps = {DDSCAPS_PRIMARYSURFACE | DDSCAPS_FLIP | DDSCAPS_COMPLEX | DDSCAPS_3DDEVICE}});
    IDirectDrawSurface *back = attached(primary, DDSCAPS_BACKBUFFER);
    IDirectDrawSurface *overlay = in_format(1, 1, format_of(16), DDSCAPS_OVERLAY);
    IDirectDrawGammaControl *gamma = AS(IDirectDrawGammaControl, primary);
    DDGAMMARAMP ramp;

    create_device(back);
    pump();
    draw_scene();
    fill(back, AREA(20, 150, 60, 190), RED);
    fill(back, AREA(100, 100, 140, 140), 0);
    SAME(pixel(back, 5, 5), 0xffff);
    draw_triangle(400, 200, 93, 151);
    OK(primary, Flip, NULL, DDFLIP_WAIT);
    checkpoint_with_messages();

    fill(primary, AREA(200, 40, 240, 80), 0);
    fill(overlay, NULL, GREEN);
    OK(overlay, UpdateOverlay, NULL, primary, AREA(420, 260, 460, 300), DDOVER_SHOW, NULL);
    OK(gamma, GetGammaRamp, 0, &ramp);
    for (int i = 0; i < 256; i++)
        ramp.blue[i] = i / 2 * 257;
    OK(gamma, SetGammaRamp, 0, &ramp);
    checkpoint();
    CALL(overlay, Release);

    fill(back, NULL, 0);
    OK(primary, Flip, NULL, DDFLIP_WAIT);
    /* At these checkpoints the test switches to a window, and then back to fullscreen. */
    for (int frame = 0; frame < 2; frame++) {
        checkpoint_with_messages();
        draw_scene();
        OK(primary, Flip, NULL, DDFLIP_WAIT);
    }
    checkpoint();
    release_device();
}

OWN_CASE(high_resolution_blits)
{
    DDSURFACEDESC desc = description(320, 200, 32);

    MoveWindow(window, 50, 40, 700, 480, TRUE);
    IDirectDrawSurface *primary = primary_with(0);
    clip_to_window(primary, window);
    desc.ddsCaps.dwCaps = DDSCAPS_OFFSCREENPLAIN | DDSCAPS_3DDEVICE;
    IDirectDrawSurface *target = create(desc);
    create_device(target);
    pump();
    for (int frame = 0; frame < 2; frame++) {
        draw_scene();
        OK(primary, Blt, client_to_screen(window, AREA(0, 0, 640, 400)), target, NULL, DDBLT_WAIT, NULL);
    }
    checkpoint();
    release_device();
}
