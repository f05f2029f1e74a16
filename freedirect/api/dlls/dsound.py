"""This module declares dsound.dll's COM classes, and its exports at the ordinals of Windows."""

from freedirect.api.com import GUID, HANDLE, IUnknown
from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.errors import DSERR
from freedirect.api.model import (
    Buffer,
    Callback,
    Guid,
    In,
    Interface,
    Library,
    Method,
    Out,
    Outer,
    Pointer,
)

CLSID_DirectSound = Guid("CLSID_DirectSound", "47d4d946-62e8-11cf-93bc-444553540000")
CLSID_DirectSound8 = Guid("CLSID_DirectSound8", "3901cc3f-84b5-4fa4-ba35-aa8172b8a09b")
CLSID_Capture = Guid("CLSID_DirectSoundCapture", "b0210780-89cd-11d0-af08-00a0c925cd16")
CLSID_Capture8 = Guid("CLSID_DirectSoundCapture8", "e4bcac13-7f99-4908-9a8e-74e3bf24b6e1")
CLSID_FullDuplex = Guid("CLSID_DirectSoundFullDuplex", "fea4300c-7959-4147-b26a-2377b9e7a91d")
# This class is not registered with COM. Programs get it from DllGetClassObject.
CLSID_Private = Guid("CLSID_DirectSoundPrivate", "11ab3ec0-25ec-11d1-a4d8-00c04fc28aca")
DEVICE_PROPERTIES = Guid("DSPROPSETID_DirectSoundDevice", "84624f82-25ec-11d1-a4d8-00c04fc28aca")

DEFAULT_PLAYBACK_GUIDS = (
    Guid("DSDEVID_DefaultPlayback", "def00000-9c6d-47ed-aaf1-4dda8f2b5c03"),
    Guid("DSDEVID_DefaultVoicePlayback", "def00002-9c6d-47ed-aaf1-4dda8f2b5c03"),
)
DEFAULT_CAPTURE_GUIDS = (
    Guid("DSDEVID_DefaultCapture", "def00001-9c6d-47ed-aaf1-4dda8f2b5c03"),
    Guid("DSDEVID_DefaultVoiceCapture", "def00003-9c6d-47ed-aaf1-4dda8f2b5c03"),
)


def _creator(name: str, interface: Interface) -> Method:
    out = Out(interface, unchanged_after=(DSERR.NOAGGREGATION,))  # other errors set it to null
    return Method(name, device=i.DEVICE_GUID, made=out, outer=Outer())


def _enumerator(name: str) -> Method:
    return Method(name, callback=Callback(), context=HANDLE)


DSOUND = Library(
    "dsound",
    install_setting="install_dsound",
    headers=["mmreg.h", "dsound.h", "dsconf.h"],
    lock="sound_lock",
    invalid_object=DSERR.INVALIDPARAM,  # the error for a bad interface pointer
    classes=[
        CLSID_DirectSound,
        CLSID_DirectSound8,
        CLSID_Capture,
        CLSID_Capture8,
        CLSID_FullDuplex,
    ],
    interfaces=[
        *i.DEVICES,
        *i.BUFFERS,
        i.IDirectSoundNotify,
        i.IDirectSound3DBuffer,
        i.IDirectSound3DListener,
        i.IKsPropertySet,
        i.IDirectSoundCapture,
        *i.CAPTURE_BUFFERS,
        i.IDirectSoundFullDuplex,
        IUnknown,
    ],
    exports={
        1: _creator("DirectSoundCreate", i.IDirectSound),
        2: _enumerator("DirectSoundEnumerateA"),
        3: _enumerator("DirectSoundEnumerateW"),
        4: Method("DllCanUnloadNow"),
        5: Method("DllGetClassObject", kind=In(GUID), iid=In(GUID), factory=Out(Pointer())),
        6: _creator("DirectSoundCaptureCreate", i.IDirectSoundCapture),
        7: _enumerator("DirectSoundCaptureEnumerateA"),
        8: _enumerator("DirectSoundCaptureEnumerateW"),
        9: Method("GetDeviceID", device=In(GUID), target=Buffer()),
        10: Method(
            "DirectSoundFullDuplexCreate",
            **i.DUPLEX_PARAMETERS,
            made=Out(i.IDirectSoundFullDuplex),
            capture_buffer=Buffer(),
            buffer=Buffer(),
            outer=Outer(),
        ),
        11: _creator("DirectSoundCreate8", i.IDirectSound8),
        12: _creator("DirectSoundCaptureCreate8", i.IDirectSoundCapture),
    },
)
