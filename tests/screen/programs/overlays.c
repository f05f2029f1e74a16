/* These cases, for test_overlays.py, show DirectDraw overlay surfaces. */
#include "helpers.h"

CASE(overlays_with_keys_and_z_order)
{
    go_fullscreen(640, 480, 8);
    IDirectDrawSurface *primary = primary_with(0);
    IDirectDrawSurface *video = in_format(4, 1, FOURCC_FORMAT("YUY2"), DDSCAPS_OVERLAY);
    IDirectDrawSurface *icon = in_format(2, 1, format_of(16), DDSCAPS_OVERLAY);
    OK(primary, SetPalette, ramp_palette());
    fill(primary, NULL, 10);
    fill(primary, AREA(0, 0, 640, 200), 20);
    OK(primary, SetColorKey, DDCKEY_DESTOVERLAY, &(DDCOLORKEY){20, 20});
    put_rows(video, (BYTE[]){235, 128, 235, 128, 16, 128, 16, 128}, 8, 1);
    OK(video, UpdateOverlay, NULL, primary, AREA(100, 100, 500, 300), DDOVER_SHOW | DDOVER_KEYDEST, NULL);
    checkpoint();
    put_rows(video, (BYTE[]){16, 128, 16, 128, 235, 128, 235, 128}, 8, 1);
    checkpoint();
    put_rows(icon, (WORD[]){0, 0xf800}, 4, 1);
    OK(icon, SetColorKey, DDCKEY_SRCOVERLAY, &(DDCOLORKEY){0, 0});
    OK(icon, UpdateOverlay, NULL, primary, AREA(0, 0, 80, 100), DDOVER_SHOW | DDOVER_KEYSRC, NULL);
    OK(icon, SetOverlayPosition, 200, 150);
    checkpoint();
    OK(icon, UpdateOverlayZOrder, 1 /* DDOVERZ_SENDTOBACK */, NULL);
    checkpoint();
    OK(video, UpdateOverlay, NULL, primary, NULL, DDOVER_HIDE, NULL);
    CALL(icon, Release);
    checkpoint();
    SAME(pixel(primary, 250, 160), 20);
}

CASE(overlay_on_the_desktop)
{
    IDirectDrawSurface *primary = primary_with(0), *overlay = in_format(100, 80, format_of(32), DDSCAPS_OVERLAY | DDSCAPS_VIDEOMEMORY);

    fill(overlay, NULL, 0xff0000);
    fill(overlay, AREA(50, 0, 100, 40), 0xff);
    OK(overlay, SetColorKey, DDCKEY_SRCOVERLAY, &(DDCOLORKEY){0xff, 0xff});
    OK(overlay, UpdateOverlay, NULL, primary, AREA(700, 500, 900, 660), DDOVER_SHOW | DDOVER_KEYSRC, NULL);
    checkpoint_with_messages();
    OK(overlay, UpdateOverlay, NULL, primary, NULL, DDOVER_HIDE, NULL);
    checkpoint_with_messages();
}

CASE(overlay_on_a_key_painted_with_gdi)
{
    IDirectDrawSurface *primary = primary_with(0), *overlay = in_format(100, 80, format_of(32), DDSCAPS_OVERLAY | DDSCAPS_VIDEOMEMORY);
    DDOVERLAYFX effects = {sizeof effects, .dckDestColorkey = {0xff00ff, 0xff00ff}};
    HBRUSH key = CreateSolidBrush(RGB(255, 0, 255));

    clip_to_window(primary, window);
    fill(overlay, NULL, 0xff0000);
    OK(overlay, UpdateOverlay, NULL, primary, client_to_screen(window, AREA(0, 0, 100, 80)), DDOVER_SHOW | DDOVER_KEYDESTOVERRIDE, &effects);
    pump();
    HDC dc = GetDC(window);
    FillRect(dc, AREA(0, 0, 50, 80), key);
    ReleaseDC(window, dc);
    checkpoint_with_messages();
}
