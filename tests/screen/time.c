/* Programs for test_time.py. Each counts something until it is told to stop, again and again. */
#include "stage.h"
#include <mmsystem.h>

static IDirectDrawSurface *primary, *scenery;

static void count(int rounds, int back_buffers, void (*frame)(void))
{
    go_fullscreen(320, 200, 32);
    primary = primary_with(back_buffers);
    scenery = offscreen(320, 200, 32);
    for (int i = 0; i < 30; i++, pump())
        frame();
    while (rounds--) {
        int frames = 0;
        for (begin_loop(); going; frames++)
            frame();
        printf("frames %d\n", frames);
    }
}

static void draw_a_sprite_and_poll(void)
{
    OK(primary, BltFast, 5, 5, scenery, AREA(0, 0, 16, 16), 0);
    pump();
}

static void copy_the_screen(void)
{
    OK(primary, Blt, NULL, scenery, NULL, DDBLT_WAIT, NULL);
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
        OK(primary, BltFast, 0, top, scenery, AREA(0, 0, 320, 20), 0);
    pump();
}

static void copy_after_a_key(void)
{
    static int frames;

    if (++frames == 31) {
        PostMessageA(window, WM_KEYUP, VK_SPACE, 0);
        pump();
        for (int answer = 0; answer < 16; answer++) /* these may belong to the game's answer to the key */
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

/* The lock lasts as long as a whole frame's. A dissolve leaves its pixels, and a star field erases them. */
static void scatter_pixels(BOOL erases)
{
    enum { PIXELS = 320 * 200, EACH_STEP = 300, STRIDE = 7919 };
    static DWORD done;
    DDSURFACEDESC desc = {sizeof desc};

    OK(primary, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    Sleep(1);
    for (DWORD end = done + EACH_STEP; done < end; done++) {
        DWORD *pixels = desc.lpSurface;
        pixels[done % PIXELS * STRIDE % PIXELS] |= 1 << done / PIXELS % 24;
        if (erases)
            pixels[(done + PIXELS - EACH_STEP) % PIXELS * STRIDE % PIXELS] = 0;
    }
    OK(primary, Unlock, NULL);
    pump();
}

static void dissolve_slowly(void) { scatter_pixels(FALSE); }
static void move_stars(void) { scatter_pixels(TRUE); }

static void copy_by_gdi(void)
{
    HDC target = GetDC(window), source;

    OK(scenery, GetDC, &source);
    BitBlt(target, 0, 0, 320, 200, source, 0, 0, SRCCOPY);
    OK(scenery, ReleaseDC, source);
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
        fill(scenery, NULL, i);
    pump();
}

static void fade_and_flip(void)
{
    fade_by_gamma();
    flip();
}

CASE(paced_by_its_loop) { count(1, 0, draw_a_sprite_and_poll); }
CASE(layered) { count(1, 0, copy_layers_and_poll); }
CASE(tiled) { count(1, 0, draw_tiles_and_poll); }
CASE(after_a_key) { count(1, 0, copy_after_a_key); }
CASE(only_locking) { count(1, 0, write_the_screen); }
CASE(copying_by_gdi) { count(1, 0, copy_by_gdi); }
CASE(dissolving) { count(1, 0, dissolve_by_locks); }
CASE(dissolving_slowly) { count(1, 0, dissolve_slowly); }
CASE(moving_stars) { count(1, 0, move_stars); }
CASE(writing_progress) { count(1, 0, write_a_percentage); }
CASE(fading_by_gamma) { count(1, 0, fade_by_gamma); }
CASE(fading_and_flipping) { count(1, 1, fade_and_flip); }
CASE(never_flipping) { count(1, 0, copy_the_screen); }
CASE(flipping) { count(1, 1, flip); }
CASE(loading) { count(1, 0, load_something); }
CASE(spinning) { count(1, 0, pump); }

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

CASE(locking_and_flipping) { count(1, 1, change_a_pixel_and_flip); }

CASE(fading_by_palette)
{
    IDirectDrawPalette *palette;
    PALETTEENTRY entries[256];
    int frames = 0;

    primary = patterned_screen(320, 200);
    OK(primary, GetPalette, &palette);
    for (begin_loop(); going; frames++)
        OK(palette, SetEntries, 0, 0, 256, memset(entries, frames, sizeof entries));
    printf("frames %d\n", frames);
}

static volatile int window_ticks, multimedia_ticks;

static void CALLBACK on_timer(HWND window, UINT message, UINT_PTR number, DWORD time)
{
    window_ticks++;
}

static void CALLBACK on_event(UINT number, UINT message, DWORD_PTR user, DWORD_PTR a, DWORD_PTR b)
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

CASE(keeping_time)
{
    SetTimer(window, 1, 100, on_timer);
    UINT event = timeSetEvent(100, 1, on_event, 0, TIME_PERIODIC);
    patterned_screen(320, 200);
    for (DWORD last = 0; !feof(stdin);) {
        DWORD wall = wall_milliseconds(), ticks = GetTickCount(), time = timeGetTime(), counter = counter_milliseconds();
        int sleeps = window_ticks = multimedia_ticks = 0;
        for (begin_loop(); going; pump(), sleeps++) {
            CHECK(GetTickCount() >= last);
            last = GetTickCount();
            Sleep(50);
        }
        printf("passed %lu %lu %lu %lu %d %d %d\n", wall_milliseconds() - wall, GetTickCount() - ticks, timeGetTime() - time,
               counter_milliseconds() - counter, 100 * window_ticks, 100 * multimedia_ticks, 50 * sleeps);
    }
    SAME(timeKillEvent(event), TIMERR_NOERROR);
}
