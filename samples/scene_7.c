/* This file draws the scene with DirectX 7, where everything is device state. A state block holds the
   scene's states. */
#include "scene.h"

static IDirect3D7 *direct3d;
static IDirect3DDevice7 *device;
static DWORD state_block;

static void begin(IDirectDraw4 *draw, IDirectDrawSurface4 *target, IDirectDrawSurface4 *texture)
{
    static const DWORD light_state_equivalents[] = {D3DRENDERSTATE_AMBIENT, D3DRENDERSTATE_FOGVERTEXMODE,
                                                    D3DRENDERSTATE_FOGSTART, D3DRENDERSTATE_FOGEND};

    QUERY(draw, IDirect3D7, &direct3d);
    CALL(direct3d, CreateDevice, &IID_IDirect3DTnLHalDevice, (IDirectDrawSurface7 *)target, &device);
    for (int i = 0; i < COUNT(lights); i++) {
        D3DLIGHT2 *old = &lights[i];

        CALL(device, SetLight, i, &(D3DLIGHT7){old->dltType, old->dcvColor, old->dcvColor, .dvPosition = old->dvPosition,
                                               old->dvDirection, old->dvRange, 0, old->dvAttenuation0});
        CALL(device, LightEnable, i, TRUE);
    }
    CALL(device, BeginStateBlock);
    CALL(device, SetMaterial, (D3DMATERIAL7 *)&material.diffuse);
    CALL(device, SetTexture, 0, (IDirectDrawSurface7 *)texture);
    CALL(device, SetTextureStageState, 0, D3DTSS_MAGFILTER, D3DTFG_LINEAR);
    CALL(device, SetTextureStageState, 0, D3DTSS_MINFILTER, D3DTFN_LINEAR);
    CALL(device, SetTextureStageState, 0, D3DTSS_MIPFILTER, D3DTFP_LINEAR);
    for (int i = 0; i < COUNT(render_states); i++)
        CALL(device, SetRenderState, render_states[i][0], render_states[i][1]);
    for (int i = 0; i < COUNT(light_states); i++)
        CALL(device, SetRenderState, light_state_equivalents[i], light_states[i][1]);
    CALL(device, SetTransform, D3DTRANSFORMSTATE_VIEW, &view);
    CALL(device, SetTransform, D3DTRANSFORMSTATE_PROJECTION, &projection);
    CALL(device, EndStateBlock, &state_block);
}

static void draw(void)
{
    CALL(device, ApplyStateBlock, state_block);
    CALL(device, Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, SKY, 1, 0);
    CALL(device, BeginScene);
    for (int i = 0; i < COUNT(models); i++) {
        CALL(device, SetTransform, D3DTRANSFORMSTATE_WORLD, &models[i].world);
        CALL(device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, D3DFVF_VERTEX, models[i].vertices, VERTICES, indices, INDICES, 0);
    }
    CALL(device, EndScene);
}

static void end(void)
{
    CALL(device, DeleteStateBlock, state_block);
    RELEASE(device);
    RELEASE(direct3d);
}

const Version directx7 = {7, &IID_IDirectDraw7, begin, draw, end};
