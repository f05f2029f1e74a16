/* This program times frames of Direct3D 7 triangles at 640x480 on whichever ddraw.dll it finds, and saves
   each workload's image. The argument is the milliseconds to spend on each workload. */
#include <initguid.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include "../../samples/scene.h"

enum { COLUMNS = 100, ROWS = 100, TEXTURE_SIZE = 256, CALLS = 2000 };

static IDirectDraw7 *draw;
static IDirect3DDevice7 *device;
static IDirectDrawSurface7 *textures[2];
static D3DVERTEX mesh[(COLUMNS + 1) * (ROWS + 1)];
static WORD mesh_indices[6 * COLUMNS * ROWS];
static D3DTLVERTEX single_triangles[CALLS][3];

static IDirectDrawSurface7 *create_surface(int width, int height, DWORD caps, DDPIXELFORMAT format)
{
    DDSURFACEDESC2 desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | DDSD_PIXELFORMAT, height, width,
                           .ddpfPixelFormat = format, .ddsCaps = {caps | DDSCAPS_VIDEOMEMORY}};
    IDirectDrawSurface7 *surface;

    desc.ddpfPixelFormat.dwSize = sizeof format;
    CALL(draw, CreateSurface, &desc, &surface, NULL);
    return surface;
}

static void create_scene(void)
{
    WORD *index = mesh_indices;

    for (int i = 0; i < COUNT(textures); i++) {
        DDSURFACEDESC2 desc = {sizeof desc};

        textures[i] = create_surface(TEXTURE_SIZE, TEXTURE_SIZE, DDSCAPS_TEXTURE,
                             (DDPIXELFORMAT){0, DDPF_RGB | DDPF_ALPHAPIXELS, 0, {16}, {0xf00}, {0xf0}, {0xf}, {0xf000}});
        CALL(textures[i], Lock, NULL, &desc, DDLOCK_WAIT, NULL);
        for (int y = 0; y < TEXTURE_SIZE; y++)
            for (int x = 0; x < TEXTURE_SIZE; x++)
                ((WORD *)desc.lpSurface)[y * desc.lPitch / 2 + x] = (4 + (x + y) / 64) << 12 | x / 16 << 8 * i | y / 16 << 4 | 0x808;
        CALL(textures[i], Unlock, NULL);
    }
    for (int y = 0; y <= ROWS; y++)
        for (int x = 0; x <= COLUMNS; x++) {
            int vertex = y * (COLUMNS + 1) + x;
            float u = (float)x / COLUMNS, v = (float)y / ROWS, slope = cosf(20 * u) / 2;

            mesh[vertex] = (D3DVERTEX){{4 * u - 2}, {2 - 4 * v}, {2.2f + sinf(20 * u) / 10 - v / 4}, {slope}, {0}, {-sqrtf(1 - slope * slope)}, {2 * u}, {2 * v}};
            for (int corner = 0; corner < 6 && x < COLUMNS && y < ROWS; corner++)
                *index++ = vertex + (int[]){0, 1, COLUMNS + 1, COLUMNS + 1, 1, COLUMNS + 2}[corner];
        }
    for (int i = 0; i < CALLS; i++)
        for (int corner = 0; corner < 3; corner++)
            single_triangles[i][corner] = (D3DTLVERTEX){{i * 37 % 620 + 19.3f * (corner == 1)}, {i * 53 % 460 + 17.3f * (corner == 2)}, {i % 97 / 100.f}, {1},
                                             {0xffc0c0c0 + (i & 63 << 8 * corner)}, {0}, {i / 50.f + .1f * (corner == 1)}, {.1f * (corner == 2)}};
}

static void draw_small_triangles(void)
{
    CALL(device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, D3DFVF_VERTEX, mesh, COUNT(mesh), mesh_indices, COUNT(mesh_indices), 0);
}

static void draw_large_triangles(void)
{
    CALL(device, SetRenderState, D3DRENDERSTATE_ALPHABLENDENABLE, TRUE);
    for (int layer = 0; layer < 4; layer++) {
        D3DTLVERTEX quad[4];

        for (int i = 0; i < 4; i++)
            quad[i] = (D3DTLVERTEX){{i % 2 * WIDTH}, {i / 2 * HEIGHT}, {.9f - layer / 10.f}, {1 + i / 2 * .5f}, {0xffffffff - (0x60 << 8 * i % 24)},
                                    {0}, {i % 2 * (1 + layer / 2.f)}, {i / 2 * (1 + layer / 3.f)}};
        CALL(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, D3DFVF_TLVERTEX, quad, 4, 0);
    }
    CALL(device, SetRenderState, D3DRENDERSTATE_ALPHABLENDENABLE, FALSE);
}

static void draw_one_per_call(void)
{
    for (int i = 0; i < CALLS; i++)
        CALL(device, DrawPrimitive, D3DPT_TRIANGLELIST, D3DFVF_TLVERTEX, single_triangles[i], 3, 0);
}

static void draw_with_state_changes(void)
{
    for (int i = 0; i < CALLS; i++) {
        CALL(device, SetTexture, 0, textures[~i & 1]);
        CALL(device, SetRenderState, D3DRENDERSTATE_ALPHABLENDENABLE, i % 3 == 0);
        CALL(device, DrawPrimitive, D3DPT_TRIANGLELIST, D3DFVF_TLVERTEX, single_triangles[i], 3, 0);
    }
}

/* Wait until all drawing is complete. If a file is given, save the image to it. */
static void finish_drawing(IDirectDrawSurface7 *target, FILE *file)
{
    DDSURFACEDESC2 desc = {sizeof desc};

    CALL(target, Lock, NULL, &desc, DDLOCK_WAIT | DDLOCK_READONLY, NULL);
    for (int y = 0; file && y < HEIGHT; y++)
        fwrite((BYTE *)desc.lpSurface + y * desc.lPitch, desc.ddpfPixelFormat.dwRGBBitCount / 8, WIDTH, file);
    CALL(target, Unlock, NULL);
}

static double seconds(void)
{
    LARGE_INTEGER now, rate;

    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / rate.QuadPart;
}

static double seconds_per_frame(IDirectDrawSurface7 *target, void (*draw_frame)(void), int frames)
{
    double start = seconds();

    for (int frame = 0; frame < frames; frame++) {
        CALL(device, Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, 0x203040, 1, 0);
        CALL(device, BeginScene);
        draw_frame();
        CALL(device, EndScene);
    }
    finish_drawing(target, NULL);
    return (seconds() - start) / frames;
}

static void time_all(IDirect3D7 *direct3d, DDPIXELFORMAT format, double duration)
{
    static const struct { const char *name; void (*draw_frame)(void); } workloads[] = {
        {"20,000 small lit triangles", draw_small_triangles}, {"8 large blended triangles", draw_large_triangles},
        {"2,000 calls of one triangle", draw_one_per_call}, {"The same, with state changes between", draw_with_state_changes},
    };
    IDirectDrawSurface7 *target = create_surface(WIDTH, HEIGHT, DDSCAPS_OFFSCREENPLAIN | DDSCAPS_3DDEVICE, format);
    char name[32];

    CALL(target, AddAttachedSurface, create_surface(WIDTH, HEIGHT, DDSCAPS_ZBUFFER, (DDPIXELFORMAT){0, DDPF_ZBUFFER, 0, {16}, {0}, {0xffff}}));
    CALL(direct3d, CreateDevice, &IID_IDirect3DTnLHalDevice, target, &device);
    CALL(device, SetTransform, D3DTRANSFORMSTATE_PROJECTION, &(D3DMATRIX){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1.1f, 1, 0, 0, -1.1f, 0});
    CALL(device, SetMaterial, &(D3DMATERIAL7){.diffuse = {{1}, {1}, {1}, {1}}});
    CALL(device, LightEnable, 0, TRUE);
    CALL(device, SetTexture, 0, textures[0]);
    CALL(device, SetTextureStageState, 0, D3DTSS_MAGFILTER, D3DTFG_LINEAR);
    CALL(device, SetTextureStageState, 0, D3DTSS_MINFILTER, D3DTFN_LINEAR);
    CALL(device, SetRenderState, D3DRENDERSTATE_SRCBLEND, D3DBLEND_SRCALPHA);
    CALL(device, SetRenderState, D3DRENDERSTATE_DESTBLEND, D3DBLEND_INVSRCALPHA);
    for (int i = 0; i < COUNT(workloads); i++) {
        /* The first frame compiles shaders, and the second shows how many frames fit in the duration. */
        seconds_per_frame(target, workloads[i].draw_frame, 1);
        double frame = seconds_per_frame(target, workloads[i].draw_frame, 1);
        frame = seconds_per_frame(target, workloads[i].draw_frame, 2 + duration / frame);
        sprintf(name, "%d-%lu.raw", i, format.dwRGBBitCount);
        FILE *file = fopen(name, "wb");
        finish_drawing(target, file);
        fclose(file);
        printf("result\t%s\t%lu\t%f\t%s\n", workloads[i].name, format.dwRGBBitCount, frame * 1e6, name);
    }
    RELEASE(device);
}

int main(int count, char **arguments)
{
    IDirect3D7 *direct3d;
    double duration = count > 1 ? atoi(arguments[1]) / 1e3 : 1;

    MUST(DirectDrawCreateEx(NULL, (void **)&draw, &IID_IDirectDraw7, NULL));
    CALL(draw, SetCooperativeLevel, open_window("triangles", FALSE, 64, 64), DDSCL_NORMAL | DDSCL_FPUPRESERVE);
    QUERY(draw, IDirect3D7, &direct3d);
    create_scene();
    time_all(direct3d, (DDPIXELFORMAT){0, DDPF_RGB, 0, {16}, {0xf800}, {0x7e0}, {0x1f}}, duration);
    time_all(direct3d, (DDPIXELFORMAT){0, DDPF_RGB, 0, {32}, {0xff0000}, {0xff00}, {0xff}}, duration);
    return 0;
}
