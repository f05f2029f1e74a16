/* This fixture is a sound device that plays one looping buffer, and a capture device. */
#include <initguid.h>
#include "calls.h"
#include <mmreg.h>
#include <dsound.h>

enum { BUFFER_SIZE = 22050, CHUNK = 1024, CONTROLS = DSBCAPS_CTRLVOLUME | DSBCAPS_CTRLFREQUENCY | DSBCAPS_GLOBALFOCUS };

/* Games ask every 3D buffer about this property set, which is that of EAX 2. */
DEFINE_GUID(EAX_LISTENER, 0x0306a6a8, 0xb224, 0x11d2, 0x99, 0xe5, 0x00, 0x00, 0xe8, 0xd8, 0xc7, 0x22);

void *device, *primary, *playing, *stopped, *buffer_3d, *capture;
HWND window;
struct { void *data; DWORD size; } locked;
WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, 22050, 44100, 2, 16};
DSBUFFERDESC buffer_desc = {sizeof buffer_desc, CONTROLS | DSBCAPS_CTRLPAN | DSBCAPS_CTRLPOSITIONNOTIFY, BUFFER_SIZE, 0, &format};
DSCBUFFERDESC capture_desc = {sizeof capture_desc, 0, BUFFER_SIZE, 0, &format};
DSBPOSITIONNOTIFY notifications[2] = {{0}, {BUFFER_SIZE / 2 - 1}};

#define SOURCE(x) {sizeof(DS3DBUFFER), {{x}}, {{0}}, 360, 360, {{0}, {0}, {1}}, 0, 1, 100}
#define LISTENER(x) {sizeof(DS3DLISTENER), {{x}}, {{0}}, {{0}, {0}, {1}}, {{0}, {1}, {0}}, 1, 1, 1}
DS3DBUFFER source_values[] = {SOURCE(2), SOURCE(3)};
DS3DLISTENER listener_values[] = {LISTENER(0), LISTENER(1)};

void *new_buffer(DWORD flags)
{
    DSBUFFERDESC desc = buffer_desc;
    void *buffer;

    desc.dwFlags = flags;
    CALL((IDirectSound *)device, CreateSoundBuffer, &desc, (void *)&buffer, NULL);
    return version == 8 ? query(buffer, &IID_IDirectSoundBuffer8) : buffer;
}

/* Wine allows a device only one capture buffer, so each buffer gets a device of its own. */
void *capture_buffer(void)
{
    static void *buffer;
    IDirectSoundCapture *owner;

    if (!buffer) {
        MUST(DirectSoundCaptureCreate8(NULL, &owner, NULL));
        CALL(owner, CreateCaptureBuffer, &capture_desc, (void *)&buffer, NULL);
    }
    return version == 8 ? query(buffer, &IID_IDirectSoundCaptureBuffer8) : buffer;
}

void *full_duplex(void)
{
    static void *duplex;

    if (!duplex)
        DirectSoundFullDuplexCreate(NULL, NULL, &capture_desc, &buffer_desc, window, DSSCL_PRIORITY, (void *)&duplex, output, second_output, NULL);
    return duplex;
}

void set_up(void)
{
    CoInitialize(NULL);
    window = open_window("calls", FALSE, 64, 64);
    MUST(version == 8 ? DirectSoundCreate8(NULL, (void *)&device, NULL) : DirectSoundCreate(NULL, (void *)&device, NULL));
    MUST(DirectSoundCaptureCreate(NULL, (void *)&capture, NULL));
    CALL((IDirectSound *)device, SetCooperativeLevel, window, DSSCL_PRIORITY);
    CALL((IDirectSound *)device, CreateSoundBuffer, &(DSBUFFERDESC){sizeof(DSBUFFERDESC), DSBCAPS_PRIMARYBUFFER | DSBCAPS_CTRL3D}, (void *)&primary, NULL);
    playing = new_buffer(buffer_desc.dwFlags);
    stopped = new_buffer(buffer_desc.dwFlags);
    buffer_3d = new_buffer(CONTROLS | DSBCAPS_CTRL3D);
    for (int i = 0; i < COUNT(notifications); i++)
        notifications[i].hEventNotify = CreateEventA(NULL, FALSE, FALSE, NULL);
    CALL((IDirectSoundBuffer *)playing, Play, 0, 0, DSBPLAY_LOOPING);
    /* A device may open in the background, which would compete with the first cases. */
    Sleep(1000);
}

void settle(void) {}
