/* This file draws the scene with DirectX 6, which adds texture stages and vertex buffers. Viewports, lights
   and materials are still objects. */
#include <string.h>
#include "scene.h"

static IDirect3D3 *direct3d;
static IDirect3DDevice3 *device;
static IDirect3DViewport3 *viewport;
static IDirect3DMaterial3 *material_object;
static IDirect3DVertexBuffer *buffers[COUNT(models)];

static void begin(IDirectDraw4 *draw, IDirectDrawSurface4 *target, IDirectDrawSurface4 *surface)
{
    IDirect3DTexture2 *texture;
    D3DMATERIALHANDLE handle;

    QUERY(draw, IDirect3D3, &direct3d);
    CALL(direct3d, CreateDevice, &IID_IDirect3DHALDevice, target, &device, NULL);
    CALL(direct3d, CreateViewport, &viewport, NULL);
    CALL(device, AddViewport, viewport);
    CALL(viewport, SetViewport2, &viewport_data);
    CALL(device, SetCurrentViewport, viewport);
    for (int i = 0; i < COUNT(lights); i++) {
        IDirect3DLight *light;

        CALL(direct3d, CreateLight, &light, NULL);
        CALL(light, SetLight, (D3DLIGHT *)&lights[i]);
        CALL(viewport, AddLight, light);
        RELEASE(light);
    }
    for (int i = 0; i < COUNT(models); i++) {
        void *vertices;

        CALL(direct3d, CreateVertexBuffer, &(D3DVERTEXBUFFERDESC){sizeof(D3DVERTEXBUFFERDESC), 0, D3DFVF_VERTEX, VERTICES},
             &buffers[i], 0, NULL);
        CALL(buffers[i], Lock, DDLOCK_WAIT, &vertices, NULL);
        memcpy(vertices, models[i].vertices, sizeof models->vertices);
        CALL(buffers[i], Unlock);
    }
    CALL(direct3d, CreateMaterial, &material_object, NULL);
    CALL(material_object, SetMaterial, &material);
    CALL(material_object, GetHandle, device, &handle);
    CALL(device, SetLightState, D3DLIGHTSTATE_MATERIAL, handle);
    QUERY(surface, IDirect3DTexture2, &texture);
    CALL(device, SetTexture, 0, texture);
    RELEASE(texture);
    CALL(device, SetTextureStageState, 0, D3DTSS_MAGFILTER, D3DTFG_LINEAR);
    CALL(device, SetTextureStageState, 0, D3DTSS_MINFILTER, D3DTFN_LINEAR);
    CALL(device, SetTextureStageState, 0, D3DTSS_MIPFILTER, D3DTFP_LINEAR);
    for (int i = 0; i < COUNT(render_states); i++)
        CALL(device, SetRenderState, render_states[i][0], render_states[i][1]);
    for (int i = 0; i < COUNT(light_states); i++)
        CALL(device, SetLightState, light_states[i][0], light_states[i][1]);
    CALL(device, SetTransform, D3DTRANSFORMSTATE_VIEW, &view);
    CALL(device, SetTransform, D3DTRANSFORMSTATE_PROJECTION, &projection);
}

static void draw(void)
{
    CALL(viewport, Clear2, 1, &whole, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, SKY, 1, 0);
    CALL(device, BeginScene);
    for (int i = 0; i < COUNT(models); i++) {
        CALL(device, SetTransform, D3DTRANSFORMSTATE_WORLD, &models[i].world);
        CALL(device, DrawIndexedPrimitiveVB, D3DPT_TRIANGLELIST, buffers[i], indices, INDICES, 0);
    }
    CALL(device, EndScene);
}

static void end(void)
{
    for (int i = 0; i < COUNT(models); i++)
        RELEASE(buffers[i]);
    RELEASE(material_object);
    RELEASE(device);
    RELEASE(viewport);
    RELEASE(direct3d);
}

const Version directx6 = {6, &IID_IDirectDraw4, begin, draw, end};
