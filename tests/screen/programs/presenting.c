/* These cases, for test_presenting.py, draw and then pause while the test examines the screen or moves the mouse.
   Most read no messages while paused, so DirectDraw alone must bring the picture to the screen. */
#include "helpers.h"

CASE(every_depth)
{
    static const int modes[][3] = {{640, 480, 8}, {800, 600, 16}, {320, 200, 24}, {1280, 1024, 32}};

    for (int i = 0; i < ARRAYSIZE(modes); i++) {
        go_fullscreen(modes[i][0], modes[i][1], modes[i][2]);
        IDirectDrawSurface *primary = primary_with(0);
        if (modes[i][2] == 8)
            OK(primary, SetPalette, ramp_palette());
        paint_pattern(primary);
        checkpoint();
        CALL(primary, Release);
    }
}

CASE(without_flipping)
{
    IDirectDrawPalette *palette = ramp_palette();
    DDSURFACEDESC desc = {sizeof desc};
    HDC dc;

    go_fullscreen(640, 480, 8);
    IDirectDrawSurface *primary = primary_with(1), *back = attached(primary, DDSCAPS_BACKBUFFER);
    OK(primary, SetPalette, palette);
    fill(back, NULL, 10);
    OK(primary, Flip, NULL, DDFLIP_WAIT);
    fill(back, NULL, 99);
    checkpoint();
    fill(primary, AREA(7, 9, 101, 50), 20);
    checkpoint();
    OK(primary, BltFast, 600, 400, back, AREA(0, 0, 40, 80), 0);
    checkpoint();
    OK(palette, SetEntries, 0, 20, 1, &(PALETTEENTRY){1, 2, 3});
    checkpoint();
    OK(primary, GetDC, &dc);
    PatBlt(dc, 300, 200, 33, 11, DSTINVERT);
    checkpoint();
    OK(primary, ReleaseDC, dc);
    OK(primary, Lock, AREA(100, 300, 200, 301), &desc, DDLOCK_WAIT, NULL);
    memset(desc.lpSurface, 30, 100);
    OK(primary, Unlock, desc.lpSurface);
    checkpoint();
}

CASE(flipping_in_bursts)
{
    go_fullscreen(640, 480, 32);
    IDirectDrawSurface *primary = primary_with(1), *back = attached(primary, DDSCAPS_BACKBUFFER);
    for (int round = 1; round <= 10; round++) {
        for (int i = 9; i >= 0; i--) {
            fill(back, NULL, i << 16 | round);
            OK(primary, Flip, NULL, DDFLIP_WAIT);
        }
        checkpoint();
    }
}

CASE(in_a_window)
{
    IDirectDrawSurface *primary = primary_with(0), *pattern = offscreen(100, 80, 32);

    paint_pattern(pattern);
    OK(primary, Blt, client_to_screen(window, AREA(20, 30, 120, 110)), pattern, NULL, DDBLT_WAIT, NULL);
    checkpoint();
    clip_to_window(primary, window);
    fill(primary, NULL, 0x204060);
    checkpoint();
    SetWindowPos(window, NULL, 333, 222, 500, 400, SWP_NOZORDER);
    pump();
    OK(primary, Blt, client_to_screen(window, AREA(-50, -40, 450, 360)), pattern, NULL, DDBLT_WAIT, NULL);
    checkpoint();
    fill(primary, NULL, 0x112233);
    CALL(primary, Release);
    checkpoint();
}

CASE(moving_with_a_palette)
{
    IDirectDrawSurface *primary = primary_with(0), *pattern = offscreen(200, 150, 8);
    IDirectDrawPalette *palette = ramp_palette();
    HDC dc = GetDC(NULL);

    SAME(GetDeviceCaps(dc, BITSPIXEL), 8);
    CHECK(GetDeviceCaps(dc, RASTERCAPS) & RC_PALETTE);
    OK(primary, SetPalette, palette);
    clip_to_window(primary, window);
    paint_pattern(pattern);
    OK(primary, Blt, client_to_screen(window, AREA(0, 0, 200, 150)), pattern, NULL, DDBLT_WAIT, NULL);
    checkpoint();
    SetWindowPos(window, NULL, 90, 75, 0, 0, SWP_NOZORDER | SWP_NOSIZE);
    pump();
    OK(palette, SetEntries, 0, 0, 1, &(PALETTEENTRY){9, 9, 9});
    checkpoint();
    OK(palette, SetEntries, 0, 0, 1, &(PALETTEENTRY){249, 0, 0, PC_EXPLICIT});
    checkpoint();
    OK(primary, SetPalette, ramp_palette());
    OK(palette, SetEntries, 0, 0, 1, &(PALETTEENTRY){9, 9, 9});
    checkpoint();
}

CASE(going_fullscreen_and_back)
{
    RECT after;
    LONG style = GetWindowLongA(window, GWL_STYLE), procedure = GetWindowLongA(window, GWL_WNDPROC);

    go_fullscreen(640, 480, 16);
    IDirectDrawSurface *primary = primary_with(0);
    MoveWindow(window, 0, 0, GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN), TRUE);
    GetClientRect(window, &after);
    CHECK(EqualRect(&after, AREA(0, 0, 640, 480)));
    fill(primary, NULL, 0xf800);
    InvalidateRect(window, NULL, TRUE);
    pump();
    checkpoint();
    CALL(primary, Release);
    OK(draw, RestoreDisplayMode);
    OK(draw, SetCooperativeLevel, window, DDSCL_NORMAL);
    pump();
    SetWindowPos(window, NULL, 60, 50, 300, 260, SWP_NOZORDER);
    pump();
    SAME(GetWindowLongA(window, GWL_STYLE), style);
    SAME(GetWindowLongA(window, GWL_WNDPROC), procedure);
    CHECK(!IsWindowUnicode(window));
    primary = primary_with(0);
    clip_to_window(primary, window);
    fill(primary, NULL, 0x00ff00);
    checkpoint();
}

CASE(reporting_clicks)
{
    MSG message;
    POINT cursor;

    go_fullscreen(640, 480, 8);
    primary_with(0);
    pump();
    SetCursorPos(123, 456);
    GetCursorPos(&cursor);
    printf("ready %ld %ld\n", cursor.x, cursor.y);
    while (GetMessageA(&message, NULL, 0, 0) && message.message != WM_RBUTTONUP) {
        if (message.message == WM_LBUTTONDOWN) {
            GetCursorPos(&cursor);
            printf("click %d %d %ld %ld\n", (short)LOWORD(message.lParam), (short)HIWORD(message.lParam), cursor.x, cursor.y);
        }
        DispatchMessageA(&message);
    }
}

CASE(writing_during_and_after_a_lock)
{
    DDSURFACEDESC desc = {sizeof desc};

    go_fullscreen(640, 480, 8);
    IDirectDrawSurface *primary = primary_with(0);
    OK(primary, SetPalette, ramp_palette());
    OK(primary, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    for (int colour = 1; colour <= 4; colour++) {
        if (colour == 3)
            OK(primary, Unlock, NULL);
        Sleep(200);
        memset(desc.lpSurface, 50 * colour, 640 * 480);
        checkpoint();
    }
}

/* The presenter polls a screen more lightly once that has not changed for a second. */
enum { IDLE_TIME = 2500 };

CASE(writing_to_an_idle_screen)
{
    static BYTE contents[100][640];
    DDSURFACEDESC desc = {sizeof desc};
    DWORD size;
    HANDLE file = CreateFileA("rows.bin", GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);

    CHECK(WriteFile(file, memset(contents, 30, sizeof contents), sizeof contents, &size, NULL));
    SetFilePointer(file, 0, NULL, FILE_BEGIN);
    go_fullscreen(640, 480, 8);
    IDirectDrawSurface *primary = primary_with(1), *back = attached(primary, DDSCAPS_BACKBUFFER);
    OK(primary, SetPalette, ramp_palette());
    OK(back, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    BYTE (*pixels)[640] = memset(desc.lpSurface, 10, 640 * 480);
    OK(back, Unlock, NULL);
    OK(primary, Flip, NULL, DDFLIP_WAIT);
    Sleep(IDLE_TIME);
    pixels[479][639] = 20;
    checkpoint();
    Sleep(IDLE_TIME);
    CHECK(ReadFile(file, pixels[200], sizeof contents, &size, NULL));
    SAME(size, sizeof contents);
    CloseHandle(file);
    checkpoint();
}

CASE(writing_to_an_idle_window)
{
    DDSURFACEDESC desc = {sizeof desc};
    IDirectDrawSurface *primary = primary_with(0);

    clip_to_window(primary, window);
    fill(primary, NULL, 0x204060);
    OK(primary, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    OK(primary, Unlock, NULL);
    checkpoint();
    for (int step = 1; step <= 2; step++) {
        SetWindowPos(window, NULL, 70 * step, 90 * step, 0, 0, SWP_NOZORDER | SWP_NOSIZE);
        pump();
        RECT *area = client_to_screen(window, AREA(10 * step, 20 * step, 0, 0));
        Sleep(IDLE_TIME);
        ((DWORD *)((BYTE *)desc.lpSurface + area->top * desc.lPitch))[area->left] = 0xff0000;
        checkpoint();
    }
}

CASE(filling_with_555_magenta)
{
    go_fullscreen(640, 480, 16);
    fill(primary_with(0), NULL, 0x7c1f);
    checkpoint();
}

CASE(setting_gamma_and_contrast)
{
    DDGAMMARAMP ramp;

    go_fullscreen(640, 480, 32);
    IDirectDrawSurface *primary = primary_with(0);
    IDirectDrawGammaControl *gamma = AS(IDirectDrawGammaControl, primary);
    paint_pattern(primary);
    OK(gamma, GetGammaRamp, 0, &ramp);
    for (int i = 0; i < 256; i++) {
        SAME(ramp.green[i], i * 257);
        ramp.red[i] = (255 - i) * 257;
        ramp.blue[i] = i / 2 * 257;
    }
    OK(gamma, SetGammaRamp, 0, &ramp);
    checkpoint();
    SAME(pixel(primary, 1, 0), 40503);
    IDirectDrawColorControl *controls = AS(IDirectDrawColorControl, primary);
    OK(controls, SetColorControls, &(DDCOLORCONTROL){sizeof(DDCOLORCONTROL), DDCOLOR_CONTRAST, .lContrast = 0});
    checkpoint();
}

CASE(two_primaries)
{
    IDirectDraw *game = draw;

    go_fullscreen(640, 480, 32);
    IDirectDrawSurface *first = primary_with(0);
    DirectDrawCreate(NULL, &draw, NULL);
    OK(draw, SetCooperativeLevel, NULL, DDSCL_NORMAL);
    IDirectDrawSurface *second = primary_with(0);
    fill(first, NULL, 0x102030);
    fill(second, AREA(0, 0, 640, 100), 0x405060);
    checkpoint();
    CALL(draw, Release);
    draw = game;
}

CASE(cooperating_with_a_null_window)
{
    ShowWindow(window, SW_HIDE);
    OK(draw, SetCooperativeLevel, NULL, DDSCL_NORMAL);
    IDirectDrawSurface *primary = primary_with(0);
    ShowWindow(window, SW_SHOW);
    pump();
    fill(primary, client_to_screen(window, AREA(0, 0, 200, 150)), 0x102030);
    checkpoint();
}
