/* What the cases for DirectSound share. */
#pragma once
#include "harness.h"
#include <dsound.h>

#define PCM(rate, bits, channels) \
    (&(WAVEFORMATEX){WAVE_FORMAT_PCM, channels, rate, (rate) * (channels) * (bits) / 8, (channels) * (bits) / 8, bits})
#define WANT(flags, size, format) (&(DSBUFFERDESC){sizeof(DSBUFFERDESC), flags, size, 0, format})
