/* This case checks SetFX with an effect that the game implements: a DirectX Media Object (DMO) that records
   the samples that pass through it. */
#include "../harness.h"
#include <initguid.h>
#include <dsound.h>

static const GUID effect_clsid = {0x5eed};
static const GUID in_place_iid = {0x651b9ad0, 0x0fc7, 0x4aa9, {0x95, 0x38, 0xd8, 0x99, 0x31, 0x01, 0x07, 0x41}};
static BYTE recorded[8000];
static volatile LONG recorded_size, references;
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
static ULONG WINAPI ignore_ref_count(void *self) { return 1; }
static HRESULT WINAPI set_type(void *self, DWORD stream, void *type, DWORD flags) { return S_OK; }
static HRESULT WINAPI discontinuity(void *self, DWORD stream) { return S_OK; }

static HRESULT WINAPI create_effect(void *self, void *outer, const GUID *iid, void **created)
{
    return query_effect(self, iid, created);
}

static HRESULT WINAPI process(void *self, ULONG size, BYTE *samples, LONGLONG time, DWORD flags)
{
    memcpy(recorded + recorded_size, samples, min(size, sizeof recorded - recorded_size));
    recorded_size += min(size, sizeof recorded - recorded_size);
    memset(samples, 128, size);
    return S_OK;
}

/* This follows Microsoft's reference for SetFX. Wine gives an effect floats at the device's rate instead. */
OWN_CASE(an_effect_gets_each_sample_once_and_does_not_change_the_buffer)
{
    static void *factory_vtable[] = {query_factory, ignore_ref_count, ignore_ref_count, create_effect}, *factory = factory_vtable;
    static void *media_vtable[] = {query_effect, add_ref, release, [8] = set_type, set_type, [17] = discontinuity};
    static void *in_place_vtable[] = {query_effect, add_ref, release, process};
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, 11025, 11025, 1, 8};
    DSBUFFERDESC desc = {sizeof desc, DSBCAPS_CTRLFX, 3001, 0, &format};
    DSEFFECTDESC effect = {sizeof effect, 0, effect_clsid};
    IDirectSound8 *sound;
    IDirectSoundBuffer *created;
    BYTE *samples;
    DWORD registration, size, result, wrong = 0;

    media_object = media_vtable, in_place = in_place_vtable;
    CoInitialize(NULL);
    CoRegisterClassObject(&effect_clsid, (IUnknown *)&factory, CLSCTX_INPROC_SERVER, REGCLS_MULTIPLEUSE, &registration);
    SAME(DirectSoundCreate8(NULL, &sound, NULL), DS_OK);
    OK(sound, CreateSoundBuffer, &desc, &created, NULL);
    IDirectSoundBuffer8 *buffer = AS(IDirectSoundBuffer8, created);
    OK(buffer, Lock, 0, 3001, (void **)&samples, &size, NULL, NULL, 0);
    for (int i = 0; i < size; i++)
        samples[i] = i % 251;
    GIVES(DSERR_INVALIDCALL, buffer, SetFX, 1, &effect, &result);
    OK(buffer, Unlock, samples, size, NULL, 0);
    OK(buffer, SetFX, 1, &effect, &result);
    SAME(result, DSFXR_LOCSOFTWARE);
    void *found = WILD;
    GIVES(DSERR_OBJECTNOTFOUND, buffer, GetObjectInPath, &in_place_iid, 0, &in_place_iid, &found);
    GIVES(DSERR_OBJECTNOTFOUND, buffer, GetObjectInPath, &GUID_All_Objects, 1, &in_place_iid, &found);
    GIVES(DSERR_INVALIDPARAM, buffer, GetObjectInPath, &effect_clsid, 0, WILD, &found);
    SAME(found, WILD);
    for (int i = 0; i < 2; i++) {
        OK(buffer, GetObjectInPath, i ? &effect_clsid : &GUID_All_Objects, 0, &in_place_iid, &found);
        SAME(found, &in_place);
        release(found);
    }
    GIVES(DSERR_INVALIDPARAM, buffer, AcquireResources, 0, 2, &result);
    result = 0;
    OK(buffer, AcquireResources, 0, 1, &result);
    SAME(result, DSFXR_LOCSOFTWARE);
    OK(buffer, Play, 0, 0, DSBPLAY_LOOPING);
    for (int i = 0; i < 500 && recorded_size < sizeof recorded; i++)
        Sleep(10);
    for (int i = 0; i < sizeof recorded; i++)
        wrong += recorded[i] != i % 3001 % 251;
    SAME(wrong, 0);
    GIVES(DSERR_INVALIDCALL, buffer, SetFX, 0, NULL, NULL);
    OK(buffer, Stop);
    OK(buffer, SetFX, 0, NULL, NULL);
    SAME(references, 0);
    OK(buffer, SetFX, 1, &effect, NULL);
    CALL(sound, Release);
    SAME(references, 0);
    CoRevokeClassObject(registration);
    CoUninitialize();
}
