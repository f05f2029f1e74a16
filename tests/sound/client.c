/* This program makes the DirectSound calls that it reads from standard input, and replies to each with a line.
     create FLAGS FILE     creates a secondary buffer; the file has 40 bytes of format, and then the samples
     fill_primary FILE     gives the primary buffer the format and the samples of such a file
     call OBJECT SLOT ...  calls a method with DWORD arguments; OBJECT is an index into `objects`
     cursor                prints the buffer's play and write cursors, and the milliseconds since its creation
     capture FILE          captures one second, at 22,050 Hz in 16-bit mono
     microphone ON         starts a looping capture if ON is 1, and otherwise stops it without releasing it
     second_device         creates and releases another DirectSound object
     recreate              releases and creates DirectSound while holding the loader lock
     advance FRAMES        advances the simulation
   With the argument `window`, it opens a window. With `simulate`, it uses the sound card of simulation.c. */
#include <initguid.h>
#include <stdio.h>
#include <stdlib.h>
#include "../../samples/notes.h"
#include "simulation.h"

enum { FORMAT_SIZE = 40 };

static IDirectSound *sound;
static IDirectSoundBuffer *primary, *buffer;
static void *source, *listener, *const *objects[] = {(void *)&sound, (void *)&primary, (void *)&buffer, &source, &listener};
static BYTE sound_file[4 << 20];
static DWORD creation_time;
static BOOL is_simulated;

/* Read a sound file, and return the size of its samples. */
static int load_sound_file(const char *name)
{
    FILE *stream = fopen(name, "rb");
    int size = fread(sound_file, 1, sizeof sound_file, stream);

    fclose(stream);
    return size - FORMAT_SIZE;
}

static void fill_buffer(IDirectSoundBuffer *target)
{
    void *samples;
    DWORD size;

    MUST(IDirectSoundBuffer_Lock(target, 0, 0, &samples, &size, NULL, NULL, DSBLOCK_ENTIREBUFFER));
    memcpy(samples, sound_file + FORMAT_SIZE, size);
    MUST(IDirectSoundBuffer_Unlock(target, samples, size, NULL, 0));
}

static void create_buffer(DWORD flags, const char *name)
{
    DSBUFFERDESC desc = {sizeof desc, flags, load_sound_file(name), 0, (WAVEFORMATEX *)sound_file};

    MUST(IDirectSound_CreateSoundBuffer(sound, &desc, &buffer, NULL));
    IDirectSoundBuffer_QueryInterface(buffer, &IID_IDirectSound3DBuffer, &source);
    fill_buffer(buffer);
    creation_time = GetTickCount();
}

static HRESULT call_method(void *object, int slot, int count, DWORD *args)
{
    void *method = (*(void ***)object)[slot];
    typedef DWORD D;

#define AS(...) ((HRESULT (WINAPI *)(void *, ##__VA_ARGS__))method)
    switch (count) {
    case 0: return AS()(object);
    case 1: return AS(D)(object, args[0]);
    case 2: return AS(D, D)(object, args[0], args[1]);
    case 3: return AS(D, D, D)(object, args[0], args[1], args[2]);
    case 4: return AS(D, D, D, D)(object, args[0], args[1], args[2], args[3]);
    default: return AS(D, D, D, D, D, D, D)(object, args[0], args[1], args[2], args[3], args[4], args[5], args[6]);
    }
}

static void capture_to_file(const char *name)
{
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, 22050, 44100, 2, 16};
    DSCBUFFERDESC desc = {sizeof desc, 0, 44100, 0, &format};
    DSBPOSITIONNOTIFY end = {DSBPN_OFFSETSTOP, CreateEventA(NULL, FALSE, FALSE, NULL)};
    IDirectSoundCapture *capture;
    IDirectSoundCaptureBuffer *recording;
    IDirectSoundNotify *notify;
    void *samples;
    DWORD size;

    MUST(DirectSoundCaptureCreate(NULL, &capture, NULL));
    MUST(IDirectSoundCapture_CreateCaptureBuffer(capture, &desc, &recording, NULL));
    MUST(IDirectSoundCaptureBuffer_QueryInterface(recording, &IID_IDirectSoundNotify, (void **)&notify));
    MUST(IDirectSoundNotify_SetNotificationPositions(notify, 1, &end));
    MUST(IDirectSoundCaptureBuffer_Start(recording, 0));
    if (is_simulated)
        wait_for_microphone();
    while (WaitForSingleObject(end.hEventNotify, is_simulated ? 0 : INFINITE) == WAIT_TIMEOUT)
        advance_simulation(480);
    MUST(IDirectSoundCaptureBuffer_Lock(recording, 0, 44100, &samples, &size, NULL, NULL, 0));
    FILE *stream = fopen(name, "wb");
    fwrite(samples, 1, size, stream);
    fclose(stream);
    IDirectSoundCapture_Release(capture);
}

static void switch_microphone(BOOL on)
{
    static IDirectSoundCaptureBuffer *recording;
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, 8000, 8000, 1, 8};
    DSCBUFFERDESC desc = {sizeof desc, 0, 8000, 0, &format};
    IDirectSoundCapture *capture;

    if (!recording) {
        MUST(DirectSoundCaptureCreate(NULL, &capture, NULL));
        MUST(IDirectSoundCapture_CreateCaptureBuffer(capture, &desc, &recording, NULL));
    }
    MUST(on ? IDirectSoundCaptureBuffer_Start(recording, DSCBSTART_LOOPING) : IDirectSoundCaptureBuffer_Stop(recording));
}

/* A game's own DLL does this in DllMain, when it is freed and loaded again. No thread can start or end meanwhile. */
static void recreate_under_loader_lock(HWND window)
{
    HMODULE ntdll = GetModuleHandleA("ntdll");
    LONG (WINAPI *lock)(ULONG, ULONG *, ULONG_PTR *) = (void *)GetProcAddress(ntdll, "LdrLockLoaderLock");
    LONG (WINAPI *unlock)(ULONG, ULONG_PTR) = (void *)GetProcAddress(ntdll, "LdrUnlockLoaderLock");
    ULONG_PTR cookie;

    MUST(lock(0, NULL, &cookie));
    IDirectSound_Release(sound);
    sound = open_sound(window);
    MUST(unlock(0, cookie));
}

int main(void)
{
    char line[512], name[400];
    DWORD args[9];
    int count;

    is_simulated = option("simulate", FALSE);
    if (is_simulated)
        start_simulation(getenv("SDL_DISKAUDIOFILE"), option("card_rate", 48000), option("block_frames", 0));
    /* A window can lose the focus only if it reads its messages, so we read them before each command. */
    HWND window = option("window", FALSE) ? open_window("sound client", FALSE, 200, 100) : GetDesktopWindow();
    sound = open_sound(window);
    DSBUFFERDESC desc = {sizeof desc, DSBCAPS_PRIMARYBUFFER | DSBCAPS_CTRL3D | DSBCAPS_CTRLVOLUME | DSBCAPS_CTRLPAN};
    MUST(IDirectSound_CreateSoundBuffer(sound, &desc, &primary, NULL));
    MUST(IDirectSoundBuffer_QueryInterface(primary, &IID_IDirectSound3DListener, &listener));
    for (puts("done"); !fflush(stdout) && fgets(line, sizeof line, stdin); puts("")) {
        keep_running(0);
        printf("done");
        if (sscanf(line, "create %lu %[^\n]", args, name) == 2) {
            create_buffer(*args, name);
        } else if (sscanf(line, "fill_primary %[^\n]", name) == 1) {
            load_sound_file(name);
            MUST(IDirectSoundBuffer_SetFormat(primary, (WAVEFORMATEX *)sound_file));
            fill_buffer(primary);
        } else if (sscanf(line, "capture %[^\n]", name) == 1) {
            capture_to_file(name);
        } else if (sscanf(line, "microphone %lu", args) == 1) {
            switch_microphone(*args);
        } else if (!strcmp(line, "second_device\n")) {
            IDirectSound_Release(open_sound(GetDesktopWindow()));
        } else if (!strcmp(line, "recreate\n")) {
            recreate_under_loader_lock(window);
        } else if (sscanf(line, "advance %lu", args) == 1) {
            advance_simulation(*args);
        } else if (!strcmp(line, "cursor\n")) {
            MUST(IDirectSoundBuffer_GetCurrentPosition(buffer, args, args + 1));
            printf(" %lu %lu %lu", args[0], args[1], GetTickCount() - creation_time);
        } else if ((count = sscanf(line, "call %lu %lu %lu %lu %lu %lu %lu %lu %lu", args, args + 1, args + 2,
                                   args + 3, args + 4, args + 5, args + 6, args + 7, args + 8)) >= 2) {
            printf(" %lu", call_method(*objects[args[0]], args[1], count - 2, args + 2));
        }
    }
    IDirectSound_Release(sound);
    return 0;
}
