/* This file draws the scene with DirectX 3. The device is an interface of its render target, and takes all
   of its commands from an execute buffer. */
#include <string.h>
#include "scene.h"

static IDirect3D *direct3d;
static IDirect3DDevice *device;
static IDirect3DViewport *viewport;
static IDirect3DMaterial *materials[2];
static IDirect3DExecuteBuffer *buffer;
static D3DMATRIXHANDLE world_matrices[COUNT(models)];

static void emit(BYTE **end, BYTE opcode, BYTE size, WORD count, const void *operands)
{
    *(D3DINSTRUCTION *)*end = (D3DINSTRUCTION){opcode, size, count};
    memcpy(*end + sizeof(D3DINSTRUCTION), operands, size * count);
    *end += sizeof(D3DINSTRUCTION) + size * count;
}

static D3DMATRIXHANDLE emit_transform(BYTE **end, DWORD state, D3DMATRIX *matrix)
{
    D3DMATRIXHANDLE handle;

    CALL(device, CreateMatrix, &handle);
    CALL(device, SetMatrix, handle, matrix);
    emit(end, D3DOP_STATETRANSFORM, sizeof(D3DSTATE), 1, (DWORD[]){state, handle});
    return handle;
}

static void write_buffer(D3DTEXTUREHANDLE texture, D3DMATERIALHANDLE material)
{
    static D3DTRIANGLE triangles[INDICES / 3];
    D3DEXECUTEBUFFERDESC desc = {sizeof desc, D3DDEB_BUFSIZE, 0, 1 << 16};
    D3DEXECUTEDATA data = {sizeof data, 0, COUNT(models) * VERTICES, COUNT(models) * sizeof models->vertices};

    CALL(device, CreateExecuteBuffer, &desc, &buffer, NULL);
    CALL(buffer, Lock, &desc);
    BYTE *start = (BYTE *)desc.lpData + data.dwInstructionOffset, *end = start;
    emit(&end, D3DOP_STATERENDER, sizeof(D3DSTATE), COUNT(render_states), render_states);
    emit(&end, D3DOP_STATERENDER, sizeof(D3DSTATE), COUNT(old_render_states), old_render_states);
    emit(&end, D3DOP_STATERENDER, sizeof(D3DSTATE), 1, (DWORD[]){D3DRENDERSTATE_TEXTUREHANDLE, texture});
    emit(&end, D3DOP_STATELIGHT, sizeof(D3DSTATE), COUNT(light_states), light_states);
    emit(&end, D3DOP_STATELIGHT, sizeof(D3DSTATE), 1, (DWORD[]){D3DLIGHTSTATE_MATERIAL, material});
    emit_transform(&end, D3DTRANSFORMSTATE_VIEW, &view);
    emit_transform(&end, D3DTRANSFORMSTATE_PROJECTION, &projection);
    for (int i = 0; i < COUNT(triangles); i++)
        triangles[i] = (D3DTRIANGLE){{indices[3 * i]}, {indices[3 * i + 1]}, {indices[3 * i + 2]}, D3DTRIFLAG_EDGEENABLETRIANGLE};
    for (int i = 0; i < COUNT(models); i++) {
        memcpy((D3DVERTEX *)desc.lpData + i * VERTICES, models[i].vertices, sizeof models->vertices);
        world_matrices[i] = emit_transform(&end, D3DTRANSFORMSTATE_WORLD, &models[i].world);
        emit(&end, D3DOP_PROCESSVERTICES, sizeof(D3DPROCESSVERTICES), 1,
             &(D3DPROCESSVERTICES){D3DPROCESSVERTICES_TRANSFORMLIGHT, i * VERTICES, 0, VERTICES});
        emit(&end, D3DOP_TRIANGLE, sizeof(D3DTRIANGLE), COUNT(triangles), triangles);
    }
    emit(&end, D3DOP_EXIT, 0, 0, "");
    CALL(buffer, Unlock);
    data.dwInstructionLength = end - start;
    CALL(buffer, SetExecuteData, &data);
}

static void begin(IDirectDraw4 *draw, IDirectDrawSurface4 *target, IDirectDrawSurface4 *surface)
{
    IDirect3DTexture *texture;
    DWORD texture_handle, handles[2];

    QUERY(draw, IDirect3D, &direct3d);
    QUERY(target, IDirect3DHALDevice, &device);
    CALL(direct3d, CreateViewport, &viewport, NULL);
    CALL(device, AddViewport, viewport);
    CALL(viewport, SetViewport, &(D3DVIEWPORT){sizeof(D3DVIEWPORT), 0, 0, WIDTH, HEIGHT, WIDTH / 2, HEIGHT / 2, 1, 1, 0, 1});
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
    CALL(viewport, SetBackground, handles[1]);
    QUERY(surface, IDirect3DTexture, &texture);
    CALL(texture, GetHandle, device, &texture_handle);
    RELEASE(texture);
    write_buffer(texture_handle, handles[0]);
}

static void draw(void)
{
    for (int i = 0; i < COUNT(models); i++)
        CALL(device, SetMatrix, world_matrices[i], &models[i].world);
    CALL(viewport, Clear, 1, &whole, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER);
    CALL(device, BeginScene);
    CALL(device, Execute, buffer, viewport, D3DEXECUTE_CLIPPED);
    CALL(device, EndScene);
}

static void end(void)
{
    RELEASE(buffer);
    RELEASE(materials[0]);
    RELEASE(materials[1]);
    CALL(device, DeleteViewport, viewport);
    RELEASE(viewport);
    RELEASE(device);
    RELEASE(direct3d);
}

const Version directx3 = {3, &IID_IDirectDraw2, begin, draw, end};
