/* These cases check ddraw.dll's exports and the DirectDraw object: creation, COM identity, cooperative
   levels, display modes and the vertical blank. */
#include "../harness.h"

CASE(creation_accepts_the_special_driver_guids)
{
    static GUID zeros;
    GUID *driver_guids[] = {NULL, (GUID *)DDCREATE_HARDWAREONLY, (GUID *)DDCREATE_EMULATIONONLY, &zeros};

    for (int i = 0; i < ARRAYSIZE(driver_guids); i++) {
        IDirectDraw *other = NULL;
        SAME(DirectDrawCreate(driver_guids[i], &other, NULL), DD_OK);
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

static void check_identity(IUnknown *object, const IID *own_iid, const IID *unsupported_iid, HRESULT expected_error)
{
    IUnknown *first, *second, *typed, *none = WILD;

    OK(object, QueryInterface, &IID_IUnknown, (void **)&first);
    OK(first, QueryInterface, own_iid, (void **)&typed);
    OK(typed, QueryInterface, &IID_IUnknown, (void **)&second);
    SAME(typed, object);
    SAME(first, second);
    GIVES(expected_error, object, QueryInterface, unsupported_iid, (void **)&none);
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
    check_identity((IUnknown *)create_clipper(0, NULL), &IID_IDirectDrawClipper, &IID_IDirectDraw, E_NOINTERFACE);
    SAME(REF_COUNT(draw), 1);
}

CASE(cooperative_levels)
{
    IDirectDraw *other;
    IDirectDrawSurface *surface;
    DDSURFACEDESC desc = description(4, 4, 8);

    DirectDrawCreate(NULL, &other, NULL);
    GIVES(DDERR_NOCOOPERATIVELEVELSET, other, CreateSurface, &desc, &surface, NULL);
    GIVES(DDERR_INVALIDPARAMS, other, SetCooperativeLevel, window, 0);
    GIVES(DDERR_INVALIDPARAMS, other, SetCooperativeLevel, window, DDSCL_EXCLUSIVE);
    GIVES(DDERR_INVALIDPARAMS, other, SetCooperativeLevel, window, DDSCL_FULLSCREEN);
    GIVES(DDERR_INVALIDPARAMS, other, SetCooperativeLevel, NULL, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
    OK(other, SetCooperativeLevel, NULL, DDSCL_NORMAL);
    for (int i = 0; i < 2; i++) {
        OK(other, SetCooperativeLevel, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
        OK(other, SetCooperativeLevel, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN | DDSCL_ALLOWREBOOT);
        OK(other, SetCooperativeLevel, window, DDSCL_NORMAL);
        OK(other, SetCooperativeLevel, window, DDSCL_NORMAL);
    }
    GIVES(0, other, Release);
}

/* The errors are from Microsoft's reference for SetCooperativeLevel and SetDisplayMode. */
OWN_CASE(one_owner_of_exclusive_mode)
{
    IDirectDraw *other_draw;

    DirectDrawCreate(NULL, &other_draw, NULL);
    go_fullscreen(640, 480, 8);
    GIVES(DDERR_EXCLUSIVEMODEALREADYSET, other_draw, SetCooperativeLevel, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
    GIVES(DDERR_NOEXCLUSIVEMODE, other_draw, SetDisplayMode, 800, 600, 8);
    GIVES(DDERR_INVALIDMODE, draw, SetDisplayMode, 640, 480, 7);
    GIVES(DDERR_INVALIDMODE, draw, SetDisplayMode, 0x7fffffff, 480, 8);
    SAME(GetSystemMetrics(SM_CXSCREEN), 640);
    CALL(other_draw, Release);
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

/* Wine offers only the X server's sizes, and has no 24-bit modes. */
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

/* A real monitor's vertical blank comes 60 times a second. Wine does not wait for it. */
OWN_CASE(vertical_blank_takes_time)
{
    DWORD frequency, start = GetTickCount();

    OK(draw, GetMonitorFrequency, &frequency);
    SAME(frequency, 60);
    for (int i = 0; i < 13; i++)
        OK(draw, WaitForVerticalBlank, DDWAITVB_BLOCKBEGIN, NULL);
    CHECK(GetTickCount() - start >= 180);
}

static BOOL WINAPI fail_if_called(void)
{
    CHECK(FALSE);
    ExitProcess(1);
}

/* Wine's tests record that Windows' exports return this. Microsoft's reference says so of the methods. */
CASE(what_directdraw_does_not_implement_is_unsupported)
{
    IDirectDrawSurface *surface = offscreen(4, 4, 16);

    SAME(DirectDrawEnumerateW((void *)fail_if_called, NULL), DDERR_UNSUPPORTED);
    SAME(DirectDrawEnumerateExW((void *)fail_if_called, NULL, 0), DDERR_UNSUPPORTED);
    SAME(DirectDrawEnumerateExW(WILD, NULL, ~0), DDERR_UNSUPPORTED);
    GIVES(DDERR_UNSUPPORTED, surface, AddOverlayDirtyRect, AREA(0, 0, 2, 2));
    GIVES(DDERR_UNSUPPORTED, surface, UpdateOverlayDisplay, DDOVER_REFRESHALL);
}

/* The results are those of the ddraw.dll of the DirectX 7 SDK, for every opcode. Wine lacks the export. */
OWN_CASE(unknown_driver_commands_are_skipped_or_refused)
{
    HRESULT (WINAPI *parse)(void *, BYTE **) = (void *)GetProcAddress(GetModuleHandleA("ddraw.dll"), "D3DParseUnknownCommand");
    static const int lengths[256] = {[13] = 40, [28] = 52, [29] = 28};
    BYTE command[64] = {0, 12, 3}, *next_command;

    for (int opcode = 0; opcode < 256; opcode++) {
        BOOL is_unparsed = opcode >= 4 && opcode <= 14 && opcode != 8;

        command[0] = opcode;
        SAME(parse(command, &next_command), lengths[opcode] ? DD_OK : is_unparsed ? 0x88760bb8 : E_FAIL);
        if (lengths[opcode])
            SAME(next_command - command, lengths[opcode]);
    }
    CHECK(FAILED(parse(WILD, &next_command)));
    CHECK(FAILED(parse(command, NULL)));
}

static DWORD time_flips(IDirectDrawSurface *primary, int count, DWORD flags)
{
    DWORD start = GetTickCount();

    while (count--)
        OK(primary, Flip, NULL, DDFLIP_WAIT | flags);
    return GetTickCount() - start;
}

/* This follows Microsoft's reference for DDCAPS and Flip. Wine's caps claim neither kind of flip. */
OWN_CASE(the_card_is_certified_and_flips_at_the_intervals_that_it_claims)
{
    enum { EXPECTED_CAPS = DDCAPS2_CERTIFIED | DDCAPS2_FLIPINTERVAL | DDCAPS2_FLIPNOVSYNC };
    IDirectDraw7 *draw7 = AS(IDirectDraw7, draw);
    DDDEVICEIDENTIFIER2 identifier;
    DDCAPS caps = {sizeof caps};

    OK(draw, GetCaps, &caps, NULL);
    SAME(caps.dwCaps2 & EXPECTED_CAPS, EXPECTED_CAPS);
    OK(draw7, GetDeviceIdentifier, &identifier, 0);
    SAME(identifier.dwWHQLLevel, 1);
    CALL(draw7, Release);
    go_fullscreen(320, 200, 8);
    IDirectDrawSurface *primary = primary_with(1);
    /* The first flip does not wait, and the second may wait one refresh less than the other five. */
    CHECK(time_flips(primary, 7, DDFLIP_INTERVAL3) >= 5 * 50);
    CHECK(time_flips(primary, 120, DDFLIP_NOVSYNC) < 1900);
}
