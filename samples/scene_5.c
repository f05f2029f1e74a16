/* This file draws the scene with DirectX 5, which has DrawPrimitive, and handles for textures and materials. */
#include "scene.h"

static IDirect3D2 *direct3d;
static IDirect3DDevice2 *device;
static IDirect3DViewport2 *viewport;
static IDirect3DMaterial2 *materials[2];

static void begin(IDirectDraw4 *draw, IDirectDrawSurface4 *target, IDirectDrawSurface4 *surface)
{
    IDirect3DTexture2 *texture;
    DWORD handles[2];

    QUERY(draw, IDirect3D2, &direct3d);
    CALL(direct3d, CreateDevice, &IID_IDirect3DHALDevice, (IDirectDrawSurface *)target, &device);
    CALL(direct3d, CreateViewport, &viewport, NULL);
    CALL(device, AddViewport, viewport);
    CALL(viewport, SetViewport2, &viewport_data);
    CALL(device, SetCurrentViewport, viewport);
    for (int i = 0; i < 2; i++) {
        IDirect3DLight *light;

        CALL(direct3d, CreateLight, &light, NULL);
        CALL(light, SetLight, (D3DLIGHT *)&lights[i]);
        CALL(viewport, AddLight, light);
        RELEASE(light);
        CALL(direct3d, CreateMaterial, &materials[i], NULL);
        CALL(materials[i], SetMaterial, i ? &sky : &material);
        CALL(materials[i], GetHandle, device, &handles[i]);
    }
    CALL(device, SetLightState, D3DLIGHTSTATE_MATERIAL, handles[0]);
    CALL(viewport, SetBackground, handles[1]);
    QUERY(surface, IDirect3DTexture2, &texture);
    CALL(texture, GetHandle, device, handles);
    CALL(device, SetRenderState, D3DRENDERSTATE_TEXTUREHANDLE, handles[0]);
    RELEASE(texture);
    for (int i = 0; i < COUNT(render_states); i++)
        CALL(device, SetRenderState, render_states[i][0], render_states[i][1]);
    for (int i = 0; i < COUNT(old_render_states); i++)
        CALL(device, SetRenderState, old_render_states[i][0], old_render_states[i][1]);
    for (int i = 0; i < COUNT(light_states); i++)
        CALL(device, SetLightState, light_states[i][0], light_states[i][1]);
    CALL(device, SetTransform, D3DTRANSFORMSTATE_VIEW, &view);
    CALL(device, SetTransform, D3DTRANSFORMSTATE_PROJECTION, &projection);
}

static void draw(void)
{
    CALL(viewport, Clear, 1, &whole, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER);
    CALL(device, BeginScene);
    for (int i = 0; i < COUNT(models); i++) {
        CALL(device, SetTransform, D3DTRANSFORMSTATE_WORLD, &models[i].world);
        CALL(device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, D3DVT_VERTEX, models[i].vertices, VERTICES, indices, INDICES, 0);
    }
    CALL(device, EndScene);
}

static void end(void)
{
    RELEASE(materials[0]);
    RELEASE(materials[1]);
    RELEASE(device);
    RELEASE(viewport);
    RELEASE(direct3d);
}

const Version directx5 = {5, &IID_IDirectDraw2, begin, draw, end};
