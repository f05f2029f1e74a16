/* This header declares what the endurance cases share. An output line that begins with "figure" is a
   measurement, not a failure. */
#pragma once
#include "../abi/direct3d.h"
#include "../abi/sound.h"
#include "stress.h"

IDirectSound8 *new_sound(void);
IDirectSoundBuffer *new_buffer(IDirectSound8 *sound, DWORD flags, DWORD size);
