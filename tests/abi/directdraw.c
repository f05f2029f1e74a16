#include "harness.h"

CASE(device_selectors)
{
    static GUID zeros;
    GUID *selectors[] = {NULL, (GUID *)DDCREATE_HARDWAREONLY, (GUID *)DDCREATE_EMULATIONONLY, &zeros};

    for (int i = 0; i < ARRAYSIZE(selectors); i++) {
        IDirectDraw *other = NULL;
        SAME(DirectDrawCreate(selectors[i], &other, NULL), DD_OK);
        GIVES(0, other, Release);
    }
}

/* Microsoft's reference for DirectDrawCreate lists these errors. */
OWN_CASE(creation_refuses_bad_arguments)
{
    IDirectDraw *other = WILD;

    SAME(DirectDrawCreate((GUID *)&IID_IDirectDrawClipper, &other, NULL), DDERR_INVALIDDIRECTDRAWGUID);
    SAME(other, NULL);
    SAME(DirectDrawCreate(NULL, NULL, NULL), DDERR_INVALIDPARAMS);
    SAME(DirectDrawCreate(WILD, &other, NULL), DDERR_INVALIDPARAMS);
    SAME(DirectDrawCreate(NULL, &other, (IUnknown *)draw), CLASS_E_NOAGGREGATION);
}

/* Windows' ddraw.dll has these ordinals; Wine's has others. */
OWN_CASE(exports_have_their_ordinals)
{
    HMODULE module = GetModuleHandleA("ddraw.dll");

    CHECK(GetProcAddress(module, "DirectDrawCreate"));
    SAME(GetProcAddress(module, MAKEINTRESOURCEA(8)), GetProcAddress(module, "DirectDrawCreate"));
    SAME(GetProcAddress(module, MAKEINTRESOURCEA(11)), GetProcAddress(module, "DirectDrawEnumerateA"));
}

static void check_identity(IUnknown *object, const IID *own, const IID *foreign, HRESULT refusal)
{
    IUnknown *first, *second, *typed, *none = WILD;

    OK(object, QueryInterface, &IID_IUnknown, (void **)&first);
    OK(first, QueryInterface, own, (void **)&typed);
    OK(typed, QueryInterface, &IID_IUnknown, (void **)&second);
    SAME(typed, object);
    SAME(first, second);
    GIVES(refusal, object, QueryInterface, foreign, (void **)&none);
    SAME(none, NULL);
    CALL(first, Release);
    CALL(second, Release);
    GIVES(1, typed, Release);
    GIVES(2, object, AddRef);
    GIVES(1, object, Release);
}

CASE(identity_and_reference_counts)
{
    check_identity((IUnknown *)draw, &IID_IDirectDraw, &IID_IDirectDrawSurface, E_NOINTERFACE);
    check_identity((IUnknown *)offscreen(4, 4, 8), &IID_IDirectDrawSurface, &IID_IDirectDrawPalette, E_INVALIDARG);
    check_identity((IUnknown *)ramp_palette(), &IID_IDirectDrawPalette, &IID_IDirectDraw, E_NOINTERFACE);
    check_identity((IUnknown *)clipper_of(0, NULL), &IID_IDirectDrawClipper, &IID_IDirectDraw, E_NOINTERFACE);
    SAME(REFERENCES(draw), 1);
}

CASE(cooperative_levels)
{
    IDirectDraw *fresh;
    IDirectDrawSurface *surface;
    DDSURFACEDESC desc = description(4, 4, 8);

    DirectDrawCreate(NULL, &fresh, NULL);
    GIVES(DDERR_NOCOOPERATIVELEVELSET, fresh, CreateSurface, &desc, &surface, NULL);
    GIVES(DDERR_INVALIDPARAMS, fresh, SetCooperativeLevel, window, 0);
    GIVES(DDERR_INVALIDPARAMS, fresh, SetCooperativeLevel, window, DDSCL_EXCLUSIVE);
    GIVES(DDERR_INVALIDPARAMS, fresh, SetCooperativeLevel, window, DDSCL_FULLSCREEN);
    GIVES(DDERR_INVALIDPARAMS, fresh, SetCooperativeLevel, NULL, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
    OK(fresh, SetCooperativeLevel, NULL, DDSCL_NORMAL);
    for (int i = 0; i < 2; i++) {
        OK(fresh, SetCooperativeLevel, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
        OK(fresh, SetCooperativeLevel, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN | DDSCL_ALLOWREBOOT);
        OK(fresh, SetCooperativeLevel, window, DDSCL_NORMAL);
        OK(fresh, SetCooperativeLevel, window, DDSCL_NORMAL);
    }
    GIVES(0, fresh, Release);
}

/* Microsoft's reference for SetCooperativeLevel and SetDisplayMode. */
OWN_CASE(one_owner_of_exclusive_mode)
{
    IDirectDraw *rival;

    DirectDrawCreate(NULL, &rival, NULL);
    go_fullscreen(640, 480, 8);
    GIVES(DDERR_EXCLUSIVEMODEALREADYSET, rival, SetCooperativeLevel, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
    GIVES(DDERR_NOEXCLUSIVEMODE, rival, SetDisplayMode, 800, 600, 8);
    GIVES(DDERR_INVALIDMODE, draw, SetDisplayMode, 640, 480, 7);
    GIVES(DDERR_INVALIDMODE, draw, SetDisplayMode, 0x7fffffff, 480, 8);
    SAME(GetSystemMetrics(SM_CXSCREEN), 640);
    CALL(rival, Release);
}

static void check_mode(int width, int height, int bits)
{
    DDSURFACEDESC mode = {sizeof mode};
    DDPIXELFORMAT format = format_of(bits);

    go_fullscreen(width, height, bits);
    OK(draw, GetDisplayMode, &mode);
    IDirectDrawSurface *primary = primary_with(0);
    DDSURFACEDESC found[] = {mode, describe(primary)};
    for (int i = 0; i < 2; i++) {
        SAME(found[i].dwWidth, width);
        SAME(found[i].dwHeight, height);
        SAME(found[i].lPitch, width * bits / 8);
        SAME(memcmp(&found[i].ddpfPixelFormat, &format, sizeof format), 0);
    }
    GIVES(0, primary, Release);
}

CASE(display_modes)
{
    check_mode(640, 480, 8);
    check_mode(640, 480, 16);
    check_mode(640, 480, 32);
}

/* Wine offers only the X server's sizes, and no 24 bits. */
OWN_CASE(more_display_modes)
{
    check_mode(320, 200, 8);
    check_mode(800, 600, 24);
    check_mode(1600, 1200, 16);
    check_mode(1280, 720, 32);
}

CASE(the_mode_is_restored)
{
    DDSURFACEDESC before = {sizeof before}, after = {sizeof after};

    OK(draw, GetDisplayMode, &before);
    go_fullscreen(640, 480, 8);
    OK(draw, RestoreDisplayMode);
    OK(draw, GetDisplayMode, &after);
    SAME(memcmp(&before, &after, sizeof before), 0);
    after.dwSize--;
    GIVES(DDERR_INVALIDPARAMS, draw, GetDisplayMode, &after);
}

/* A real monitor's blank comes 60 times a second; Wine does not wait for it. */
OWN_CASE(vertical_blank_takes_time)
{
    DWORD frequency, start = GetTickCount();

    OK(draw, GetMonitorFrequency, &frequency);
    SAME(frequency, 60);
    for (int i = 0; i < 13; i++)
        OK(draw, WaitForVerticalBlank, DDWAITVB_BLOCKBEGIN, NULL);
    CHECK(GetTickCount() - start >= 180);
}
