/* These cases check the sound card's hardware voices against Microsoft's reference. Wine has none. */
#include "../sound.h"

static IDirectSound8 *sound;

static DSCAPS get_caps(void)
{
    DSCAPS caps = {sizeof caps};

    OK(sound, GetCaps, &caps);
    return caps;
}

static DSCAPS open_sound(void)
{
    SAME(DirectSoundCreate8(NULL, &sound, NULL), DS_OK);
    OK(sound, SetCooperativeLevel, GetDesktopWindow(), DSSCL_PRIORITY);
    return get_caps();
}

static HRESULT create_buffer(DWORD flags, IDirectSoundBuffer **buffer)
{
    return CALL(sound, CreateSoundBuffer, BUFFER_DESC(flags, 128, PCM(11025, 16, 1)), buffer, NULL);
}

static DWORD get_status(IDirectSoundBuffer *buffer)
{
    DWORD status = ~0;

    OK(buffer, GetStatus, &status);
    return status;
}

/* dsoal's report 43 is of a game that wants some 3D voices, but not more than 128. */
OWN_CASE(as_many_3d_voices_can_be_made_as_the_card_claims)
{
    DSCAPS caps = open_sound();
    IDirectSoundBuffer *buffer, *refused;
    DSBCAPS buffer_caps = {sizeof buffer_caps};

    CHECK(caps.dwMaxHw3DAllBuffers >= 1 && caps.dwMaxHw3DAllBuffers <= 128);
    SAME(caps.dwMaxHw3DStaticBuffers, caps.dwMaxHw3DAllBuffers);
    SAME(caps.dwMaxHw3DStreamingBuffers, caps.dwMaxHw3DAllBuffers);
    for (int free = caps.dwMaxHw3DAllBuffers; free; free--) {
        SAME(get_caps().dwFreeHw3DAllBuffers, free);
        SAME(create_buffer(DSBCAPS_LOCHARDWARE | (free % 2 ? DSBCAPS_CTRL3D : 0), &buffer), DS_OK);
    }
    OK(buffer, GetCaps, &buffer_caps);
    SAME(buffer_caps.dwFlags, DSBCAPS_LOCHARDWARE | DSBCAPS_CTRL3D);
    SAME(get_caps().dwFreeHw3DAllBuffers + get_caps().dwFreeHwMixingAllBuffers, 0);
    SAME(create_buffer(DSBCAPS_LOCHARDWARE | DSBCAPS_CTRL3D, &refused), DSERR_ALLOCATED);
    GIVES(DSERR_ALLOCATED, sound, DuplicateSoundBuffer, buffer, &refused);
    GIVES(0, buffer, Release);
    SAME(get_caps().dwFreeHw3DAllBuffers, 1);
    GIVES(0, sound, Release);
}

OWN_CASE(a_deferred_buffer_holds_a_hardware_voice_while_it_plays)
{
    enum { LOOPING = DSBSTATUS_PLAYING | DSBSTATUS_LOOPING, IN_HARDWARE = DSBPLAY_LOOPING | DSBPLAY_LOCHARDWARE };
    IDirectSoundBuffer *hardware_buffer, *first, *second;

    for (int free = open_sound().dwFreeHw3DAllBuffers; free > 1; free--)
        SAME(create_buffer(DSBCAPS_LOCHARDWARE, &hardware_buffer), DS_OK);
    SAME(create_buffer(DSBCAPS_LOCDEFER | DSBCAPS_CTRL3D, &first), DS_OK);
    SAME(create_buffer(DSBCAPS_LOCDEFER | DSBCAPS_CTRL3D, &second), DS_OK);
    SAME(get_caps().dwFreeHw3DAllBuffers, 1);
    OK(first, Play, 0, 0, IN_HARDWARE);
    OK(first, Play, 0, 0, IN_HARDWARE);
    SAME(get_status(first), LOOPING | DSBSTATUS_LOCHARDWARE);
    SAME(get_caps().dwFreeHw3DAllBuffers, 0);
    CHECK(FAILED(CALL(second, Play, 0, 0, IN_HARDWARE)));
    OK(second, Play, 0, 0, DSBPLAY_LOOPING);
    SAME(get_status(second), LOOPING | DSBSTATUS_LOCSOFTWARE);
    OK(second, Stop);
    OK(second, Play, 0, 1, IN_HARDWARE | DSBPLAY_TERMINATEBY_PRIORITY);
    SAME(get_status(second), LOOPING | DSBSTATUS_LOCHARDWARE);
    OK(first, Stop);
    OK(second, Stop);
    SAME(get_caps().dwFreeHw3DAllBuffers, 1);

    IDirectSoundBuffer8 *buffer8 = AS(IDirectSoundBuffer8, first);
    OK(buffer8, AcquireResources, DSBPLAY_LOCSOFTWARE, 0, NULL);
    SAME(get_status(first), DSBSTATUS_LOCSOFTWARE);
    OK(buffer8, AcquireResources, DSBPLAY_LOCHARDWARE, 0, NULL);
    OK(first, Play, 0, 0, DSBPLAY_LOOPING);
    SAME(get_status(first), LOOPING | DSBSTATUS_LOCHARDWARE);
    GIVES(0, sound, Release);
}

CASE(the_sound_driver_is_certified_and_not_emulated)
{
    DWORD certified = ~0;

    SAME(open_sound().dwFlags & (DSCAPS_CERTIFIED | DSCAPS_EMULDRIVER), DSCAPS_CERTIFIED);
    OK(sound, VerifyCertification, &certified);
    SAME(certified, DS_CERTIFIED);
    GIVES(0, sound, Release);
}
