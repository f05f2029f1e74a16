/* Calls that overlap: from eight threads, and from within other calls. */
#include "endurance.h"

enum { THREADS = 8 };

static IDirectSound8 *sound;
static IDirectDrawSurface *primary, *shared, *volatile passed_on;
static IDirectSoundBuffer *volatile sound_passed_on;

/* Each releases what another has made, while the rest may be using it. */
static void work_once(DWORD own, DWORD round)
{
    IDirectDrawSurface *surface = offscreen(16, 1, 16), *others = passed_on;
    IDirectSoundBuffer *buffer = new_buffer(sound, DSBCAPS_CTRLVOLUME, 2000), *others_sound = sound_passed_on;
    DWORD colour = own << 12 | round % 4096, size;
    DDSURFACEDESC desc = {sizeof desc};
    HRESULT result;
    void *samples;

    fill(surface, NULL, colour);
    SAME(pixel(surface, 15, 0), colour);
    while ((result = CALL(shared, BltFast, 0, own, surface, NULL, 0)) == DDERR_SURFACEBUSY)
        Sleep(0);
    SAME(result, DD_OK);
    while ((result = CALL(shared, Lock, AREA(0, own, 16, own + 1), &desc, DDLOCK_WAIT, NULL)) == DDERR_SURFACEBUSY)
        Sleep(0);
    SAME(result, DD_OK);
    SAME(((WORD *)desc.lpSurface)[15], colour);
    OK(shared, Unlock, desc.lpSurface);
    OK(primary, Blt, AREA(40 * own, 0, 40 * own + 40, 40), surface, NULL, DDBLT_ROTATIONANGLE, EFFECTS(.dwRotationAngle = 1000 * own));
    if (round % 16 == own)
        OK(primary, Flip, NULL, DDFLIP_WAIT);
    OK(buffer, Lock, 0, 2000, &samples, &size, NULL, NULL, 0);
    memset(samples, own, size);
    OK(buffer, Unlock, samples, size, NULL, 0);
    OK(buffer, Play, 0, 0, DSBPLAY_LOOPING);
    result = CALL(surface, BltFast, 0, 0, others, NULL, 0);
    CHECK(result == DD_OK || result == DDERR_INVALIDOBJECT);
    result = CALL(others_sound, SetVolume, -100);
    CHECK(result == DS_OK || result == DSERR_INVALIDPARAM);
    others = InterlockedExchangePointer((void *volatile *)&passed_on, surface);
    GIVES(0, others, Release);
    others_sound = InterlockedExchangePointer((void *volatile *)&sound_passed_on, buffer);
    GIVES(0, others_sound, Release);
}

static DWORD WINAPI work(void *own)
{
    FloatMode usual = unmask_floats();

    for (int round = 0; round < amount("ROUNDS", 50); round++)
        work_once((DWORD)own, round);
    CHECK(restore_floats(usual));
    return 0;
}

CASE(eight_threads_blit_lock_play_and_release)
{
    HANDLE threads[THREADS];
    DWORD began = GetTickCount();

    go_fullscreen(320, 200, 16);
    sound = new_sound(), primary = primary_with(1), shared = offscreen(16, THREADS, 16);
    passed_on = offscreen(16, 1, 16), sound_passed_on = new_buffer(sound, DSBCAPS_CTRLVOLUME, 2000);
    for (int i = 0; i < THREADS; i++)
        threads[i] = CreateThread(NULL, 0, work, (void *)i, 0, NULL);
    while (MsgWaitForMultipleObjects(THREADS, threads, TRUE, 20, 0) != WAIT_OBJECT_0 && WaitForMultipleObjects(THREADS, threads, TRUE, 0))
        pump();
    printf("figure %d threads did %d rounds each in %lu s\n", THREADS, amount("ROUNDS", 50), (GetTickCount() - began) / 1000);
    GIVES(0, sound, Release);
}

static int calls;

static HRESULT WINAPI release_listed(IDirectDrawSurface *surface, DDSURFACEDESC *desc, void *is_inner)
{
    calls++;
    CALL(surface, Release);
    GIVES(0, surface, Release);
    if (!is_inner) {
        offscreen(1, 1, 8);
        OK(draw, EnumSurfaces, DDENUMSURFACES_ALL | DDENUMSURFACES_DOESEXIST, NULL, draw, release_listed);
    }
    return DDENUMRET_OK;
}

static HRESULT WINAPI take_mode_and_leave(DDSURFACEDESC *mode, void *context)
{
    if (!calls++) {
        go_fullscreen(mode->dwWidth, mode->dwHeight, mode->ddpfPixelFormat.dwRGBBitCount);
        fill(primary_with(1), NULL, 1);
        GIVES(0, draw, Release);
    }
    return DDENUMRET_OK;
}

static BOOL WINAPI play_on(GUID *which, const char *name, const char *driver, void *context)
{
    IDirectSound8 *own = new_sound();
    IDirectSoundBuffer *buffer = new_buffer(own, 0, 2000);

    calls++;
    OK(buffer, Play, 0, 0, 0);
    GIVES(0, own, Release);
    return FALSE;
}

CASE(callbacks_make_and_end_what_is_being_listed)
{
    for (int i = 0; i < 3; i++)
        offscreen(1, 1, 8);
    calls = 0;
    OK(draw, EnumSurfaces, DDENUMSURFACES_ALL | DDENUMSURFACES_DOESEXIST, NULL, NULL, release_listed);
    SAME(calls, 4);
    calls = 0;
    SAME(DirectSoundEnumerateA(play_on, NULL), DS_OK);
    SAME(calls, 1);
    calls = 0;
    OK(draw, EnumDisplayModes, 0, NULL, NULL, take_mode_and_leave);
    CHECK(calls > 1);
    draw = NULL;
}

static HRESULT WINAPI go_deeper(DDSURFACEDESC *mode, void *context)
{
    if (++calls < 100)
        OK(draw, EnumDisplayModes, 0, NULL, NULL, go_deeper);
    return DDENUMRET_CANCEL;
}

static void begin_to_go_deeper(void)
{
    go_deeper(NULL, NULL);
}

/* Python would need several times this stack. Only the callbacks and our thunks may use it. */
CASE(callbacks_nest_deeply_on_a_small_stack)
{
    calls = 98;
    CHECK(on_small_stack(begin_to_go_deeper) < 4096);
    calls = 0;
    CHECK(on_small_stack(begin_to_go_deeper) < 4096 + 100 * 256);
    SAME(calls, 100);
    CHECK(!IsThreadAFiber());
    void *own = ConvertThreadToFiber(NULL);
    calls = 0;
    on_small_stack(begin_to_go_deeper);
    SAME(calls, 100);
    SAME(GetCurrentFiber(), own);
    CHECK(ConvertFiberToThread());
}

static int messages_left;

static LRESULT WINAPI release_at_last(HWND own, UINT message, WPARAM first, LPARAM second)
{
    if (!messages_left--)
        while (CALL(draw, Release))
            continue;
    return DefWindowProcA(own, message, first, second);
}

/* At each of the messages in turn. */
CASE(a_window_procedure_ends_directdraw_while_the_mode_changes)
{
    IDirectDraw *harness_own = draw, *next;

    SetWindowLongA(window, GWL_WNDPROC, (LONG)release_at_last);
    for (int message = 0; message < amount("MESSAGES", 40); message += amount("MESSAGE_STEP", 7)) {
        SAME(DirectDrawCreate(NULL, &draw, NULL), DD_OK);
        messages_left = message;
        CALL(draw, SetCooperativeLevel, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
        CALL(draw, SetDisplayMode, 320, 200, 8);
        CALL(draw, RestoreDisplayMode);
        CALL(draw, SetCooperativeLevel, window, DDSCL_NORMAL);
        CALL(draw, Release);
        messages_left = -1;
        pump();
    }
    SAME(DirectDrawCreate(NULL, &next, NULL), DD_OK);
    OK(next, SetCooperativeLevel, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
    GIVES(0, next, Release);
    draw = harness_own;
}
