/* An effect of the game's own, which notes what passes through it. */
#include "harness.h"
#include <dsound.h>

static const GUID effect_class = {0x5eed};
static const GUID in_place_iid = {0x651b9ad0, 0x0fc7, 0x4aa9, {0x95, 0x38, 0xd8, 0x99, 0x31, 0x01, 0x07, 0x41}};
static BYTE seen[8000];
static volatile LONG seen_size, references;
static void *media_object, *in_place;

static HRESULT WINAPI query_effect(void *self, const GUID *iid, void **found)
{
    references++;
    *found = IsEqualGUID(iid, &in_place_iid) ? &in_place : &media_object;
    return S_OK;
}

static HRESULT WINAPI query_factory(void *self, const GUID *iid, void **found)
{
    *found = IsEqualGUID(iid, &IID_IClassFactory) || IsEqualGUID(iid, &IID_IUnknown) ? self : NULL;
    return *found ? S_OK : E_NOINTERFACE;
}

static ULONG WINAPI add_ref(void *self) { return ++references; }
static ULONG WINAPI release(void *self) { return --references; }
static ULONG WINAPI uncounted(void *self) { return 1; }
static HRESULT WINAPI set_type(void *self, DWORD stream, void *type, DWORD flags) { return S_OK; }
static HRESULT WINAPI discontinuity(void *self, DWORD stream) { return S_OK; }

static HRESULT WINAPI make_effect(void *self, void *outer, const GUID *iid, void **made)
{
    return query_effect(self, iid, made);
}

static HRESULT WINAPI process(void *self, ULONG size, BYTE *samples, LONGLONG time, DWORD flags)
{
    memcpy(seen + seen_size, samples, min(size, sizeof seen - seen_size));
    seen_size += min(size, sizeof seen - seen_size);
    memset(samples, 128, size);
    return S_OK;
}

/* Microsoft's reference for SetFX. Wine gives effects floats at the device's rate instead. */
OWN_CASE(an_effect_gets_each_sample_once_and_leaves_the_games_alone)
{
    static void *factory_methods[] = {query_factory, uncounted, uncounted, make_effect}, *factory = factory_methods;
    static void *media_methods[] = {query_effect, add_ref, release, [8] = set_type, set_type, [17] = discontinuity};
    static void *in_place_methods[] = {query_effect, add_ref, release, process};
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, 11025, 11025, 1, 8};
    DSBUFFERDESC desc = {sizeof desc, DSBCAPS_CTRLFX, 3001, 0, &format};
    DSEFFECTDESC effect = {sizeof effect, 0, effect_class};
    IDirectSound8 *sound;
    IDirectSoundBuffer *made;
    BYTE *samples;
    DWORD registration, size, result, wrong = 0;

    media_object = media_methods, in_place = in_place_methods;
    CoInitialize(NULL);
    CoRegisterClassObject(&effect_class, (IUnknown *)&factory, CLSCTX_INPROC_SERVER, REGCLS_MULTIPLEUSE, &registration);
    SAME(DirectSoundCreate8(NULL, &sound, NULL), DS_OK);
    OK(sound, CreateSoundBuffer, &desc, &made, NULL);
    IDirectSoundBuffer8 *buffer = AS(IDirectSoundBuffer8, made);
    OK(buffer, Lock, 0, 3001, (void **)&samples, &size, NULL, NULL, 0);
    for (int i = 0; i < size; i++)
        samples[i] = i % 251;
    GIVES(DSERR_INVALIDCALL, buffer, SetFX, 1, &effect, &result);
    OK(buffer, Unlock, samples, size, NULL, 0);
    OK(buffer, SetFX, 1, &effect, &result);
    SAME(result, DSFXR_LOCSOFTWARE);
    OK(buffer, Play, 0, 0, DSBPLAY_LOOPING);
    for (int i = 0; i < 500 && seen_size < sizeof seen; i++)
        Sleep(10);
    for (int i = 0; i < sizeof seen; i++)
        wrong += seen[i] != i % 3001 % 251;
    SAME(wrong, 0);
    CALL(sound, Release);
    SAME(references, 0);
    CoRevokeClassObject(registration);
    CoUninitialize();
}
