/* These cases, for test_virtual_display.py, set the display mode with ChangeDisplaySettings, or use
   another graphics API than DirectDraw. */
#include "helpers.h"

static LONG change_mode(int width, int height, int bits, DWORD flags)
{
    DEVMODEA mode = {.dmSize = sizeof mode, .dmFields = DM_PELSWIDTH | DM_PELSHEIGHT | DM_BITSPERPEL, .dmBitsPerPel = bits,
                     .dmPelsWidth = width, .dmPelsHeight = height};

    return ChangeDisplaySettingsA(&mode, flags);
}

static void set_mode_then_create_window(void)
{
    DestroyWindow(window);
    SAME(change_mode(640, 480, 16, CDS_FULLSCREEN), DISP_CHANGE_SUCCESSFUL);
    window = CreateWindowA("case", "case", WS_POPUP | WS_VISIBLE, 0, 0, GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN),
                           NULL, NULL, NULL, NULL);
    pump();
}

CASE(setting_the_mode_with_changedisplaysettings)
{
    DEVMODEA mode = {.dmSize = sizeof mode};
    int listed = 0;

    CALL(draw, Release);
    draw = NULL;
    for (int index = 0; EnumDisplaySettingsA(NULL, index, &mode); index++)
        listed += mode.dmPelsWidth == 320 && mode.dmPelsHeight == 200 && mode.dmBitsPerPel == 8;
    SAME(listed, 1);
    SAME(change_mode(640, 480, 5, 0), DISP_CHANGE_BADMODE);
    SAME(change_mode(320, 200, 8, CDS_TEST), DISP_CHANGE_SUCCESSFUL);
    SAME(GetSystemMetrics(SM_CXSCREEN), 1280);
    set_mode_then_create_window();
    check_640x480_screen(16);
    HDC dc = GetDC(window);
    fill_opaque(dc, AREA(0, 0, 640, 480), RGB(0, 0, 255));
    fill_opaque(dc, AREA(100, 100, 300, 200), RGB(255, 0, 0));
    checkpoint_with_messages();
    WORD ramp[3][256];
    CHECK(GetDeviceGammaRamp(dc, ramp));
    memset(ramp[2], 0, sizeof ramp[2]);
    CHECK(SetDeviceGammaRamp(dc, ramp));
    checkpoint_with_messages();
    SAME(ChangeDisplaySettingsA(NULL, 0), DISP_CHANGE_SUCCESSFUL);
    SAME(GetSystemMetrics(SM_CXSCREEN), 1280);
    checkpoint_with_messages();
}

CASE(drawing_after_changedisplaysettings)
{
    set_mode_then_create_window();
    OK(draw, SetCooperativeLevel, window, DDSCL_NORMAL);
    IDirectDrawSurface *primary = primary_with(0);
    SAME(describe(primary).dwWidth, 640);
    paint_pattern(primary);
    checkpoint_with_messages();
    ChangeDisplaySettingsA(NULL, 0);
    GIVES(DDERR_SURFACELOST, primary, IsLost);
}

CASE(changing_only_the_depth)
{
    RECT before, after;

    GetWindowRect(window, &before);
    SAME(change_mode(0, 0, 16, CDS_FULLSCREEN), DISP_CHANGE_SUCCESSFUL);
    IDirectDrawSurface *primary = primary_with(0);
    clip_to_window(primary, window);
    pump();
    SAME(describe(primary).ddpfPixelFormat.dwRGBBitCount, 16);
    SAME(GetDeviceCaps(GetDC(NULL), BITSPIXEL), 16);
    GetWindowRect(window, &after);
    CHECK(EqualRect(&before, &after));
    ChangeDisplaySettingsA(NULL, 0);
}

static void start_opengl(void)
{
    PIXELFORMATDESCRIPTOR format = {sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL, .cColorBits = 24};
    HDC dc = GetDC(window);

    CHECK(SetPixelFormat(dc, ChoosePixelFormat(dc, &format), &format));
}

static void start_direct3d_9(void)
{
    IUnknown *(WINAPI *create)(UINT) = (void *)GetProcAddress(LoadLibraryA("d3d9"), "Direct3DCreate9");

    CHECK(create(32));
}

/* OpenGL and Direct3D 9 draw straight into the real window, so freedirect must not enlarge that window. */
static void switch_to_api(void (*start_api)(void))
{
    set_mode_then_create_window();
    start_api();
    checkpoint_with_messages();
    ChangeDisplaySettingsA(NULL, 0);
}

CASE(switching_to_opengl) { switch_to_api(start_opengl); }
CASE(switching_to_direct3d_9) { switch_to_api(start_direct3d_9); }

CASE(trying_other_apis_before_directdraw)
{
    start_opengl();
    start_direct3d_9();
    show_pattern_screen(320, 240);
    checkpoint_with_messages();
}
