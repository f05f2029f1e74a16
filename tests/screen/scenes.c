/* Programs that stop for test_presenting.py to look at the screen, or to move the mouse.
   Most read no messages meanwhile, so whatever shows was put there by DirectDraw alone. */
#include "stage.h"

CASE(every_depth)
{
    static const int modes[][3] = {{640, 480, 8}, {800, 600, 16}, {320, 200, 24}, {1280, 1024, 32}};

    for (int i = 0; i < ARRAYSIZE(modes); i++) {
        go_fullscreen(modes[i][0], modes[i][1], modes[i][2]);
        IDirectDrawSurface *primary = primary_with(0);
        if (modes[i][2] == 8)
            OK(primary, SetPalette, ramp_palette());
        paint_pattern(primary);
        look();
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
    look();
    fill(primary, AREA(7, 9, 101, 50), 20);
    look();
    OK(primary, BltFast, 600, 400, back, AREA(0, 0, 40, 80), 0);
    look();
    OK(palette, SetEntries, 0, 20, 1, &(PALETTEENTRY){1, 2, 3});
    look();
    OK(primary, GetDC, &dc);
    PatBlt(dc, 300, 200, 33, 11, DSTINVERT);
    look();
    OK(primary, ReleaseDC, dc);
    OK(primary, Lock, AREA(100, 300, 200, 301), &desc, DDLOCK_WAIT, NULL);
    memset(desc.lpSurface, 30, 100);
    OK(primary, Unlock, desc.lpSurface);
    look();
}

CASE(last_of_a_burst)
{
    go_fullscreen(640, 480, 32);
    IDirectDrawSurface *primary = primary_with(1), *back = attached(primary, DDSCAPS_BACKBUFFER);
    for (int round = 1; round <= 10; round++) {
        for (int i = 9; i >= 0; i--) {
            fill(back, NULL, i << 16 | round);
            OK(primary, Flip, NULL, DDFLIP_WAIT);
        }
        look();
    }
}

CASE(in_a_window)
{
    IDirectDrawSurface *primary = primary_with(0), *pattern = offscreen(100, 80, 32);

    paint_pattern(pattern);
    OK(primary, Blt, on_screen(window, AREA(20, 30, 120, 110)), pattern, NULL, DDBLT_WAIT, NULL);
    look();
    clip_to_window(primary, window);
    fill(primary, NULL, 0x204060);
    look();
    SetWindowPos(window, NULL, 333, 222, 500, 400, SWP_NOZORDER);
    pump();
    OK(primary, Blt, on_screen(window, AREA(-50, -40, 450, 360)), pattern, NULL, DDBLT_WAIT, NULL);
    look();
    fill(primary, NULL, 0x112233);
    CALL(primary, Release);
    look();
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
    OK(primary, Blt, on_screen(window, AREA(0, 0, 200, 150)), pattern, NULL, DDBLT_WAIT, NULL);
    look();
    SetWindowPos(window, NULL, 90, 75, 0, 0, SWP_NOZORDER | SWP_NOSIZE);
    pump();
    OK(palette, SetEntries, 0, 0, 1, &(PALETTEENTRY){9, 9, 9});
    look();
    OK(palette, SetEntries, 0, 0, 1, &(PALETTEENTRY){249, 0, 0, PC_EXPLICIT});
    look();
    OK(primary, SetPalette, ramp_palette());
    OK(palette, SetEntries, 0, 0, 1, &(PALETTEENTRY){9, 9, 9});
    look();
}

CASE(there_and_back)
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
    look();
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
    look();
}

CASE(mouse)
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

CASE(old_pointers)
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
        look();
    }
}

CASE(all_ones_below_the_top_bit)
{
    go_fullscreen(640, 480, 16);
    fill(primary_with(0), NULL, 0x7c1f);
    look();
}

CASE(gamma)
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
    look();
    SAME(pixel(primary, 1, 0), 40503);
    IDirectDrawColorControl *controls = AS(IDirectDrawColorControl, primary);
    OK(controls, SetColorControls, &(DDCOLORCONTROL){sizeof(DDCOLORCONTROL), DDCOLOR_CONTRAST, .lContrast = 0});
    look();
}

CASE(overlays)
{
    go_fullscreen(640, 480, 8);
    IDirectDrawSurface *primary = primary_with(0);
    IDirectDrawSurface *video = in_format(4, 1, FOURCC_FORMAT("YUY2"), DDSCAPS_OVERLAY);
    IDirectDrawSurface *badge = in_format(2, 1, format_of(16), DDSCAPS_OVERLAY);
    OK(primary, SetPalette, ramp_palette());
    fill(primary, NULL, 10);
    fill(primary, AREA(0, 0, 640, 200), 20);
    OK(primary, SetColorKey, DDCKEY_DESTOVERLAY, &(DDCOLORKEY){20, 20});
    put_rows(video, (BYTE[]){235, 128, 235, 128, 16, 128, 16, 128}, 8, 1);
    OK(video, UpdateOverlay, NULL, primary, AREA(100, 100, 500, 300), DDOVER_SHOW | DDOVER_KEYDEST, NULL);
    look();
    put_rows(video, (BYTE[]){16, 128, 16, 128, 235, 128, 235, 128}, 8, 1);
    look();
    put_rows(badge, (WORD[]){0, 0xf800}, 4, 1);
    OK(badge, SetColorKey, DDCKEY_SRCOVERLAY, &(DDCOLORKEY){0, 0});
    OK(badge, UpdateOverlay, NULL, primary, AREA(0, 0, 80, 100), DDOVER_SHOW | DDOVER_KEYSRC, NULL);
    OK(badge, SetOverlayPosition, 200, 150);
    look();
    OK(badge, UpdateOverlayZOrder, 1 /* DDOVERZ_SENDTOBACK */, NULL);
    look();
    OK(video, UpdateOverlay, NULL, primary, NULL, DDOVER_HIDE, NULL);
    CALL(badge, Release);
    look();
    SAME(pixel(primary, 250, 160), 20);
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
    look();
    CALL(draw, Release);
    draw = game;
}

CASE(no_window_named)
{
    ShowWindow(window, SW_HIDE);
    OK(draw, SetCooperativeLevel, NULL, DDSCL_NORMAL);
    IDirectDrawSurface *primary = primary_with(0);
    ShowWindow(window, SW_SHOW);
    pump();
    fill(primary, on_screen(window, AREA(0, 0, 200, 150)), 0x102030);
    look();
}
