/* This sample draws a lit, textured ring over a floor that fades into fog, with each version of Direct3D in
   turn.
   Options: directx=3|5|6|7 for one version, fullscreen, bits=16|32, frames=N for each version, pause=N. */
#define INITGUID
#include <math.h>
#include "scene.h"

enum { TEXTURE_SIZE = 64, FOG_START = 0x41000000, FOG_END = 0x41f00000 }; /* These are the bits of 8.0f and 30.0f. */

Model models[2];
WORD indices[INDICES];
D3DMATRIX view = {1, 0, 0, 0, 0, .96f, -.28f, 0, 0, .28f, .96f, 0, 0, -.6f, 6, 1};
D3DMATRIX projection = {1.5f, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1.02f, 1, 0, 0, -1.02f, 0};
D3DMATERIAL material = {sizeof material, .diffuse = {{1}, {1}, {1}, {1}}, .ambient = {{1}, {1}, {1}},
                        .specular = {{.7f}, {.7f}, {.7f}}, .power = 20};
D3DMATERIAL sky = {sizeof sky, .diffuse = {{(SKY >> 16) / 255.f}, {(SKY >> 8 & 255) / 255.f}, {(SKY & 255) / 255.f}}};
D3DLIGHT2 lights[2] = {
    {sizeof *lights, D3DLIGHT_DIRECTIONAL, {{.8f}, {.8f}, {.7f}}, .dvDirection = {{.5f}, {-.7f}, {.5f}}, .dwFlags = D3DLIGHT_ACTIVE},
    {sizeof *lights, D3DLIGHT_POINT, {{.9f}, {.3f}, {.1f}}, {{3}, {0}, {-1}}, .dvRange = 1000, .dvAttenuation0 = 1,
     .dwFlags = D3DLIGHT_ACTIVE},
};
D3DVIEWPORT2 viewport_data = {sizeof viewport_data, 0, 0, WIDTH, HEIGHT, -1, 1, 2, 2, 0, 1};
D3DRECT whole = {{0}, {0}, {WIDTH}, {HEIGHT}};
DWORD render_states[6][2] = {
    {D3DRENDERSTATE_ZENABLE, TRUE}, {D3DRENDERSTATE_SPECULARENABLE, TRUE}, {D3DRENDERSTATE_TEXTUREPERSPECTIVE, TRUE},
    {D3DRENDERSTATE_FOGENABLE, TRUE}, {D3DRENDERSTATE_FOGCOLOR, SKY}, {D3DRENDERSTATE_DITHERENABLE, TRUE},
};
DWORD old_render_states[3][2] = {
    {D3DRENDERSTATE_TEXTUREMAG, D3DFILTER_LINEAR}, {D3DRENDERSTATE_TEXTUREMIN, D3DFILTER_LINEARMIPLINEAR},
    {D3DRENDERSTATE_TEXTUREMAPBLEND, D3DTBLEND_MODULATE},
};
DWORD light_states[4][2] = {
    {D3DLIGHTSTATE_AMBIENT, 0x303040}, {D3DLIGHTSTATE_FOGMODE, D3DFOG_LINEAR},
    {D3DLIGHTSTATE_FOGSTART, FOG_START}, {D3DLIGHTSTATE_FOGEND, FOG_END},
};

static void make_models(void)
{
    WORD *index = indices;

    for (int row = 0; row <= SIDE; row++)
        for (int column = 0; column <= SIDE; column++) {
            int vertex = row * (SIDE + 1) + column;
            float u = (float)column / SIDE, v = (float)row / SIDE, ring_angle = 6.2831853f * u, tube_angle = -6.2831853f * v;
            float x = cosf(ring_angle) * cosf(tube_angle), y = sinf(ring_angle) * cosf(tube_angle), z = sinf(tube_angle);

            models[0].vertices[vertex] = (D3DVERTEX){{60 * u - 30}, {-1.5f}, {34 - 44 * v}, {0}, {1}, {0}, {15 * u}, {11 * v}};
            models[1].vertices[vertex] = (D3DVERTEX){{1.3f * cosf(ring_angle) + x / 2}, {1.3f * sinf(ring_angle) + y / 2}, {-z / 2},
                                                     {x}, {y}, {-z}, {6 * u}, {2 * v}};
            if (row < SIDE && column < SIDE)
                for (int corner = 0; corner < 6; corner++)
                    *index++ = vertex + (int[]){0, 1, SIDE + 1, SIDE + 1, 1, SIDE + 2}[corner];
        }
    models[0].world = (D3DMATRIX){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
}

static void rotate_ring(int frame)
{
    float c = cosf(.6f + frame / 40.f), s = sinf(.6f + frame / 40.f);

    models[1].world = (D3DMATRIX){c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, 0, .5f, 0, 1};
}

static IDirectDrawSurface4 *create_surface(IDirectDraw4 *draw, const Version *version, DDSURFACEDESC2 desc)
{
    IDirectDrawSurface4 *surface;

    desc.dwSize = version->directx < 6 ? sizeof(DDSURFACEDESC) : sizeof desc;
    desc.dwFlags |= DDSD_CAPS | (desc.dwWidth ? DDSD_WIDTH | DDSD_HEIGHT : 0);
    CALL(draw, CreateSurface, &desc, &surface, NULL);
    return surface;
}

/* Create a mipmapped chequerboard in RGB 565. Each level's texels are averages of the top level's. */
static IDirectDrawSurface4 *make_texture(IDirectDraw4 *draw, const Version *version)
{
    DDSCAPS2 caps = {DDSCAPS_TEXTURE | DDSCAPS_MIPMAP};
    IDirectDrawSurface4 *texture = create_surface(draw, version, (DDSURFACEDESC2){
        0, DDSD_PIXELFORMAT, TEXTURE_SIZE, TEXTURE_SIZE, .ddsCaps = {caps.dwCaps | DDSCAPS_COMPLEX},
        .ddpfPixelFormat = {sizeof(DDPIXELFORMAT), DDPF_RGB, 0, {16}, {0xf800}, {0x7e0}, {0x1f}}}), *level = texture;

    for (int step = 1; step <= TEXTURE_SIZE; step *= 2) {
        DDSURFACEDESC2 desc = {version->directx < 6 ? sizeof(DDSURFACEDESC) : sizeof desc};

        CALL(level, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
        for (int y = 0; y < desc.dwHeight; y++)
            for (int x = 0; x < desc.dwWidth; x++) {
                int light = step == TEXTURE_SIZE ? 1 : 2 * ((x * step ^ y * step) >> 5 & 1);
                ((WORD *)desc.lpSurface)[y * desc.lPitch / 2 + x] = (7 + 12 * light) << 11 | (36 + 12 * light) << 5 | (14 + 5 * light);
            }
        CALL(level, Unlock, NULL);
        if (step < TEXTURE_SIZE) {
            CALL(level, GetAttachedSurface, &caps, &level);
            RELEASE(level);
        }
    }
    return texture;
}

/* Draw `frame_count` frames with one version. Return FALSE if the user quits before then. */
static BOOL run_version(const Version *version, HWND window, int frame_count)
{
    BOOL fullscreen = option("fullscreen", 0);
    IDirectDraw *draw1;
    IDirectDraw4 *draw;
    IDirectDrawSurface4 *primary, *target, *depth, *texture;
    IDirectDrawClipper *clipper;
    DDSURFACEDESC2 depth_desc = {0, DDSD_PIXELFORMAT, HEIGHT, WIDTH, .ddsCaps = {DDSCAPS_ZBUFFER | DDSCAPS_VIDEOMEMORY},
                                 .ddpfPixelFormat = {sizeof(DDPIXELFORMAT), DDPF_ZBUFFER, 0, {16}, {0}, {0xffff}}};
    int frame = 0;

    if (version->directx == 7) {
        MUST(DirectDrawCreateEx(NULL, (void **)&draw, version->directdraw, NULL));
    } else {
        MUST(DirectDrawCreate(NULL, &draw1, NULL));
        CALL(draw1, QueryInterface, version->directdraw, (void **)&draw);
        RELEASE(draw1);
    }
    CALL(draw, SetCooperativeLevel, window, fullscreen ? DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN : DDSCL_NORMAL);
    if (fullscreen) {
        CALL(draw, SetDisplayMode, WIDTH, HEIGHT, option("bits", 16), 0, 0);
        primary = create_surface(draw, version, (DDSURFACEDESC2){0, DDSD_BACKBUFFERCOUNT, .dwBackBufferCount = 1,
            .ddsCaps = {DDSCAPS_PRIMARYSURFACE | DDSCAPS_FLIP | DDSCAPS_COMPLEX | DDSCAPS_3DDEVICE}});
        CALL(primary, GetAttachedSurface, &(DDSCAPS2){DDSCAPS_BACKBUFFER}, &target);
    } else {
        primary = create_surface(draw, version, (DDSURFACEDESC2){.ddsCaps = {DDSCAPS_PRIMARYSURFACE}});
        target = create_surface(draw, version, (DDSURFACEDESC2){0, 0, HEIGHT, WIDTH, .ddsCaps = {DDSCAPS_OFFSCREENPLAIN | DDSCAPS_3DDEVICE}});
        CALL(draw, CreateClipper, 0, &clipper, NULL);
        CALL(clipper, SetHWnd, 0, window);
        CALL(primary, SetClipper, clipper);
        RELEASE(clipper);
    }
    if (version->directx < 6)
        depth_desc.dwFlags = DDSD_ZBUFFERBITDEPTH, depth_desc.dwMipMapCount = 16; /* dwZBufferBitDepth has the same offset. */
    depth = create_surface(draw, version, depth_desc);
    CALL(target, AddAttachedSurface, depth);
    texture = make_texture(draw, version);
    version->begin(draw, target, texture);

    for (; frame != frame_count && keep_running(frame); frame++) {
        RECT area = client_on_screen(window);

        rotate_ring(frame);
        version->draw();
        /* Draw a bar whose length shows the version, as an example of 2D over 3D. */
        CALL(target, Blt, AREA(16, 16, 16 + 24 * version->directx, 28), NULL, NULL, DDBLT_COLORFILL | DDBLT_WAIT,
             &(DDBLTFX){sizeof(DDBLTFX), .dwFillColor = ~0u});
        if (fullscreen)
            CALL(primary, Flip, NULL, DDFLIP_WAIT);
        else
            CALL(primary, Blt, &area, target, NULL, DDBLT_WAIT, NULL);
        pause_if_asked(window, frame);
    }
    version->end();
    RELEASE(texture);
    RELEASE(depth);
    RELEASE(target);
    RELEASE(primary);
    RELEASE(draw);
    return frame == frame_count;
}

int main(void)
{
    const Version *versions[] = {&directx3, &directx5, &directx6, &directx7};
    int only = option("directx", 0), frames = option("frames", only ? -1 : 240);
    HWND window = open_window("Direct3D", option("fullscreen", 0), WIDTH, HEIGHT);

    make_models();
    for (int i = 0; i < COUNT(versions); i++)
        if ((!only || only == versions[i]->directx) && !run_version(versions[i], window, frames))
            break;
    return 0;
}
