/* These cases, for test_timing.py and others, count frames or timer ticks until a line of input arrives. */
#include "helpers.h"
#include <mmsystem.h>

static IDirectDrawSurface *primary, *background;

static void count_frames(int back_buffers, void (*draw_frame)(void))
{
    go_fullscreen(320, 200, 32);
    primary = primary_with(back_buffers);
    background = offscreen(320, 200, 32);
    for (int i = 0; i < 30; i++, pump())
        draw_frame();
    int frames = 0;
    for (begin_loop(); is_running; frames++)
        draw_frame();
    printf("frames %d\n", frames);
}

static void draw_a_sprite_and_poll(void)
{
    OK(primary, BltFast, 5, 5, background, AREA(0, 0, 16, 16), 0);
    pump();
}

static void copy_the_screen(void)
{
    OK(primary, Blt, NULL, background, NULL, DDBLT_WAIT, NULL);
}

static void copy_layers_and_poll(void)
{
    for (int layer = 0; layer < 3; layer++)
        copy_the_screen();
    pump();
}

static void draw_tiles_and_poll(void)
{
    for (int top = 0; top < 200; top += 20)
        OK(primary, BltFast, 0, top, background, AREA(0, 0, 320, 20), 0);
    pump();
}

static void copy_after_a_key(void)
{
    static int frames;

    if (++frames == 31) {
        PostMessageA(window, WM_KEYUP, VK_SPACE, 0);
        pump();
        /* The limiter exempts the first blits after input, as the game's response. Use them up. */
        for (int blit = 0; blit < 16; blit++)
            copy_the_screen();
    }
    copy_the_screen();
}

static void write_pixels(int count)
{
    static DWORD colour;
    DDSURFACEDESC desc = {sizeof desc};

    OK(primary, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    for (int index = 0; index < count; index++)
        ((volatile DWORD *)desc.lpSurface)[(colour + index) % (320 * 200)] = colour;
    colour += 7919;
    OK(primary, Unlock, NULL);
}

static void write_the_screen(void)
{
    write_pixels(320 * 200);
}

static void dissolve_by_locks(void)
{
    write_pixels(16);
    pump();
}

/* Change a few pixels in a lock that lasts long enough to fill the screen.
   A dissolve transition keeps the pixels of earlier steps, whereas a star field erases them. */
static void scatter_pixels(BOOL erases)
{
    enum { PIXELS = 320 * 200, PIXELS_PER_STEP = 300, STRIDE = 7919 };
    static DWORD done;
    DDSURFACEDESC desc = {sizeof desc};

    OK(primary, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    Sleep(1);
    for (DWORD end = done + PIXELS_PER_STEP; done < end; done++) {
        DWORD *pixels = desc.lpSurface;
        pixels[done % PIXELS * STRIDE % PIXELS] |= 1 << done / PIXELS % 24;
        if (erases)
            pixels[(done + PIXELS - PIXELS_PER_STEP) % PIXELS * STRIDE % PIXELS] = 0;
    }
    OK(primary, Unlock, NULL);
    pump();
}

static void dissolve_slowly(void) { scatter_pixels(FALSE); }
static void move_stars(void) { scatter_pixels(TRUE); }

static void copy_by_gdi(void)
{
    HDC target = GetDC(window), source;

    OK(background, GetDC, &source);
    BitBlt(target, 0, 0, 320, 200, source, 0, 0, SRCCOPY);
    OK(background, ReleaseDC, source);
    ReleaseDC(window, target);
}

static void write_a_percentage(void)
{
    HDC dc;

    OK(primary, GetDC, &dc);
    TextOutA(dc, 10, 10, "12%", 3);
    OK(primary, ReleaseDC, dc);
    pump();
}

static void fade_by_gamma(void)
{
    static IDirectDrawGammaControl *control;
    static DDGAMMARAMP ramp;

    control = control ? control : AS(IDirectDrawGammaControl, primary);
    ramp.red[255] += 256;
    OK(control, SetGammaRamp, 0, &ramp);
}

static void flip(void)
{
    OK(primary, Flip, NULL, DDFLIP_WAIT);
    pump();
}

static void load_something(void)
{
    for (int i = 0; i < 20; i++)
        fill(background, NULL, i);
    pump();
}

static void fade_and_flip(void)
{
    fade_by_gamma();
    flip();
}

CASE(drawing_one_sprite) { count_frames(0, draw_a_sprite_and_poll); }
CASE(drawing_layers) { count_frames(0, copy_layers_and_poll); }
CASE(drawing_tiles) { count_frames(0, draw_tiles_and_poll); }
CASE(blitting_after_a_key) { count_frames(0, copy_after_a_key); }
CASE(only_locking) { count_frames(0, write_the_screen); }
CASE(copying_by_gdi) { count_frames(0, copy_by_gdi); }
CASE(dissolving) { count_frames(0, dissolve_by_locks); }
CASE(dissolving_slowly) { count_frames(0, dissolve_slowly); }
CASE(moving_stars) { count_frames(0, move_stars); }
CASE(writing_progress) { count_frames(0, write_a_percentage); }
CASE(fading_by_gamma) { count_frames(0, fade_by_gamma); }
CASE(fading_and_flipping) { count_frames(1, fade_and_flip); }
CASE(never_flipping) { count_frames(0, copy_the_screen); }
CASE(flipping) { count_frames(1, flip); }
CASE(loading) { count_frames(0, load_something); }
CASE(spinning) { count_frames(0, pump); }

static void change_a_pixel_and_flip(void)
{
    static IDirectDrawSurface *back;
    static DWORD colour;
    DDSURFACEDESC desc = {sizeof desc};

    back = back ? back : attached(primary, DDSCAPS_BACKBUFFER);
    OK(back, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    *(DWORD *)desc.lpSurface = ++colour;
    OK(back, Unlock, NULL);
    flip();
}

CASE(locking_and_flipping) { count_frames(1, change_a_pixel_and_flip); }

CASE(fading_by_palette)
{
    IDirectDrawPalette *palette;
    PALETTEENTRY entries[256];
    int frames = 0;

    primary = show_pattern_screen(320, 200);
    OK(primary, GetPalette, &palette);
    for (begin_loop(); is_running; frames++)
        OK(palette, SetEntries, 0, 0, 256, memset(entries, frames, sizeof entries));
    printf("frames %d\n", frames);
}

static volatile int window_ticks, multimedia_ticks;

static void CALLBACK on_timer(HWND window, UINT message, UINT_PTR timer_id, DWORD time)
{
    window_ticks++;
}

static void CALLBACK on_event(UINT timer_id, UINT message, DWORD_PTR user, DWORD_PTR a, DWORD_PTR b)
{
    multimedia_ticks++;
}

static DWORD counter_milliseconds(void)
{
    LARGE_INTEGER count, frequency;

    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return count.QuadPart * 1000 / frequency.QuadPart;
}

static DWORD wall_milliseconds(void)
{
    ULONGLONG now;

    GetSystemTimeAsFileTime((FILETIME *)&now);
    return now / 10000;
}

CASE(reading_clocks_and_timers)
{
    SetTimer(window, 1, 100, on_timer);
    UINT event = timeSetEvent(100, 1, on_event, 0, TIME_PERIODIC);
    show_pattern_screen(320, 200);
    for (DWORD last = 0; !feof(stdin);) {
        DWORD wall = wall_milliseconds(), ticks = GetTickCount(), time = timeGetTime(), counter = counter_milliseconds();
        int sleeps = window_ticks = multimedia_ticks = 0;
        for (begin_loop(); is_running; pump(), sleeps++) {
            CHECK(GetTickCount() >= last);
            last = GetTickCount();
            Sleep(50);
        }
        printf("elapsed %lu %lu %lu %lu %d %d %d\n", wall_milliseconds() - wall, GetTickCount() - ticks, timeGetTime() - time,
               counter_milliseconds() - counter, 100 * window_ticks, 100 * multimedia_ticks, 50 * sleeps);
    }
    SAME(timeKillEvent(event), TIMERR_NOERROR);
}
