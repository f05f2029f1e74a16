/* These cases check that bad arguments, extreme values and threads do not crash DirectSound. */
#include "../sound.h"
#include <math.h>
#include <xmmintrin.h>

static IDirectSound8 *new_sound(void)
{
    IDirectSound8 *sound = NULL;

    SAME(DirectSoundCreate8(NULL, &sound, NULL), DS_OK);
    OK(sound, SetCooperativeLevel, window, DSSCL_PRIORITY);
    return sound;
}

static IDirectSoundBuffer *create_buffer(IDirectSound8 *sound, DSBUFFERDESC *desc)
{
    IDirectSoundBuffer *buffer = NULL;

    OK(sound, CreateSoundBuffer, desc, &buffer, NULL);
    return buffer;
}

/* Call a vtable slot with `word` for every argument. The alloca forces a frame pointer, which restores the
   stack however many arguments the method pops. */
static __attribute__((noinline, optnone)) void call_slot(void *object, int slot, DWORD word)
{
    typedef HRESULT Method(void *, DWORD, DWORD, DWORD, DWORD, DWORD, DWORD, DWORD, DWORD);

    (void)__builtin_alloca(slot + 64);
    (*(Method ***)object)[slot](object, word, word, word, word, word, word, word, word);
}

/* Wine crashes on most of these. */
OWN_CASE(every_sound_method_takes_nonsense)
{
    enum { CONTROLS = DSBCAPS_CTRL3D | DSBCAPS_CTRLVOLUME | DSBCAPS_CTRLFREQUENCY | DSBCAPS_CTRLPOSITIONNOTIFY };
    static DWORD zeros[1024];
    const DWORD words[] = {0, 1, 0xffffffff, (DWORD)WILD, (DWORD)zeros};
    DSCBUFFERDESC capture_desc = {sizeof capture_desc, 0, 8000, 0, PCM(8000, 16, 1)};
    IDirectSoundFullDuplex *duplex;
    IDirectSoundCaptureBuffer8 *capture_buffer;
    IDirectSoundBuffer8 *buffer;

    SAME(DirectSoundFullDuplexCreate(NULL, NULL, &capture_desc, BUFFER_DESC(CONTROLS | DSBCAPS_CTRLFX, 8000, PCM(8000, 16, 1)),
                                     window, DSSCL_PRIORITY, &duplex, &capture_buffer, &buffer, NULL), DS_OK);
    IDirectSound8 *sound = AS(IDirectSound8, duplex);
    IDirectSoundBuffer *primary = create_buffer(sound, BUFFER_DESC(DSBCAPS_PRIMARYBUFFER | DSBCAPS_CTRL3D, 0, NULL));
#define TESTED_INTERFACE(interface, object) {AS(interface, object), sizeof(interface##Vtbl) / 4}
    struct { void *object; int slot_count; } objects[] = {
        TESTED_INTERFACE(IDirectSoundFullDuplex, duplex), TESTED_INTERFACE(IDirectSound8, duplex), TESTED_INTERFACE(IDirectSoundCapture, duplex),
        TESTED_INTERFACE(IDirectSoundBuffer, primary), TESTED_INTERFACE(IDirectSound3DListener, primary), TESTED_INTERFACE(IKsPropertySet, primary),
        TESTED_INTERFACE(IDirectSoundBuffer8, buffer), TESTED_INTERFACE(IDirectSound3DBuffer, buffer), TESTED_INTERFACE(IDirectSoundNotify, buffer),
        TESTED_INTERFACE(IKsPropertySet, buffer), TESTED_INTERFACE(IDirectSoundCaptureBuffer8, capture_buffer), TESTED_INTERFACE(IDirectSoundNotify, capture_buffer)};

    /* The buffer is stopped in round 0, playing in round 1, and released in round 2. */
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < ARRAYSIZE(objects); i++)
            for (int slot = 3; slot < objects[i].slot_count; slot++)
                for (int word = 0; word < ARRAYSIZE(words); word++) {
                    memset(zeros, 0, sizeof zeros);
                    if (round < 2)
                        SAME(round ? CALL(buffer, Play, 0, 0, DSBPLAY_LOOPING) : CALL(buffer, Stop), DS_OK);
                    call_slot(objects[i].object, slot, words[word]);
                }
        for (int i = 0; round == 1 && i < 3; i++)
            while (CALL((IUnknown *)objects[i].object, Release))
                continue;
    }
    GIVES(DSERR_INVALIDPARAM, buffer, Stop);
}

static DWORD WINAPI play_and_release(void *shared)
{
    IDirectSound8 *sound = shared ? shared : new_sound();

    for (int i = 0; i < 40; i++) {
        IDirectSoundBuffer *buffer = create_buffer(sound, BUFFER_DESC(DSBCAPS_CTRLFREQUENCY, 1 << 20, PCM(22050, 8, 2))), *duplicate;
        OK(buffer, Play, 0, 0, DSBPLAY_LOOPING);
        OK(sound, DuplicateSoundBuffer, buffer, &duplicate);
        OK(duplicate, SetFrequency, 100 + 2000 * i);
        OK(duplicate, Play, 0, 0, 0);
        Sleep(i % 12);
        GIVES(0, buffer, Release);
        Sleep(i % 5);
        GIVES(0, duplicate, Release);
    }
    if (!shared)
        GIVES(0, sound, Release);
    return 0;
}

CASE(threads_play_and_release_sounds_at_once)
{
    IDirectSound8 *sound = new_sound();
    HANDLE threads[6];

    for (int i = 0; i < ARRAYSIZE(threads); i++)
        threads[i] = CreateThread(NULL, 0, play_and_release, i % 3 ? sound : NULL, 0, NULL);
    SAME(WaitForMultipleObjects(ARRAYSIZE(threads), threads, TRUE, 50000), WAIT_OBJECT_0);
    GIVES(0, sound, Release);
}

/* The limits are in Microsoft's dsound.h. */
CASE(the_smallest_and_largest_sounds_play_at_any_rate)
{
    static const DWORD sizes[] = {DSBSIZE_MIN, DSBSIZE_MAX}, rates[] = {100, 200000};
    IDirectSound8 *sound = new_sound();
    DSBPOSITIONNOTIFY end = {DSBPN_OFFSETSTOP, CreateEventA(NULL, 0, 0, NULL)};
    DWORD play, write;

    for (int i = 0; i < ARRAYSIZE(sizes); i++) {
        IDirectSoundBuffer *buffer =
            create_buffer(sound, BUFFER_DESC(DSBCAPS_CTRLFREQUENCY | DSBCAPS_CTRLPOSITIONNOTIFY, sizes[i], PCM(8000, 8, 1)));
        OK(AS(IDirectSoundNotify, buffer), SetNotificationPositions, 1, &end);
        for (int rate = 0; rate < ARRAYSIZE(rates); rate++) {
            OK(buffer, SetFrequency, rates[rate]);
            OK(buffer, SetCurrentPosition, sizes[i] - 2);
            OK(buffer, Play, 0, 0, DSBPLAY_LOOPING);
            SAME(WaitForSingleObject(end.hEventNotify, 100), WAIT_TIMEOUT);
            OK(buffer, GetCurrentPosition, &play, &write);
            CHECK(play < sizes[i] && write < sizes[i]);
            OK(buffer, SetCurrentPosition, sizes[i] - 2);
            OK(buffer, Play, 0, 0, 0);
            SAME(WaitForSingleObject(end.hEventNotify, 5000), WAIT_OBJECT_0);
        }
    }
    GIVES(0, sound, Release);
}

/* Wine computes in the game's floating-point mode. An emulator may set an exception's flag without raising
   the exception, so this case checks the flags. */
OWN_CASE(sound_raises_no_floating_point_exception)
{
    IDirectSound8 *sound = new_sound();
    IDirectSoundBuffer *buffer = create_buffer(sound, BUFFER_DESC(DSBCAPS_CTRL3D, 8000, PCM(8000, 16, 1)));
    IDirectSound3DBuffer *source = AS(IDirectSound3DBuffer, buffer);
    IDirectSound3DListener *listener =
        AS(IDirectSound3DListener, create_buffer(sound, BUFFER_DESC(DSBCAPS_PRIMARYBUFFER | DSBCAPS_CTRL3D, 0, NULL)));
    DS3DBUFFER source_params = {sizeof source_params, .flMinDistance = NAN};
    DS3DLISTENER listener_params = {sizeof listener_params, .vOrientFront = {0, 0, 1}, {0, 1, 0}, NAN, NAN, NAN};
    WORD saved_x87, game_mode = 0x0040; /* This mode has 24-bit precision, and every exception unmasked. */
    unsigned saved_sse = _mm_getcsr();

    __asm__ volatile("fnstcw %0; fnclex; fldcw %1" : "=m"(saved_x87) : "m"(game_mode));
    _mm_setcsr(0);
    OK(buffer, Play, 0, 0, DSBPLAY_LOOPING);
    OK(buffer, GetCurrentPosition, &(DWORD){0}, &(DWORD){0});
    OK(source, SetPosition, NAN, INFINITY, 0.1f, DS3D_IMMEDIATE);
    GIVES(DSERR_INVALIDPARAM, source, SetAllParameters, &source_params, DS3D_IMMEDIATE);
    GIVES(DSERR_INVALIDPARAM, listener, SetAllParameters, &listener_params, DS3D_IMMEDIATE);
    OK(listener, SetOrientation, 0.1f, 0.3f, 0.7f, 0.3f, 0.9f, 0.1f, DS3D_IMMEDIATE);
    OK(listener, SetOrientation, 1e30f, 1e-40f, 0, 0, 1e30f, 1e-30f, DS3D_IMMEDIATE);
    GIVES(DSERR_INVALIDPARAM, listener, SetOrientation, NAN, 0, 1, 0, 1, 0, DS3D_IMMEDIATE);
    GIVES(DSERR_INVALIDPARAM, listener, SetOrientation, 0, 2, 0, 0, 1, 0, DS3D_IMMEDIATE);
    SAME(_mm_getcsr(), 0);
    _mm_setcsr(saved_sse);
    __asm__ volatile("fldcw %0" : : "m"(saved_x87));
    GIVES(0, sound, Release);
}
