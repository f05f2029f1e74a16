/* These cases, for test_virtual_display.py, are windowed games that assume an 8-bit or 16-bit desktop.
   The real desktop has 32 bits. */
#include "helpers.h"

static void draw_with_pixel_size(int bytes_per_pixel, BOOL as_sprites)
{
    IDirectDrawSurface *primary = primary_with(0), *picture = offscreen(280, 200, 32);
    DDSURFACEDESC desc = {sizeof desc};

    clip_to_window(primary, window);
    for (begin_loop(); is_running; pump()) {
        OK(picture, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
        for (int y = 0; y < 200; y++)
            memset((BYTE *)desc.lpSurface + y * desc.lPitch, 1 + y, 280 * bytes_per_pixel);
        for (int y = 0; as_sprites && y < 200; y++)
            for (int x = 0; x < 2 * 280; x++)
                ((WORD *)((BYTE *)desc.lpSurface + y * desc.lPitch))[x] = x & 32 ? 0x8410 : 0;
        OK(picture, Unlock, NULL);
        RECT area;
        GetClientRect(window, &area);
        OK(primary, Blt, client_to_screen(window, &area), picture, NULL, DDBLT_WAIT, NULL);
    }
}

CASE(writing_8_bit_pixels) { draw_with_pixel_size(1, FALSE); }
CASE(writing_16_bit_pixels) { draw_with_pixel_size(2, FALSE); }
CASE(writing_16_bit_sprites) { draw_with_pixel_size(2, TRUE); }

CASE(exiting_after_a_refused_palette)
{
    IDirectDrawSurface *primary = primary_with(0);

    GIVES(DDERR_INVALIDPIXELFORMAT, primary, SetPalette, ramp_palette());
}

CASE(continuing_after_a_refused_palette)
{
    IDirectDrawSurface *primary = primary_with(0);

    GIVES(DDERR_INVALIDPIXELFORMAT, primary, SetPalette, ramp_palette());
    CALL(primary, Release);
    draw_with_pixel_size(4, FALSE);
}
