/* These cases check how the versions of DirectDraw's interfaces relate, and the less common methods:
   enumeration, private data, duplicate surfaces and creation through COM. */
#include "../harness.h"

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
        /* Every version's vtable begins with the methods of version 1. */
        IDirectDrawSurface *later = query((IUnknown *)first, versions[i]);
        DDSURFACEDESC2 desc = {i < 2 ? sizeof(DDSURFACEDESC) : sizeof(DDSURFACEDESC2)};
        SAME(REF_COUNT(later), 1);
        fill(later, AREA(i, 0, i + 1, 1), i + 1);
        OK(later, GetSurfaceDesc, (void *)&desc);
        SAME(desc.dwWidth, 4);
        desc.dwSize ^= sizeof(DDSURFACEDESC) ^ sizeof(DDSURFACEDESC2);
        GIVES(DDERR_INVALIDPARAMS, later, GetSurfaceDesc, (void *)&desc);
        GIVES(0, later, Release);
    }
    PIXELS_ARE(first, "1234");
}

CASE(from_version_4_a_surface_holds_a_reference_to_its_directdraw)
{
    IDirectDraw7 *draw7;
    IDirectDrawSurface7 *surface;
    DDSURFACEDESC2 desc = description2(2, 2, 16);
    void *creator;

    SAME(DirectDrawCreateEx(NULL, (void **)&draw7, &IID_IDirectDraw4, NULL), DDERR_INVALIDPARAMS);
    SAME(DirectDrawCreateEx(NULL, (void **)&draw7, &IID_IDirectDraw7, NULL), DD_OK);
    OK(draw7, SetCooperativeLevel, NULL, DDSCL_NORMAL);
    OK(draw7, CreateSurface, &desc, &surface, NULL);
    GIVES(1, draw7, Release);
    OK(surface, GetDDInterface, &creator);
    SAME(creator, draw7);
    GIVES(0, surface, Release);
    GIVES(0, draw7, Release);
}

/* This follows Microsoft's reference for SetSurfaceDesc. Wine 8's fill does not reach the new memory. */
OWN_CASE(a_surface_can_use_the_games_own_memory)
{
    BYTE first[2][12] = {{0}}, second[2][4] = {{0}};
    DDSURFACEDESC2 desc = description2(3, 2, 8);
    IDirectDraw7 *draw7 = AS(IDirectDraw7, draw);
    IDirectDrawSurface7 *surface;

    desc.dwFlags |= DDSD_LPSURFACE | DDSD_PITCH;
    desc.lpSurface = first;
    desc.lPitch = 12;
    OK(draw7, CreateSurface, &desc, &surface, NULL);
    fill((void *)surface, NULL, 7);
    SAME(first[1][2] * 16 + first[1][3], 0x70);
    OK(surface, SetSurfaceDesc, &(DDSURFACEDESC2){sizeof desc, DDSD_LPSURFACE | DDSD_WIDTH | DDSD_PITCH, 0, 4, {4}, .lpSurface = second}, 0);
    fill((void *)surface, NULL, 9);
    SAME(first[1][2] * 16 + second[1][3], 0x79);
    CALL(surface, Release);
    CALL(draw7, Release);
}

/* This follows Microsoft's reference for SetPrivateData and GetUniquenessValue. Wine keeps no uniqueness
   value. */
OWN_CASE(private_data_and_uniqueness)
{
    IDirectDrawSurface *first = picture(8, "1");
    IDirectDrawSurface7 *surface = AS(IDirectDrawSurface7, first);
    DWORD before, after, data = 0, size = sizeof data;

    OK(surface, SetPrivateData, &IID_IDirectDraw, &(DWORD){42}, 4, DDSPD_VOLATILE);
    OK(surface, SetPrivateData, &IID_IDirectDraw2, draw, 4, DDSPD_IUNKNOWNPOINTER);
    SAME(REF_COUNT(draw), 2);
    OK(surface, GetPrivateData, &IID_IDirectDraw, &data, &size);
    SAME(data, 42);
    OK(surface, GetUniquenessValue, &before);
    fill(first, NULL, 2);
    OK(surface, GetUniquenessValue, &after);
    CHECK(before && after && before != after);
    GIVES(DDERR_EXPIRED, surface, GetPrivateData, &IID_IDirectDraw, &data, &size);
    CALL(surface, Release);
    CALL(first, Release);
    SAME(REF_COUNT(draw), 1);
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

static HRESULT WINAPI add_width_and_release(IDirectDrawSurface *surface, DDSURFACEDESC *desc, void *widths)
{
    *(DWORD *)widths += describe(surface).dwWidth == desc->dwWidth ? desc->dwWidth : 1000;
    CALL(surface, Release);
    return DDENUMRET_OK;
}

CASE(the_enum_surfaces_callback_may_call_the_surface)
{
    IDirectDrawSurface *narrow = offscreen(3, 1, 8);
    DDSURFACEDESC wanted = {sizeof wanted, DDSD_WIDTH, .dwWidth = 3};
    DWORD all = 0, others = 0;

    offscreen(50, 1, 8);
    OK(draw, EnumSurfaces, DDENUMSURFACES_ALL | DDENUMSURFACES_DOESEXIST, NULL, &all, add_width_and_release);
    OK(draw, EnumSurfaces, DDENUMSURFACES_NOMATCH | DDENUMSURFACES_DOESEXIST, &wanted, &others, add_width_and_release);
    SAME(all * 100 + others, 5350);
    GIVES(0, narrow, Release);
}

/* This follows Microsoft's reference for DuplicateSurface and AddAttachedSurface. Wine implements neither in
   full. */
OWN_CASE(duplicate_surfaces_and_manually_attached_back_buffers)
{
    IDirectDrawSurface *original = picture(8, "1"), *duplicate;

    OK(draw, DuplicateSurface, original, &duplicate);
    fill(original, NULL, 2);
    CALL(original, Release);
    PIXELS_ARE(duplicate, "2");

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

/* A real monitor's scan line depends on the time. Wine's depends on the number of calls. */
OWN_CASE(the_scan_line_advances_with_time)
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

/* This follows Microsoft's reference for CoCreateInstance and Initialize. Wine 8 crashes here. */
OWN_CASE(com_creates_objects_of_this_dll)
{
    __typeof__(CoCreateInstance) *co_create_instance = (void *)GetProcAddress(GetModuleHandleA("ole32"), "CoCreateInstance");
    IDirectDraw *created;
    IDirectDrawClipper *clipper;
    IUnknown *refused;

    CoInitialize(NULL);
    SAME(CoCreateInstance(&CLSID_DirectDraw, NULL, CLSCTX_ALL, &IID_IDirectDraw, (void **)&created), S_OK);
    SAME(created->lpVtbl, draw->lpVtbl);
    OK(created, Initialize, NULL);
    GIVES(DDERR_ALREADYINITIALIZED, created, Initialize, NULL);
    GIVES(0, created, Release);
    SAME(co_create_instance(&CLSID_DirectDrawClipper, NULL, CLSCTX_ALL, &IID_IDirectDrawClipper, (void **)&clipper), S_OK);
    SAME(clipper->lpVtbl, create_clipper(0, NULL)->lpVtbl);
    SAME(CoCreateInstance(&CLSID_DirectDraw, NULL, CLSCTX_ALL, &IID_IDirectDrawPalette, (void **)&refused), E_NOINTERFACE);
    SAME(CoCreateInstance(&IID_IDirectDraw, NULL, CLSCTX_INPROC_SERVER, &IID_IUnknown, (void **)&refused), REGDB_E_CLASSNOTREG);
    CoUninitialize();
}
