/* These cases check the rules of DirectSound's interfaces. tests/sound checks the audio that is played. */
#include "../sound.h"
#include <math.h>
#include <initguid.h>
#include <dsconf.h>

static IDirectSound *sound;

static IDirectSoundBuffer *create_buffer(DSBUFFERDESC *desc)
{
    IDirectSoundBuffer *buffer = NULL;

    if (!sound) {
        SAME(DirectSoundCreate(NULL, &sound, NULL), DS_OK);
        OK(sound, SetCooperativeLevel, GetDesktopWindow(), DSSCL_PRIORITY);
    }
    OK(sound, CreateSoundBuffer, desc, &buffer, NULL);
    return buffer;
}

/* Create a buffer of 8,000 bytes, which plays for one second. */
static IDirectSoundBuffer *one_second_buffer(DWORD flags)
{
    return create_buffer(BUFFER_DESC(flags | DSBCAPS_GETCURRENTPOSITION2, 8000, PCM(4000, 16, 1)));
}

static DWORD get_status(IDirectSoundBuffer *buffer)
{
    DWORD status = ~0;

    OK(buffer, GetStatus, &status);
    return status;
}

static DWORD play_cursor(IDirectSoundBuffer *buffer)
{
    DWORD play = ~0;

    OK(buffer, GetCurrentPosition, &play, NULL);
    return play;
}

CASE(sound_exports_have_their_ordinals)
{
    static const char *const names[] = {
        "DirectSoundCreate", "DirectSoundEnumerateA", "DirectSoundEnumerateW", "DllCanUnloadNow", "DllGetClassObject",
        "DirectSoundCaptureCreate", "DirectSoundCaptureEnumerateA", "DirectSoundCaptureEnumerateW", "GetDeviceID",
        "DirectSoundFullDuplexCreate", "DirectSoundCreate8", "DirectSoundCaptureCreate8"};
    HMODULE module = GetModuleHandleA("dsound.dll");

    /* Wine has no ordinals for the two COM exports. */
    for (int i = 0; i < ARRAYSIZE(names); i++)
        if (strncmp(names[i], "Dll", 3))
            SAME(GetProcAddress(module, names[i]), GetProcAddress(module, MAKEINTRESOURCEA(i + 1)));
}

static BOOL CALLBACK save_first_device_guid(GUID *guid, const char *name, const char *module, void *saved_guid)
{
    if (guid)
        *(GUID *)saved_guid = *guid;
    return !guid;
}

CASE(sound_from_com_must_be_initialized)
{
    IDirectSound8 *created;
    DSCAPS caps = {sizeof caps};
    GUID listed = {0}, default_device;

    SAME(DirectSoundEnumerateA(save_first_device_guid, &listed), DS_OK);
    SAME(GetDeviceID(&DSDEVID_DefaultPlayback, &default_device), DS_OK);
    CHECK(IsEqualGUID(&listed, &default_device));
    CoInitialize(NULL);
    SAME(CoCreateInstance(&CLSID_DirectSound8, NULL, CLSCTX_INPROC_SERVER, &IID_IDirectSound8, (void **)&created), S_OK);
    GIVES(DSERR_UNINITIALIZED, created, GetCaps, &caps);
    GIVES(DSERR_NODRIVER, created, Initialize, &DSDEVID_DefaultCapture);
    OK(created, Initialize, &listed);
    GIVES(DSERR_ALREADYINITIALIZED, created, Initialize, NULL);
    OK(created, GetCaps, &caps);
    SAME(caps.dwMinSecondarySampleRate, 100);
    SAME(AS(IDirectSound, created), created);
    SAME(CALL(created, Release), 1);
    SAME(CALL(created, Release), 0);
    CoUninitialize();
}

CASE(bad_sound_descriptions_are_refused)
{
    IDirectSoundBuffer *buffer = one_second_buffer(0);
    DSBUFFERDESC *bad_descs[] = {
        NULL, BUFFER_DESC(0, 8000, NULL), BUFFER_DESC(0, 0, PCM(8000, 8, 1)), BUFFER_DESC(0, 1 << 28, PCM(8000, 8, 1)),
        BUFFER_DESC(0, 8000, PCM(8000, 12, 2)), BUFFER_DESC(0, 8000, PCM(0, 8, 1)), BUFFER_DESC(0, 8000, PCM(8000, 16, 0)),
        BUFFER_DESC(DSBCAPS_PRIMARYBUFFER, 0, PCM(8000, 8, 1))};

    for (int i = 0; i < ARRAYSIZE(bad_descs); i++) {
        GIVES(DSERR_INVALIDPARAM, sound, CreateSoundBuffer, bad_descs[i], &buffer, NULL);
        CHECK(!buffer || !bad_descs[i]);
    }
}

/* Wine 10 refuses such a format too. Wine 8 accepts it. */
OWN_CASE(more_than_two_channels_need_an_extensible_format)
{
    IDirectSoundBuffer *buffer = one_second_buffer(0);

    GIVES(DSERR_INVALIDPARAM, sound, CreateSoundBuffer, BUFFER_DESC(0, 8000, PCM(8000, 16, 4)), &buffer, NULL);
    CHECK(!buffer);
}

/* The errors are from Microsoft's reference for DSBUFFERDESC and SetNotificationPositions. */
OWN_CASE(bad_sound_flags_and_pointers_are_refused)
{
    IDirectSoundBuffer *buffer = one_second_buffer(DSBCAPS_CTRL3D | DSBCAPS_CTRLPOSITIONNOTIFY), *created;
    IDirectSound3DBuffer *source = AS(IDirectSound3DBuffer, buffer);
    IDirectSoundNotify *notify = AS(IDirectSoundNotify, buffer);
    WAVEFORMATEX compressed = {2 /* ADPCM */, 1, 8000, 4096, 256, 4};
    DWORD number;

    GIVES(DSERR_BADFORMAT, sound, CreateSoundBuffer, BUFFER_DESC(0, 8000, &compressed), &created, NULL);
    GIVES(DSERR_INVALIDPARAM, sound, CreateSoundBuffer, BUFFER_DESC(1 << 30, 8000, PCM(8000, 8, 1)), &created, NULL);
    GIVES(DSERR_INVALIDPARAM, sound, CreateSoundBuffer, BUFFER_DESC(0, 8000, PCM(200001, 8, 1)), &created, NULL);
    GIVES(DSERR_INVALIDPARAM, sound, CreateSoundBuffer, BUFFER_DESC(0, 8000, WILD), &created, NULL);
    GIVES(DSERR_INVALIDPARAM, buffer, GetCurrentPosition, WILD, NULL);
    GIVES(DSERR_INVALIDPARAM, buffer, Lock, 0, 10, WILD, &number, NULL, NULL, 0);
    GIVES(DSERR_INVALIDPARAM, buffer, Play, 0, 0, 0x1000);
    GIVES(DSERR_INVALIDPARAM, source, SetAllParameters, WILD, DS3D_IMMEDIATE);
    GIVES(DSERR_INVALIDPARAM, source, SetMode, 3, DS3D_IMMEDIATE);
    GIVES(DSERR_INVALIDPARAM, source, SetConeAngles, 0, 361, DS3D_IMMEDIATE);
    GIVES(DSERR_INVALIDPARAM, notify, SetNotificationPositions, 1, &(DSBPOSITIONNOTIFY){8000});
    OK(buffer, Play, 0, 0, DSBPLAY_LOOPING);
    GIVES(DSERR_INVALIDCALL, notify, SetNotificationPositions, 1, &(DSBPOSITIONNOTIFY){0});
    CALL(sound, Release);
    sound = NULL;
    GIVES(DSERR_INVALIDPARAM, buffer, Stop);
}

CASE(sound_controls_need_their_flags_and_ranges)
{
    IDirectSoundBuffer *without_controls = one_second_buffer(0);
    IDirectSoundBuffer *with_controls = one_second_buffer(DSBCAPS_CTRLVOLUME | DSBCAPS_CTRLPAN | DSBCAPS_CTRLFREQUENCY);
    LONG value;
    void *other;

    GIVES(DSERR_CONTROLUNAVAIL, without_controls, SetVolume, 0);
    GIVES(DSERR_CONTROLUNAVAIL, without_controls, GetPan, &value);
    GIVES(DSERR_CONTROLUNAVAIL, without_controls, SetFrequency, 8000);
    GIVES(E_NOINTERFACE, without_controls, QueryInterface, &IID_IDirectSound3DBuffer, &other);
    GIVES(DSERR_INVALIDPARAM, with_controls, SetVolume, 1);
    GIVES(DSERR_INVALIDPARAM, with_controls, SetPan, -10001);
    GIVES(DSERR_INVALIDPARAM, with_controls, SetFrequency, 99);
    OK(with_controls, SetVolume, -1234);
    OK(with_controls, GetVolume, &value);
    SAME(value, -1234);
    OK(with_controls, SetFrequency, 9000);
    OK(with_controls, SetFrequency, DSBFREQUENCY_ORIGINAL);
    OK(with_controls, GetFrequency, (DWORD *)&value);
    SAME(value, 4000);
}

CASE(sound_locks_wrap_and_duplicates_share_memory)
{
    IDirectSoundBuffer *buffer = one_second_buffer(0), *duplicate;
    BYTE *first, *second, *whole;
    DWORD first_size, second_size;

    OK(buffer, Lock, 7000, 1500, (void **)&first, &first_size, (void **)&second, &second_size, 0);
    CHECK(first == second + 7000 && first_size == 1000 && second_size == 500);
    *second = 77;
    OK(buffer, Unlock, first, first_size, second, second_size);
    GIVES(DSERR_INVALIDPARAM, buffer, Lock, 8000, 2, (void **)&first, &first_size, NULL, NULL, 0);
    GIVES(DSERR_INVALIDPARAM, buffer, Lock, 0, 8002, (void **)&first, &first_size, NULL, NULL, 0);
    OK(sound, DuplicateSoundBuffer, buffer, &duplicate);
    OK(buffer, SetCurrentPosition, 4001);
    SAME(play_cursor(buffer), 4000);
    SAME(play_cursor(duplicate), 0);
    SAME(CALL(buffer, Release), 0);
    OK(duplicate, Lock, 0, 0, (void **)&whole, &first_size, NULL, NULL, DSBLOCK_ENTIREBUFFER);
    CHECK(first_size == 8000 && *whole == 77);
}

CASE(a_game_may_spin_on_the_play_cursor_or_a_notification)
{
    IDirectSoundBuffer *buffer = one_second_buffer(DSBCAPS_CTRLPOSITIONNOTIFY);
    DSBPOSITIONNOTIFY notifications[] = {{4000, CreateEventA(NULL, 0, 0, NULL)}, {DSBPN_OFFSETSTOP, CreateEventA(NULL, 0, 0, NULL)}};
    DWORD start = GetTickCount();

    OK(AS(IDirectSoundNotify, buffer), SetNotificationPositions, 2, notifications);
    OK(buffer, Play, 0, 0, 0);
    SAME(get_status(buffer), DSBSTATUS_PLAYING);
    while (play_cursor(buffer) < 2000)
        continue;
    SAME(WaitForSingleObject(notifications[0].hEventNotify, 0), WAIT_TIMEOUT);
    while (WaitForSingleObject(notifications[0].hEventNotify, 0))
        continue;
    CHECK(play_cursor(buffer) >= 4000);
    SAME(WaitForSingleObject(notifications[1].hEventNotify, 5000), WAIT_OBJECT_0);
    CHECK(GetTickCount() - start > 900 && GetTickCount() - start < 1500);
    SAME(get_status(buffer), 0);
    SAME(play_cursor(buffer), 0);
    OK(buffer, Play, 0, 0, DSBPLAY_LOOPING);
    SAME(get_status(buffer), DSBSTATUS_PLAYING | DSBSTATUS_LOOPING);
    OK(buffer, Stop);
    SAME(WaitForSingleObject(notifications[1].hEventNotify, 1000), WAIT_OBJECT_0);
}

CASE(the_primary_sound_buffer_has_the_format_and_the_listener)
{
    IDirectSoundBuffer *primary = create_buffer(BUFFER_DESC(DSBCAPS_PRIMARYBUFFER | DSBCAPS_CTRL3D, 0, NULL)), *duplicate;
    IDirectSound3DListener *listener = AS(IDirectSound3DListener, primary);
    DS3DLISTENER all = {sizeof all};
    WAVEFORMATEX format;
    D3DVECTOR front, top;
    void *samples;
    DWORD size;

    OK(primary, SetFormat, PCM(44100, 16, 2));
    OK(primary, GetFormat, &format, sizeof format, NULL);
    SAME(format.nSamplesPerSec, 44100);
    GIVES(DSERR_PRIOLEVELNEEDED, primary, Lock, 0, 16, &samples, &size, NULL, NULL, 0);
    GIVES(DSERR_INVALIDCALL, sound, DuplicateSoundBuffer, primary, &duplicate);
    OK(listener, SetDopplerFactor, 2.5f, DS3D_IMMEDIATE);
    OK(listener, SetOrientation, 1, 0, 0, 0, 0, 1, DS3D_IMMEDIATE);
    OK(listener, GetAllParameters, &all);
    OK(listener, GetOrientation, &front, &top);
    CHECK(all.flDopplerFactor == 2.5f && all.flRolloffFactor == 1 && front.x == 1 && top.z == 1);
}

CASE(a_sound_buffer_claims_no_property_set)
{
    IKsPropertySet *properties = AS(IKsPropertySet, one_second_buffer(DSBCAPS_CTRL3D));
    ULONG support = 0;

    CHECK(FAILED(CALL(properties, QuerySupport, &IID_IUnknown, 0, &support)) && !support);
}

CASE(full_duplex_is_one_object)
{
    DSCBUFFERDESC capture_desc = {sizeof capture_desc, 0, 8000, 0, PCM(8000, 16, 1)};
    IDirectSoundFullDuplex *duplex;
    IDirectSoundCaptureBuffer8 *capture_buffer;
    IDirectSoundBuffer8 *playback_buffer;
    DWORD status, position = 0;

    SAME(DirectSoundFullDuplexCreate(NULL, NULL, &capture_desc, BUFFER_DESC(0, 8000, PCM(8000, 16, 1)), window, DSSCL_PRIORITY,
                                     &duplex, &capture_buffer, &playback_buffer, NULL), DS_OK);
    SAME(AS(IUnknown, AS(IDirectSound8, duplex)), AS(IUnknown, AS(IDirectSoundCapture, duplex)));
    OK(capture_buffer, Start, DSCBSTART_LOOPING);
    OK(capture_buffer, GetStatus, &status);
    SAME(status, DSCBSTATUS_CAPTURING | DSCBSTATUS_LOOPING);
    for (int i = 0; i < 300 && !position; i++, Sleep(10))
        OK(capture_buffer, GetCurrentPosition, NULL, &position);
    CHECK(position);
    OK(capture_buffer, Stop);
}

/* The pauses are shorter and longer than the time for which an idle microphone stays open. */
CASE(a_capture_is_still_after_stop_and_resumes_after_any_pause)
{
    DSCBUFFERDESC desc = {sizeof desc, 0, 800000, 0, PCM(8000, 16, 1)};
    DSBPOSITIONNOTIFY end = {DSBPN_OFFSETSTOP, CreateEventA(NULL, 0, 0, NULL)};
    DSCBCAPS caps = {sizeof caps};
    IDirectSoundCapture *capture;
    IDirectSoundCaptureBuffer *buffer;
    DWORD stopped_at = 0, position, status;

    SAME(DirectSoundCaptureCreate(NULL, &capture, NULL), DS_OK);
    OK(capture, CreateCaptureBuffer, &desc, &buffer, NULL);
    OK(buffer, GetCaps, &caps);
    SAME(caps.dwBufferBytes, 800000);
    OK(AS(IDirectSoundNotify, buffer), SetNotificationPositions, 1, &end);
    for (int pause = 0; pause <= 450; pause += 150) {
        OK(buffer, Start, pause % 300 ? 0 : DSCBSTART_LOOPING);
        OK(buffer, GetStatus, &status);
        SAME(status, DSCBSTATUS_CAPTURING | (pause % 300 ? 0 : DSCBSTATUS_LOOPING));
        position = stopped_at;
        for (int i = 0; i < 300 && position == stopped_at; i++, Sleep(10))
            OK(buffer, GetCurrentPosition, NULL, &position);
        CHECK(position != stopped_at);
        OK(buffer, Stop);
        SAME(WaitForSingleObject(end.hEventNotify, 1000), WAIT_OBJECT_0);
        OK(buffer, GetCurrentPosition, NULL, &stopped_at);
        Sleep(pause);
        OK(buffer, GetCurrentPosition, NULL, &position);
        SAME(position, stopped_at);
    }
    CALL(capture, Release);
}

/* The limits are in Microsoft's dsound.h. */
OWN_CASE(distances_and_factors_have_ranges)
{
    IDirectSound3DBuffer *source = AS(IDirectSound3DBuffer, one_second_buffer(DSBCAPS_CTRL3D));
    IDirectSound3DListener *listener =
        AS(IDirectSound3DListener, create_buffer(BUFFER_DESC(DSBCAPS_PRIMARYBUFFER | DSBCAPS_CTRL3D, 0, NULL)));
    const float values[] = {-INFINITY, -1, -1e-30f, -0.0f, 0, 1e-30f, 1, DS3D_MAXDOPPLERFACTOR, 10.000001f, 1e30f, INFINITY, NAN, -NAN};

    for (int i = 0; i < ARRAYSIZE(values); i++) {
        float value = values[i];
        HRESULT as_distance = value >= 0 ? DS_OK : DSERR_INVALIDPARAM;
        HRESULT as_factor = value >= DS3D_MINDOPPLERFACTOR && value <= DS3D_MAXDOPPLERFACTOR ? DS_OK : DSERR_INVALIDPARAM;
        GIVES(as_distance, source, SetMinDistance, value, DS3D_IMMEDIATE);
        GIVES(as_distance, source, SetMaxDistance, value, DS3D_DEFERRED);
        GIVES(as_factor, listener, SetDopplerFactor, value, DS3D_IMMEDIATE);
        GIVES(as_factor, listener, SetRolloffFactor, value, DS3D_DEFERRED);
        GIVES(value > 0 ? DS_OK : DSERR_INVALIDPARAM, listener, SetDistanceFactor, value, DS3D_IMMEDIATE);
    }
    GIVES(DSERR_INVALIDPARAM, source, SetConeOutsideVolume, 1, DS3D_IMMEDIATE);
    GIVES(DSERR_INVALIDPARAM, source, SetPosition, 0, 0, 0, 2);
}

static BOOL CALLBACK clear_guid_if_listed(DSPROPERTY_DIRECTSOUNDDEVICE_DESCRIPTION_A_DATA *device, void *guid)
{
    if (IsEqualGUID(&device->DeviceId, (GUID *)guid))
        *(GUID *)guid = GUID_NULL;
    return TRUE;
}

CASE(the_sound_device_properties_describe_the_listed_device)
{
    LPFNGETCLASSOBJECT get_class = (void *)GetProcAddress(GetModuleHandleA("dsound.dll"), "DllGetClassObject");
    const GUID *property_set = &DSPROPSETID_DirectSoundDevice;
    GUID playback_guid;
    DSPROPERTY_DIRECTSOUNDDEVICE_ENUMERATE_A_DATA enumeration = {clear_guid_if_listed, &playback_guid};
    DSPROPERTY_DIRECTSOUNDDEVICE_DESCRIPTION_W_DATA wide = {.DeviceId = DSDEVID_DefaultPlayback};
    DSPROPERTY_DIRECTSOUNDDEVICE_DESCRIPTION_1_DATA old = {.DeviceId = DSDEVID_DefaultPlayback};
    IClassFactory *factory;
    IKsPropertySet *properties;
    ULONG number;

    SAME(GetDeviceID(&DSDEVID_DefaultPlayback, &playback_guid), DS_OK);
    SAME(get_class(&CLSID_DirectSoundPrivate, &IID_IClassFactory, (void **)&factory), S_OK);
    OK(factory, CreateInstance, NULL, &IID_IKsPropertySet, (void **)&properties);
    OK(properties, QuerySupport, property_set, DSPROPERTY_DIRECTSOUNDDEVICE_DESCRIPTION_W, &number);
    SAME(number, KSPROPERTY_SUPPORT_GET);
    CHECK(FAILED(CALL(properties, QuerySupport, property_set, 99, &number)));
    OK(properties, Get, property_set, DSPROPERTY_DIRECTSOUNDDEVICE_ENUMERATE_A, NULL, 0, &enumeration, sizeof enumeration, &number);
    CHECK(IsEqualGUID(&playback_guid, &GUID_NULL));
    OK(properties, Get, property_set, DSPROPERTY_DIRECTSOUNDDEVICE_DESCRIPTION_W, NULL, 0, &wide, sizeof wide, &number);
    OK(properties, Get, property_set, DSPROPERTY_DIRECTSOUNDDEVICE_DESCRIPTION_1, NULL, 0, &old, sizeof old, &number);
    CHECK(wide.Description && *wide.Description && !lstrcmpW(wide.Description, old.DescriptionW));
    CHECK(FAILED(CALL(properties, Set, property_set, DSPROPERTY_DIRECTSOUNDDEVICE_DESCRIPTION_W, NULL, 0, &wide, sizeof wide)));
    SAME(CALL(properties, Release), 0);
    CALL(factory, Release);
}

/* COM's rules say that a failed call sets its output pointer to null. Wine does not check the original. */
OWN_CASE(a_released_buffer_cannot_be_duplicated)
{
    IDirectSoundBuffer *buffer = one_second_buffer(0), *duplicate = WILD;

    GIVES(0, buffer, Release);
    GIVES(DSERR_INVALIDPARAM, sound, DuplicateSoundBuffer, buffer, &duplicate);
    SAME(duplicate, NULL);
}
