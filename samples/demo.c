/* This sample is a tour of DirectDraw at 8 bits: a primary and offscreen surfaces, a cycling palette, Lock,
   fills, colour keys, BltFast, stretching, a clipper and Flip. Each ball plays a note when it lands.

   demo.exe [windowed] [frames=N] [pause=N]          In a window, it needs desktop_depth = 8. */
#include "notes.h"

enum { HORIZON = 400, BALL = 48, BALLS = 9 };
/* These are indices into the palette. */
enum { SKY = 16, SKY_COLOURS = 128, GOLD = 160, GROUND = 200, LOGO_COLOUR = 201 };

static const char *const logo[] = {
    "  ##                   # #                # ",
    " #                     #                  # ",
    "###  # ##  ##   ##   ### # # ##  ##   ## ###",
    " #   ##   #  # #  # #  # # ##   #  # #    # ",
    " #   #    #### #### #  # # #    #### #    # ",
    " #   #    #    #    #  # # #    #    #    # ",
    " #   #     ###  ###  ### # #     ###  ##   #",
};
enum { LOGO_WIDTH = 44, LOGO_HEIGHT = 7, LOGO_SCALE = 10 };

static const int pentatonic[BALLS] = {19, 16, 14, 12, 9, 7, 4, 2, 0};

static int frame;

/* Return a value that moves between `peak` and 0, and back, as `time` increases. */
static int triangle_wave(int time, int peak)
{
    return abs(time % (2 * peak) - peak);
}

static BYTE sky_pixel(int x, int y)
{
    return SKY + (triangle_wave(x + frame, 50) + triangle_wave(2 * y + triangle_wave(x, 23), 61) + y) % SKY_COLOURS;
}

static BYTE ball_pixel(int x, int y)
{
    int outside = (2 * x - 47) * (2 * x - 47) + (2 * y - 47) * (2 * y - 47) > 48 * 48;
    return outside ? 0 : GOLD + 31 - min(((x - 16) * (x - 16) + (y - 14) * (y - 14)) / 44, 31);
}

static BYTE logo_pixel(int x, int y)
{
    return logo[y][x] == '#' ? LOGO_COLOUR : 0;
}

static void make_colours(PALETTEENTRY *colours)
{
    for (int i = 0; i < SKY_COLOURS; i++) {
        int light = triangle_wave(i + frame, SKY_COLOURS / 2);
        colours[SKY + i] = (PALETTEENTRY){20 + light, 24 + light / 2, 90 + 2 * light};
    }
    for (int i = 0; i < 32; i++)
        colours[GOLD + i] = (PALETTEENTRY){131 + 4 * i, 38 + 7 * i, i * i / 5};
    colours[GROUND] = (PALETTEENTRY){24, 88, 56};
    colours[LOGO_COLOUR] = (PALETTEENTRY){255, 255, 255};
}

static IDirectDrawSurface *open_screen(IDirectDraw *draw, HWND window, BOOL windowed, IDirectDrawSurface **back)
{
    DDSURFACEDESC desc = {sizeof desc, DDSD_CAPS, .ddsCaps = {DDSCAPS_PRIMARYSURFACE}};
    IDirectDrawSurface *primary;
    IDirectDrawClipper *clipper;

    MUST(IDirectDraw_SetCooperativeLevel(draw, window, windowed ? DDSCL_NORMAL : DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN));
    if (!windowed) {
        MUST(IDirectDraw_SetDisplayMode(draw, WIDTH, HEIGHT, 8));
        desc.dwFlags |= DDSD_BACKBUFFERCOUNT;
        desc.dwBackBufferCount = 1;
        desc.ddsCaps.dwCaps |= DDSCAPS_FLIP | DDSCAPS_COMPLEX;
    }
    MUST(IDirectDraw_CreateSurface(draw, &desc, &primary, NULL));
    MUST(IDirectDraw_CreateClipper(draw, 0, &clipper, NULL));
    MUST(IDirectDrawClipper_SetHWnd(clipper, 0, window));
    MUST(IDirectDrawSurface_SetClipper(primary, clipper));
    if (windowed)
        *back = painted_surface(draw, WIDTH, HEIGHT, NULL);
    else
        MUST(IDirectDrawSurface_GetAttachedSurface(primary, &(DDSCAPS){DDSCAPS_BACKBUFFER}, back));
    return primary;
}

static IDirectDrawClipper *sky_clipper(IDirectDraw *draw)
{
    RECT sky = {0, 0, WIDTH, HORIZON};
    struct { RGNDATAHEADER header; RECT rect; } list = {{sizeof list.header, RDH_RECTANGLES, 1, 0, sky}, sky};
    IDirectDrawClipper *clipper;

    MUST(IDirectDraw_CreateClipper(draw, 0, &clipper, NULL));
    MUST(IDirectDrawClipper_SetClipList(clipper, (RGNDATA *)&list, 0));
    return clipper;
}

static void stretch(IDirectDrawSurface *target, IDirectDrawSurface *source, int x, int y, int width, int height,
                    DWORD flags)
{
    MUST(IDirectDrawSurface_Blt(target, AREA(x, y, x + width, y + height), source, NULL, flags | DDBLT_WAIT, NULL));
}

int main(void)
{
    BOOL windowed = option("windowed", FALSE);
    HWND window = open_window("freedirect demo", !windowed, WIDTH, HEIGHT);
    PALETTEENTRY colours[256] = {0};
    IDirectDraw *draw;
    IDirectDrawPalette *palette;
    IDirectDrawSurface *back;

    MUST(DirectDrawCreate(NULL, &draw, NULL));
    IDirectDrawSurface *primary = open_screen(draw, window, windowed, &back);
    MUST(IDirectDraw_CreatePalette(draw, DDPCAPS_8BIT | DDPCAPS_ALLOW256, colours, &palette, NULL));
    MUST(IDirectDrawSurface_SetPalette(primary, palette));
    IDirectDrawClipper *above_ground = sky_clipper(draw);
    IDirectDrawSurface *sky = painted_surface(draw, WIDTH / 4, HORIZON / 4, NULL);
    IDirectDrawSurface *ball = painted_surface(draw, BALL, BALL, ball_pixel);
    IDirectDrawSurface *logo_surface = painted_surface(draw, LOGO_WIDTH, LOGO_HEIGHT, logo_pixel);
    key_out_zero(ball);
    key_out_zero(logo_surface);
    IDirectSound *sound = open_sound(window);
    IDirectSoundBuffer *notes[BALLS] = {make_note(sound, 262, DSBCAPS_CTRLPAN)};
    for (int i = 1; i < BALLS; i++)
        MUST(IDirectSound_DuplicateSoundBuffer(sound, notes[0], &notes[i]));

    for (; keep_running(frame); frame++) {
        DDBLTFX ground = {sizeof ground, .dwFillColor = GROUND};
        MUST(IDirectDrawSurface_Blt(back, AREA(0, HORIZON, WIDTH, HEIGHT), NULL, NULL,
                                    DDBLT_COLORFILL | DDBLT_WAIT, &ground));
        paint(sky, sky_pixel);
        stretch(back, sky, 0, 0, WIDTH, HORIZON, 0);

        /* The clipper lets the sun sink behind the ground and slide off the edges. */
        MUST(IDirectDrawSurface_SetClipper(back, above_ground));
        stretch(back, ball, (frame + 600) % 832 - 192, 270, 4 * BALL, 4 * BALL, DDBLT_KEYSRC);
        MUST(IDirectDrawSurface_SetClipper(back, NULL));

        stretch(back, logo_surface, 100, 90, LOGO_WIDTH * LOGO_SCALE, LOGO_HEIGHT * LOGO_SCALE, DDBLT_KEYSRC);
        for (int i = 0; i < BALLS; i++) {
            int fall = triangle_wave(frame + 9 * i, 40), x = triangle_wave(2 * frame + 131 * i, WIDTH - BALL);
            MUST(IDirectDrawSurface_BltFast(back, x, 210 + fall * fall / 8, ball, NULL,
                                            DDBLTFAST_SRCCOLORKEY | DDBLTFAST_WAIT));
            if (fall == 40) {
                MUST(IDirectSoundBuffer_SetPan(notes[i], 5 * (x - WIDTH / 2)));
                play_note(notes[i], pentatonic[i]);
            }
        }

        RECT area = client_on_screen(window);
        if (!windowed) {
            MUST(IDirectDrawSurface_Flip(primary, NULL, DDFLIP_WAIT));
        } else {
            MUST(IDirectDraw_WaitForVerticalBlank(draw, DDWAITVB_BLOCKBEGIN, NULL));
            if (!IsRectEmpty(&area))
                MUST(IDirectDrawSurface_Blt(primary, &area, back, NULL, DDBLT_WAIT, NULL));
        }
        make_colours(colours);
        MUST(IDirectDrawPalette_SetEntries(palette, 0, 0, 256, colours));
        pause_if_asked(window, frame);
    }
    IDirectSound_Release(sound);
    IDirectDraw_Release(draw);
    return 0;
}
