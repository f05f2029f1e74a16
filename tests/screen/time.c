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

CASE(paced_by_its_loop) { count(1, 0, draw_a_sprite_and_poll); }
CASE(never_flipping) { count(1, 0, copy_the_screen); }
CASE(flipping) { count(1, 1, flip); }
CASE(loading) { count(1, 0, load_something); }
CASE(spinning) { count(1, 0, pump); }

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
