/* These cases destroy and detach objects at awkward moments. */
#include "../harness.h"

static IDirectDrawSurface *surfaces[6];
static int seen[6], reports;

static int note_report(IDirectDrawSurface *surface)
{
    int found = -1;

    for (int index = 0; index < 6; index++)
        if (surfaces[index] == surface)
            seen[found = index]++;
    reports++;
    CALL(surface, Release);
    return found;
}

static void start_counting(void)
{
    memset(seen, 0, sizeof seen);
    reports = 0;
}

static HRESULT WINAPI release_a_pair(IDirectDrawSurface *surface, DDSURFACEDESC *desc, void *context)
{
    int index = note_report(surface);

    if (index >= 0) {
        CALL(surfaces[index], Release);
        CALL(surfaces[index ^ 1], Release);
        surfaces[index] = surfaces[index ^ 1] = NULL;
    }
    offscreen(2, 2, 16);
    return DDENUMRET_OK;
}

/* Wine's list does not survive this. A surface that no longer exists, or did not exist at the start, is not reported. */
OWN_CASE(a_callback_releases_and_creates_surfaces)
{
    for (int index = 0; index < 6; index++)
        surfaces[index] = offscreen(2, 2, 16);
    start_counting();
    OK(draw, EnumSurfaces, DDENUMSURFACES_ALL | DDENUMSURFACES_DOESEXIST, NULL, NULL, release_a_pair);
    SAME(reports, 3);
    for (int index = 0; index < 6; index += 2)
        SAME(seen[index] + seen[index + 1], 1);
}

static HRESULT WINAPI release_directdraw(IDirectDrawSurface *surface, DDSURFACEDESC *desc, void *directdraw)
{
    note_report(surface);
    SAME(CALL((IDirectDraw *)directdraw, Release), 0);
    return DDENUMRET_OK;
}

/* Releasing a version 1 object destroys its surfaces, so none is left to report. */
OWN_CASE(a_callback_releases_the_directdraw_object)
{
    DDSURFACEDESC desc = description(2, 2, 16);
    IDirectDraw *other;

    SAME(DirectDrawCreate(NULL, &other, NULL), DD_OK);
    OK(other, SetCooperativeLevel, NULL, DDSCL_NORMAL);
    for (int index = 0; index < 6; index++)
        OK(other, CreateSurface, &desc, surfaces + index, NULL);
    start_counting();
    OK(other, EnumSurfaces, DDENUMSURFACES_ALL | DDENUMSURFACES_DOESEXIST, NULL, other, release_directdraw);
    SAME(reports, 1);
    GIVES(DDERR_INVALIDOBJECT, surfaces[5], IsLost);
}

static HRESULT WINAPI detach(IDirectDrawSurface *surface, DDSURFACEDESC *desc, void *parent)
{
    OK((IDirectDrawSurface *)parent, DeleteAttachedSurface, 0, surface);
    note_report(surface);
    return DDENUMRET_OK;
}

/* Wine builds no flip chains by hand. The SDK says that each attached surface is reported. */
OWN_CASE(a_callback_detaches_each_surface)
{
    DDPIXELFORMAT depth = {sizeof depth, DDPF_ZBUFFER, 0, {16}, {0}, {0xffff}};
    IDirectDrawSurface *parent = offscreen(4, 4, 16);

    memset(surfaces, 0, sizeof surfaces);
    OK(parent, AddAttachedSurface, surfaces[0] = offscreen(4, 4, 16));
    OK(parent, AddAttachedSurface, surfaces[1] = in_format(4, 4, depth, DDSCAPS_ZBUFFER | DDSCAPS_SYSTEMMEMORY));
    start_counting();
    OK(parent, EnumAttachedSurfaces, parent, detach);
    CHECK(reports == 2 && seen[0] == 1 && seen[1] == 1);
    CHECK(REF_COUNT(surfaces[0]) == 1 && REF_COUNT(surfaces[1]) == 1);
    SAME(describe(parent).ddsCaps.dwCaps & (DDSCAPS_FLIP | DDSCAPS_FRONTBUFFER | DDSCAPS_BACKBUFFER), 0);
}

/* Wine's duplicates are copies. The SDK says that a duplicate points to the same memory. */
OWN_CASE(shared_memory_outlives_its_first_surface)
{
    IDirectDrawSurface *original = picture(16, "12 34"), *duplicate;

    OK(draw, DuplicateSurface, original, &duplicate);
    SAME(CALL(original, Release), 0);
    picture(16, "99 99"); /* this would take the memory, if it were free */
    PIXELS_ARE(duplicate, "12 34");
}

CASE(private_data_holds_a_com_object)
{
    IDirectDrawSurface4 *surface = AS(IDirectDrawSurface4, offscreen(2, 2, 16));
    IDirectDrawPalette *palette = ramp_palette(), *stored = NULL;
    DWORD size = sizeof stored;

    OK(surface, SetPrivateData, &IID_IUnknown, palette, size, DDSPD_IUNKNOWNPOINTER);
    OK(surface, SetPrivateData, &IID_IUnknown, palette, size, DDSPD_IUNKNOWNPOINTER);
    SAME(REF_COUNT(palette), 2);
    OK(surface, GetPrivateData, &IID_IUnknown, &stored, &size);
    CHECK(stored == palette);
    OK(surface, FreePrivateData, &IID_IUnknown);
    SAME(REF_COUNT(palette), 1);
}
