"""This module declares DirectSound's interfaces in vtable order, each version as a difference."""

from freedirect.api.com import DWORD, FLOAT_BITS, GUID, HANDLE, LONG, IUnknown
from freedirect.api.dsound import flags as f
from freedirect.api.dsound import structs as s
from freedirect.api.model import (
    Buffer,
    In,
    InOut,
    Interface,
    Method,
    Optional,
    Out,
    Outer,
    Parameter,
    Pointer,
    Unused,
)

IDirectSound = Interface(
    "IDirectSound",
    "279afa83-4981-11ce-a521-0020af0be560",
    prefix="directsound",
    state="SoundDeviceState",
)
IDirectSoundBuffer = Interface(
    "IDirectSoundBuffer",
    "279afa85-4981-11ce-a521-0020af0be560",
    prefix="buffer",
    state="BufferState",
)
IDirectSound3DListener = Interface(
    "IDirectSound3DListener",
    "279afa84-4981-11ce-a521-0020af0be560",
    prefix="listener",
    state="BufferState",
)
IDirectSound3DBuffer = Interface(
    "IDirectSound3DBuffer",
    "279afa86-4981-11ce-a521-0020af0be560",
    prefix="source",
    state="BufferState",
)
IDirectSoundCapture = Interface(
    "IDirectSoundCapture",
    "b0210781-89cd-11d0-af08-00a0c925cd16",
    prefix="capture_device",
    state="CaptureDeviceState",
)
IDirectSoundCaptureBuffer = Interface(
    "IDirectSoundCaptureBuffer",
    "b0210782-89cd-11d0-af08-00a0c925cd16",
    prefix="capture",
    state="CaptureState",
)
IDirectSoundNotify = Interface(
    "IDirectSoundNotify", "b0210783-89cd-11d0-af08-00a0c925cd16", prefix="notify", state="RingOwner"
)
IDirectSoundFullDuplex = Interface("IDirectSoundFullDuplex", "edcb4c7a-daab-4216-a42e-6c50596ddc1d")
IKsPropertySet = Interface(
    "IKsPropertySet", "31efac30-515c-11d0-a9aa-00aa0061be93", prefix="properties", state="RingOwner"
)
IDirectSound8 = IDirectSound.new_version(8, "c50a7e93-f395-4834-9ef6-7fa99de50966")
IDirectSoundBuffer8 = IDirectSoundBuffer.new_version(8, "6825a449-7524-4d82-920f-50e36ab3ab1e")
IDirectSoundCaptureBuffer8 = IDirectSoundCaptureBuffer.new_version(
    8, "00990df4-0dbb-4872-833e-6d303e80aeb6"
)

DEVICE_GUID = In(GUID, optional=True)
_BUFFER_DESCRIPTION = In(s.DSBUFFERDESC, alternatives=(s.DSBUFFERDESC1,))
_CAPTURE_DESCRIPTION = In(s.DSCBUFFERDESC, alternatives=(s.DSCBUFFERDESC1,))
_DWORD_POINTER = Pointer(DWORD)

# Playback and capture buffers share these methods.
_GET_POSITION = Method("GetCurrentPosition", first=_DWORD_POINTER, second=_DWORD_POINTER)
_GET_FORMAT = Method(
    "GetFormat", target=Buffer(optional=True), room=DWORD, size=Buffer(optional=True)
)
_GET_STATUS = Method("GetStatus", status=_DWORD_POINTER)
_INITIALIZE = Method("Initialize", device=Unused(), desc=Unused())
_LOCK = Method(
    "Lock",
    offset=DWORD,
    size=DWORD,
    first=Pointer(HANDLE),
    first_size=_DWORD_POINTER,
    second=Pointer(HANDLE),
    second_size=_DWORD_POINTER,
    flags=DWORD,
)
_UNLOCK = Method("Unlock", first=HANDLE, first_size=DWORD, second=HANDLE, second_size=DWORD)
_GET_OBJECT = Method(
    "GetObjectInPath", kind=In(GUID), index=DWORD, iid=In(GUID), found=Out(Pointer())
)

IDirectSound.declare(
    IUnknown,
    Method(
        "CreateSoundBuffer", desc=_BUFFER_DESCRIPTION, made=Out(IDirectSoundBuffer), outer=Outer()
    ),
    Method("GetCaps", caps=InOut(s.DSCAPS)),
    Method(
        "DuplicateSoundBuffer", original=Optional(IDirectSoundBuffer), made=Out(IDirectSoundBuffer)
    ),
    Method("SetCooperativeLevel", window=HANDLE, level=f.DSSCL),
    Method("Compact"),
    Method("GetSpeakerConfig", speakers=Out(DWORD)),
    Method("SetSpeakerConfig", speakers=DWORD),
    Method("Initialize", device=DEVICE_GUID),
)
IDirectSound8.declare(IDirectSound, Method("VerifyCertification", certified=Out(DWORD)))

IDirectSoundBuffer.declare(
    IUnknown,
    Method("GetCaps", caps=InOut(s.DSBCAPS)),
    _GET_POSITION,
    _GET_FORMAT,
    Method("GetVolume", volume=Pointer(LONG)),
    Method("GetPan", pan=Pointer(LONG)),
    Method("GetFrequency", frequency=_DWORD_POINTER),
    _GET_STATUS,
    _INITIALIZE,
    _LOCK,
    Method("Play", reserved=DWORD, priority=DWORD, flags=f.DSBPLAY),
    Method("SetCurrentPosition", offset=DWORD),
    Method("SetFormat", format=HANDLE),
    Method("SetVolume", volume=LONG),
    Method("SetPan", pan=LONG),
    Method("SetFrequency", frequency=DWORD),
    Method("Stop"),
    _UNLOCK,
    Method("Restore"),
)
IDirectSoundBuffer8.declare(
    IDirectSoundBuffer,
    Method("SetFX", count=DWORD, effects=HANDLE, results=HANDLE),
    Method("AcquireResources", flags=f.DSBPLAY, count=DWORD, results=_DWORD_POINTER),
    _GET_OBJECT,
)

IDirectSoundNotify.declare(
    IUnknown, Method("SetNotificationPositions", count=DWORD, marks=Pointer())
)


def _getters(*names: str) -> list[Method]:
    return [Method(f"Get{name}", target=Buffer()) for name in names]


def _setter(name: str, *floats: str, **others: Parameter) -> Method:
    return Method(f"Set{name}", **dict.fromkeys(floats, FLOAT_BITS), **others, when=f.DS3D)


IDirectSound3DListener.declare(
    IUnknown,
    Method("GetAllParameters", target=InOut(s.DS3DLISTENER)),
    *_getters("DistanceFactor", "DopplerFactor"),
    Method("GetOrientation", front=Buffer(), top=Buffer()),
    *_getters("Position", "RolloffFactor", "Velocity"),
    _setter("AllParameters", all=Pointer(s.DS3DLISTENER)),
    _setter("DistanceFactor", "factor"),
    _setter("DopplerFactor", "factor"),
    _setter("Orientation", "front_x", "front_y", "front_z", "top_x", "top_y", "top_z"),
    _setter("Position", *"xyz"),
    _setter("RolloffFactor", "factor"),
    _setter("Velocity", *"xyz"),
    Method("CommitDeferredSettings"),
)
IDirectSound3DBuffer.declare(
    IUnknown,
    Method("GetAllParameters", target=InOut(s.DS3DBUFFER)),
    Method("GetConeAngles", inside=Buffer(), outside=Buffer()),
    *_getters("ConeOrientation", "ConeOutsideVolume", "MaxDistance", "MinDistance", "Mode"),
    *_getters("Position", "Velocity"),
    _setter("AllParameters", all=Pointer(s.DS3DBUFFER)),
    _setter("ConeAngles", inside=DWORD, outside=DWORD),
    _setter("ConeOrientation", *"xyz"),
    _setter("ConeOutsideVolume", volume=DWORD),
    _setter("MaxDistance", "distance"),
    _setter("MinDistance", "distance"),
    _setter("Mode", mode=f.DS3DMODE),
    _setter("Position", *"xyz"),
    _setter("Velocity", *"xyz"),
)

_PROPERTY: dict[str, Parameter] = {"group": In(GUID), "number": DWORD}
_VALUE: dict[str, Parameter] = {
    "instance": Unused(),
    "instance_size": Unused(),
    "value": HANDLE,
    "size": DWORD,
}
IKsPropertySet.declare(
    IUnknown,
    Method("Get", **_PROPERTY, **_VALUE, written=Buffer(optional=True)).with_callback(),
    Method("Set", **_PROPERTY, **_VALUE),
    Method("QuerySupport", **_PROPERTY, support=Buffer()),
)

IDirectSoundCapture.declare(
    IUnknown,
    Method(
        "CreateCaptureBuffer",
        desc=_CAPTURE_DESCRIPTION,
        made=Out(IDirectSoundCaptureBuffer),
        outer=Outer(),
    ),
    Method("GetCaps", caps=InOut(s.DSCCAPS)),
    Method("Initialize", device=DEVICE_GUID),
)
IDirectSoundCaptureBuffer.declare(
    IUnknown,
    Method("GetCaps", caps=InOut(s.DSCBCAPS)),
    _GET_POSITION,
    _GET_FORMAT,
    _GET_STATUS,
    _INITIALIZE,
    _LOCK,
    Method("Start", flags=DWORD),
    Method("Stop"),
    _UNLOCK,
)
IDirectSoundCaptureBuffer8.declare(
    IDirectSoundCaptureBuffer, _GET_OBJECT, Method("GetFXStatus", count=DWORD, statuses=Unused())
)

DUPLEX_PARAMETERS: dict[str, Parameter] = {
    "recorder": DEVICE_GUID,
    "player": DEVICE_GUID,
    "capture_desc": _CAPTURE_DESCRIPTION,
    "desc": _BUFFER_DESCRIPTION,
    "window": HANDLE,
    "level": f.DSSCL,
}
IDirectSoundFullDuplex.declare(
    IUnknown, Method("Initialize", **DUPLEX_PARAMETERS, capture_buffer=Buffer(), buffer=Buffer())
)

DEVICES = (IDirectSound, IDirectSound8)
BUFFERS = (IDirectSoundBuffer, IDirectSoundBuffer8)
CAPTURE_BUFFERS = (IDirectSoundCaptureBuffer, IDirectSoundCaptureBuffer8)
