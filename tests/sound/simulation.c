/* This file simulates a sound card and a clock, so that no result depends on the machine's load.
   It replaces freedirect-core.dll's imports of QueryPerformanceCounter and SDL's device functions.
   The card plays each block from the moment that it requests it. Its microphone hears the left speaker. */
#include <stdio.h>
#include <stdlib.h>
#include "../../samples/notes.h"
#include "simulation.h"

enum { RATE = 48000, MAX_FRAMES = 20 * RATE, AUDIO_S16LSB = 0x8010, SDL_AUDIO_PLAYING = 1 };
enum { SPEAKERS = 1, MICROPHONE };

typedef struct {
    int freq;
    WORD format;
    BYTE channels, silence;
    WORD samples, padding;
    DWORD size;
    void (*callback)(void *userdata, void *stream, int size);
    void *userdata;
} SDL_AudioSpec;

/* The index is the SDL device ID. */
static struct {
    SDL_AudioSpec spec;
    _Atomic BOOL is_running;
} devices[MICROPHONE + 1];

static int card_rate, card_block_frames;
static FILE *output_file;
static short output[MAX_FRAMES][2];
static int requested_frames, capture_start, captured_frames;
static _Atomic int played_frames;
static LARGE_INTEGER start_count, frequency;

static void require(BOOL condition, const char *what)
{
    must(condition ? S_OK : E_FAIL, what);
}

static BOOL WINAPI query_performance_counter(LARGE_INTEGER *count)
{
    count->QuadPart = start_count.QuadPart + played_frames * frequency.QuadPart / card_rate;
    return TRUE;
}

static int open_audio_device(const char *name, BOOL is_capture, SDL_AudioSpec *desired, SDL_AudioSpec *obtained, int allowed_changes)
{
    int id = is_capture ? MICROPHONE : SPEAKERS;
    SDL_AudioSpec *spec = &devices[id].spec;

    *spec = *desired;
    require(spec->format == AUDIO_S16LSB && (is_capture || (spec->freq == RATE && spec->channels == 2)), "Opening this format");
    if (is_capture)
        capture_start = played_frames, captured_frames = 0;
    else if (card_block_frames)
        spec->samples = card_block_frames;
    if (obtained)
        *obtained = *spec;
    return id;
}

static void pause_audio_device(int id, BOOL pause)
{
    devices[id].is_running = !pause;
}

static void close_audio_device(int id)
{
    pause_audio_device(id, TRUE);
}

static int get_audio_device_status(int id)
{
    return SDL_AUDIO_PLAYING;
}

static void replace_import(const char *name, void *replacement)
{
    BYTE *core = (BYTE *)GetModuleHandleA("freedirect-core.dll");
    IMAGE_NT_HEADERS *headers = (void *)(core + ((IMAGE_DOS_HEADER *)core)->e_lfanew);
    IMAGE_IMPORT_DESCRIPTOR *dll = (void *)(core + headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress);
    DWORD protection;

    for (; dll->Name; dll++) {
        void **slot = (void *)(core + dll->FirstThunk);
        for (DWORD *entry = (void *)(core + dll->OriginalFirstThunk); *entry; entry++, slot++)
            if (!IMAGE_SNAP_BY_ORDINAL32(*entry) && !strcmp(((IMAGE_IMPORT_BY_NAME *)(core + *entry))->Name, name)) {
                VirtualProtect(slot, sizeof *slot, PAGE_READWRITE, &protection);
                *slot = replacement;
                VirtualProtect(slot, sizeof *slot, protection, &protection);
                return;
            }
    }
    require(FALSE, name);
}

static BOOL CALLBACK stop_enumerating(GUID *guid, const char *description, const char *module, void *context)
{
    return FALSE;
}

void start_simulation(const char *output_path, int frames_per_second, int block_frames)
{
    card_rate = frames_per_second, card_block_frames = block_frames;
    output_file = fopen(output_path, "wb");
    /* This call loads freedirect-core.dll and waits for SDL to start, but opens no device. */
    MUST(DirectSoundCaptureEnumerateA(stop_enumerating, NULL));
    QueryPerformanceCounter(&start_count);
    QueryPerformanceFrequency(&frequency);
    replace_import("QueryPerformanceCounter", query_performance_counter);
    replace_import("SDL_OpenAudioDevice", open_audio_device);
    replace_import("SDL_PauseAudioDevice", pause_audio_device);
    replace_import("SDL_CloseAudioDevice", close_audio_device);
    replace_import("SDL_GetAudioDeviceStatus", get_audio_device_status);
}

static void request_output_block(SDL_AudioSpec *spec)
{
    require(requested_frames + spec->samples <= MAX_FRAMES, "Ending within the simulation's time limit");
    spec->callback(spec->userdata, output + requested_frames, spec->samples * sizeof *output);
    fwrite(output + requested_frames, sizeof *output, spec->samples, output_file);
    requested_frames += spec->samples;
}

/* Return the output frame that is playing when the microphone samples this frame. */
static int output_frame_at(int captured_frame)
{
    return capture_start + (LONGLONG)captured_frame * RATE / devices[MICROPHONE].spec.freq;
}

static void deliver_captured_block(SDL_AudioSpec *spec)
{
    short block[spec->samples * spec->channels];

    for (int i = 0; i < spec->samples * spec->channels; i++)
        block[i] = output[output_frame_at(captured_frames + i / spec->channels)][0];
    captured_frames += spec->samples;
    spec->callback(spec->userdata, block, sizeof block);
}

static void wait_until_running(int id)
{
    while (!devices[id].is_running)
        Sleep(1);
}

void wait_for_microphone(void)
{
    wait_until_running(MICROPHONE);
}

void advance_simulation(int frames)
{
    SDL_AudioSpec *microphone = &devices[MICROPHONE].spec;

    wait_until_running(SPEAKERS);
    while (frames--) {
        if (played_frames == requested_frames)
            request_output_block(&devices[SPEAKERS].spec);
        played_frames++;
        if (devices[MICROPHONE].is_running && played_frames >= output_frame_at(captured_frames + microphone->samples))
            deliver_captured_block(microphone);
    }
    fflush(output_file);
}
