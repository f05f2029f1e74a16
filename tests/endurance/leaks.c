/* These cases check that repeated operations leak nothing, and that running out of memory is only an error. */
#include "endurance.h"
#include "../network/play.h"

enum { OBJECT_KINDS = 10 };

static IDirectSound8 *sound;

static void *new_object(int kind)
{
    IDirect3DVertexBuffer7 *vertices;
    IDirect3DDevice7 *other_device;
    IDirectSoundBuffer *buffer;
    IDirectDrawSurface *surface;
    IDirectDraw *other_draw;
    HDC dc;

    switch (kind) {
    case 0:
        return ramp_palette();
    case 1:
        return create_clipper(1, AREA(0, 0, 4, 4));
    case 2:
        buffer = new_buffer(sound, DSBCAPS_CTRL3D, 4000);
        OK(buffer, Play, 0, 0, DSBPLAY_LOOPING);
        return buffer;
    case 3:
        surface = in_format(4, 4, format_of(16), DDSCAPS_OFFSCREENPLAIN);
        fill(surface, NULL, 1);
        return surface;
    case 4:
        OK(direct3d, CreateVertexBuffer, &(D3DVERTEXBUFFERDESC){sizeof(D3DVERTEXBUFFERDESC), 0, D3DFVF_VERTEX, 99}, &vertices, 0);
        return vertices;
    case 5:
        surface = in_format(4, 4, ARGB, DDSCAPS_TEXTURE | DDSCAPS_MIPMAP | DDSCAPS_COMPLEX);
        OK(device, SetTexture, 0, (void *)surface);
        cover(0, WHITE, 1);
        OK(device, SetTexture, 0, NULL);
        return surface;
    case 6:
        OK(direct3d, CreateDevice, &IID_IDirect3DHALDevice, target, &other_device);
        return other_device;
    case 7:
        surface = offscreen(32, 32, 8);
        OK(surface, GetDC, &dc);
        OK(surface, ReleaseDC, dc);
        return surface;
    case 8:
        SAME(DirectDrawCreate(NULL, &other_draw, NULL), DD_OK);
        return other_draw;
    default:
        return new_play();
    }
}

static void create_and_release(int kind)
{
    IUnknown *object = new_object(kind);

    GIVES(0, object, Release);
}

/* Games create the first five kinds all the time. The other kinds are slow, so they are chosen less often. */
static void cycle_one_object(int number)
{
    create_and_release(number % 11 ? number % 5 : 5 + number / 11 % 5);
}

CASE_3D(creating_objects_leaks_nothing)
{
    int count = env_int("OBJECTS", 330);

    sound = new_sound();
    check_for_leaks("objects", max(count / 20, 55), count, cycle_one_object);
    GIVES(0, sound, Release);
}

static DWORD WINAPI call_once(void *unused)
{
    create_and_release(0);
    return 0;
}

static void call_from_new_thread(int number)
{
    HANDLE thread = CreateThread(NULL, 0, call_once, NULL, 0, NULL);

    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

/* Python keeps a state for each thread that has called. */
CASE(calling_from_new_threads_leaks_nothing)
{
    check_for_leaks("threads", 5, env_int("THREADS", 30), call_from_new_thread);
}

static void change_mode(int number)
{
    static const int modes[][3] = {{320, 200, 8}, {640, 480, 16}, {400, 300, 32}, {640, 400, 8}, {320, 240, 16}};
    const int *mode = modes[number % ARRAYSIZE(modes)];

    go_fullscreen(mode[0], mode[1], mode[2]);
    IDirectDrawSurface *primary = primary_with(1);
    fill(primary, NULL, number);
    OK(primary, Flip, NULL, DDFLIP_WAIT);
    pump();
    GIVES(0, primary, Release);
    if (number % 10 == 9) {
        OK(draw, RestoreDisplayMode);
        OK(draw, SetCooperativeLevel, window, DDSCL_NORMAL);
        pump();
    }
}

CASE(changing_modes_leaks_nothing)
{
    check_for_leaks("mode changes", 10, env_int("MODES", 10), change_mode);
}

CASE_3D(running_out_of_address_space_is_an_error)
{
    static IDirectDrawSurface *surfaces[20000];
    IDirectDrawSurface *primary = primary_with(0);
    IDirectSoundBuffer *buffer;
    IDirect3DVertexBuffer7 *vertices;
    int count = 0;

    sound = new_sound();
    clip_to_window(primary, window);
    for (int kind = 0; kind < OBJECT_KINDS - 1; kind++)
        create_and_release(kind);
    void **reserved = reserve_address_space();
    for (int side = 2048; side; side /= 2) {
        DDSURFACEDESC desc = description(side, side, 32);
        HRESULT result = DD_OK;
        while (count < ARRAYSIZE(surfaces) && !(result = CALL(draw, CreateSurface, &desc, surfaces + count, NULL)))
            count++;
        SAME(result, DDERR_OUTOFMEMORY);
    }
    GIVES(DSERR_OUTOFMEMORY, sound, CreateSoundBuffer, BUFFER_DESC(0, 1 << 24, PCM(22050, 8, 1)), &buffer, NULL);
    GIVES(DDERR_OUTOFMEMORY, direct3d, CreateVertexBuffer, &(D3DVERTEXBUFFERDESC){sizeof(D3DVERTEXBUFFERDESC), 0, D3DFVF_VERTEX, 65535}, &vertices, 0);
    fill(primary, NULL, 0x123456);
    Sleep(300);
    printf("figure %d surfaces fitted into the heaps' free space\n", count);
    while (count--)
        GIVES(0, surfaces[count], Release);
    free_address_space(reserved);
    CHECK(offscreen(2048, 2048, 32));
    for (int kind = 0; kind < OBJECT_KINDS - 1; kind++)
        create_and_release(kind);
    GIVES(0, sound, Release);
}
