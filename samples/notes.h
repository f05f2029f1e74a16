/* What the samples with sound share. */
#pragma once
#include "sample.h"
#include <dsound.h>

IDirectSound *open_sound(HWND window);

/* A plucked note of half a second, at 22,050 Hz. With DSBCAPS_CTRLFREQUENCY it can play any other. */
IDirectSoundBuffer *make_note(IDirectSound *sound, double hertz, DWORD controls);

/* Plays it from its start, this many semitones higher. */
void strike(IDirectSoundBuffer *note, int semitones);
