/* Direct3D and DirectDraw on one picture, for a renderer that draws finer than the game asks. */
#include "stage.h"
#include <initguid.h>
#include <d3d.h>

enum { RED = 0xf800, GREEN = 0x7e0 };

static IDirect3DDevice2 *device;
static IDirect3DViewport2 *viewport;

static void open_device(IDirectDrawSurface *target)
{
    IDirect3D2 *direct3d = AS(IDirect3D2, draw);
    DDSURFACEDESC desc = describe(target);
    D3DVIEWPORT2 whole = {sizeof whole, 0, 0, desc.dwWidth, desc.dwHeight, -1, 1, 2, 2, 0, 1};

    OK(direct3d, CreateDevice, &IID_IDirect3DHALDevice, target, &device);
    OK(direct3d, CreateViewport, &viewport, NULL);
    OK(device, AddViewport, viewport);
    OK(viewport, SetViewport2, &whole);
    OK(device, SetCurrentViewport, viewport);
    CALL(direct3d, Release);
}

static void close_device(void)
{
    CALL(viewport, Release);
    CALL(device, Release);
}

static void draw_wedge(float left, float top, float width, float height)
{
    D3DTLVERTEX corners[3] = {
        {{left}, {top}, {0}, {1}, {0xffffffff}},
        {{left + width}, {top}, {0}, {1}, {0xffffffff}},
        {{left}, {top + height}, {0}, {1}, {0xffffffff}},
    };

    OK(device, BeginScene);
    OK(device, DrawPrimitive, D3DPT_TRIANGLELIST, D3DVT_TLVERTEX, corners, 3, 0);
    OK(device, EndScene);
}

static void draw_scene(void)
{
    OK(viewport, Clear, 1, &(D3DRECT){{0}, {0}, {640}, {400}}, D3DCLEAR_TARGET);
    draw_wedge(0, 0, 301, 187);
}

OWN_CASE(fine_flips)
{
    go_fullscreen(640, 400, 16);
    IDirectDrawSurface *primary = create((DDSURFACEDESC){
        sizeof(DDSURFACEDESC), DDSD_CAPS | DDSD_BACKBUFFERCOUNT, .dwBackBufferCount = 1,
        .ddsCaps = {DDSCAPS_PRIMARYSURFACE | DDSCAPS_FLIP | DDSCAPS_COMPLEX | DDSCAPS_3DDEVICE}});
    IDirectDrawSurface *back = attached(primary, DDSCAPS_BACKBUFFER);
    IDirectDrawSurface *badge = in_format(1, 1, format_of(16), DDSCAPS_OVERLAY);
    IDirectDrawGammaControl *gamma = AS(IDirectDrawGammaControl, primary);
    DDGAMMARAMP ramp;

    open_device(back);
    pump();
    draw_scene();
    fill(back, AREA(20, 150, 60, 190), RED);
    fill(back, AREA(100, 100, 140, 140), 0);
    SAME(pixel(back, 5, 5), 0xffff);
    draw_wedge(400, 200, 93, 151);
    OK(primary, Flip, NULL, DDFLIP_WAIT);
    live();

    fill(primary, AREA(200, 40, 240, 80), 0);
    fill(badge, NULL, GREEN);
    OK(badge, UpdateOverlay, NULL, primary, AREA(420, 260, 460, 300), DDOVER_SHOW, NULL);
    OK(gamma, GetGammaRamp, 0, &ramp);
    for (int i = 0; i < 256; i++)
        ramp.blue[i] = i / 2 * 257;
    OK(gamma, SetGammaRamp, 0, &ramp);
    look();
    CALL(badge, Release);

    fill(back, NULL, 0);
    OK(primary, Flip, NULL, DDFLIP_WAIT);
    /* The player goes to a window and back. */
    for (int frame = 0; frame < 2; frame++) {
        live();
        draw_scene();
        OK(primary, Flip, NULL, DDFLIP_WAIT);
    }
    look();
    close_device();
}

OWN_CASE(fine_blits)
{
    DDSURFACEDESC desc = description(320, 200, 32);

    MoveWindow(window, 50, 40, 700, 480, TRUE);
    IDirectDrawSurface *primary = primary_with(0);
    clip_to_window(primary, window);
    desc.ddsCaps.dwCaps = DDSCAPS_OFFSCREENPLAIN | DDSCAPS_3DDEVICE;
    IDirectDrawSurface *target = create(desc);
    open_device(target);
    pump();
    for (int frame = 0; frame < 2; frame++) {
        draw_scene();
        OK(primary, Blt, on_screen(window, AREA(0, 0, 640, 400)), target, NULL, DDBLT_WAIT, NULL);
    }
    look();
    close_device();
}
