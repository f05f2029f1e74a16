#include "harness.h"

static DDSURFACEDESC2 description2(int width, int height, int bits)
{
    DDSURFACEDESC2 desc = {0};
    DDSURFACEDESC old = description(width, height, bits);

    memcpy(&desc, &old, sizeof old);
    desc.dwSize = sizeof desc;
    return desc;
}

CASE(every_version_is_the_same_surface)
{
    const IID *versions[] = {&IID_IDirectDrawSurface2, &IID_IDirectDrawSurface3, &IID_IDirectDrawSurface4, &IID_IDirectDrawSurface7};
    IDirectDrawSurface *first = picture(8, "0000");

    for (int i = 0; i < ARRAYSIZE(versions); i++) {
        /* The first slots of each version are those of the first. */
        IDirectDrawSurface *later = query((IUnknown *)first, versions[i]);
        DDSURFACEDESC2 desc = {i < 2 ? sizeof(DDSURFACEDESC) : sizeof(DDSURFACEDESC2)};
        SAME(REFERENCES(later), 1);
        fill(later, AREA(i, 0, i + 1, 1), i + 1);
        OK(later, GetSurfaceDesc, (void *)&desc);
        SAME(desc.dwWidth, 4);
        desc.dwSize ^= sizeof(DDSURFACEDESC) ^ sizeof(DDSURFACEDESC2);
        GIVES(DDERR_INVALIDPARAMS, later, GetSurfaceDesc, (void *)&desc);
        GIVES(0, later, Release);
    }
    LOOKS(first, "1234");
}

CASE(from_version_4_a_surface_holds_its_maker)
{
    IDirectDraw7 *seventh;
    IDirectDrawSurface7 *surface;
    DDSURFACEDESC2 desc = description2(2, 2, 16);
    void *maker;

    SAME(DirectDrawCreateEx(NULL, (void **)&seventh, &IID_IDirectDraw4, NULL), DDERR_INVALIDPARAMS);
    SAME(DirectDrawCreateEx(NULL, (void **)&seventh, &IID_IDirectDraw7, NULL), DD_OK);
    OK(seventh, SetCooperativeLevel, NULL, DDSCL_NORMAL);
    OK(seventh, CreateSurface, &desc, &surface, NULL);
    GIVES(1, seventh, Release);
    OK(surface, GetDDInterface, &maker);
    SAME(maker, seventh);
    GIVES(0, surface, Release);
    GIVES(0, seventh, Release);
}

/* Microsoft's reference for SetSurfaceDesc. Wine 8's fill does not reach the new memory. */
OWN_CASE(the_games_own_memory)
{
    BYTE first[2][12] = {{0}}, second[2][4] = {{0}};
    DDSURFACEDESC2 desc = description2(3, 2, 8);
    IDirectDraw7 *seventh = AS(IDirectDraw7, draw);
    IDirectDrawSurface7 *surface;

    desc.dwFlags |= DDSD_LPSURFACE | DDSD_PITCH;
    desc.lpSurface = first;
    desc.lPitch = 12;
    OK(seventh, CreateSurface, &desc, &surface, NULL);
    fill((void *)surface, NULL, 7);
    SAME(first[1][2] * 16 + first[1][3], 0x70);
    OK(surface, SetSurfaceDesc, &(DDSURFACEDESC2){sizeof desc, DDSD_LPSURFACE | DDSD_WIDTH | DDSD_PITCH, 0, 4, {4}, .lpSurface = second}, 0);
    fill((void *)surface, NULL, 9);
    SAME(first[1][2] * 16 + second[1][3], 0x79);
    CALL(surface, Release);
    CALL(seventh, Release);
}

/* Microsoft's reference for SetPrivateData and GetUniquenessValue. Wine keeps no such value. */
OWN_CASE(private_data_and_uniqueness)
{
    IDirectDrawSurface *first = picture(8, "1");
    IDirectDrawSurface7 *surface = AS(IDirectDrawSurface7, first);
    DWORD before, after, data = 0, size = sizeof data;

    OK(surface, SetPrivateData, &IID_IDirectDraw, &(DWORD){42}, 4, DDSPD_VOLATILE);
    OK(surface, SetPrivateData, &IID_IDirectDraw2, draw, 4, DDSPD_IUNKNOWNPOINTER);
    SAME(REFERENCES(draw), 2);
    OK(surface, GetPrivateData, &IID_IDirectDraw, &data, &size);
    SAME(data, 42);
    OK(surface, GetUniquenessValue, &before);
    fill(first, NULL, 2);
    OK(surface, GetUniquenessValue, &after);
    CHECK(before && after && before != after);
    GIVES(DDERR_EXPIRED, surface, GetPrivateData, &IID_IDirectDraw, &data, &size);
    CALL(surface, Release);
    CALL(first, Release);
    SAME(REFERENCES(draw), 1);
}

CASE(caps_of_every_size)
{
    static const DWORD sizes[] = {sizeof(DDCAPS_DX3), sizeof(DDCAPS_DX5), sizeof(DDCAPS_DX7)};

    for (int i = 0; i < ARRAYSIZE(sizes); i++) {
        union { DDCAPS caps; BYTE bytes[400]; } buffer;
        memset(&buffer, 0xcc, sizeof buffer);
        buffer.caps.dwSize = sizes[i];
        OK(draw, GetCaps, &buffer.caps, NULL);
        CHECK(buffer.caps.dwCaps & DDCAPS_BLTSTRETCH && buffer.caps.dwCKeyCaps & DDCKEYCAPS_SRCBLT);
        SAME(buffer.caps.dwSize, sizes[i]);
        SAME(buffer.bytes[sizes[i]], 0xcc);
    }
    GIVES(DDERR_INVALIDPARAMS, draw, GetCaps, NULL, NULL);
}

static HRESULT WINAPI release_and_count(IDirectDrawSurface *surface, DDSURFACEDESC *desc, void *widths)
{
    *(DWORD *)widths += describe(surface).dwWidth == desc->dwWidth ? desc->dwWidth : 1000;
    CALL(surface, Release);
    return DDENUMRET_OK;
}

CASE(enumerating_surfaces_from_which_the_game_calls_back)
{
    IDirectDrawSurface *narrow = offscreen(3, 1, 8);
    DDSURFACEDESC wanted = {sizeof wanted, DDSD_WIDTH, .dwWidth = 3};
    DWORD all = 0, others = 0;

    offscreen(50, 1, 8);
    OK(draw, EnumSurfaces, DDENUMSURFACES_ALL | DDENUMSURFACES_DOESEXIST, NULL, &all, release_and_count);
    OK(draw, EnumSurfaces, DDENUMSURFACES_NOMATCH | DDENUMSURFACES_DOESEXIST, &wanted, &others, release_and_count);
    SAME(all * 100 + others, 5350);
    GIVES(0, narrow, Release);
}

/* Microsoft's reference for DuplicateSurface and AddAttachedSurface. Wine has neither in full. */
OWN_CASE(duplicates_and_chains_made_by_hand)
{
    IDirectDrawSurface *original = picture(8, "1"), *duplicate;

    OK(draw, DuplicateSurface, original, &duplicate);
    fill(original, NULL, 2);
    CALL(original, Release);
    LOOKS(duplicate, "2");

    go_fullscreen(640, 480, 8);
    IDirectDrawSurface *primary = primary_with(0), *back = in_format(640, 480, format_of(8), DDSCAPS_BACKBUFFER);
    OK(primary, AddAttachedSurface, back);
    fill(back, NULL, 5);
    OK(primary, Flip, NULL, DDFLIP_WAIT);
    SAME(pixel(primary, 0, 0), 5);
    OK(primary, DeleteAttachedSurface, 0, back);
    GIVES(DDERR_NOTFLIPPABLE, primary, Flip, NULL, DDFLIP_WAIT);
    GIVES(0, back, Release);
}

/* A real monitor. Wine counts calls, not time. */
OWN_CASE(the_beam_crosses_the_screen)
{
    DWORD line, highest = 0, blanks = 0;

    go_fullscreen(640, 480, 8);
    for (DWORD end = GetTickCount() + 10000; GetTickCount() < end && (highest < 400 || !blanks);) {
        HRESULT result = CALL(draw, GetScanLine, &line);
        blanks += result == DDERR_VERTICALBLANKINPROGRESS;
        highest = result == DD_OK ? max(highest, line) : highest;
    }
    CHECK(blanks && 400 <= highest && highest < 480);
}

static BOOL WINAPI count_devices(GUID *device, char *description, char *name, void *count)
{
    IDirectDraw *found;

    SAME(DirectDrawCreate(device, &found, NULL), DD_OK);
    *(int *)count += !CALL(found, Release) && *description && *name;
    return TRUE;
}

CASE(enumerating_devices)
{
    int count = 0;

    SAME(DirectDrawEnumerateA(count_devices, &count), DD_OK);
    SAME(count, 1);
}

/* Microsoft's reference for CoCreateInstance and Initialize. Wine 8 crashes here. */
OWN_CASE(com_makes_objects_of_this_dll)
{
    __typeof__(CoCreateInstance) *looked_up = (void *)GetProcAddress(GetModuleHandleA("ole32"), "CoCreateInstance");
    IDirectDraw *made;
    IDirectDrawClipper *clipper;
    IUnknown *foreign;

    CoInitialize(NULL);
    SAME(CoCreateInstance(&CLSID_DirectDraw, NULL, CLSCTX_ALL, &IID_IDirectDraw, (void **)&made), S_OK);
    SAME(made->lpVtbl, draw->lpVtbl);
    OK(made, Initialize, NULL);
    GIVES(DDERR_ALREADYINITIALIZED, made, Initialize, NULL);
    GIVES(0, made, Release);
    SAME(looked_up(&CLSID_DirectDrawClipper, NULL, CLSCTX_ALL, &IID_IDirectDrawClipper, (void **)&clipper), S_OK);
    SAME(clipper->lpVtbl, clipper_of(0, NULL)->lpVtbl);
    SAME(CoCreateInstance(&CLSID_DirectDraw, NULL, CLSCTX_ALL, &IID_IDirectDrawPalette, (void **)&foreign), E_NOINTERFACE);
    SAME(CoCreateInstance(&IID_IDirectDraw, NULL, CLSCTX_INPROC_SERVER, &IID_IUnknown, (void **)&foreign), REGDB_E_CLASSNOTREG);
    CoUninitialize();
}
