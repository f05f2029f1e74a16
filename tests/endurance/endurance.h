/* What the endurance cases share. A line of theirs that begins with "figure" is no failure. */
#pragma once
#include "../abi/direct3d.h"
#include "../abi/sound.h"
#include "strain.h"

IDirectSound8 *new_sound(void);
IDirectSoundBuffer *new_buffer(IDirectSound8 *sound, DWORD flags, DWORD size);
