/* This sample uses only DirectSound. It plays a scale from left to right on duplicates of one buffer, and
   waits for each note's end with a notification. Then it plays a note that flies past in 3D. */
#include <initguid.h>
#include "notes.h"

static void play_scale(IDirectSound *sound)
{
    static const int scale[] = {0, 2, 4, 5, 7, 9, 11, 12};
    IDirectSoundBuffer *original = make_note(sound, 440, DSBCAPS_CTRLPAN | DSBCAPS_CTRLPOSITIONNOTIFY), *note;
    DSBPOSITIONNOTIFY end = {DSBPN_OFFSETSTOP, CreateEventA(NULL, FALSE, FALSE, NULL)};
    IDirectSoundNotify *notify;

    for (int i = 0; i < ARRAYSIZE(scale); i++) {
        MUST(IDirectSound_DuplicateSoundBuffer(sound, original, &note));
        MUST(IDirectSoundBuffer_QueryInterface(note, &IID_IDirectSoundNotify, (void **)&notify));
        MUST(IDirectSoundNotify_SetNotificationPositions(notify, 1, &end));
        MUST(IDirectSoundBuffer_SetPan(note, 400 * i - 1400));
        play_note(note, scale[i]);
        WaitForSingleObject(end.hEventNotify, INFINITE);
        Sleep(100);
    }
}

static void fly_past(IDirectSound *sound)
{
    IDirectSoundBuffer *note = make_note(sound, 880, DSBCAPS_CTRL3D);
    IDirectSound3DBuffer *source;

    MUST(IDirectSoundBuffer_QueryInterface(note, &IID_IDirectSound3DBuffer, (void **)&source));
    MUST(IDirectSound3DBuffer_SetMinDistance(source, 8, DS3D_IMMEDIATE));
    MUST(IDirectSound3DBuffer_SetVelocity(source, 30, 0, 0, DS3D_IMMEDIATE));
    for (int step = -50; step < 50; step++, Sleep(20)) {
        MUST(IDirectSound3DBuffer_SetPosition(source, 0.6f * step, 0, 5, DS3D_IMMEDIATE));
        if (step % 5 == 0)
            play_note(note, 0);
    }
}

int main(void)
{
    IDirectSound *sound = open_sound(GetDesktopWindow());

    play_scale(sound);
    fly_past(sound);
    IDirectSound_Release(sound);
    return 0;
}
