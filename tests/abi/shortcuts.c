/* Plain blits and lone surfaces take short ways. A game must not be able to tell. */
#include <limits.h>
#include <stdlib.h>
#include "harness.h"

enum { SIDE = 45 };

static IDirectDrawSurface *noise(int bits)
{
    static BYTE packed[4 * SIDE * SIDE];
    IDirectDrawSurface *made = offscreen(SIDE, SIDE, bits);

    for (int i = 0; i < SIDE * SIDE * bits / 8; i++)
        packed[i] = rand() % 3 ? 0 : rand();
    put_rows(made, packed, SIDE * bits / 8, SIDE);
    return made;
}

static BOOL are_alike(IDirectDrawSurface *a, IDirectDrawSurface *b)
{
    DDSURFACEDESC one = {sizeof one}, other = one;

    OK(a, Lock, NULL, &one, DDLOCK_READONLY, NULL);
    OK(b, Lock, NULL, &other, DDLOCK_READONLY, NULL);
    BOOL alike = !memcmp(one.lpSurface, other.lpSurface, SIDE * one.lPitch);
    OK(a, Unlock, NULL);
    OK(b, Unlock, NULL);
    return alike;
}

/* BltBatch, which Wine lacks, always takes the long way. */
OWN_CASE(random_blits_do_what_a_batch_of_one_does)
{
    srand(1);
    EACH_DEPTH(bits) {
        IDirectDrawSurface *source = noise(bits), *quick = offscreen(SIDE, SIDE, bits), *slow = offscreen(SIDE, SIDE, bits);

        for (int round = 0; round < 600; round++) {
            int x = rand() % SIDE - 1, y = rand() % SIDE - 1, width = rand() % (SIDE - x + 2), height = rand() % 6, kind = rand() % 5;
            RECT area = {x, y, x + width, y + height}, taken = {rand() % 4 - 1, y, 0, y + height};
            taken.right = taken.left + width;
            DDBLTBATCH one = {&area, kind == 4 ? NULL : source, &taken, kind == 4 ? DDBLT_COLORFILL : kind & 1 ? DDBLT_KEYSRC : 0,
                              EFFECTS(.dwFillColor = rand() * 0x10101)};

            if (round % 200 == 0)
                OK(source, SetColorKey, DDCKEY_SRCBLT | DDCKEY_COLORSPACE, &(DDCOLORKEY){0, round == 200 ? 99 : 0});
            SAME(kind < 2 ? CALL(quick, BltFast, x, y, source, &taken, kind ? DDBLTFAST_SRCCOLORKEY : 0)
                          : CALL(quick, Blt, &area, one.lpDDSSrc, &taken, one.dwFlags, one.lpDDBltFx),
                 CALL(slow, BltBatch, &one, 1, 0));
            CHECK(are_alike(quick, slow));
        }
    }
}

/* Wine has no DuplicateSurface. */
OWN_CASE(a_blit_between_twins_overlaps)
{
    IDirectDrawSurface *original = picture(8, "1 2 3 4"), *twin;

    OK(draw, DuplicateSurface, original, &twin);
    OK(twin, BltFast, 0, 1, original, AREA(0, 0, 1, 3), 0);
    LOOKS(original, "1 1 2 3");
}

static HRESULT WINAPI add_width(IDirectDrawSurface *surface, DDSURFACEDESC *desc, void *widths)
{
    *(int *)widths = *(int *)widths * 10 + desc->dwWidth;
    CALL(surface, Release);
    return DDENUMRET_OK;
}

/* Wine lists the newest first. */
OWN_CASE(surfaces_are_listed_in_the_order_of_their_making)
{
    IDirectDrawSurface *made[6];
    int widths = 0;

    for (int i = 1; i < 6; i++)
        made[i] = offscreen(i, 1, 16);
    OK(made[4], SetClipper, clipper_of(1, AREA(0, 0, 1, 1)));
    SAME(CALL(made[3], Release), 0);
    SAME(CALL(made[5], Release), 0);
    offscreen(6, 1, 16);
    OK(draw, EnumSurfaces, DDENUMSURFACES_ALL | DDENUMSURFACES_DOESEXIST, NULL, &widths, add_width);
    SAME(widths, 1246);
}

CASE(counts_outlast_a_first_rare_call)
{
    for (int rare = 0; rare < 2; rare++) {
        IDirectDrawSurface *first = offscreen(4, 4, 16);
        IDirectDrawSurface3 *third = AS(IDirectDrawSurface3, first);

        SAME(CALL(third, AddRef), 2);
        if (rare)
            GIVES(DDERR_NOCLIPPERATTACHED, third, GetClipper, &(IDirectDrawClipper *){0});
        CHECK(AS(IDirectDrawSurface3, first) == third);
        SAME(CALL(first, Release), 0);
        CHECK(AS(IDirectDrawSurface, third) == first);
        SAME(CALL(first, Release), 0);
        for (int left = 2; left >= 0; left--) {
            OK(third, IsLost);
            SAME(CALL(third, Release), left);
        }
    }
}

/* Wine's calls on a released object crash. */
OWN_CASE(the_last_surface_takes_its_directdraw_along)
{
    DDSURFACEDESC2 desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT, 4, 4, .ddsCaps = {PLAIN}};
    IDirectDrawSurface7 *one, *other;
    IDirectDraw7 *seventh;

    SAME(DirectDrawCreateEx(NULL, (void **)&seventh, &IID_IDirectDraw7, NULL), DD_OK);
    OK(seventh, SetCooperativeLevel, window, DDSCL_NORMAL);
    OK(seventh, CreateSurface, &desc, &one, NULL);
    OK(seventh, CreateSurface, &desc, &other, NULL);
    SAME(CALL(seventh, Release), 2);
    SAME(CALL(one, Release), 0);
    GIVES(DDERR_INVALIDOBJECT, one, IsLost);
    SAME(REFERENCES(seventh), 1);
    SAME(CALL(other, Release), 0);
    GIVES(DDERR_INVALIDOBJECT, seventh, TestCooperativeLevel);
}

/* Wine's figure for free memory is its driver's. */
OWN_CASE(untouched_surfaces_take_video_memory_and_get_lost)
{
    IDirectDraw2 *second = AS(IDirectDraw2, draw);
    DWORD before, during, after;

    go_fullscreen(640, 480, 16);
    OK(second, GetAvailableVidMem, &(DDSCAPS){DDSCAPS_VIDEOMEMORY}, NULL, &before);
    IDirectDrawSurface *gone = in_format(100, 100, format_of(16), DDSCAPS_OFFSCREENPLAIN | DDSCAPS_VIDEOMEMORY);
    OK(second, GetAvailableVidMem, &(DDSCAPS){DDSCAPS_VIDEOMEMORY}, NULL, &during);
    SAME(CALL(gone, Release), 0);
    OK(second, GetAvailableVidMem, &(DDSCAPS){DDSCAPS_VIDEOMEMORY}, NULL, &after);
    SAME(before - during, 100 * 100 * 2);
    SAME(after, before);

    IDirectDrawSurface *kept = in_format(100, 100, format_of(16), DDSCAPS_OFFSCREENPLAIN | DDSCAPS_VIDEOMEMORY);
    OK(draw, SetDisplayMode, 800, 600, 8);
    GIVES(DDERR_SURFACELOST, kept, IsLost);
    DDSURFACEDESC plain = {sizeof plain, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT, 4, 4, .ddsCaps = {PLAIN}};
    SAME(describe(create(plain)).ddpfPixelFormat.dwRGBBitCount, 8);
    CALL(second, Release);
}

CASE(a_rectangle_that_wraps_round_is_refused)
{
    IDirectDrawSurface *source = picture(32, "12 34"), *target = picture(32, "00 00");

    GIVES(DDERR_INVALIDRECT, target, Blt, AREA(INT_MAX, 0, INT_MIN + 1, 2), source, NULL, 0, NULL);
    GIVES(DDERR_INVALIDRECT, target, Blt, AREA(0, INT_MAX, 2, INT_MIN + 1), source, NULL, 0, NULL);
    GIVES(DDERR_INVALIDRECT, target, BltFast, INT_MAX, 0, source, NULL, 0);
    LOOKS(target, "00 00");
}

enum { PAGE = 4096, ROWS = 9 };

/* On the game's memory, with no padding, and with a page that faults before it or after it. */
static IDirectDrawSurface *at_the_edge(BYTE *page, int width, int bits, BYTE **pixels)
{
    int pitch = width * bits / 8;
    IDirectDrawSurface *made = offscreen(width, ROWS, bits);
    IDirectDrawSurface3 *third = AS(IDirectDrawSurface3, made);

    *pixels = rand() % 2 ? page : page + PAGE - ROWS * pitch;
    OK(third, SetSurfaceDesc, &(DDSURFACEDESC){sizeof(DDSURFACEDESC), DDSD_LPSURFACE | DDSD_WIDTH | DDSD_PITCH, 0, width, {pitch}, .lpSurface = *pixels}, 0);
    CALL(third, Release);
    return made;
}

/* Drivers differ in which pixel a stretch takes. */
OWN_CASE(stretches_stay_within_the_games_memory)
{
    BYTE *pages = VirtualAlloc(NULL, 5 * PAGE, MEM_RESERVE, PAGE_NOACCESS), *from, *to;

    VirtualAlloc(pages + PAGE, PAGE, MEM_COMMIT, PAGE_READWRITE);
    VirtualAlloc(pages + 3 * PAGE, PAGE, MEM_COMMIT, PAGE_READWRITE);
    srand(2);
    for (int i = 0; i < PAGE; i++)
        pages[PAGE + i] = rand() | 1;
    EACH_DEPTH(bits)
        for (int round = 0; round < 60; round++) {
            int depth = bits / 8, wide = 4 + rand() % 20 * 4, width = round % 5 ? 4 + rand() % 20 * 4 : wide, mirrored = rand() % 2, wrong = 0;
            IDirectDrawSurface *source = at_the_edge(pages + PAGE, wide, bits, &from), *target = at_the_edge(pages + 3 * PAGE, width, bits, &to);

            OK(target, Blt, NULL, source, NULL, DDBLT_DDFX | (round % 2 ? DDBLT_KEYSRCOVERRIDE : 0), EFFECTS(mirrored ? DDBLTFX_MIRRORLEFTRIGHT : 0));
            for (int y = 0; y < ROWS; y++)
                for (int x = 0; x < width; x++) {
                    int column = mirrored ? wide - 1 - x * wide / width : x * wide / width;
                    wrong += !!memcmp(to + (y * width + x) * depth, from + (y * wide + column) * depth, depth);
                }
            SAME(wrong, 0);
            CALL(source, Release);
            CALL(target, Release);
        }
    VirtualFree(pages, 0, MEM_RELEASE);
}

enum { RELEASED = 7 };

static DWORD WINAPI hold_the_lock(void *held)
{
    GetProcAddress(GetModuleHandleA("ddraw"), "AcquireDDThreadLock")();
    SetEvent(held);
    return SleepEx(INFINITE, FALSE);
}

static void WINAPI release_and_end(void *surface)
{
    CALL((IDirectDrawSurface *)surface, Release);
    TerminateProcess(GetCurrentProcess(), RELEASED);
}

/* The holder stands for our presenter. The callback runs once the other threads are dead and before
   our DLLs detach, as does the DllMain of a game's DLL that was loaded after them. */
OWN_CASE(a_release_at_exit_waits_for_no_dead_thread)
{
    char program[MAX_PATH], command[MAX_PATH];
    PROCESS_INFORMATION child;
    DWORD status = 0;

    if (strstr(GetCommandLineA(), " as_child")) {
        HANDLE held = CreateEventA(NULL, FALSE, FALSE, NULL);
        FlsSetValue(FlsAlloc(release_and_end), offscreen(4, 4, 16));
        CreateThread(NULL, 0, hold_the_lock, held, 0, NULL);
        WaitForSingleObject(held, INFINITE);
        ExitProcess(0);
    }
    GetModuleFileNameA(NULL, program, sizeof program);
    sprintf(command, "abi %s as_child", __func__);
    CHECK(CreateProcessA(program, command, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL,
                         &(STARTUPINFOA){sizeof(STARTUPINFOA), .dwFlags = STARTF_USESTDHANDLES}, &child));
    WaitForSingleObject(child.hProcess, 40000);
    GetExitCodeProcess(child.hProcess, &status);
    TerminateProcess(child.hProcess, 0);
    SAME(status, RELEASED);
}

/* Wine takes any width. */
OWN_CASE(a_surface_cannot_be_widened_past_its_own_memory)
{
    IDirectDrawSurface3 *surface = AS(IDirectDrawSurface3, offscreen(4, 4, 32));
    DDSURFACEDESC desc = {sizeof desc};

    OK(surface, Lock, NULL, &desc, 0, NULL);
    OK(surface, Unlock, NULL);
    desc.dwFlags = DDSD_LPSURFACE | DDSD_WIDTH | DDSD_PITCH;
    desc.dwWidth = 60000;
    GIVES(DDERR_INVALIDPARAMS, surface, SetSurfaceDesc, &desc, 0);
    desc.dwWidth = 5;
    OK(surface, SetSurfaceDesc, &desc, 0);
}
