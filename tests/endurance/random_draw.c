/* These cases fuzz DirectDraw and Direct3D. This file supplies their first objects and plausible arguments. */
#include "random.h"

static BYTE game_pixels[1 << 20];

static DDPIXELFORMAT any_format(void)
{
    const DDPIXELFORMAT formats[] = {
        format_of(8), format_of(16), format_of(24), format_of(32), ARGB, RGB_FORMAT(16, 0xf00, 0xf0, 0xf, 0xf000),
        RGB_FORMAT(16, 0x7c00, 0x3e0, 0x1f, 0x8000), FOURCC_FORMAT("DXT1"), FOURCC_FORMAT("DXT5"), FOURCC_FORMAT("YUY2"),
        FOURCC_FORMAT("UYVY"), FOURCC_FORMAT("YV12"), {sizeof *formats, DDPF_RGB | DDPF_PALETTEINDEXED4, 0, {4}},
        {sizeof *formats, DDPF_RGB | DDPF_PALETTEINDEXED1, 0, {1}}, {sizeof *formats, DDPF_ZBUFFER, 0, {16}, {0}, {0xffff}},
        {sizeof *formats, DDPF_LUMINANCE, 0, {8}, {0xff}}};

    return formats[below(ARRAYSIZE(formats))];
}

static DWORD any_caps(void)
{
    DWORD caps = ONE_OF(SYSTEM_OFFSCREEN, SYSTEM_OFFSCREEN, DDSCAPS_OFFSCREENPLAIN, DDSCAPS_TEXTURE, DDSCAPS_OVERLAY, DDSCAPS_ZBUFFER, DDSCAPS_BACKBUFFER,
                        DDSCAPS_TEXTURE | DDSCAPS_MIPMAP | DDSCAPS_COMPLEX, DDSCAPS_OFFSCREENPLAIN | DDSCAPS_3DDEVICE,
                        DDSCAPS_FLIP | DDSCAPS_COMPLEX, DDSCAPS_OVERLAY | DDSCAPS_FLIP | DDSCAPS_COMPLEX);

    return caps ^ (ONE_IN(6) ? 1 << below(32) : 0);
}

static DWORD surface_description(int size)
{
    DDSURFACEDESC2 *desc = mutated_copy(&(DDSURFACEDESC2){size, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | DDSD_PIXELFORMAT, ONE_OF(1, 4, 16, 16, 19),
                                        ONE_OF(1, 4, 16, 16, 19), {128}, {1 + below(2)}, {below(4)}, .lpSurface = game_pixels,
                                        .ddpfPixelFormat = any_format(), .ddsCaps = {any_caps()}}, sizeof *desc);

    desc->dwFlags |= desc->ddsCaps.dwCaps & DDSCAPS_FLIP ? DDSD_BACKBUFFERCOUNT : ONE_IN(6) ? DDSD_LPSURFACE | DDSD_PITCH : 0;
    desc->dwFlags ^= ONE_IN(4) ? 1 << below(24) : 0;
    desc->ddsCaps.dwCaps2 ^= ONE_IN(10) ? 1 << below(20) : 0;
    desc->dwFlags &= ONE_IN(10) ? ~DDSD_CAPS : -1;
    /* No implementation can detect memory that is shorter than its description says. */
    if (desc->dwHeight > 256 || desc->dwWidth > 256 || (DWORD)desc->lPitch > 1024)
        desc->lpSurface = WILD;
    return or_bad((DWORD)desc);
}

static DWORD any_area(void)
{
    LONG left = below(14) - ONE_IN(8) * 4, top = below(14) - ONE_IN(8) * 4;

    return MUTATED(RECT, left, top, left + below(9), top + below(9));
}

static DWORD any_vertices(void)
{
    return random_struct(1024, FALSE, TRUE);
}

static DWORD any_fvf(void)
{
    return ONE_IN(8) ? below(0x1000) | below(256) << 16 : ONE_IN(4) ? number() : ONE_OF(D3DFVF_TLVERTEX, D3DFVF_VERTEX, D3DFVF_LVERTEX);
}

SAMPLE(DDSURFACEDESC) { return surface_description(sizeof(DDSURFACEDESC)); }
SAMPLE(DDSURFACEDESC2) { return surface_description(sizeof(DDSURFACEDESC2)); }
SAMPLE(DDSCAPS) { return MUTATED(DDSCAPS, any_caps()); }
SAMPLE(DDSCAPS2) { return MUTATED(DDSCAPS2, any_caps()); }
SAMPLE(RECT) { return or_null(any_area()); }
SAMPLE(D3DRECT) { return any_area(); }
SAMPLE(DDBLTFX) { return MUTATED(DDBLTFX, sizeof(DDBLTFX), below(256), ONE_OF(SRCCOPY, BLACKNESS, SRCINVERT, below(256) << 16), 0, 9000 * below(5)); }
SAMPLE(DDBLTBATCH) { return MUTATED(DDBLTBATCH, (RECT *)any_area(), NULL, NULL, DDBLT_COLORFILL, (DDBLTFX *)sample_DDBLTFX()); }
SAMPLE(UpdateOverlay_effects) { return random_struct(sizeof(DDOVERLAYFX), TRUE, FALSE); }
SAMPLE(driver) { return random_struct(sizeof(DDCAPS), TRUE, FALSE); }
SAMPLE(emulation) { return or_null(random_struct(ONE_OF(sizeof(DDCAPS), sizeof(D3DDEVICEDESC)), TRUE, FALSE)); }
SAMPLE(hardware) { return random_struct(sizeof(D3DDEVICEDESC), TRUE, FALSE); }
SAMPLE(window) { return ONE_IN(8) ? number() : (DWORD)window; }
SAMPLE(SetDisplayMode_width) { return ONE_IN(4) ? number() : 640; }
SAMPLE(SetDisplayMode_height) { return ONE_IN(4) ? number() : ONE_OF(400, 480); }
SAMPLE(bits) { return ONE_IN(4) ? number() : 8 + 8 * below(4); }
SAMPLE(Unlock_which) { return or_null(or_null(buffer())); }
SAMPLE(tag) { return or_bad((DWORD)guids[below(3)]); }
/* With DDSPD_IUNKNOWNPOINTER the data is taken for an object, and its methods are called. */
SAMPLE(SetPrivateData_data) { return random_object(0); }

SAMPLE(region)
{
    typedef struct { RGNDATAHEADER header; RECT areas[2]; } Region;

    return MUTATED(Region, {sizeof(RGNDATAHEADER), RDH_RECTANGLES, below(3), 32, {0, 0, 16, 16}}, {{0, 0, below(20), 5}, {2, 5, 9, below(20)}});
}

SAMPLE(CreateDevice_kind) { return ONE_IN(4) ? guid() : (DWORD)&IID_IDirect3DHALDevice; }
SAMPLE(vertices) { return any_vertices(); }
SAMPLE(vertex) { return any_vertices(); }
SAMPLE(D3DFVF) { return any_fvf(); }
SAMPLE(CreateVertexBuffer_desc) { return MUTATED(D3DVERTEXBUFFERDESC, sizeof(D3DVERTEXBUFFERDESC), 0, any_fvf(), number()); }
SAMPLE(SetRenderState_value) { return ONE_IN(4) ? float_bits() : ONE_IN(6) ? handle() : number(); }
SAMPLE(SetLightState_value) { return sample_SetRenderState_value(); }
SAMPLE(SetTextureStageState_value) { return sample_SetRenderState_value(); }
SAMPLE(D3DVIEWPORT7) { return MUTATED(D3DVIEWPORT7, below(4), below(4), 12, 12, 0, 1); }
SAMPLE(D3DVIEWPORT) { return MUTATED(D3DVIEWPORT, sizeof(D3DVIEWPORT), below(4), below(4), 12, 12, 6, 6, 1, 1, 0, 1); }
SAMPLE(D3DVIEWPORT2) { return MUTATED(D3DVIEWPORT2, sizeof(D3DVIEWPORT2), below(4), below(4), 12, 12, -1, 1, 2, 2, 0, 1); }
SAMPLE(D3DEXECUTEBUFFERDESC) { return MUTATED(D3DEXECUTEBUFFERDESC, sizeof(D3DEXECUTEBUFFERDESC), D3DDEB_BUFSIZE, 0, 1024); }
SAMPLE(D3DEXECUTEDATA) { return MUTATED(D3DEXECUTEDATA, sizeof(D3DEXECUTEDATA), 0, 8, 256, 768); }
SAMPLE(D3DLIGHT7) { return MUTATED(D3DLIGHT7, 1 + below(3), {{1}, {1}, {1}}, .dvDirection = {{1}}, 99, 1, 1, 0, 0, 1, 2); }
SAMPLE(D3DLIGHT2) { return MUTATED(D3DLIGHT2, sizeof(D3DLIGHT2), 1 + below(4), {{1}, {1}}, .dvDirection = {{1}}, 99, 1, 1, 0, 0, 1, 2, 1); }
SAMPLE(FindDevice_result) { return random_struct(sizeof(D3DFINDDEVICERESULT), TRUE, FALSE); }

SAMPLE(indices)
{
    WORD indices[40];

    for (int i = 0; i < ARRAYSIZE(indices); i++)
        indices[i] = below(4);
    return or_bad((DWORD)mutated_copy(indices, sizeof indices));
}

SAMPLE(D3DTRANSFORMDATA)
{
    return MUTATED(D3DTRANSFORMDATA, sizeof(D3DTRANSFORMDATA), (void *)any_vertices(), 32, (void *)buffer(), 32, (void *)buffer());
}

SAMPLE(D3DDRAWPRIMITIVESTRIDEDDATA)
{
    D3DDP_PTRSTRIDE stream = {(void *)any_vertices(), 4 * below(9)};

    return MUTATED(D3DDRAWPRIMITIVESTRIDEDDATA, stream, stream, stream, stream, {stream, stream, stream});
}

static void keep_as(void *object, const IID *iid)
{
    keep(query(object, iid));
}

static void *keep_with_random_version(IDirectDrawSurface *surface)
{
    const IID *versions[] = {&IID_IDirectDrawSurface2, &IID_IDirectDrawSurface3, &IID_IDirectDrawSurface4, &IID_IDirectDrawSurface7};

    keep_as(keep(surface), versions[below(ARRAYSIZE(versions))]);
    return surface;
}

static void begin_directdraw(void)
{
    BOOL is_fullscreen = ONE_IN(16);
    int bits = 8 + 8 * below(4);

    SAME(DirectDrawCreate(NULL, &draw, NULL), DD_OK);
    keep_as(keep(draw), (IID *)ONE_OF((DWORD)&IID_IDirectDraw2, (DWORD)&IID_IDirectDraw4, (DWORD)&IID_IDirectDraw7));
    OK(draw, SetCooperativeLevel, window, DDSCL_NORMAL);
    if (is_fullscreen)
        go_fullscreen(320, 200, bits == 8 ? 8 : 16);
    IDirectDrawSurface *primary = is_fullscreen || ONE_IN(12) ? keep_with_random_version(primary_with(is_fullscreen)) : NULL;
    IDirectDrawSurface *overlay = keep_with_random_version(in_format(16, 16, format_of(16), DDSCAPS_OVERLAY));
    keep_as(overlay, &IID_IDirectDrawColorControl);
    if (primary) {
        keep_as(primary, &IID_IDirectDrawGammaControl);
        OK(overlay, UpdateOverlay, NULL, primary, AREA(0, 0, 32, 32), DDOVER_SHOW, NULL);
    }
    if (ONE_IN(4)) {
        DDSURFACEDESC chain = description(16, 16, bits);
        chain.dwFlags |= DDSD_BACKBUFFERCOUNT, chain.dwBackBufferCount = 2, chain.ddsCaps.dwCaps |= DDSCAPS_FLIP | DDSCAPS_COMPLEX;
        keep_with_random_version(create(chain));
    }
    keep_with_random_version(offscreen(16, 16, bits));
    keep_with_random_version(offscreen(20, 12, bits));
    keep_with_random_version(offscreen(16, 16, 8));
    keep_with_random_version(in_format(16, 16, format_of(16), DDSCAPS_TEXTURE | DDSCAPS_MIPMAP | DDSCAPS_COMPLEX));
    keep(ramp_palette());
    keep(create_clipper(below(2), AREA(1, 1, 9, 9)));
}

static void write_instructions(IDirect3DExecuteBuffer *execute_buffer)
{
    static const BYTE sizes[] = {0, 4, 4, 8, 8, 12, 8, 8, 8, 16, 8, 0, 16, 4, 24};
    D3DEXECUTEBUFFERDESC desc = {sizeof desc};

    OK(execute_buffer, Lock, &desc);
    DWORD *word = desc.lpData, *end = word + 240;
    while (word < end - 176)
        *word++ = float_bits();
    while (word < end) {
        BYTE opcode = 1 + below(14), size = ONE_IN(60) ? below(32) : sizes[opcode];
        opcode = opcode == D3DOP_EXIT && !ONE_IN(8) ? D3DOP_POINT : opcode;
        *word++ = opcode | (size ? size : 4) << 8 | (ONE_IN(60) ? number() : 1) << 16;
        for (int i = 0; i < max(size / 4, 1); i++)
            *word++ = ONE_IN(8) ? handle() : opcode <= D3DOP_TRIANGLE ? below(8) | below(8) << 16 : number();
    }
    OK(execute_buffer, Unlock);
    OK(execute_buffer, SetExecuteData, &(D3DEXECUTEDATA){sizeof(D3DEXECUTEDATA), 0, 8, 256, 768});
}

static void begin_old_direct3d(IDirectDrawSurface *render_target, IDirectDrawSurface *texture, D3DVERTEXBUFFERDESC *vertices)
{
    IDirect3D3 *direct3d3 = keep(AS(IDirect3D3, draw));
    IDirect3DDevice3 *device3;
    IDirect3DViewport3 *viewport;
    void *created;

    keep_as(draw, ONE_IN(2) ? &IID_IDirect3D : &IID_IDirect3D2);
    OK(direct3d3, CreateDevice, &IID_IDirect3DHALDevice, (void *)render_target, &device3, NULL);
    IDirect3DDevice *device1 = keep(AS(IDirect3DDevice, keep(device3)));
    keep_as(device3, &IID_IDirect3DDevice2);
    OK(direct3d3, CreateViewport, &viewport, NULL);
    OK(device3, AddViewport, keep(viewport));
    OK(viewport, SetViewport2, &(D3DVIEWPORT2){sizeof(D3DVIEWPORT2), 0, 0, 16, 16, -1, 1, 2, 2, 0, 1});
    OK(device3, SetCurrentViewport, viewport);
    OK(direct3d3, CreateLight, (void *)&created, NULL);
    OK(viewport, AddLight, keep(created));
    OK(direct3d3, CreateMaterial, (void *)&created, NULL);
    OK((IDirect3DMaterial3 *)created, GetHandle, device3, &(DWORD){0});
    keep_as(keep(created), ONE_IN(2) ? &IID_IDirect3DMaterial : &IID_IDirect3DMaterial2);
    OK(direct3d3, CreateVertexBuffer, vertices, (void *)&created, 0, NULL);
    keep(created);
    keep_as(texture, ONE_IN(2) ? &IID_IDirect3DTexture : &IID_IDirect3DTexture2);
    OK(device1, CreateMatrix, (DWORD *)&created);
    keep(created);
    OK(device1, CreateExecuteBuffer, &(D3DEXECUTEBUFFERDESC){sizeof(D3DEXECUTEBUFFERDESC), D3DDEB_BUFSIZE, 0, 1024}, (void *)&created, NULL);
    write_instructions(keep(created));
    OK(device3, BeginScene);
}

static void begin_direct3d(void)
{
    D3DVERTEXBUFFERDESC vertices = {sizeof vertices, 0, D3DFVF_VERTEX, 40};
    BOOL is_old = ONE_IN(2);
    void *created;

    if (is_old) {
        SAME(DirectDrawCreate(NULL, &draw, NULL), DD_OK);
    } else {
        SAME(DirectDrawCreateEx(NULL, &created, &IID_IDirectDraw7, NULL), DD_OK);
        draw = AS(IDirectDraw, keep(created));
    }
    OK((IDirectDraw *)keep(draw), SetCooperativeLevel, window, DDSCL_NORMAL);
    IDirectDrawSurface *render_target = keep(in_format(16, 16, format_of(ONE_OF(16, 32)), DDSCAPS_OFFSCREENPLAIN | DDSCAPS_3DDEVICE));
    IDirectDrawSurface *texture = keep(in_format(8, 8, ARGB, DDSCAPS_TEXTURE | DDSCAPS_MIPMAP | DDSCAPS_COMPLEX));
    keep(in_format(4, 4, format_of(ONE_OF(8, 16)), DDSCAPS_TEXTURE | (ONE_IN(2) ? DDSCAPS_SYSTEMMEMORY : 0)));
    keep(in_format(8, 8, format_of(16), DDSCAPS_TEXTURE | DDSCAPS_3DDEVICE));
    OK(render_target, AddAttachedSurface, keep(in_format(16, 16, (DDPIXELFORMAT){sizeof(DDPIXELFORMAT), DDPF_ZBUFFER, 0, {16}, {0}, {0xffff}}, DDSCAPS_ZBUFFER)));
    if (is_old)
        return begin_old_direct3d(render_target, texture, &vertices);
    direct3d = keep(AS(IDirect3D7, draw));
    OK(direct3d, CreateDevice, &IID_IDirect3DTnLHalDevice, (void *)render_target, &device);
    OK((IDirect3DDevice7 *)keep(device), BeginScene);
    for (int i = 0; i < 2; i++, vertices.dwFVF = D3DFVF_TLVERTEX) {
        OK(direct3d, CreateVertexBuffer, &vertices, (void *)&created, 0);
        keep(created);
    }
}

static void fuzz_with_new_directdraw(Api api, void (*begin)(void))
{
    IDirectDraw *harness_draw = draw;

    call_at_random(api, begin, 600);
    draw = harness_draw;
}

CASE(random_directdraw)
{
    fuzz_with_new_directdraw(DIRECTDRAW, begin_directdraw);
}

CASE(random_direct3d)
{
    fuzz_with_new_directdraw(DIRECT3D, begin_direct3d);
}
