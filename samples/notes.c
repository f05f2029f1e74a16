/* This file implements the sound helpers that notes.h declares. */
#include <math.h>
#include "notes.h"

enum { RATE = 22050 };

IDirectSound *open_sound(HWND window)
{
    IDirectSound *sound;

    MUST(DirectSoundCreate(NULL, &sound, NULL));
    MUST(IDirectSound_SetCooperativeLevel(sound, window, DSSCL_PRIORITY));
    return sound;
}

IDirectSoundBuffer *make_note(IDirectSound *sound, double hertz, DWORD controls)
{
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, RATE, 2 * RATE, 2, 16};
    DSBUFFERDESC desc = {sizeof desc, DSBCAPS_CTRLFREQUENCY | controls, RATE, 0, &format};
    IDirectSoundBuffer *note;
    short *samples;
    DWORD size;
    double coefficient = 2 * cos(2 * M_PI * hertz / RATE), current = 0, previous = -sin(2 * M_PI * hertz / RATE), amplitude = 6000;

    MUST(IDirectSound_CreateSoundBuffer(sound, &desc, &note, NULL));
    MUST(IDirectSoundBuffer_Lock(note, 0, 0, (void **)&samples, &size, NULL, NULL, DSBLOCK_ENTIREBUFFER));
    /* This recurrence generates a sine wave without calling sin() for each sample. */
    for (int i = 0; i < size / 2; i++, amplitude *= 0.9994) {
        double next = coefficient * current - previous;
        samples[i] = amplitude * current;
        previous = current;
        current = next;
    }
    MUST(IDirectSoundBuffer_Unlock(note, samples, size, NULL, 0));
    return note;
}

void play_note(IDirectSoundBuffer *note, int semitones)
{
    MUST(IDirectSoundBuffer_SetFrequency(note, RATE * pow(2, semitones / 12.0) + 0.5));
    MUST(IDirectSoundBuffer_SetCurrentPosition(note, 0));
    MUST(IDirectSoundBuffer_Play(note, 0, 0, 0));
}
