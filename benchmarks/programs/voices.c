/* This program exercises DirectSound. Its argument chooses how:
     a number  creates that many looping voices of mixed formats, and obeys the input lines "play" and "stop"
     calls     times the methods that games call most
     cursor    polls a play cursor, and prints each time and position in milliseconds
     capture   captures while a voice plays, and prints the share of samples that are not silent */
#include <initguid.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "../../samples/notes.h"

static IDirectSound *sound;

/* No sample is silent and all are positive, so that silence in the recording is a gap. */
static IDirectSoundBuffer *create_voice(int number, DWORD controls)
{
    int rate = (int[]){22050, 11025, 44100}[number % 3], bytes = 2 - number / 3 % 2;
    int channels = controls & DSBCAPS_CTRL3D ? 1 : 1 + number / 6 % 2, frame = bytes * channels;
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, channels, rate, rate * frame, frame, 8 * bytes};
    DSBUFFERDESC desc = {sizeof desc, DSBCAPS_CTRLVOLUME | controls, (rate / 2 + number) * frame, 0, &format};
    IDirectSoundBuffer *voice;
    BYTE *samples;
    DWORD size;

    MUST(IDirectSound_CreateSoundBuffer(sound, &desc, &voice, NULL));
    MUST(IDirectSoundBuffer_Lock(voice, 0, 0, (void **)&samples, &size, NULL, NULL, DSBLOCK_ENTIREBUFFER));
    for (int i = 0; i < size; i++)
        samples[i] = (bytes == 1 ? 160 : 32) + i * (7 + number) % 61;
    MUST(IDirectSoundBuffer_Unlock(voice, samples, size, NULL, 0));
    MUST(IDirectSoundBuffer_SetVolume(voice, -4000 - number));
    return voice;
}

static double microseconds(void)
{
    LARGE_INTEGER count, frequency;

    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return count.QuadPart * 1e6 / frequency.QuadPart;
}

#define TIME(name, times, ...) do { \
    double start = microseconds(); \
    for (int i = 0; i < (times); i++) { __VA_ARGS__; } \
    printf("%s\t%f\n", name, (microseconds() - start) / (times)); \
} while (0)

static void time_calls(void)
{
    IDirectSoundBuffer *voice = create_voice(0, DSBCAPS_CTRL3D), *other;
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, 22050, 44100, 2, 16};
    DSBUFFERDESC desc = {sizeof desc, DSBCAPS_CTRLVOLUME, 20000, 0, &format};
    IDirectSound3DBuffer *source;
    DWORD first, second;
    void *samples;

    MUST(IDirectSoundBuffer_QueryInterface(voice, &IID_IDirectSound3DBuffer, (void **)&source));
    TIME("Play and Stop", 5000, IDirectSoundBuffer_Play(voice, 0, 0, 0); IDirectSoundBuffer_Stop(voice));
    IDirectSoundBuffer_Play(voice, 0, 0, DSBPLAY_LOOPING);
    TIME("GetCurrentPosition", 50000, IDirectSoundBuffer_GetCurrentPosition(voice, &first, &second));
    TIME("GetStatus", 50000, IDirectSoundBuffer_GetStatus(voice, &first));
    TIME("Lock and Unlock", 50000, IDirectSoundBuffer_Lock(voice, i % 999 * 2, 500, &samples, &first, NULL, NULL, 0);
         IDirectSoundBuffer_Unlock(voice, samples, first, NULL, 0));
    TIME("SetVolume", 20000, IDirectSoundBuffer_SetVolume(voice, -i % 5000));
    TIME("3D SetPosition", 20000, IDirectSound3DBuffer_SetPosition(source, i, 2, 3, DS3D_IMMEDIATE));
    TIME("3D SetMinDistance", 5000, IDirectSound3DBuffer_SetMinDistance(source, 1 + i, DS3D_IMMEDIATE));
    TIME("Duplicate and Release", 500, IDirectSound_DuplicateSoundBuffer(sound, voice, &other);
         IDirectSoundBuffer_Release(other));
    TIME("Create and Release", 500, IDirectSound_CreateSoundBuffer(sound, &desc, &other, NULL);
         IDirectSoundBuffer_Release(other));
}

static void poll_cursor(void)
{
    enum { BYTES_PER_MS = 8, POLLS = 2000 };
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, 8000, 8000, 1, 8};
    DSBUFFERDESC desc = {sizeof desc, DSBCAPS_GETCURRENTPOSITION2, 60000 * BYTES_PER_MS, 0, &format};
    IDirectSoundBuffer *buffer;
    static double times[POLLS];
    static DWORD positions[POLLS];

    MUST(IDirectSound_CreateSoundBuffer(sound, &desc, &buffer, NULL));
    MUST(IDirectSoundBuffer_Play(buffer, 0, 0, 0));
    Sleep(500);
    for (int i = 0; i < POLLS; i++, Sleep(1)) {
        MUST(IDirectSoundBuffer_GetCurrentPosition(buffer, positions + i, NULL));
        times[i] = microseconds() / 1000;
    }
    for (int i = 0; i < POLLS; i++)
        printf("%f %f\n", times[i], (double)positions[i] / BYTES_PER_MS);
}

/* The first of the three seconds is not counted, because the devices are still starting. */
static void count_captured_sound(void)
{
    enum { RATE = 22050 };
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, RATE, 2 * RATE, 2, 16};
    DSCBUFFERDESC desc = {sizeof desc, 0, 3 * RATE * sizeof(short), 0, &format};
    IDirectSoundCapture *capture;
    IDirectSoundCaptureBuffer *buffer;
    DWORD status = DSCBSTATUS_CAPTURING, size, audible = 0;
    short *samples;

    MUST(IDirectSoundBuffer_Play(create_voice(0, 0), 0, 0, DSBPLAY_LOOPING));
    MUST(DirectSoundCaptureCreate(NULL, &capture, NULL));
    MUST(IDirectSoundCapture_CreateCaptureBuffer(capture, &desc, &buffer, NULL));
    MUST(IDirectSoundCaptureBuffer_Start(buffer, 0));
    for (; status & DSCBSTATUS_CAPTURING; Sleep(100))
        MUST(IDirectSoundCaptureBuffer_GetStatus(buffer, &status));
    MUST(IDirectSoundCaptureBuffer_Lock(buffer, 0, desc.dwBufferBytes, (void **)&samples, &size, NULL, NULL, 0));
    for (int i = RATE; i < 3 * RATE; i++)
        audible += samples[i] != 0;
    printf("%f\n", audible / (2.0 * RATE));
}

int main(int count, char **arguments)
{
    static IDirectSoundBuffer *voices[256];
    int voice_count = min(atoi(arguments[1]), ARRAYSIZE(voices));
    char line[16];

    sound = open_sound(GetDesktopWindow());
    if (!strcmp(arguments[1], "calls"))
        time_calls();
    else if (!strcmp(arguments[1], "cursor"))
        poll_cursor();
    else if (!strcmp(arguments[1], "capture"))
        count_captured_sound();
    if (!voice_count)
        return 0;
    for (int i = 0; i < voice_count; i++)
        voices[i] = create_voice(i, 0);
    for (puts("ready"); !fflush(stdout) && fgets(line, sizeof line, stdin); puts("ready"))
        for (int i = 0; i < voice_count; i++)
            MUST(*line == 'p' ? IDirectSoundBuffer_Play(voices[i], 0, 0, DSBPLAY_LOOPING)
                              : IDirectSoundBuffer_Stop(voices[i]));
    return 0;
}
