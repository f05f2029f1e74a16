/* Makes the DirectSound calls that come on standard input, and answers each with a line.
     make FLAGS FILE     a secondary buffer; the file has 40 bytes of format, and then the samples
     fill FILE           writes such a file's samples to the primary buffer, in its format
     call WHAT SLOT ...  a method with numbers for arguments; WHAT is one of `objects`
     cursor              the buffer's play and write cursors, and the milliseconds since it was made
     record FILE         captures a second, 22,050 Hz 16-bit mono */
#include <initguid.h>
#include <stdio.h>
#include <stdlib.h>
#include "../../samples/notes.h"

static IDirectSound *sound;
static IDirectSoundBuffer *primary, *buffer;
static void *source, *listener, *const *objects[] = {(void *)&sound, (void *)&primary, (void *)&buffer, &source, &listener};
static BYTE file[4 << 20];
static DWORD made_at;

static int load(const char *name)
{
    FILE *stream = fopen(name, "rb");
    int size = fread(file, 1, sizeof file, stream);

    fclose(stream);
    return size - 40;
}

static void fill(IDirectSoundBuffer *target)
{
    void *samples;
    DWORD size;

    MUST(IDirectSoundBuffer_Lock(target, 0, 0, &samples, &size, NULL, NULL, DSBLOCK_ENTIREBUFFER));
    memcpy(samples, file + 40, size);
    MUST(IDirectSoundBuffer_Unlock(target, samples, size, NULL, 0));
}

static void make(DWORD flags, const char *name)
{
    DSBUFFERDESC desc = {sizeof desc, flags, load(name), 0, (WAVEFORMATEX *)file};

    MUST(IDirectSound_CreateSoundBuffer(sound, &desc, &buffer, NULL));
    IDirectSoundBuffer_QueryInterface(buffer, &IID_IDirectSound3DBuffer, &source);
    fill(buffer);
    made_at = GetTickCount();
}

static HRESULT call(void *object, int slot, int count, DWORD *a)
{
    void *method = (*(void ***)object)[slot];
    typedef DWORD D;

#define AS(...) ((HRESULT (WINAPI *)(void *, ##__VA_ARGS__))method)
    switch (count) {
    case 0: return AS()(object);
    case 1: return AS(D)(object, a[0]);
    case 2: return AS(D, D)(object, a[0], a[1]);
    case 3: return AS(D, D, D)(object, a[0], a[1], a[2]);
    case 4: return AS(D, D, D, D)(object, a[0], a[1], a[2], a[3]);
    default: return AS(D, D, D, D, D, D, D)(object, a[0], a[1], a[2], a[3], a[4], a[5], a[6]);
    }
}

static void record(const char *name)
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
    WaitForSingleObject(end.hEventNotify, INFINITE);
    MUST(IDirectSoundCaptureBuffer_Lock(recording, 0, 44100, &samples, &size, NULL, NULL, 0));
    FILE *stream = fopen(name, "wb");
    fwrite(samples, 1, size, stream);
    fclose(stream);
    IDirectSoundCapture_Release(capture);
}

/* As a game's own DLL does when it is freed and loaded. No thread can start or end meanwhile. */
static void renew_under_loader_lock(HWND window)
{
    HMODULE system = GetModuleHandleA("ntdll");
    LONG (WINAPI *lock)(ULONG, ULONG *, ULONG_PTR *) = (void *)GetProcAddress(system, "LdrLockLoaderLock");
    LONG (WINAPI *unlock)(ULONG, ULONG_PTR) = (void *)GetProcAddress(system, "LdrUnlockLoaderLock");
    ULONG_PTR cookie;

    MUST(lock(0, NULL, &cookie));
    IDirectSound_Release(sound);
    sound = open_sound(window);
    MUST(unlock(0, cookie));
}

int main(void)
{
    char line[512], name[400];
    DWORD a[9];
    int count;

    /* Only a window that reads its messages can lose the focus, and we do so between lines. */
    HWND window = option("window", FALSE) ? open_window("remote", FALSE, 200, 100) : GetDesktopWindow();
    sound = open_sound(window);
    DSBUFFERDESC desc = {sizeof desc, DSBCAPS_PRIMARYBUFFER | DSBCAPS_CTRL3D | DSBCAPS_CTRLVOLUME | DSBCAPS_CTRLPAN};
    MUST(IDirectSound_CreateSoundBuffer(sound, &desc, &primary, NULL));
    MUST(IDirectSoundBuffer_QueryInterface(primary, &IID_IDirectSound3DListener, &listener));
    for (puts("done"); !fflush(stdout) && fgets(line, sizeof line, stdin); puts("")) {
        keep_running(0);
        printf("done");
        if (sscanf(line, "make %lu %[^\n]", a, name) == 2) {
            make(*a, name);
        } else if (sscanf(line, "fill %[^\n]", name) == 1) {
            load(name);
            MUST(IDirectSoundBuffer_SetFormat(primary, (WAVEFORMATEX *)file));
            fill(primary);
        } else if (sscanf(line, "record %[^\n]", name) == 1) {
            record(name);
        } else if (!strcmp(line, "guest\n")) {
            IDirectSound_Release(open_sound(GetDesktopWindow()));
        } else if (!strcmp(line, "renew\n")) {
            renew_under_loader_lock(window);
        } else if (!strcmp(line, "cursor\n")) {
            MUST(IDirectSoundBuffer_GetCurrentPosition(buffer, a, a + 1));
            printf(" %lu %lu %lu", a[0], a[1], GetTickCount() - made_at);
        } else if ((count = sscanf(line, "call %lu %lu %lu %lu %lu %lu %lu %lu %lu", a, a + 1, a + 2, a + 3, a + 4,
                                   a + 5, a + 6, a + 7, a + 8)) >= 2) {
            printf(" %lu", call(*objects[a[0]], a[1], count - 2, a + 2));
        }
    }
    IDirectSound_Release(sound);
    return 0;
}
