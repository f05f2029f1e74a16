/* This program times calls while few or many objects are alive. Its argument is their number.
   Each line of output has a name and a time in microseconds. */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>
#include <d3d.h>
#include <dsound.h>

#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)
#define MUST(...) do if (FAILED(CALL(__VA_ARGS__))) exit(printf("Failed: %s\n", #__VA_ARGS__)); while (0)

enum { OPERATIONS = 30000 }; /* with few objects, a batch is repeated until it has this many */

static IDirectDraw4 *draw;
static IDirect3D3 *direct3d;
static IDirect3DDevice3 *device;
static IDirect3DViewport3 *viewport;
static IDirectSound *sound;
static IUnknown **objects;
static int count;

static double microseconds(void)
{
    LARGE_INTEGER now, frequency;

    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return 1e6 * now.QuadPart / frequency.QuadPart;
}

static IDirectDrawSurface4 *surface_with(DWORD caps)
{
    DDSURFACEDESC2 desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT, 8, 8, .ddsCaps = {caps}};
    IDirectDrawSurface4 *surface;

    MUST(draw, CreateSurface, &desc, &surface, NULL);
    return surface;
}

static void *new_surface(void)
{
    return surface_with(DDSCAPS_OFFSCREENPLAIN);
}

static void *new_texture(void)
{
    IDirectDrawSurface4 *surface = surface_with(DDSCAPS_TEXTURE | DDSCAPS_MIPMAP | DDSCAPS_COMPLEX);
    void *texture;

    MUST(surface, QueryInterface, &IID_IDirect3DTexture2, &texture);
    CALL(surface, Release);
    return texture;
}

static void *new_palette(void)
{
    IDirectDrawPalette *palette;

    MUST(draw, CreatePalette, DDPCAPS_4BIT, (PALETTEENTRY[16]){0}, &palette, NULL);
    return palette;
}

static void *new_clipper(void)
{
    IDirectDrawClipper *clipper;

    MUST(draw, CreateClipper, 0, &clipper, NULL);
    return clipper;
}

static void *new_material(void)
{
    IDirect3DMaterial3 *material;

    MUST(direct3d, CreateMaterial, &material, NULL);
    MUST(material, GetHandle, device, &(D3DMATERIALHANDLE){0});
    return material;
}

static void *new_light(void)
{
    IDirect3DLight *light;

    MUST(direct3d, CreateLight, &light, NULL);
    MUST(viewport, AddLight, light);
    return light;
}

static void *new_vertex_buffer(void)
{
    IDirect3DVertexBuffer *buffer;

    MUST(direct3d, CreateVertexBuffer, (&(D3DVERTEXBUFFERDESC){sizeof(D3DVERTEXBUFFERDESC), 0, D3DFVF_XYZ, 4}), &buffer, 0, NULL);
    return buffer;
}

static void *new_sound_buffer(void)
{
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, 22050, 44100, 2, 16};
    IDirectSoundBuffer *buffer;

    MUST(sound, CreateSoundBuffer, (&(DSBUFFERDESC){sizeof(DSBUFFERDESC), 0, 256, 0, &format}), &buffer, NULL);
    return buffer;
}

static void time_lifetimes(const char *name, void *(*create)(void))
{
    static const char *const orders[] = {"oldest first", "newest first", "in random order"};
    int batches = OPERATIONS / count + (count > OPERATIONS);

    for (int order = 0; order < 3; order++) {
        double start = microseconds();
        for (int batch = 0; batch < batches; batch++) {
            for (int index = 0; index < count; index++)
                objects[index] = create();
            /* 7,919 is a prime, so its multiples visit each index once. */
            for (int step = 0; step < count; step++) {
                IUnknown *object = objects[order == 0 ? step : order == 1 ? count - 1 - step : step * 7919LL % count];
                if (create == new_light)
                    MUST(viewport, DeleteLight, (IDirect3DLight *)object);
                CALL(object, Release);
            }
        }
        printf("%s, created and released %s\t%.2f\n", name, orders[order], (microseconds() - start) / batches / count);
    }
}

static HRESULT WINAPI release_surface(IDirectDrawSurface4 *surface, DDSURFACEDESC2 *desc, void *context)
{
    CALL(surface, Release);
    return DDENUMRET_OK;
}

/* Time a statement. `share` is 1, or the number of objects if the statement must visit them all. */
#define TIME(name, repeats, share, statement) do { \
        double start = microseconds(); \
        for (int repeat = 0; repeat < (repeats); repeat++) { statement; } \
        printf("%s\t%.2f\n", name, (microseconds() - start) / (repeats) / (share)); \
    } while (0)

static void time_searches(void)
{
    IDirectDrawSurface4 *found, *last = NULL;
    int repeats = 1 + OPERATIONS / count;
    HDC dc;

    for (int index = 0; index < count; index++)
        objects[index] = (IUnknown *)(last = new_surface());
    MUST(last, GetDC, &dc);
    TIME("GetSurfaceFromDC", OPERATIONS, 1, MUST(draw, GetSurfaceFromDC, dc, &found); CALL(found, Release));
    MUST(last, ReleaseDC, dc);
    TIME("EnumSurfaces, for each surface", repeats, count,
         MUST(draw, EnumSurfaces, DDENUMSURFACES_ALL | DDENUMSURFACES_DOESEXIST, NULL, NULL, release_surface));
    TIME("RestoreAllSurfaces, for each surface", repeats, count, MUST(draw, RestoreAllSurfaces));
    TIME("SetDisplayMode", 20, 1, MUST(draw, SetDisplayMode, 640, 480, repeat % 2 ? 16 : 32, 0, 0));
}

int main(int argument_count, char **arguments)
{
    HWND window = CreateWindowA("static", "", WS_POPUP | WS_VISIBLE, 0, 0, 640, 480, NULL, NULL, NULL, NULL);
    IDirectDraw *first;

    count = atoi(arguments[1]);
    objects = calloc(count, sizeof *objects);
    if (FAILED(DirectDrawCreate(NULL, &first, NULL)) || FAILED(DirectSoundCreate(NULL, &sound, NULL)))
        return 1;
    MUST(first, QueryInterface, &IID_IDirectDraw4, (void **)&draw);
    MUST(draw, SetCooperativeLevel, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
    MUST(draw, SetDisplayMode, 640, 480, 16, 0, 0);
    MUST(draw, QueryInterface, &IID_IDirect3D3, (void **)&direct3d);
    MUST(direct3d, CreateDevice, &IID_IDirect3DRGBDevice, surface_with(DDSCAPS_OFFSCREENPLAIN | DDSCAPS_3DDEVICE), &device, NULL);
    MUST(direct3d, CreateViewport, &viewport, NULL);
    time_lifetimes("Surface", new_surface);
    time_lifetimes("Mipmapped texture", new_texture);
    time_lifetimes("Palette", new_palette);
    time_lifetimes("Clipper", new_clipper);
    time_lifetimes("Material", new_material);
    time_lifetimes("Light", new_light);
    time_lifetimes("Vertex buffer", new_vertex_buffer);
    time_lifetimes("Sound buffer", new_sound_buffer);
    time_searches();
    return 0;
}
