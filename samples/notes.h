/* This header declares the helpers that the samples with sound share. */
#pragma once
#include "sample.h"
#include <dsound.h>

IDirectSound *open_sound(HWND window);

/* Create a buffer with a plucked note of half a second, sampled at 22,050 Hz. The buffer has
   DSBCAPS_CTRLFREQUENCY as well as `controls`, so it can play at any pitch. */
IDirectSoundBuffer *make_note(IDirectSound *sound, double hertz, DWORD controls);

/* Play a note from its start, this many semitones higher. */
void play_note(IDirectSoundBuffer *note, int semitones);
