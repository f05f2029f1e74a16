/* These cases check calls that overlap: from eight threads, and from inside callbacks of other calls. */
#include "endurance.h"

enum { THREADS = 8 };

static IDirectSound8 *sound;
static IDirectDrawSurface *primary, *shared, *volatile latest_surface;
static IDirectSoundBuffer *volatile latest_buffer;

/* Each thread releases objects that another thread has created, while the other threads may be using them. */
static void run_round(DWORD thread_index, DWORD round)
{
    IDirectDrawSurface *surface = offscreen(16, 1, 16), *other_surface = latest_surface;
    IDirectSoundBuffer *buffer = new_buffer(sound, DSBCAPS_CTRLVOLUME, 2000), *other_buffer = latest_buffer;
    DWORD colour = thread_index << 12 | round % 4096, size;
    DDSURFACEDESC desc = {sizeof desc};
    HRESULT result;
    void *samples;

    fill(surface, NULL, colour);
    SAME(pixel(surface, 15, 0), colour);
    while ((result = CALL(shared, BltFast, 0, thread_index, surface, NULL, 0)) == DDERR_SURFACEBUSY)
        Sleep(0);
    SAME(result, DD_OK);
    while ((result = CALL(shared, Lock, AREA(0, thread_index, 16, thread_index + 1), &desc, DDLOCK_WAIT, NULL)) == DDERR_SURFACEBUSY)
        Sleep(0);
    SAME(result, DD_OK);
    SAME(((WORD *)desc.lpSurface)[15], colour);
    OK(shared, Unlock, desc.lpSurface);
    OK(primary, Blt, AREA(40 * thread_index, 0, 40 * thread_index + 40, 40), surface, NULL, DDBLT_ROTATIONANGLE, EFFECTS(.dwRotationAngle = 1000 * thread_index));
    if (round % 16 == thread_index)
        OK(primary, Flip, NULL, DDFLIP_WAIT);
    OK(buffer, Lock, 0, 2000, &samples, &size, NULL, NULL, 0);
    memset(samples, thread_index, size);
    OK(buffer, Unlock, samples, size, NULL, 0);
    OK(buffer, Play, 0, 0, DSBPLAY_LOOPING);
    result = CALL(surface, BltFast, 0, 0, other_surface, NULL, 0);
    CHECK(result == DD_OK || result == DDERR_INVALIDOBJECT);
    result = CALL(other_buffer, SetVolume, -100);
    CHECK(result == DS_OK || result == DSERR_INVALIDPARAM);
    other_surface = InterlockedExchangePointer((void *volatile *)&latest_surface, surface);
    GIVES(0, other_surface, Release);
    other_buffer = InterlockedExchangePointer((void *volatile *)&latest_buffer, buffer);
    GIVES(0, other_buffer, Release);
}

static DWORD WINAPI run_thread(void *thread_index)
{
    FloatMode saved_mode = unmask_float_exceptions();

    for (int round = 0; round < env_int("ROUNDS", 50); round++)
        run_round((DWORD)thread_index, round);
    CHECK(restore_float_mode(saved_mode));
    return 0;
}

CASE(eight_threads_blit_lock_play_and_release)
{
    HANDLE threads[THREADS];
    DWORD start_time = GetTickCount();

    go_fullscreen(320, 200, 16);
    sound = new_sound(), primary = primary_with(1), shared = offscreen(16, THREADS, 16);
    latest_surface = offscreen(16, 1, 16), latest_buffer = new_buffer(sound, DSBCAPS_CTRLVOLUME, 2000);
    for (int i = 0; i < THREADS; i++)
        threads[i] = CreateThread(NULL, 0, run_thread, (void *)i, 0, NULL);
    while (MsgWaitForMultipleObjects(THREADS, threads, TRUE, 20, 0) != WAIT_OBJECT_0 && WaitForMultipleObjects(THREADS, threads, TRUE, 0))
        pump();
    printf("figure %d threads did %d rounds each in %lu s\n", THREADS, env_int("ROUNDS", 50), (GetTickCount() - start_time) / 1000);
    GIVES(0, sound, Release);
}

static int calls;

static HRESULT WINAPI release_listed(IDirectDrawSurface *surface, DDSURFACEDESC *desc, void *is_nested)
{
    calls++;
    CALL(surface, Release);
    GIVES(0, surface, Release);
    if (!is_nested) {
        offscreen(1, 1, 8);
        OK(draw, EnumSurfaces, DDENUMSURFACES_ALL | DDENUMSURFACES_DOESEXIST, NULL, draw, release_listed);
    }
    return DDENUMRET_OK;
}

static HRESULT WINAPI set_mode_and_release_directdraw(DDSURFACEDESC *mode, void *context)
{
    if (!calls++) {
        go_fullscreen(mode->dwWidth, mode->dwHeight, mode->ddpfPixelFormat.dwRGBBitCount);
        fill(primary_with(1), NULL, 1);
        GIVES(0, draw, Release);
    }
    return DDENUMRET_OK;
}

static BOOL WINAPI play_on_device(GUID *guid, const char *name, const char *driver, void *context)
{
    IDirectSound8 *device_sound = new_sound();
    IDirectSoundBuffer *buffer = new_buffer(device_sound, 0, 2000);

    calls++;
    OK(buffer, Play, 0, 0, 0);
    GIVES(0, device_sound, Release);
    return FALSE;
}

CASE(callbacks_create_and_release_what_is_being_enumerated)
{
    for (int i = 0; i < 3; i++)
        offscreen(1, 1, 8);
    calls = 0;
    OK(draw, EnumSurfaces, DDENUMSURFACES_ALL | DDENUMSURFACES_DOESEXIST, NULL, NULL, release_listed);
    SAME(calls, 4);
    calls = 0;
    SAME(DirectSoundEnumerateA(play_on_device, NULL), DS_OK);
    SAME(calls, 1);
    calls = 0;
    OK(draw, EnumDisplayModes, 0, NULL, NULL, set_mode_and_release_directdraw);
    CHECK(calls > 1);
    draw = NULL;
}

static HRESULT WINAPI enumerate_recursively(DDSURFACEDESC *mode, void *context)
{
    if (++calls < 100)
        OK(draw, EnumDisplayModes, 0, NULL, NULL, enumerate_recursively);
    return DDENUMRET_CANCEL;
}

static void start_recursion(void)
{
    enumerate_recursively(NULL, NULL);
}

/* Python would need several times this stack, so only the callbacks and freedirect's thunks may run on it. */
CASE(callbacks_nest_deeply_on_a_small_stack)
{
    calls = 98;
    CHECK(run_on_small_stack(start_recursion) < 4096);
    calls = 0;
    CHECK(run_on_small_stack(start_recursion) < 4096 + 100 * 256);
    SAME(calls, 100);
    CHECK(!IsThreadAFiber());
    void *fiber = ConvertThreadToFiber(NULL);
    calls = 0;
    run_on_small_stack(start_recursion);
    SAME(calls, 100);
    SAME(GetCurrentFiber(), fiber);
    CHECK(ConvertFiberToThread());
}

static int messages_left;

static LRESULT WINAPI release_after_countdown(HWND hwnd, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (!messages_left--)
        while (CALL(draw, Release))
            continue;
    return DefWindowProcA(hwnd, message, wparam, lparam);
}

/* Each iteration releases DirectDraw at a later window message. */
CASE(a_window_procedure_releases_directdraw_while_the_mode_changes)
{
    IDirectDraw *harness_draw = draw, *next;

    SetWindowLongA(window, GWL_WNDPROC, (LONG)release_after_countdown);
    for (int message = 0; message < env_int("MESSAGES", 40); message += env_int("MESSAGE_STEP", 7)) {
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
    draw = harness_draw;
}
