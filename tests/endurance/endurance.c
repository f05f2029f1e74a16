/* This file implements the DirectSound helpers that endurance.h declares. */
#include "endurance.h"

IDirectSound8 *new_sound(void)
{
    IDirectSound8 *sound = NULL;

    SAME(DirectSoundCreate8(NULL, &sound, NULL), DS_OK);
    OK(sound, SetCooperativeLevel, window, DSSCL_PRIORITY);
    return sound;
}

IDirectSoundBuffer *new_buffer(IDirectSound8 *sound, DWORD flags, DWORD size)
{
    IDirectSoundBuffer *buffer = NULL;

    OK(sound, CreateSoundBuffer, BUFFER_DESC(flags, size, size ? PCM(22050, 16, 1) : NULL), &buffer, NULL);
    return buffer;
}
