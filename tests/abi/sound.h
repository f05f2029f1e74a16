/* This header has the macros with which the DirectSound tests describe wave formats and buffers. */
#pragma once
#include "harness.h"
#include <dsound.h>

#define PCM(rate, bits, channels) \
    (&(WAVEFORMATEX){WAVE_FORMAT_PCM, channels, rate, (rate) * (channels) * (bits) / 8, (channels) * (bits) / 8, bits})
#define BUFFER_DESC(flags, size, format) (&(DSBUFFERDESC){sizeof(DSBUFFERDESC), flags, size, 0, format})
