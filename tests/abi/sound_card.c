/* These cases check the sound card's hardware voices against Microsoft's reference. Wine has none. */
#include "sound.h"

static IDirectSound8 *card;

static DSCAPS caps_now(void)
{
    DSCAPS caps = {sizeof caps};

    OK(card, GetCaps, &caps);
    return caps;
}

static DSCAPS open_card(void)
{
    SAME(DirectSoundCreate8(NULL, &card, NULL), DS_OK);
    OK(card, SetCooperativeLevel, GetDesktopWindow(), DSSCL_PRIORITY);
    return caps_now();
}

static HRESULT make(DWORD flags, IDirectSoundBuffer **buffer)
{
    return CALL(card, CreateSoundBuffer, WANT(flags, 128, PCM(11025, 16, 1)), buffer, NULL);
}

static DWORD status_of(IDirectSoundBuffer *buffer)
{
    DWORD status = ~0;

    OK(buffer, GetStatus, &status);
    return status;
}

/* dsoal's report 43 is of a game that wants some 3D voices, but not more than 128. */
OWN_CASE(as_many_3d_voices_can_be_made_as_the_card_claims)
{
    DSCAPS caps = open_card();
    IDirectSoundBuffer *buffer, *refused;
    DSBCAPS own = {sizeof own};

    CHECK(caps.dwMaxHw3DAllBuffers >= 1 && caps.dwMaxHw3DAllBuffers <= 128);
    SAME(caps.dwMaxHw3DStaticBuffers, caps.dwMaxHw3DAllBuffers);
    SAME(caps.dwMaxHw3DStreamingBuffers, caps.dwMaxHw3DAllBuffers);
    for (int free = caps.dwMaxHw3DAllBuffers; free; free--) {
        SAME(caps_now().dwFreeHw3DAllBuffers, free);
        SAME(make(DSBCAPS_LOCHARDWARE | (free % 2 ? DSBCAPS_CTRL3D : 0), &buffer), DS_OK);
    }
    OK(buffer, GetCaps, &own);
    SAME(own.dwFlags, DSBCAPS_LOCHARDWARE | DSBCAPS_CTRL3D);
    SAME(caps_now().dwFreeHw3DAllBuffers + caps_now().dwFreeHwMixingAllBuffers, 0);
    SAME(make(DSBCAPS_LOCHARDWARE | DSBCAPS_CTRL3D, &refused), DSERR_ALLOCATED);
    GIVES(DSERR_ALLOCATED, card, DuplicateSoundBuffer, buffer, &refused);
    GIVES(0, buffer, Release);
    SAME(caps_now().dwFreeHw3DAllBuffers, 1);
    GIVES(0, card, Release);
}

OWN_CASE(a_deferred_buffer_holds_a_hardware_voice_while_it_plays)
{
    enum { LOOPS = DSBSTATUS_PLAYING | DSBSTATUS_LOOPING, IN_HARDWARE = DSBPLAY_LOOPING | DSBPLAY_LOCHARDWARE };
    IDirectSoundBuffer *fixed, *first, *second;

    for (int free = open_card().dwFreeHw3DAllBuffers; free > 1; free--)
        SAME(make(DSBCAPS_LOCHARDWARE, &fixed), DS_OK);
    SAME(make(DSBCAPS_LOCDEFER | DSBCAPS_CTRL3D, &first), DS_OK);
    SAME(make(DSBCAPS_LOCDEFER | DSBCAPS_CTRL3D, &second), DS_OK);
    SAME(caps_now().dwFreeHw3DAllBuffers, 1);
    OK(first, Play, 0, 0, IN_HARDWARE);
    OK(first, Play, 0, 0, IN_HARDWARE);
    SAME(status_of(first), LOOPS | DSBSTATUS_LOCHARDWARE);
    SAME(caps_now().dwFreeHw3DAllBuffers, 0);
    CHECK(FAILED(CALL(second, Play, 0, 0, IN_HARDWARE)));
    OK(second, Play, 0, 0, DSBPLAY_LOOPING);
    SAME(status_of(second), LOOPS | DSBSTATUS_LOCSOFTWARE);
    OK(second, Stop);
    OK(second, Play, 0, 1, IN_HARDWARE | DSBPLAY_TERMINATEBY_PRIORITY);
    SAME(status_of(second), LOOPS | DSBSTATUS_LOCHARDWARE);
    OK(first, Stop);
    OK(second, Stop);
    SAME(caps_now().dwFreeHw3DAllBuffers, 1);

    IDirectSoundBuffer8 *eighth = AS(IDirectSoundBuffer8, first);
    OK(eighth, AcquireResources, DSBPLAY_LOCSOFTWARE, 0, NULL);
    SAME(status_of(first), DSBSTATUS_LOCSOFTWARE);
    OK(eighth, AcquireResources, DSBPLAY_LOCHARDWARE, 0, NULL);
    OK(first, Play, 0, 0, DSBPLAY_LOOPING);
    SAME(status_of(first), LOOPS | DSBSTATUS_LOCHARDWARE);
    GIVES(0, card, Release);
}

CASE(the_sound_driver_is_certified_and_not_emulated)
{
    DWORD certified = ~0;

    SAME(open_card().dwFlags & (DSCAPS_CERTIFIED | DSCAPS_EMULDRIVER), DSCAPS_CERTIFIED);
    OK(card, VerifyCertification, &certified);
    SAME(certified, DS_CERTIFIED);
    GIVES(0, card, Release);
}
