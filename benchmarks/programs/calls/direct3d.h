/* This fixture is a hardware device with a 16-bit render target, a depth buffer and one small triangle to draw. */
#include <stddef.h>
#include "surfaces.h"

enum { SIZE_OF_TARGET = 256 };

void *direct3d, *device, *targets[2], *depth, *textures[3];
void *materials[2], *viewports[3], *light_objects[2], *execute_buffer, *vertex_buffers[2];
D3DMATERIALHANDLE material_handles[2];
D3DMATRIXHANDLE matrix_handle;
DWORD vertex_format, state_blocks[2], handle;

D3DTLVERTEX triangle[3] = {{{1}, {1}, {.5f}, {1}, {~0u}}, {{9}, {1}, {.5f}, {1}, {~0u}}, {{1}, {9}, {.5f}, {1}, {~0u}}};
D3DVERTEX model[3] = {{{0}, {0}, {.5f}}, {{0}, {.06f}, {.5f}}, {{.06f}, {0}, {.5f}}};
WORD corners[3] = {0, 1, 2};
D3DDRAWPRIMITIVESTRIDEDDATA strided = {{model, sizeof *model}};
D3DRECT corner = {{0}, {0}, {16}, {16}};
/* The two matrices are inverses, so that multiplying by them in turn stays finite. */
D3DMATRIX matrices[2] = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, .25f, 0, 0, 1}, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -.25f, 0, 0, 1}};
D3DVALUE planes[2][4] = {{1, 0, 0, 1}, {0, 1, 0, 1}};
D3DCLIPSTATUS clip_status = {D3DCLIPSTATUS_STATUS};
D3DEXECUTEBUFFERDESC execute_desc = {sizeof execute_desc, D3DDEB_BUFSIZE, 0, 1024};
D3DVERTEXBUFFERDESC vertex_desc = {sizeof vertex_desc, D3DVBCAPS_SYSTEMMEMORY, D3DFVF_VERTEX, COUNT(model)};

#define PAIR(initializer) {initializer(0), initializer(1)}
#define MATERIAL(n) {sizeof(D3DMATERIAL), {{{1}, {n}, {1}, {1}}}}
#define MATERIAL7(n) {{{{1}, {n}, {1}, {1}}}}
#define LIGHT(n) {sizeof(D3DLIGHT2), D3DLIGHT_DIRECTIONAL, {{1}, {n}, {1}}, .dvDirection = {{0}, {0}, {1}}, .dwFlags = D3DLIGHT_ACTIVE}
#define LIGHT7(n) {D3DLIGHT_DIRECTIONAL, {{1}, {n}, {1}}, .dvDirection = {{0}, {0}, {1}}}
#define VIEWPORT(n) {sizeof(D3DVIEWPORT), n, 0, 200, 200, 100, 100, 1, 1, 0, 1}
#define VIEWPORT2(n) {sizeof(D3DVIEWPORT2), n, 0, 200, 200, -1, 1, 2, 2, 0, 1}
#define VIEWPORT7(n) {n, 0, 200, 200, 0, 1}
D3DMATERIAL material_values[] = PAIR(MATERIAL);
D3DMATERIAL7 material7_values[] = PAIR(MATERIAL7);
D3DLIGHT2 light_values[] = PAIR(LIGHT);
D3DLIGHT7 light7_values[] = PAIR(LIGHT7);
D3DVIEWPORT viewport_values[] = PAIR(VIEWPORT);
D3DVIEWPORT2 viewport2_values[] = PAIR(VIEWPORT2);
D3DVIEWPORT7 viewport7_values[] = PAIR(VIEWPORT7);

D3DTLVERTEX transformed[3];
D3DHVERTEX homogeneous[3];
D3DTRANSFORMDATA transform_data = {sizeof transform_data, model, sizeof *model, transformed, sizeof *transformed, homogeneous};

typedef struct {
    D3DTLVERTEX vertices[3];
    D3DINSTRUCTION process;
    D3DPROCESSVERTICES range;
    D3DINSTRUCTION draw;
    D3DTRIANGLE triangle;
    D3DINSTRUCTION exit;
} Commands;
D3DEXECUTEDATA execute_data = {sizeof execute_data, 0, 3, offsetof(Commands, process), sizeof(Commands) - offsetof(Commands, process)};

static void create_device(void)
{
    const IID *iids[] = {[1] = &IID_IDirect3D, &IID_IDirect3D2, &IID_IDirect3D3, [7] = &IID_IDirect3D7};

    direct3d = query(directdraw, iids[version]);
    if (version == 1)
        CALL((IUnknown *)targets[0], QueryInterface, &IID_IDirect3DHALDevice, &device);
    else if (version == 2)
        CALL((IDirect3D2 *)direct3d, CreateDevice, &IID_IDirect3DHALDevice, targets[0], (void *)&device);
    else if (version == 3)
        CALL((IDirect3D3 *)direct3d, CreateDevice, &IID_IDirect3DHALDevice, targets[0], (void *)&device, NULL);
    else
        CALL((IDirect3D7 *)direct3d, CreateDevice, &IID_IDirect3DTnLHalDevice, targets[0], (void *)&device);
}

/* These methods have the same names in versions 1 to 3, but different places in the vtables. */
#define CALL_OLD(interface, object, ...) \
    (version == 1 ? CALL((interface *)object, __VA_ARGS__) : version == 2 ? CALL((interface##2 *)object, __VA_ARGS__) : CALL((interface##3 *)object, __VA_ARGS__))

/* The last viewport and the last light stay unattached, for the cases that attach them. */
static void create_viewports_materials_and_lights(void)
{
    for (int i = 0; i < 2; i++) {
        CALL_OLD(IDirect3D, direct3d, CreateMaterial, (void *)&materials[i], NULL);
        CALL_OLD(IDirect3DMaterial, materials[i], SetMaterial, &material_values[i]);
        CALL_OLD(IDirect3DMaterial, materials[i], GetHandle, device, &material_handles[i]);
        CALL_OLD(IDirect3D, direct3d, CreateLight, (void *)&light_objects[i], NULL);
        CALL((IDirect3DLight *)light_objects[i], SetLight, (void *)&light_values[i]);
        CALL_OLD(IDirect3D, direct3d, CreateViewport, (void *)&viewports[i], NULL);
        CALL_OLD(IDirect3DDevice, device, AddViewport, viewports[i]);
        CALL((IDirect3DViewport *)viewports[i], SetViewport, &viewport_values[i]);
        CALL((IDirect3DViewport *)viewports[i], SetBackground, material_handles[i]);
    }
    CALL_OLD(IDirect3D, direct3d, CreateViewport, (void *)&viewports[2], NULL);
    CALL((IDirect3DViewport *)viewports[0], AddLight, light_objects[0]);
    if (version == 2)
        CALL((IDirect3DDevice2 *)device, SetCurrentViewport, viewports[0]);
    if (version == 3)
        CALL((IDirect3DDevice3 *)device, SetCurrentViewport, viewports[0]);
}

static void create_execute_buffer(void)
{
    D3DEXECUTEBUFFERDESC locked = {sizeof locked};
    IDirect3DExecuteBuffer *buffer;

    CALL((IDirect3DDevice *)device, CreateExecuteBuffer, &execute_desc, &buffer, NULL);
    CALL(buffer, Lock, &locked);
    *(Commands *)locked.lpData = (Commands){
        {triangle[0], triangle[1], triangle[2]}, {D3DOP_PROCESSVERTICES, sizeof(D3DPROCESSVERTICES), 1},
        {D3DPROCESSVERTICES_COPY, 0, 0, 3}, {D3DOP_TRIANGLE, sizeof(D3DTRIANGLE), 1}, {{0}, {1}, {2}}, {D3DOP_EXIT}};
    CALL(buffer, Unlock);
    CALL(buffer, SetExecuteData, &execute_data);
    execute_buffer = buffer;
    CALL((IDirect3DDevice *)device, CreateMatrix, &matrix_handle);
}

/* Create a vertex buffer. One of untransformed vertices gets the model. */
void *new_vertex_buffer(DWORD format)
{
    D3DVERTEXBUFFERDESC desc = vertex_desc;
    IDirect3DVertexBuffer *buffer;
    void *vertices;

    desc.dwFVF = format;
    if (version == 3)
        CALL((IDirect3D3 *)direct3d, CreateVertexBuffer, &desc, &buffer, 0, NULL);
    else
        CALL((IDirect3D7 *)direct3d, CreateVertexBuffer, &desc, (void *)&buffer, 0);
    CALL(buffer, Lock, DDLOCK_WAIT, &vertices, NULL);
    if (format == D3DFVF_VERTEX)
        memcpy(vertices, model, sizeof model);
    CALL(buffer, Unlock);
    return buffer;
}

static void set_direct3d7_state(IDirect3DDevice7 *device)
{
    CALL(device, SetLight, 0, light7_values);
    CALL(device, SetClipPlane, 0, planes[0]);
    for (int i = 0; i < 2; i++) {
        CALL(device, BeginStateBlock);
        CALL(device, SetRenderState, D3DRENDERSTATE_ALPHABLENDENABLE, i);
        CALL(device, SetTexture, 0, textures[i]);
        CALL(device, EndStateBlock, &state_blocks[i]);
    }
}

void set_up(void)
{
    open_directdraw(version == 3 ? 4 : version, FALSE);
    for (int i = 0; i < 2; i++) {
        targets[i] = create_surface(describe(SIZE_OF_TARGET, DDSCAPS_OFFSCREENPLAIN | DDSCAPS_3DDEVICE | DDSCAPS_VIDEOMEMORY, &RGB565));
        depth = create_surface(describe(SIZE_OF_TARGET, DDSCAPS_ZBUFFER | DDSCAPS_VIDEOMEMORY, &DEPTH16));
        CALL((IDirectDrawSurface *)targets[i], AddAttachedSurface, depth);
    }
    create_device();
    /* The last texture is in system memory, as the source for Load. */
    for (int i = 0; i < 3; i++) {
        DDSURFACEDESC2 *desc = describe(SIZE_OF_SPRITE, DDSCAPS_TEXTURE | (i == 2 ? DDSCAPS_SYSTEMMEMORY : DDSCAPS_VIDEOMEMORY), &RGB565);

        textures[i] = create_surface(desc);
        if (version < 7)
            textures[i] = query(textures[i], version == 1 ? &IID_IDirect3DTexture : &IID_IDirect3DTexture2);
    }
    vertex_format = version == 2 ? D3DVT_TLVERTEX : D3DFVF_TLVERTEX;
    if (version < 7)
        create_viewports_materials_and_lights();
    else
        set_direct3d7_state(device);
    if (version == 1)
        create_execute_buffer();
    if (version >= 3)
        vertex_buffers[0] = new_vertex_buffer(D3DFVF_VERTEX), vertex_buffers[1] = new_vertex_buffer(D3DFVF_XYZRHW);
}

void get_texture_handles(void)
{
    for (int i = 0; i < 2; i++)
        version == 1 ? CALL((IDirect3DTexture *)textures[i], GetHandle, device, &handle) : CALL((IDirect3DTexture2 *)textures[i], GetHandle, device, &handle);
}

void *new_managed_texture(void)
{
    DDSURFACEDESC2 *desc = describe(SIZE_OF_SPRITE, DDSCAPS_TEXTURE, &RGB565);

    desc->ddsCaps.dwCaps2 = DDSCAPS2_TEXTUREMANAGE;
    return create_surface(desc);
}

void settle(void)
{
    finish_drawing(targets[0]);
}
