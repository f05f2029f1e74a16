/* This game gets DirectSound from COM, and streams a tone from a thread that follows the play cursor.
   Meanwhile it blits as fast as it can and creates surfaces, which keeps the garbage collector busy. */
#include <initguid.h>
#include <math.h>
#include <stdio.h>
#include "../../samples/notes.h"

enum { RATE = 22050, CYCLE_FRAMES = 50, BUFFER_SIZE = 2 * 5501 };

static IDirectSoundBuffer *buffer;
static short cycle[CYCLE_FRAMES];

static void write_up_to(DWORD end)
{
    static DWORD write_offset, phase;
    DWORD size = write_offset == end && !phase ? BUFFER_SIZE : (end + BUFFER_SIZE - write_offset) % BUFFER_SIZE, sizes[2];
    short *parts[2];

    if (!size)
        return;
    MUST(IDirectSoundBuffer_Lock(buffer, write_offset, size, (void **)parts, sizes, (void **)parts + 1, sizes + 1, 0));
    for (int part = 0; part < 2; part++)
        for (int i = 0; i < sizes[part] / 2; i++)
            parts[part][i] = cycle[phase++ % CYCLE_FRAMES];
    MUST(IDirectSoundBuffer_Unlock(buffer, parts[0], sizes[0], parts[1], sizes[1]));
    write_offset = end;
}

static DWORD WINAPI stream_tone(void *unused)
{
    for (DWORD play;; Sleep(20)) {
        MUST(IDirectSoundBuffer_GetCurrentPosition(buffer, &play, NULL));
        write_up_to(play);
    }
}

int main(void)
{
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, RATE, 2 * RATE, 2, 16};
    DSBUFFERDESC desc = {sizeof desc, DSBCAPS_GETCURRENTPOSITION2 | DSBCAPS_GLOBALFOCUS, BUFFER_SIZE, 0, &format};
    DDSURFACEDESC screen = {sizeof screen, DDSD_CAPS, .ddsCaps = {DDSCAPS_PRIMARYSURFACE}};
    HWND window = open_window("streaming", TRUE, WIDTH, HEIGHT);
    IDirectSound *sound;
    IDirectDraw *draw;
    IDirectDrawSurface *primary;
    int frame = 0;

    MUST(DirectDrawCreate(NULL, &draw, NULL));
    MUST(IDirectDraw_SetCooperativeLevel(draw, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN));
    MUST(IDirectDraw_SetDisplayMode(draw, WIDTH, HEIGHT, 16));
    MUST(IDirectDraw_CreateSurface(draw, &screen, &primary, NULL));
    CoInitialize(NULL);
    MUST(CoCreateInstance(&CLSID_DirectSound, NULL, CLSCTX_INPROC_SERVER, &IID_IDirectSound, (void **)&sound));
    MUST(IDirectSound_Initialize(sound, NULL));
    MUST(IDirectSound_SetCooperativeLevel(sound, window, DSSCL_PRIORITY));
    MUST(IDirectSound_CreateSoundBuffer(sound, &desc, &buffer, NULL));
    for (int i = 0; i < CYCLE_FRAMES; i++)
        cycle[i] = lround(16000 * sin(2 * M_PI * i / CYCLE_FRAMES));
    write_up_to(0);
    MUST(IDirectSoundBuffer_Play(buffer, 0, 0, DSBPLAY_LOOPING));
    CreateThread(NULL, 0, stream_tone, NULL, 0, NULL);
    puts("playing");
    fflush(stdout);
    for (; keep_running(frame); frame++) {
        IDirectDrawSurface *scene = painted_surface(draw, WIDTH, HEIGHT, NULL);
        DDBLTFX fill = {sizeof fill, .dwFillColor = frame};
        MUST(IDirectDrawSurface_Blt(scene, NULL, NULL, NULL, DDBLT_COLORFILL, &fill));
        MUST(IDirectDrawSurface_BltFast(primary, 0, 0, scene, NULL, 0));
        IDirectDrawSurface_Release(scene);
    }
    printf("frames %d\n", frame);
    return 0;
}
