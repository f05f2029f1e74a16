/* This case fuzzes DirectSound. This file supplies its first objects and plausible arguments. */
#include "random.h"

#define VECTOR(x, y, z) {{x}, {y}, {z}}

enum { CONTROLS = DSBCAPS_CTRLVOLUME | DSBCAPS_CTRLFREQUENCY | DSBCAPS_CTRLPOSITIONNOTIFY };

static DWORD any_wave_format(void)
{
    DWORD rate = ONE_OF(100, 8000, 22050, 44100, 200000), bits = ONE_OF(8, 16, 16, 24, 32), channels = ONE_OF(1, 1, 2, 2, 6);
    struct { WAVEFORMATEX plain; WORD valid_bits; DWORD channel_mask; GUID sub_format; } format = {
        *PCM(rate, bits, channels), bits, 0, {ONE_OF(1, 3), 0, 0x10, {0x80, 0, 0, 0xaa, 0, 0x38, 0x9b, 0x71}}};

    format.plain.wFormatTag = ONE_OF(1, 1, 1, 1, 2, 3, 0xfffe);
    format.plain.cbSize = format.plain.wFormatTag == 0xfffe ? 22 : 0;
    return or_bad((DWORD)mutated_copy(&format, sizeof format));
}

SAMPLE(DSBUFFERDESC)
{
    DWORD flags = ONE_IN(4) ? 1 << below(20) : below(0x400) & (ONE_IN(2) ? ~0x45 : ~0x15);

    if (ONE_IN(8))
        return MUTATED(DSBUFFERDESC, sizeof(DSBUFFERDESC), DSBCAPS_PRIMARYBUFFER | (flags & 0xd0));
    return MUTATED(DSBUFFERDESC, ONE_OF(sizeof(DSBUFFERDESC), sizeof(DSBUFFERDESC1)), flags, ONE_OF(4, 7, 600, 9000), 0, (void *)any_wave_format());
}

SAMPLE(DSCBUFFERDESC) { return MUTATED(DSCBUFFERDESC, sizeof(DSCBUFFERDESC), 0, ONE_OF(4, 600, 9000), 0, (void *)any_wave_format()); }
SAMPLE(SetFormat_format) { return any_wave_format(); }
SAMPLE(dsound_caps) { return random_struct(ONE_OF(sizeof(DSCAPS), sizeof(DSCCAPS), sizeof(DSBCAPS), sizeof(DSCBCAPS)), TRUE, FALSE); }
SAMPLE(SetVolume_volume) { return ONE_IN(4) ? number() : -below(11000); }
SAMPLE(SetConeOutsideVolume_volume) { return sample_SetVolume_volume(); }
SAMPLE(SetFrequency_frequency) { return ONE_IN(4) ? number() : below(210000); }
SAMPLE(results) { return or_null(buffer()); }
SAMPLE(dsound_value) { return buffer(); }
SAMPLE(SetFX_count) { return ONE_IN(4) ? number() : below(2); }
SAMPLE(SetFX_effects) { return or_null(MUTATED(DSEFFECTDESC, sizeof(DSEFFECTDESC), 0, ONE_IN(2) ? GUID_DSFX_STANDARD_ECHO : GUID_DSFX_STANDARD_PARAMEQ)); }
SAMPLE(SetNotificationPositions_count) { return ONE_IN(4) ? ONE_OF(0, 100001, -1, 0x80000000) : 1 + below(2); }
SAMPLE(DS3DBUFFER) { return MUTATED(DS3DBUFFER, sizeof(DS3DBUFFER), VECTOR(below(9), 0, 0), VECTOR(0, below(999), 0), 90, 180, VECTOR(0, 0, 1), -600, 1, 99, below(3)); }
SAMPLE(DS3DLISTENER) { return MUTATED(DS3DLISTENER, sizeof(DS3DLISTENER), VECTOR(below(9), 0, 0), VECTOR(0, below(999), 0), VECTOR(0, 0, 1), VECTOR(0, 1, 0), 1, 1, 1); }
SAMPLE(GetAllParameters_target) { return ONE_IN(2) ? sample_DS3DBUFFER() : sample_DS3DLISTENER(); }

/* These are not mutated, since a small number may be the handle of an unrelated event. */
SAMPLE(marks)
{
    static DSBPOSITIONNOTIFY marks[2];

    for (int i = 0; i < ARRAYSIZE(marks); i++)
        marks[i] = (DSBPOSITIONNOTIFY){number(), (HANDLE)event()};
    return or_bad((DWORD)marks);
}

static void begin_directsound(void)
{
    IDirectSound8 *sound = keep(new_sound());
    IDirectSoundBuffer *buffer_3d = keep(new_buffer(sound, CONTROLS | DSBCAPS_CTRL3D, 4000));
    IDirectSoundCaptureBuffer *capture_buffer;
    IDirectSoundCapture *capture;

    keep(AS(IDirectSound3DListener, keep(new_buffer(sound, DSBCAPS_PRIMARYBUFFER | DSBCAPS_CTRL3D | DSBCAPS_CTRLVOLUME, 0))));
    keep(AS(IDirectSound3DBuffer, buffer_3d));
    keep(AS(IDirectSoundNotify, buffer_3d));
    keep(AS(IKsPropertySet, buffer_3d));
    keep(AS(IDirectSoundBuffer8, keep(new_buffer(sound, CONTROLS | DSBCAPS_CTRLPAN | DSBCAPS_CTRLFX, 9000))));
    OK(buffer_3d, Play, 0, 0, DSBPLAY_LOOPING);
    if (ONE_IN(16)) {
        void *created[3];
        SAME(DirectSoundFullDuplexCreate(NULL, NULL, &(DSCBUFFERDESC){sizeof(DSCBUFFERDESC), 0, 800, 0, PCM(8000, 16, 1)},
                                         BUFFER_DESC(CONTROLS, 800, PCM(8000, 8, 2)), window, DSSCL_PRIORITY, (void *)&created[0],
                                         (void *)&created[1], (void *)&created[2], NULL), DS_OK);
        for (int i = 0; i < ARRAYSIZE(created); i++)
            keep(created[i]);
    }
    if (ONE_IN(4)) {
        SAME(DirectSoundCaptureCreate8(NULL, &capture, NULL), DS_OK);
        OK((IDirectSoundCapture *)keep(capture), CreateCaptureBuffer, &(DSCBUFFERDESC){sizeof(DSCBUFFERDESC), 0, 800, 0, PCM(8000, 16, 1)}, &capture_buffer, NULL);
        keep(AS(IDirectSoundCaptureBuffer8, keep(capture_buffer)));
    }
}

CASE(random_directsound)
{
    call_at_random(DIRECTSOUND, begin_directsound, 600);
}
