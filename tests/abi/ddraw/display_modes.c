/* These cases check listing, testing and changing display modes. */
#include "../harness.h"

typedef struct { int count; SIZE sizes[256]; } Modes;

static HRESULT WINAPI add_mode(DDSURFACEDESC *mode, void *context)
{
    Modes *modes = context;

    modes->sizes[modes->count++] = (SIZE){mode->dwWidth, mode->dwHeight};
    return DDENUMRET_OK;
}

static Modes listed_modes(void)
{
    Modes modes = {0};

    OK(draw, EnumDisplayModes, 0, NULL, &modes, add_mode);
    return modes;
}

static int count_depths(const Modes *modes, int width, int height)
{
    int count = 0;

    for (int i = 0; i < modes->count; i++)
        count += modes->sizes[i].cx == width && modes->sizes[i].cy == height;
    return count;
}

/* cnc-ddraw's report 314 is of a game that offers only listed modes. Wine lists the X server's modes. */
OWN_CASE(wide_modes_are_listed)
{
    static const SIZE expected[] = {{1280, 720}, {1280, 800}, {1920, 1080}, {400, 300}, {640, 480}, {1600, 1200}};
    Modes modes = listed_modes();

    CHECK(modes.count <= 64);
    SAME(count_depths(&modes, GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN)), 4);
    for (int i = 0; i < ARRAYSIZE(expected); i++)
        SAME(count_depths(&modes, expected[i].cx, expected[i].cy), 4);
}

/* SETTING mode_list = short */
OWN_CASE(the_short_list_fits_32_entries)
{
    Modes modes = listed_modes();

    CHECK(modes.count <= 32);
    SAME(count_depths(&modes, GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN)), 4);
    SAME(count_depths(&modes, 320, 200) + count_depths(&modes, 640, 480) + count_depths(&modes, 1024, 768), 12);
}

/* SETTING extra_modes = 1070 X 602, 640x480 3840x2160 */
OWN_CASE(extra_modes_are_listed_once_and_can_be_set)
{
    Modes modes = listed_modes();

    SAME(modes.count, 64 + 2 * 4);
    SAME(count_depths(&modes, 1070, 602), 4);
    SAME(count_depths(&modes, 3840, 2160), 4);
    SAME(count_depths(&modes, 640, 480), 4);
    go_fullscreen(1070, 602, 16);
    SAME(describe(primary_with(0)).dwWidth, 1070);
}

/* This follows Microsoft's reference for StartModeTest, for a 60 Hz monitor. Wine has only stubs. */
OWN_CASE(a_mode_test_has_nothing_to_test)
{
    enum { IS_TEST_REQUIRED = 1, MODE_PASSED = 1 };
    IDirectDraw7 *draw7 = AS(IDirectDraw7, draw);
    SIZE sizes[] = {{640, 480}, {800, 600}};
    DWORD seconds;

    OK(draw7, StartModeTest, NULL, 0, 0);
    GIVES(DDERR_TESTFINISHED, draw7, StartModeTest, sizes, 2, IS_TEST_REQUIRED);
    GIVES(DDERR_NOEXCLUSIVEMODE, draw7, StartModeTest, sizes, 2, 0);
    go_fullscreen(320, 200, 8);
    GIVES(DDERR_TESTFINISHED, draw7, StartModeTest, sizes, 2, 0);
    GIVES(DDERR_TESTFINISHED, draw7, EvaluateMode, MODE_PASSED, &seconds);
    SAME(GetSystemMetrics(SM_CXSCREEN), 320);
    GIVES(DDERR_INVALIDPARAMS, draw7, StartModeTest, NULL, 2, 0);
    GIVES(DDERR_INVALIDPARAMS, draw7, StartModeTest, WILD, 2, 0);
    GIVES(DDERR_INVALIDPARAMS, draw7, StartModeTest, sizes, 2, 2);
    GIVES(DDERR_INVALIDPARAMS, draw7, EvaluateMode, 3, &seconds);
    GIVES(DDERR_INVALIDPARAMS, draw7, EvaluateMode, 0, WILD);
    CALL(draw7, Release);
}

/* By Microsoft's reference, Restore refuses that primary with DDERR_WRONGMODE. Wine restores it too. */
OWN_CASE(restoring_all_surfaces_skips_the_primary_of_an_earlier_mode)
{
    IDirectDraw4 *draw4 = AS(IDirectDraw4, draw);
    int width = GetSystemMetrics(SM_CXSCREEN), height = GetSystemMetrics(SM_CYSCREEN);

    go_fullscreen(width, height, 16);
    IDirectDrawSurface *primary = primary_with(1);
    IDirectDrawSurface *sprite = in_format(32, 32, format_of(16), DDSCAPS_OFFSCREENPLAIN | DDSCAPS_VIDEOMEMORY);
    OK(draw, SetDisplayMode, width, height, 32);
    GIVES(DDERR_SURFACELOST, sprite, IsLost);
    OK(draw4, RestoreAllSurfaces);
    OK(sprite, IsLost);
    GIVES(DDERR_SURFACELOST, primary, IsLost);
    OK(draw, SetDisplayMode, width, height, 16);
    OK(draw4, RestoreAllSurfaces);
    OK(primary, IsLost);
    GIVES(0, sprite, Release);
    GIVES(0, primary, Release);
    CALL(draw4, Release);
}
