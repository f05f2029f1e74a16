/* These cases check Direct3D before version 7: execute buffers, handles, viewports, and Begin and End. */
#include "../direct3d.h"

static IDirectDrawSurface *old_target;
static IDirect3D2 *direct3d2;
static IDirect3DDevice2 *device2;
static IDirect3DDevice *device1;
static IDirect3DViewport2 *viewport;
static D3DRECT whole_target = {{0}, {0}, {4}, {4}};
static D3DTLVERTEX square[] = {{{-.5f}, {-.5f}, {.5f}, {1}, {WHITE}}, {{3.5f}, {-.5f}, {.5f}, {1}, {WHITE}, {0}, {1}},
                               {{-.5f}, {3.5f}, {.5f}, {1}, {WHITE}, {0}, {0}, {1}}, {{3.5f}, {3.5f}, {.5f}, {1}, {WHITE}, {0}, {1}, {1}}};

#undef TARGET_IS
#define TARGET_IS(letters) check_letters(old_target, letters, __FILE_NAME__, __LINE__)
#define OLD_STATE(name, value) OK(device2, SetRenderState, D3DRENDERSTATE_##name, value)
#define DRAW_SQUARE() OK(device2, DrawPrimitive, D3DPT_TRIANGLESTRIP, D3DVT_TLVERTEX, square, 4, 0)

static void open_old_device(const IID *device_iid)
{
    old_target = in_format(4, 4, format_of(32), DDSCAPS_OFFSCREENPLAIN | DDSCAPS_3DDEVICE);
    direct3d2 = AS(IDirect3D2, draw);
    OK(direct3d2, CreateDevice, device_iid, old_target, &device2);
    device1 = AS(IDirect3DDevice, device2);
    OK(direct3d2, CreateViewport, &viewport, NULL);
    OK(device2, AddViewport, viewport);
    OK(viewport, SetViewport2, &(D3DVIEWPORT2){sizeof(D3DVIEWPORT2), 0, 0, 4, 4, -1, 1, 2, 2, 0, 1});
    OK(device2, SetCurrentViewport, viewport);
    OK(viewport, Clear, 1, &whole_target, D3DCLEAR_TARGET);
    OK(device2, BeginScene);
}

static void close_old_device(void)
{
    OK(device2, EndScene);
    CALL(device1, Release);
    GIVES(0, device2, Release);
    GIVES(0, viewport, Release);
    CALL(direct3d2, Release);
    GIVES(0, old_target, Release);
}

static IDirect3DTexture2 *solid_texture(DDPIXELFORMAT format, DWORD colour, D3DTEXTUREHANDLE *handle)
{
    IDirectDrawSurface *surface = in_format(2, 2, format, DDSCAPS_TEXTURE);
    IDirect3DTexture2 *texture = AS(IDirect3DTexture2, surface);

    fill(surface, NULL, colour);
    CALL(surface, Release);
    OK(texture, GetHandle, device2, handle);
    return texture;
}

static IDirect3DExecuteBuffer *create_execute_buffer(const void *vertices, int count, const DWORD *instructions, int size)
{
    D3DEXECUTEBUFFERDESC desc = {sizeof desc, D3DDEB_BUFSIZE, 0, 32 * count + size};
    IDirect3DExecuteBuffer *buffer;

    OK(device1, CreateExecuteBuffer, &desc, &buffer, NULL);
    OK(buffer, Lock, &desc);
    memcpy(desc.lpData, vertices, 32 * count);
    memcpy((BYTE *)desc.lpData + 32 * count, instructions, size);
    OK(buffer, Unlock);
    OK(buffer, SetExecuteData, &(D3DEXECUTEDATA){sizeof(D3DEXECUTEDATA), 0, count, 32 * count, size});
    return buffer;
}

#define OP(name, size, count) (D3DOP_##name | (size) << 8 | (count) << 16)
#define TRIANGLE(a, b, c) (a) | (b) << 16, (c) | D3DTRIFLAG_EDGEENABLETRIANGLE << 16

CASE(begin_and_end_gather_vertices)
{
    open_old_device(&IID_IDirect3DHALDevice);
    OK(device2, Begin, D3DPT_TRIANGLELIST, D3DVT_TLVERTEX, 0);
    for (int i = 0; i < 3; i++)
        OK(device2, Vertex, &(D3DTLVERTEX)CORNER(4 * (i == 1), 4 * (i == 2), RED));
    OK(device2, End, 0);
    TARGET_IS("rrrr rrr. rr.. r...");
    close_old_device();
}

/* Wine has no BeginIndexed. */
OWN_CASE(begin_and_end_gather_indices)
{
    open_old_device(&IID_IDirect3DHALDevice);
    GIVES(D3DERR_NOTINBEGIN, device2, Index, 0);
    OK(device2, BeginIndexed, D3DPT_TRIANGLEFAN, D3DVT_TLVERTEX, square, 4, 0);
    GIVES(D3DERR_INBEGIN, device2, Begin, D3DPT_TRIANGLELIST, D3DVT_TLVERTEX, 0);
    for (int i = 0; i < 4; i++)
        OK(device2, Index, (WORD[]){0, 1, 3, 2}[i]);
    OK(device2, End, 0);
    TARGET_IS("wwww wwww wwww wwww");
    close_old_device();
}

CASE(texture_handles_blend_load_and_swap)
{
    D3DTEXTUREHANDLE opaque_handle, transparent_handle, other_handle;

    open_old_device(&IID_IDirect3DHALDevice);
    IDirect3DTexture2 *opaque = solid_texture(format_of(32), 0xff0000, &opaque_handle);
    IDirect3DTexture2 *transparent = solid_texture(ARGB, 0x0000ff00, &transparent_handle), *other = solid_texture(format_of(32), 0xff, &other_handle);
    OLD_STATE(ALPHABLENDENABLE, TRUE);
    OLD_STATE(SRCBLEND, D3DBLEND_SRCALPHA);
    OLD_STATE(DESTBLEND, D3DBLEND_INVSRCALPHA);
    OLD_STATE(TEXTUREHANDLE, opaque_handle);
    DRAW_SQUARE();
    OLD_STATE(TEXTUREHANDLE, transparent_handle);
    DRAW_SQUARE();
    TARGET_IS("rrrr rrrr rrrr rrrr");
    OLD_STATE(TEXTUREMAPBLEND, D3DTBLEND_DECALALPHA);
    DRAW_SQUARE();
    TARGET_IS("wwww wwww wwww wwww");
    OK(device2, SwapTextureHandles, opaque, other);
    OLD_STATE(TEXTUREHANDLE, opaque_handle);
    DRAW_SQUARE();
    TARGET_IS("bbbb bbbb bbbb bbbb");
    OK(other, Load, opaque);
    DRAW_SQUARE();
    TARGET_IS("rrrr rrrr rrrr rrrr");
    OLD_STATE(TEXTUREHANDLE, 0);
    GIVES(0, opaque, Release);
    GIVES(0, transparent, Release);
    GIVES(0, other, Release);
    close_old_device();
}

/* The DirectX 5 documentation describes the next three cases. Wine has no textured backgrounds, clip status
   or picking. */
OWN_CASE(a_background_may_be_a_texture)
{
    D3DMATERIAL data = {sizeof data};
    IDirect3DMaterial2 *material;
    D3DMATERIALHANDLE handle;

    open_old_device(&IID_IDirect3DHALDevice);
    IDirect3DTexture2 *texture = solid_texture(format_of(16), 0x7e0, &data.hTexture);
    OK(direct3d2, CreateMaterial, &material, NULL);
    OK(material, SetMaterial, &data);
    OK(material, GetHandle, device2, &handle);
    OK(viewport, SetBackground, handle);
    OK(viewport, Clear, 1, &(D3DRECT){{1}, {1}, {9}, {2}}, D3DCLEAR_TARGET);
    TARGET_IS(".... .ggg .... ....");
    GIVES(0, material, Release);
    GIVES(0, texture, Release);
    close_old_device();
}

OWN_CASE(an_execute_buffer_branches_on_what_was_clipped)
{
    D3DLVERTEX vertices[] = {{{-1}, {1}, {0}, 0, {RED}}, {{1}, {1}, {0}, 0, {RED}}, {{-1}, {-1}, {0}, 0, {RED}}};
    D3DMATRIX world = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1};
    D3DEXECUTEDATA data = {sizeof data};
    D3DMATRIXHANDLE handle;
    DWORD mode;

    open_old_device(&IID_IDirect3DHALDevice);
    OK(device1, CreateMatrix, &handle);
    OK(device1, SetMatrix, handle, &world);
    DWORD instructions[] = {
        OP(STATETRANSFORM, 8, 1), D3DTRANSFORMSTATE_WORLD, handle,
        OP(SETSTATUS, 24, 1), D3DSETSTATUS_ALL, D3DSTATUS_DEFAULT, 2048, 2048, 0, 0,
        OP(PROCESSVERTICES, 16, 1), D3DPROCESSVERTICES_TRANSFORM | D3DPROCESSVERTICES_UPDATEEXTENTS, 0, 3, 0,
        OP(BRANCHFORWARD, 16, 1), D3DSTATUS_CLIPINTERSECTIONALL, 0, TRUE, 0,
        OP(STATERENDER, 8, 1), D3DRENDERSTATE_SHADEMODE, D3DSHADE_FLAT,
        OP(TRIANGLE, 8, 1), TRIANGLE(0, 1, 2), OP(EXIT, 0, 0)};
    IDirect3DExecuteBuffer *buffer = create_execute_buffer(vertices, 3, instructions, sizeof instructions);

    OK(device1, Execute, buffer, (IDirect3DViewport *)viewport, D3DEXECUTE_CLIPPED);
    OK(device2, GetRenderState, D3DRENDERSTATE_SHADEMODE, &mode);
    SAME(mode, D3DSHADE_GOURAUD);
    world._41 = .5f;
    OK(device1, SetMatrix, handle, &world);
    OK(device1, Execute, buffer, (IDirect3DViewport *)viewport, D3DEXECUTE_CLIPPED);
    TARGET_IS(".rrr .rrr .rr. .r..");
    OK(buffer, GetExecuteData, &data);
    SAME(data.dsStatus.dwStatus & (D3DSTATUS_CLIPUNIONALL | D3DSTATUS_CLIPINTERSECTIONALL), D3DSTATUS_CLIPUNIONRIGHT);
    CHECK(!memcmp(&data.dsStatus.drExtent, AREA(1, 0, 4, 4), sizeof(RECT)));
    GIVES(0, buffer, Release);
    close_old_device();
}

OWN_CASE(picking_finds_the_triangle_under_a_pixel)
{
    DWORD instructions[] = {OP(PROCESSVERTICES, 16, 1), D3DPROCESSVERTICES_COPY, 0, 4, 0, OP(TRIANGLE, 8, 2), TRIANGLE(0, 1, 2), TRIANGLE(2, 1, 3), OP(EXIT, 0, 0)};
    D3DPICKRECORD records[2];
    DWORD count = 2;

    open_old_device(&IID_IDirect3DHALDevice);
    IDirect3DExecuteBuffer *buffer = create_execute_buffer(square, 4, instructions, sizeof instructions);
    OK(device1, Pick, buffer, (IDirect3DViewport *)viewport, 0, &(D3DRECT){{3}, {3}, {3}, {3}});
    OK(device1, GetPickRecords, &count, records);
    SAME(count, 1);
    SAME(records[0].dwOffset, 32);
    CHECK(records[0].dvZ == .5f);
    TARGET_IS(".... .... .... ....");
    GIVES(0, buffer, Release);
    close_old_device();
}

CASE(find_device_finds_an_rgb_device)
{
    IDirect3D *direct3d1 = AS(IDirect3D, draw);
    D3DFINDDEVICERESULT found = {sizeof found};

    OK(direct3d1, FindDevice, &(D3DFINDDEVICESEARCH){sizeof(D3DFINDDEVICESEARCH), D3DFDS_COLORMODEL, .dcmColorModel = D3DCOLOR_RGB}, &found);
    CHECK(found.ddHwDesc.dcmColorModel == D3DCOLOR_RGB || found.ddSwDesc.dcmColorModel == D3DCOLOR_RGB);
    CHECK(!IsEqualGUID(&found.guid, &IID_IDirect3DRampDevice));
    CALL(direct3d1, Release);
}

/* This follows the DirectX 5 documentation of the monochromatic model. Wine's Ramp device is its RGB device. */
OWN_CASE(the_ramp_device_takes_brightness_from_blue_and_colour_from_the_material)
{
    IDirect3DMaterial2 *material;
    D3DMATERIALHANDLE handle;

    open_old_device(&IID_IDirect3DRampDevice);
    OK(direct3d2, CreateMaterial, &material, NULL);
    OK(material, SetMaterial, &(D3DMATERIAL){sizeof(D3DMATERIAL), .diffuse = {{1}, {1}}});
    OK(material, GetHandle, device2, &handle);
    OK(device2, SetLightState, D3DLIGHTSTATE_MATERIAL, handle);
    GIVES(0, material, Release);
    OK(device2, DrawPrimitive, D3DPT_TRIANGLELIST, D3DVT_TLVERTEX, ((D3DTLVERTEX[]){CORNER(0, 0, BLUE), CORNER(4, 0, BLUE), CORNER(0, 4, BLUE)}), 3, 0);
    TARGET_IS("yyyy yyy. yy.. y...");
    close_old_device();
}

/* The DirectX 3 SDK's flipcube and tunnel light their scenes in this way. */
OWN_CASE(a_version_1_light_without_a_range_reaches_everything)
{
    D3DVERTEX vertices[] = {{{-1}, {1}, {.5f}, .nz = -1}, {{1}, {1}, {.5f}, .nz = -1}, {{-1}, {-1}, {.5f}, .nz = -1}};
    D3DLIGHT far_away = {sizeof far_away, D3DLIGHT_POINT, {{1}}, {{0}, {0}, {-1000}}, .dvAttenuation0 = 1};
    IDirect3DMaterial2 *material;
    D3DMATERIALHANDLE handle;
    IDirect3DLight *light;

    open_old_device(&IID_IDirect3DHALDevice);
    OK(direct3d2, CreateMaterial, &material, NULL);
    OK(material, SetMaterial, &(D3DMATERIAL){sizeof(D3DMATERIAL), .diffuse = {{1}, {1}, {1}}});
    OK(material, GetHandle, device2, &handle);
    OK(device2, SetLightState, D3DLIGHTSTATE_MATERIAL, handle);
    OK(direct3d2, CreateLight, &light, NULL);
    OK(light, SetLight, &far_away);
    OK(viewport, AddLight, light);
    OK(device2, DrawPrimitive, D3DPT_TRIANGLELIST, D3DVT_VERTEX, vertices, 3, 0);
    TARGET_IS("rrrr rrr. rr.. r...");
    OK(viewport, DeleteLight, light);
    GIVES(0, light, Release);
    GIVES(0, material, Release);
    close_old_device();
}

/* Wine crashes on these. */
OWN_CASE(broken_execute_buffers_and_stale_handles_do_no_harm)
{
    static const DWORD broken[][6] = {
        {OP(TRIANGLE, 8, 0xffff)}, {OP(TRIANGLE, 2, 1)}, {0x7f | 4 << 8 | 1 << 16},
        {OP(PROCESSVERTICES, 16, 1), D3DPROCESSVERTICES_COPY, 0, 0xffffffff}, {OP(PROCESSVERTICES, 16, 1), D3DPROCESSVERTICES_COPY, 9, 1},
    };
    static const DWORD harmless[][6] = {
        {OP(TRIANGLE, 8, 1), TRIANGLE(0, 1, 0xffff), OP(EXIT, 0, 0)}, {OP(BRANCHFORWARD, 16, 1), 0, 0, FALSE, -20},
        {OP(STATETRANSFORM, 8, 1), 1, 0xdead, OP(EXIT, 0, 0)}, {OP(POINT, 4, 1), 0xffffffff, OP(EXIT, 0, 0)},
    };
    D3DTEXTUREHANDLE handle;

    open_old_device(&IID_IDirect3DHALDevice);
    for (int i = 0; i < ARRAYSIZE(broken) + ARRAYSIZE(harmless); i++) {
        BOOL fails = i < ARRAYSIZE(broken);
        IDirect3DExecuteBuffer *buffer = create_execute_buffer(square, 4, fails ? broken[i] : harmless[i - ARRAYSIZE(broken)], sizeof *broken);

        GIVES(fails ? D3DERR_EXECUTE_FAILED : D3D_OK, device1, Execute, buffer, (IDirect3DViewport *)viewport, D3DEXECUTE_CLIPPED);
        GIVES(0, buffer, Release);
    }
    TARGET_IS(".... .... .... ....");
    IDirect3DTexture2 *texture = solid_texture(format_of(32), 0xff0000, &handle);
    OLD_STATE(TEXTUREHANDLE, handle);
    DRAW_SQUARE();
    GIVES(0, texture, Release);
    TARGET_IS("rrrr rrrr rrrr rrrr");
    DRAW_SQUARE();
    TARGET_IS("wwww wwww wwww wwww");
    GIVES(DDERR_INVALIDPARAMS, device2, SetRenderState, D3DRENDERSTATE_TEXTUREHANDLE, handle);
    close_old_device();
}

/* Microsoft's reference for DirectX 5 calls each of these not implemented. */
CASE(what_direct3d_does_not_implement_is_unsupported)
{
    IDirect3DMaterial *material;
    D3DTEXTUREHANDLE handle;
    DWORD offset;

    open_old_device(&IID_IDirect3DHALDevice);
    IDirect3D *direct3d1 = AS(IDirect3D, draw);
    IDirect3DTexture2 *texture2 = solid_texture(format_of(16), 0, &handle);
    IDirect3DTexture *texture = AS(IDirect3DTexture, texture2);
    IDirect3DExecuteBuffer *buffer = create_execute_buffer(square, 4, (DWORD[]){OP(EXIT, 0, 0)}, 4);
    OK(direct3d1, CreateMaterial, &material, NULL);
    GIVES(DDERR_UNSUPPORTED, texture, Unload);
    GIVES(DDERR_UNSUPPORTED, material, Reserve);
    GIVES(DDERR_UNSUPPORTED, material, Unreserve);
    GIVES(DDERR_UNSUPPORTED, viewport, LightElements, 0, &(D3DLIGHTDATA){sizeof(D3DLIGHTDATA)});
    GIVES(DDERR_UNSUPPORTED, buffer, Validate, &offset, NULL, NULL, 0);
    GIVES(DDERR_UNSUPPORTED, buffer, Optimize, 0);
    CALL(buffer, Release);
    CALL(material, Release);
    CALL(texture, Release);
    CALL(texture2, Release);
    CALL(direct3d1, Release);
    close_old_device();
}

/* Ask whether a red triangle with its right angle at (x, y) would be visible. Its sides are 2 pixels long. */
static BOOL is_triangle_visible(float x, float y, float z)
{
    D3DTLVERTEX vertices[] = {{{x}, {y}, {z}, {1}, {RED}}, {{x + 2}, {y}, {z}, {1}, {RED}}, {{x}, {y + 2}, {z}, {1}, {RED}}};
    DWORD instructions[] = {
        OP(SETSTATUS, 24, 1), D3DSETSTATUS_STATUS, D3DSTATUS_DEFAULT, 0, 0, 0, 0,
        OP(PROCESSVERTICES, 16, 1), D3DPROCESSVERTICES_COPY, 0, 3, 0,
        OP(STATERENDER, 8, 1), D3DRENDERSTATE_ZVISIBLE, TRUE, OP(TRIANGLE, 8, 1), TRIANGLE(0, 1, 2),
        OP(STATERENDER, 8, 1), D3DRENDERSTATE_ZVISIBLE, FALSE, OP(EXIT, 0, 0)};
    IDirect3DExecuteBuffer *buffer = create_execute_buffer(vertices, 3, instructions, sizeof instructions);
    D3DEXECUTEDATA data = {sizeof data};

    OK(device1, Execute, buffer, (IDirect3DViewport *)viewport, D3DEXECUTE_CLIPPED);
    OK(buffer, GetExecuteData, &data);
    GIVES(0, buffer, Release);
    return !(data.dsStatus.dwStatus & D3DSTATUS_ZNOTVISIBLE);
}

/* This follows Microsoft's reference for D3DPRASTERCAPS_ZTEST and D3DRENDERSTATE_ZVISIBLE. Wine ignores the
   state. */
OWN_CASE(the_visibility_test_reads_the_depth_buffer_and_draws_nothing)
{
    D3DDEVICEDESC hardware = {sizeof hardware}, emulation = {sizeof emulation};

    open_old_device(&IID_IDirect3DHALDevice);
    OK(device2, GetCaps, &hardware, &emulation);
    CHECK(hardware.dpcTriCaps.dwRasterCaps & D3DPRASTERCAPS_ZTEST);
    CHECK(is_triangle_visible(0, 0, .9f));
    IDirectDrawSurface *depth_buffer = create((DDSURFACEDESC){sizeof(DDSURFACEDESC), DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | DDSD_ZBUFFERBITDEPTH,
                                                              4, 4, .dwZBufferBitDepth = 16, .ddsCaps = {DDSCAPS_ZBUFFER}});
    OK(old_target, AddAttachedSurface, depth_buffer);
    OLD_STATE(ZENABLE, TRUE);
    OK(viewport, Clear, 1, &whole_target, D3DCLEAR_ZBUFFER);
    OK(device2, DrawPrimitive, D3DPT_TRIANGLELIST, D3DVT_TLVERTEX, ((D3DTLVERTEX[]){CORNER(0, 0, GREEN), CORNER(4, 0, GREEN), CORNER(0, 4, GREEN)}), 3, 0);
    CHECK(!is_triangle_visible(0, 0, .6f));
    CHECK(is_triangle_visible(0, 0, .4f));
    CHECK(is_triangle_visible(1.5f, 1.5f, .6f));
    CHECK(!is_triangle_visible(9, 0, .1f));
    OLD_STATE(ZFUNC, D3DCMP_GREATER);
    CHECK(is_triangle_visible(0, 0, .6f) && !is_triangle_visible(0, 0, .4f));
    TARGET_IS("gggg ggg. gg.. g...");
    OLD_STATE(ZFUNC, D3DCMP_LESS);
    DRAW_SQUARE();
    TARGET_IS("gggg gggw ggww gwww");
    CALL(depth_buffer, Release);
    close_old_device();
}
