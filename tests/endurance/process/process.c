/* This program runs the tests that need a process of their own: start-up, exit, and loading of DLLs. It
   imports none of freedirect's DLLs.
   The first argument names the scenario. The program prints any failures, and then "done". */
#include <stdio.h>
#include <stdlib.h>
#include "../stress.h"
#include <ddraw.h>
#include <dsound.h>
#include <dplay.h>

#define CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)
#define CHECK(condition) ((condition) || printf("line %d: %s is false\n", __LINE__, #condition))
#define EXPORT(module, name) ((__typeof__(name) *)GetProcAddress(module, #name))

static HMODULE ddraw, dsound, dplayx;
static HWND window;
static IDirectDraw *draw;
static IDirectDrawSurface *primary;
static IDirectSound *sound;
static IDirectSoundBuffer *buffer;
static IDirectPlay *play;

static void draw_frame(void)
{
    CALL(primary, Blt, &(RECT){0, 0, 200, 200}, NULL, NULL, DDBLT_COLORFILL, &(DDBLTFX){sizeof(DDBLTFX), .dwFillColor = rand()});
    CALL(primary, IsLost);
}

static void load_and_create_all(void)
{
    static GUID tcpip = {0x36e95ee0, 0x8577, 0x11cf, {0x96, 0x0c, 0, 0x80, 0xc7, 0x53, 0x4e, 0x82}};
    DDSURFACEDESC desc = {sizeof desc, DDSD_CAPS, .ddsCaps = {DDSCAPS_PRIMARYSURFACE}};
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, 8000, 8000, 1, 8};

    ddraw = LoadLibraryA("ddraw.dll"), dsound = LoadLibraryA("dsound.dll"), dplayx = LoadLibraryA("dplayx.dll");
    if (EXPORT(ddraw, DirectDrawCreate)(NULL, &draw, NULL))
        exit(1);
    CHECK(!CALL(draw, SetCooperativeLevel, window, DDSCL_NORMAL));
    CHECK(!CALL(draw, CreateSurface, &desc, &primary, NULL));
    draw_frame();
    CHECK(!EXPORT(dsound, DirectSoundCreate)(NULL, &sound, NULL));
    CHECK(!CALL(sound, SetCooperativeLevel, window, DSSCL_NORMAL));
    CHECK(!CALL(sound, CreateSoundBuffer, &(DSBUFFERDESC){sizeof(DSBUFFERDESC), 0, 8000, 0, &format}, &buffer, NULL));
    CHECK(!CALL(buffer, Play, 0, 0, DSBPLAY_LOOPING));
    /* DirectPlay opens no socket until it is asked for a session. */
    if (env_int("WITH_DIRECTPLAY", 0))
        CHECK(!EXPORT(dplayx, DirectPlayCreate)(&tcpip, &play, NULL));
}

static void release_all(void)
{
    CALL(buffer, Stop);
    CHECK(!CALL(sound, Release));
    CHECK(!CALL(draw, Release));
    CHECK(!play || !CALL(play, Release));
}

/* freedirect's runtime has started, but there is no address space left for the presenter's stack. */
static void create_without_address_space(void)
{
    ddraw = LoadLibraryA("ddraw.dll");
    EXPORT(ddraw, DirectDrawEnumerateA)(NULL, NULL);
    void **reserved = reserve_address_space();
    HRESULT result = EXPORT(ddraw, DirectDrawCreate)(NULL, &draw, NULL);
    free_address_space(reserved);
    CHECK(result == DDERR_OUTOFMEMORY);
}

static void reload(int number)
{
    load_and_create_all();
    release_all();
    CHECK(FreeLibrary(ddraw) && FreeLibrary(dsound) && FreeLibrary(dplayx));
}

static void run_with_float_exceptions(void)
{
    FloatMode saved_mode = unmask_float_exceptions();
    MSG message;

    load_and_create_all();
    for (DWORD start_time = timeGetTime(); GetTickCount() && timeGetTime() - start_time < 300; Sleep(10)) {
        draw_frame();
        QueryPerformanceCounter(&(LARGE_INTEGER){0});
        GetCursorPos(&(POINT){0});
        while (PeekMessageA(&message, NULL, 0, 0, PM_REMOVE))
            DispatchMessageA(&message);
    }
    release_all();
    CHECK(restore_float_mode(saved_mode));
}

static DWORD WINAPI keep_busy(void *unused)
{
    for (;; CALL(buffer, GetCaps, &(DSBCAPS){sizeof(DSBCAPS)}))
        draw_frame();
}

/* By now the other threads have died, wherever they were. */
static void call_during_exit(void)
{
    draw_frame();
    release_all();
    puts("done");
}

static HRESULT WINAPI exit_now(DDSURFACEDESC *mode, void *context)
{
    exit(0);
}

static DWORD WINAPI exit_from_thread(void *in_callback)
{
    if (in_callback)
        CALL(draw, EnumDisplayModes, 0, NULL, NULL, exit_now);
    ExitProcess(0);
}

static void exit_while_busy(const char *exit_from)
{
    *(void **)GetProcAddress(LoadLibraryA("library.dll"), "at_detach") = call_during_exit;
    load_and_create_all();
    for (int i = 0; i < 3; i++)
        CreateThread(NULL, 0, keep_busy, NULL, 0, NULL);
    Sleep(200);
    if (strcmp(exit_from, "main")) {
        CreateThread(NULL, 0, exit_from_thread, strcmp(exit_from, "callback") ? NULL : draw, 0, NULL);
        keep_busy(NULL);
    }
}

static IDirectSoundCaptureBuffer *capture_buffer;

static void stop_recording(void)
{
    CHECK(!CALL(capture_buffer, Stop));
    if (env_int("RESTART", 0))
        CHECK(!CALL(capture_buffer, Start, DSCBSTART_LOOPING));
}

/* No thread can begin or end while a DllMain runs. */
static void record_until_unloaded(void)
{
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, 8000, 8000, 1, 8};
    HMODULE library = LoadLibraryA("library.dll");
    IDirectSoundCapture *capture;

    CHECK(!EXPORT(LoadLibraryA("dsound.dll"), DirectSoundCaptureCreate)(NULL, &capture, NULL));
    CHECK(!CALL(capture, CreateCaptureBuffer, &(DSCBUFFERDESC){sizeof(DSCBUFFERDESC), 0, 8000, 0, &format}, &capture_buffer, NULL));
    CHECK(!CALL(capture_buffer, Start, DSCBSTART_LOOPING));
    *(void **)GetProcAddress(library, "at_detach") = stop_recording;
    FreeLibrary(library);
    CHECK(!CALL(capture, Release));
}

static DWORD WINAPI load_and_free(void *name)
{
    for (int i = 0; i < env_int("RELOADS", 5); i++)
        CHECK(FreeLibrary(LoadLibraryA(name)));
    return 0;
}

/* Each load makes freedirect install its hooks in all of the game's DLLs. */
static void load_from_threads(void)
{
    char names[4][16];
    HANDLE threads[4];

    for (int i = 0; i < 4; i++) {
        sprintf(names[i], "library%d.dll", i);
        CopyFileA("library.dll", names[i], FALSE);
        threads[i] = CreateThread(NULL, 0, load_and_free, names[i], 0, NULL);
    }
    WaitForMultipleObjects(4, threads, TRUE, INFINITE);
}

/* The game loads the named DLLs before freedirect starts, and must still get its own copies afterwards. */
static void start_after_loading(char **names)
{
    for (char **name = names; *name; name++)
        CHECK(LoadLibraryA(*name));
    printf("figure the start used %lu KB of the small stack\n", run_on_small_stack(run_with_float_exceptions) >> 10);
    for (char **name = names; *name; name++) {
        EXPORT(ddraw, DirectDrawEnumerateA)(NULL, NULL);
        CHECK(GetProcAddress(LoadLibraryA(*name), "at_detach"));
    }
}

int main(int count, char **arguments)
{
    setvbuf(stdout, NULL, _IONBF, 0);
    window = CreateWindowA("static", "process", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 0, 0, 200, 200, NULL, NULL, NULL, NULL);
    if (!strcmp(arguments[1], "end"))
        return exit_while_busy(arguments[2]), 0;
    if (!strcmp(arguments[1], "reload")) {
        create_without_address_space();
        check_for_leaks("reloads", 3, env_int("RELOADS", 5), reload);
        load_from_threads();
        record_until_unloaded();
    }
    if (!strcmp(arguments[1], "start"))
        start_after_loading(arguments + 2);
    puts("done");
    return 0;
}
