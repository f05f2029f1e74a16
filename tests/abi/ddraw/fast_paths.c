/* freedirect has a fast path for plain blits, and gives a surface a Python wrapper only when a method needs one.
   These cases check that a game can notice neither. */
#include <limits.h>
#include <stdlib.h>
#include "../harness.h"

enum { SIDE = 45 };

static IDirectDrawSurface *random_surface(int bits)
{
    static BYTE packed[4 * SIDE * SIDE];
    IDirectDrawSurface *surface = offscreen(SIDE, SIDE, bits);

    for (int i = 0; i < SIDE * SIDE * bits / 8; i++)
        packed[i] = rand() % 3 ? 0 : rand();
    put_rows(surface, packed, SIDE * bits / 8, SIDE);
    return surface;
}

static BOOL have_same_pixels(IDirectDrawSurface *a, IDirectDrawSurface *b)
{
    DDSURFACEDESC one = {sizeof one}, other = one;

    OK(a, Lock, NULL, &one, DDLOCK_READONLY, NULL);
    OK(b, Lock, NULL, &other, DDLOCK_READONLY, NULL);
    BOOL is_same = !memcmp(one.lpSurface, other.lpSurface, SIDE * one.lPitch);
    OK(a, Unlock, NULL);
    OK(b, Unlock, NULL);
    return is_same;
}

/* BltBatch, which Wine lacks, always takes the general path. */
OWN_CASE(random_blits_do_what_a_batch_of_one_does)
{
    srand(1);
    EACH_DEPTH(bits) {
        IDirectDrawSurface *source = random_surface(bits);
        IDirectDrawSurface *fast_target = offscreen(SIDE, SIDE, bits), *general_target = offscreen(SIDE, SIDE, bits);

        for (int round = 0; round < 600; round++) {
            /* Kinds 0 and 1 use BltFast, 2 and 3 use Blt, and 4 is a fill. The odd kinds use the colour key. */
            int x = rand() % SIDE - 1, y = rand() % SIDE - 1, width = rand() % (SIDE - x + 2), height = rand() % 6, kind = rand() % 5;
            RECT area = {x, y, x + width, y + height}, source_rect = {rand() % 4 - 1, y, 0, y + height};
            source_rect.right = source_rect.left + width;
            DDBLTBATCH batch = {&area, kind == 4 ? NULL : source, &source_rect, kind == 4 ? DDBLT_COLORFILL : kind & 1 ? DDBLT_KEYSRC : 0,
                                EFFECTS(.dwFillColor = rand() * 0x10101)};

            if (round % 200 == 0)
                OK(source, SetColorKey, DDCKEY_SRCBLT | DDCKEY_COLORSPACE, &(DDCOLORKEY){0, round == 200 ? 99 : 0});
            SAME(kind < 2 ? CALL(fast_target, BltFast, x, y, source, &source_rect, kind ? DDBLTFAST_SRCCOLORKEY : 0)
                          : CALL(fast_target, Blt, &area, batch.lpDDSSrc, &source_rect, batch.dwFlags, batch.lpDDBltFx),
                 CALL(general_target, BltBatch, &batch, 1, 0));
            CHECK(have_same_pixels(fast_target, general_target));
        }
    }
}

/* Wine has no DuplicateSurface. */
OWN_CASE(a_blit_between_duplicate_surfaces_overlaps)
{
    IDirectDrawSurface *original = picture(8, "1 2 3 4"), *duplicate;

    OK(draw, DuplicateSurface, original, &duplicate);
    OK(duplicate, BltFast, 0, 1, original, AREA(0, 0, 1, 3), 0);
    PIXELS_ARE(original, "1 1 2 3");
}

static HRESULT WINAPI add_width(IDirectDrawSurface *surface, DDSURFACEDESC *desc, void *widths)
{
    *(int *)widths = *(int *)widths * 10 + desc->dwWidth;
    CALL(surface, Release);
    return DDENUMRET_OK;
}

/* Wine lists the newest first. */
OWN_CASE(surfaces_are_listed_in_order_of_creation)
{
    IDirectDrawSurface *surfaces[6];
    int widths = 0;

    for (int i = 1; i < 6; i++)
        surfaces[i] = offscreen(i, 1, 16);
    OK(surfaces[4], SetClipper, create_clipper(1, AREA(0, 0, 1, 1)));
    SAME(CALL(surfaces[3], Release), 0);
    SAME(CALL(surfaces[5], Release), 0);
    offscreen(6, 1, 16);
    OK(draw, EnumSurfaces, DDENUMSURFACES_ALL | DDENUMSURFACES_DOESEXIST, NULL, &widths, add_width);
    SAME(widths, 1246);
}

CASE(reference_counts_survive_wrapping)
{
    for (int is_wrapped = 0; is_wrapped < 2; is_wrapped++) {
        IDirectDrawSurface *surface1 = offscreen(4, 4, 16);
        IDirectDrawSurface3 *surface3 = AS(IDirectDrawSurface3, surface1);

        SAME(CALL(surface3, AddRef), 2);
        if (is_wrapped) {
            IDirectDrawGammaControl *gamma = AS(IDirectDrawGammaControl, surface1);
            CALL(gamma, GetGammaRamp, 0, &(DDGAMMARAMP){0}); /* this method is Python */
            SAME(CALL(gamma, Release), 0);
        }
        CHECK(AS(IDirectDrawSurface3, surface1) == surface3);
        SAME(CALL(surface1, Release), 0);
        CHECK(AS(IDirectDrawSurface, surface3) == surface1);
        SAME(CALL(surface1, Release), 0);
        for (int left = 2; left >= 0; left--) {
            OK(surface3, IsLost);
            SAME(CALL(surface3, Release), left);
        }
    }
}

/* Wine's calls on a released object crash. */
OWN_CASE(releasing_the_last_surface_destroys_its_directdraw)
{
    DDSURFACEDESC2 desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT, 4, 4, .ddsCaps = {SYSTEM_OFFSCREEN}};
    IDirectDrawSurface7 *one, *other;
    IDirectDraw7 *draw7;

    SAME(DirectDrawCreateEx(NULL, (void **)&draw7, &IID_IDirectDraw7, NULL), DD_OK);
    OK(draw7, SetCooperativeLevel, window, DDSCL_NORMAL);
    OK(draw7, CreateSurface, &desc, &one, NULL);
    OK(draw7, CreateSurface, &desc, &other, NULL);
    SAME(CALL(draw7, Release), 2);
    SAME(CALL(one, Release), 0);
    GIVES(DDERR_INVALIDOBJECT, one, IsLost);
    SAME(REF_COUNT(draw7), 1);
    SAME(CALL(other, Release), 0);
    GIVES(DDERR_INVALIDOBJECT, draw7, TestCooperativeLevel);
}

/* Wine reports its driver's figure for free memory. */
OWN_CASE(unused_surfaces_take_video_memory_and_get_lost)
{
    IDirectDraw2 *draw2 = AS(IDirectDraw2, draw);
    DWORD before, during, after;

    go_fullscreen(640, 480, 16);
    OK(draw2, GetAvailableVidMem, &(DDSCAPS){DDSCAPS_VIDEOMEMORY}, NULL, &before);
    IDirectDrawSurface *released = in_format(100, 100, format_of(16), DDSCAPS_OFFSCREENPLAIN | DDSCAPS_VIDEOMEMORY);
    OK(draw2, GetAvailableVidMem, &(DDSCAPS){DDSCAPS_VIDEOMEMORY}, NULL, &during);
    SAME(CALL(released, Release), 0);
    OK(draw2, GetAvailableVidMem, &(DDSCAPS){DDSCAPS_VIDEOMEMORY}, NULL, &after);
    SAME(before - during, 100 * 100 * 2);
    SAME(after, before);

    IDirectDrawSurface *kept = in_format(100, 100, format_of(16), DDSCAPS_OFFSCREENPLAIN | DDSCAPS_VIDEOMEMORY);
    OK(draw, SetDisplayMode, 800, 600, 8);
    GIVES(DDERR_SURFACELOST, kept, IsLost);
    DDSURFACEDESC plain = {sizeof plain, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT, 4, 4, .ddsCaps = {SYSTEM_OFFSCREEN}};
    SAME(describe(create(plain)).ddpfPixelFormat.dwRGBBitCount, 8);
    CALL(draw2, Release);
}

CASE(a_rectangle_whose_size_overflows_is_refused)
{
    IDirectDrawSurface *source = picture(32, "12 34"), *target = picture(32, "00 00");

    GIVES(DDERR_INVALIDRECT, target, Blt, AREA(INT_MAX, 0, INT_MIN + 1, 2), source, NULL, 0, NULL);
    GIVES(DDERR_INVALIDRECT, target, Blt, AREA(0, INT_MAX, 2, INT_MIN + 1), source, NULL, 0, NULL);
    GIVES(DDERR_INVALIDRECT, target, BltFast, INT_MAX, 0, source, NULL, 0);
    PIXELS_ARE(target, "00 00");
}

enum { PAGE = 4096, ROWS = 9 };

/* Create a surface on the game's own memory, with no padding. An inaccessible page lies just before its
   pixels or just after them. */
static IDirectDrawSurface *surface_beside_guard_page(BYTE *page, int width, int bits, BYTE **pixels)
{
    int pitch = width * bits / 8;
    IDirectDrawSurface *surface = offscreen(width, ROWS, bits);
    IDirectDrawSurface3 *surface3 = AS(IDirectDrawSurface3, surface);

    *pixels = rand() % 2 ? page : page + PAGE - ROWS * pitch;
    OK(surface3, SetSurfaceDesc, &(DDSURFACEDESC){sizeof(DDSURFACEDESC), DDSD_LPSURFACE | DDSD_WIDTH | DDSD_PITCH, 0, width, {pitch}, .lpSurface = *pixels}, 0);
    CALL(surface3, Release);
    return surface;
}

/* Drivers differ in which source pixel a stretch samples. */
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
            int bytes_per_pixel = bits / 8, source_width = 4 + rand() % 20 * 4, width = round % 5 ? 4 + rand() % 20 * 4 : source_width, mirrored = rand() % 2, wrong = 0;
            IDirectDrawSurface *source = surface_beside_guard_page(pages + PAGE, source_width, bits, &from), *target = surface_beside_guard_page(pages + 3 * PAGE, width, bits, &to);

            OK(target, Blt, NULL, source, NULL, DDBLT_DDFX | (round % 2 ? DDBLT_KEYSRCOVERRIDE : 0), EFFECTS(mirrored ? DDBLTFX_MIRRORLEFTRIGHT : 0));
            for (int y = 0; y < ROWS; y++)
                for (int x = 0; x < width; x++) {
                    int column = mirrored ? source_width - 1 - x * source_width / width : x * source_width / width;
                    wrong += !!memcmp(to + (y * width + x) * bytes_per_pixel, from + (y * source_width + column) * bytes_per_pixel, bytes_per_pixel);
                }
            SAME(wrong, 0);
            CALL(source, Release);
            CALL(target, Release);
        }
    VirtualFree(pages, 0, MEM_RELEASE);
}

enum { EXIT_STATUS_RELEASED = 7 };

static DWORD WINAPI hold_lock_forever(void *lock_held)
{
    GetProcAddress(GetModuleHandleA("ddraw"), "AcquireDDThreadLock")();
    SetEvent(lock_held);
    return SleepEx(INFINITE, FALSE);
}

static void WINAPI release_and_terminate(void *surface)
{
    CALL((IDirectDrawSurface *)surface, Release);
    TerminateProcess(GetCurrentProcess(), EXIT_STATUS_RELEASED);
}

/* The thread that holds the lock stands in for freedirect's presenter. The FLS callback runs after the other
   threads have died and before freedirect's DLLs detach. So does the DllMain of any DLL that the game loaded
   after them. */
OWN_CASE(a_release_at_exit_waits_for_no_dead_thread)
{
    char program[MAX_PATH], command[MAX_PATH];
    PROCESS_INFORMATION child;
    DWORD status = 0;

    if (strstr(GetCommandLineA(), " as_child")) {
        HANDLE lock_held = CreateEventA(NULL, FALSE, FALSE, NULL);
        FlsSetValue(FlsAlloc(release_and_terminate), offscreen(4, 4, 16));
        CreateThread(NULL, 0, hold_lock_forever, lock_held, 0, NULL);
        WaitForSingleObject(lock_held, INFINITE);
        ExitProcess(0);
    }
    GetModuleFileNameA(NULL, program, sizeof program);
    sprintf(command, "abi %s as_child", __func__);
    CHECK(CreateProcessA(program, command, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL,
                         &(STARTUPINFOA){sizeof(STARTUPINFOA), .dwFlags = STARTF_USESTDHANDLES}, &child));
    WaitForSingleObject(child.hProcess, 40000);
    GetExitCodeProcess(child.hProcess, &status);
    TerminateProcess(child.hProcess, 0);
    SAME(status, EXIT_STATUS_RELEASED);
}

/* Wine accepts any width. */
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

static HRESULT WINAPI keep_surface(IDirectDrawSurface *surface, DDSURFACEDESC *desc, void *kept)
{
    *(IDirectDrawSurface **)kept = surface;
    return DDENUMRET_OK;
}

CASE(a_mipmap_chain_keeps_its_levels_and_its_palette)
{
    DDSURFACEDESC desc = description(8, 8, 8);
    IDirectDrawPalette *palette = ramp_palette(), *found;
    IDirectDrawSurface *listed = NULL;

    desc.ddsCaps.dwCaps = DDSCAPS_TEXTURE | DDSCAPS_MIPMAP | DDSCAPS_COMPLEX | DDSCAPS_SYSTEMMEMORY;
    for (int is_listed = FALSE; is_listed <= TRUE; is_listed++) {
        IDirectDrawSurface *top = create(desc), *level;

        OK(top, GetAttachedSurface, &(DDSCAPS){DDSCAPS_MIPMAP}, &level);
        SAME(describe(level).dwWidth, 4);
        SAME(REF_COUNT(level), 2);
        OK(top, SetPalette, palette);
        if (is_listed) {
            OK(top, EnumAttachedSurfaces, &listed, keep_surface);
            SAME(listed, level);
            GIVES(2, listed, Release);
        }
        OK(top, GetPalette, &found);
        SAME(found, palette);
        GIVES(2, found, Release);
        GIVES(1, level, Release);
        GIVES(0, top, Release);
        SAME(REF_COUNT(palette), 1);
    }
}

/* No document says what too many releases do. These are Microsoft's errors for a surface that has neither. */
OWN_CASE(a_palette_or_clipper_that_is_released_too_often_leaves_all_its_surfaces)
{
    IDirectDrawSurface *surfaces[3];
    IDirectDrawPalette *palette = ramp_palette(), *found_palette;
    IDirectDrawClipper *clipper = create_clipper(1, AREA(0, 0, 1, 1)), *found_clipper;

    for (int n = 0; n < 3; n++) {
        surfaces[n] = offscreen(2, 2, 8);
        OK(surfaces[n], SetPalette, palette);
        OK(surfaces[n], SetClipper, clipper);
    }
    GIVES(0, surfaces[1], Release);
    for (int count = 2; count >= 0; count--) {
        GIVES(count, palette, Release);
        GIVES(count, clipper, Release);
    }
    for (int n = 0; n < 3; n += 2) {
        GIVES(DDERR_NOPALETTEATTACHED, surfaces[n], GetPalette, &found_palette);
        GIVES(DDERR_NOCLIPPERATTACHED, surfaces[n], GetClipper, &found_clipper);
        GIVES(0, surfaces[n], Release);
    }
}
