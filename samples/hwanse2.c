/* This sample imitates Hwanse2.exe's renderer. It makes the 25 calls found in a disassembly of that game by
   raw vtable offset, as its machine code does, and scrolls a 37x21 tile map with sprites and fades.

   hwanse2.exe [windowed] [scale=PERCENT] [frames=N] [pause=N]

   Like the game, the windowed path sets a palette on the desktop: it needs desktop_depth = 8. */
#include <stdio.h>
#include "sample.h"

enum { TILE = 16, COLUMNS = 37, ROWS = 21, FIELD_LEFT = 24, FIELD_TOP = 72, SPRITE = 32, SPRITES = 12 };

static unsigned offsets_used[25 + 1];

/* Make the call that has number `row` in the disassembly, and record its vtable offset. */
#define TRACED(row, object, offset, ...) \
    must((offsets_used[row] = offset, (*(HRESULT(WINAPI ***)())(object))[offset / 4](object, __VA_ARGS__)), \
         "traced call " #row)
#pragma GCC diagnostic ignored "-Wdeprecated-non-prototype"

static BOOL windowed;
static HWND window;
static IDirectDraw *draw;
static IDirectDrawSurface *primary, *back, *scene, *tiles, *sprites;
static IDirectDrawPalette *palette;
static PALETTEENTRY colours[256];

/* The tile sheet has sixteen tiles in a row, each in its own ramp of sixteen colours. */
static BYTE tile_pixel(int x, int y)
{
    return x / TILE * 16 + 4 + (x % TILE * (x / TILE + 1) + y * 3) % 7;
}

static BYTE sprite_pixel(int x, int y)
{
    int distance = abs(2 * (x % SPRITE) - 31) + abs(2 * y - 31);
    return distance > 32 ? 0 : 16 * (1 + 5 * (x / SPRITE)) + 15 - distance / 8;
}

static void open_fullscreen(void)
{
    DDSURFACEDESC flipping = {sizeof flipping, DDSD_CAPS | DDSD_BACKBUFFERCOUNT, .dwBackBufferCount = 1,
                              .ddsCaps = {0x218}};
    DDSURFACEDESC offscreen = {sizeof offscreen, DDSD_CAPS | DDSD_HEIGHT | DDSD_WIDTH, HEIGHT, WIDTH,
                               .ddsCaps = {0x40}};

    MUST(DirectDrawCreate((GUID *)0, &draw, NULL));
    TRACED(2, draw, 0x50, window, 0x11);
    TRACED(3, draw, 0x54, WIDTH, HEIGHT, 8);
    TRACED(4, draw, 0x18, &flipping, &primary, NULL);
    TRACED(6, primary, 0x30, &(DDSCAPS){0x4}, &back);
    TRACED(7, draw, 0x18, &offscreen, &scene, NULL);
    TRACED(8, primary, 0x30, &(DDSCAPS){0x4}, &back);
}

static void open_windowed(void)
{
    DDSURFACEDESC simple = {sizeof simple, DDSD_CAPS, .ddsCaps = {0x200}};
    DDSURFACEDESC offscreen = {sizeof offscreen, DDSD_CAPS | DDSD_HEIGHT | DDSD_WIDTH, HEIGHT, WIDTH,
                               .ddsCaps = {0x840}};
    IDirectDrawClipper *clipper;

    MUST(DirectDrawCreate((GUID *)2, &draw, NULL));
    TRACED(1, draw, 0x50, window, 0x8);
    TRACED(5, draw, 0x18, &simple, &primary, NULL);
    TRACED(9, draw, 0x18, &offscreen, &scene, NULL);
    TRACED(10, draw, 0x10, 0, &clipper, NULL);
    TRACED(11, clipper, 0x20, 0, window);
    TRACED(12, primary, 0x70, clipper);
}

static void open_palette(void)
{
    PALETTEENTRY ramps[256];

    for (int i = 0; i < 256; i++) {
        int hue = i / 16, light = i % 16;
        ramps[i] = (PALETTEENTRY){light * (2 + hue * 5 % 16), light * (17 - hue), light * (2 + hue * 11 % 16)};
    }
    TRACED(13, draw, 0x14, DDPCAPS_8BIT | DDPCAPS_ALLOW256, ramps, &palette, NULL);
    TRACED(14, primary, 0x7c, palette);
    TRACED(18, palette, 0x10, 0, 0, 256, colours);
    TRACED(15, primary, 0x7c, palette);
}

/* Keep the palette bright for most of every 128 frames, with one dip to black. */
static void fade(int frame)
{
    int level = min(abs(frame % 128 - 64), 16);
    PALETTEENTRY faded[256];

    for (int i = 0; i < 256; i++)
        faded[i] = (PALETTEENTRY){colours[i].peRed * level / 16, colours[i].peGreen * level / 16,
                                  colours[i].peBlue * level / 16};
    TRACED(16, palette, 0x18, 0, 0, 128, faded);
    TRACED(17, palette, 0x18, 0, 128, 128, faded + 128);
}

static void draw_scene(int frame)
{
    DDBLTFX border = {sizeof border, .dwFillColor = 0xF3};

    MUST(IDirectDrawSurface_Blt(scene, NULL, NULL, NULL, DDBLT_COLORFILL | DDBLT_WAIT, &border));
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            int map_x = column + frame / 4, map_y = row + frame / 8;
            int tile = (map_x / 3 * 7 + map_y / 2 * 3 + map_x * map_y / 50) % 16;
            int x = FIELD_LEFT + column * TILE, y = FIELD_TOP + row * TILE;
            TRACED(20, scene, 0x14, AREA(x, y, x + TILE, y + TILE), tiles,
                   AREA(tile * TILE, 0, (tile + 1) * TILE, TILE), DDBLT_WAIT, NULL);
        }
    for (int i = 0; i < SPRITES; i++) {
        int x = (i * 53 + frame * (1 + i % 3)) % (WIDTH - SPRITE), y = (i * 97 + frame) % (HEIGHT - SPRITE);
        TRACED(21, scene, 0x14, AREA(x, y, x + SPRITE, y + SPRITE), sprites,
               AREA(i % 3 * SPRITE, 0, (i % 3 + 1) * SPRITE, SPRITE), DDBLT_KEYSRC | DDBLT_WAIT, NULL);
    }
}

/* Return the screen rectangle that shows these rows of the scene. */
static RECT band(int top, int bottom)
{
    RECT area = client_on_screen(window);
    int height = area.bottom - area.top;

    return (RECT){area.left, area.top + top * height / HEIGHT, area.right, area.top + bottom * height / HEIGHT};
}

static void present(void)
{
    enum { FIELD_BOTTOM = FIELD_TOP + ROWS * TILE };

    if (!windowed) {
        TRACED(22, back, 0x14, NULL, scene, NULL, DDBLT_WAIT, NULL);
        TRACED(19, primary, 0x2c, NULL, DDFLIP_WAIT);
        return;
    }
    MUST(IDirectDraw_WaitForVerticalBlank(draw, DDWAITVB_BLOCKBEGIN, NULL));
    RECT above = band(0, FIELD_TOP), field = band(FIELD_TOP, FIELD_BOTTOM), below = band(FIELD_BOTTOM, HEIGHT);
    if (IsRectEmpty(&above))
        return;
    TRACED(23, primary, 0x14, &above, scene, AREA(0, 0, WIDTH, FIELD_TOP), DDBLT_WAIT, NULL);
    TRACED(24, primary, 0x14, &field, scene, AREA(0, FIELD_TOP, WIDTH, FIELD_BOTTOM), DDBLT_WAIT, NULL);
    TRACED(25, primary, 0x14, &below, scene, AREA(0, FIELD_BOTTOM, WIDTH, HEIGHT), DDBLT_WAIT, NULL);
}

int main(void)
{
    int scale = option("scale", 100);

    windowed = option("windowed", FALSE);
    window = open_window("Hwanse2 replica", !windowed, WIDTH * scale / 100, HEIGHT * scale / 100);
    if (windowed)
        open_windowed();
    else
        open_fullscreen();
    open_palette();
    tiles = painted_surface(draw, 16 * TILE, TILE, tile_pixel);
    sprites = painted_surface(draw, 3 * SPRITE, SPRITE, sprite_pixel);
    key_out_zero(sprites);

    for (int frame = 0; keep_running(frame); frame++) {
        draw_scene(frame);
        present();
        fade(frame);
        pause_if_asked(window, frame);
    }
    IDirectDraw_Release(draw);
    for (int row = 1; row <= 25; row++)
        if (offsets_used[row])
            printf("call %d 0x%02x\n", row, offsets_used[row]);
    return 0;
}
