"""This module declares the calls of DirectSound. A buffer holds half a second."""

from benchmarks.calls import reasons
from benchmarks.calls.model import Api, Call, Family
from freedirect.api.com import IUnknown
from freedirect.api.dlls.dsound import DSOUND
from freedirect.api.dsound import interfaces as i

_GET_FORMAT = "GetFormat(output, OUTPUT_SIZE, second_output)"
_LOCK = (
    "Lock(0, CHUNK, &locked.data, &locked.size, output, second_output, 0); "
    "Unlock(locked.data, locked.size, NULL, 0)"
)
_GET_OBJECT = "GetObjectInPath(&GUID_All_Objects, 0, &IID_IUnknown, &made); release_made()"
_EFFECTS_BUFFER = "new_buffer(CONTROLS | DSBCAPS_CTRLFX)"
_PROPERTY = "&EAX_LISTENER, 2"


def _setters(**arguments: str) -> list[str]:
    return [f"Set{name}({values}, DS3D_IMMEDIATE)" for name, values in arguments.items()]


_EXPORTS = Family(
    [DSOUND],
    exempt={
        reasons.CREATES_DEVICE: """DirectSoundCreate DirectSoundCreate8 DirectSoundCaptureCreate
            DirectSoundCaptureCreate8 DirectSoundFullDuplexCreate""",
        reasons.ENUMERATES_HARDWARE: """DirectSoundEnumerateA DirectSoundEnumerateW GetDeviceID
            DirectSoundCaptureEnumerateA DirectSoundCaptureEnumerateW""",
        reasons.LOADS_CLASS: "DllCanUnloadNow DllGetClassObject",
    },
)

_DEVICE = Family(
    i.DEVICES,
    "device",
    [
        "CreateSoundBuffer(&buffer_desc, (void *)&made, NULL); release_made()",
        "DuplicateSoundBuffer(stopped, (void *)&made); release_made()",
        "GetCaps(SIZED(DSCAPS))",
        "SetSpeakerConfig(DSSPEAKER_STEREO)",
    ],
    exempt={reasons.CREATES_DEVICE: "Initialize", reasons.SETS_MODE: "SetCooperativeLevel"},
)

_BUFFER = Family(
    i.BUFFERS,
    "playing",
    [
        _GET_FORMAT,
        "Initialize(device, &buffer_desc)",
        _LOCK,
        Call("Play(0, 0, 0); Stop()", on="stopped"),
        Call("Play(0, 0, DSBPLAY_LOOPING)", "already playing"),
        "SetCurrentPosition(i & 1 ? 0 : CHUNK)",
        "SetVolume(i & 1 ? 0 : -600)",
        "SetPan(i & 1 ? 0 : -600)",
        "SetFrequency(i & 1 ? 22050 : 11025)",
        Call("SetFX(0, NULL, NULL)", on=_EFFECTS_BUFFER),
        Call("AcquireResources(0, 0, NULL)", on="new_buffer(CONTROLS | DSBCAPS_LOCDEFER)"),
        Call(_GET_OBJECT, on=_EFFECTS_BUFFER),
    ],
    # Only the primary buffer accepts this call, and its format is the device's mode.
    exempt={reasons.SETS_MODE: "SetFormat"},
)

_NOTIFY = Family(
    [i.IDirectSoundNotify], "query(stopped, iid)", ["SetNotificationPositions(2, notifications)"]
)

_BUFFER_3D = Family(
    [i.IDirectSound3DBuffer],
    "query(buffer_3d, iid)",
    [
        "GetAllParameters(SIZED(DS3DBUFFER))",
        *_setters(
            AllParameters="&source_values[i & 1]",
            ConeAngles="90, 180 + (i & 1)",
            ConeOrientation="i & 1, 0, 1",
            ConeOutsideVolume="-(i & 1)",
            MaxDistance="100 + (i & 1)",
            MinDistance="1 + (i & 1)",
            Mode="i & 1 ? DS3DMODE_NORMAL : DS3DMODE_HEADRELATIVE",
            Position="i & 1, 2, 3",
            Velocity="i & 1, 2, 3",
        ),
    ],
)

_LISTENER = Family(
    [i.IDirectSound3DListener],
    "query(primary, iid)",
    [
        "GetAllParameters(SIZED(DS3DLISTENER))",
        *_setters(
            AllParameters="&listener_values[i & 1]",
            DistanceFactor="1 + (i & 1)",
            DopplerFactor="1 + (i & 1)",
            Orientation="i & 1, 0, 1, 0, 1, 0",
            Position="i & 1, 0, 0",
            RolloffFactor="1 + (i & 1)",
            Velocity="i & 1, 0, 0",
        ),
        "SetPosition(i & 1, 0, 0, DS3D_DEFERRED); CommitDeferredSettings()",
    ],
)

_PROPERTY_SET = Family(
    [i.IKsPropertySet],
    "query(buffer_3d, iid)",
    [
        f"Get({_PROPERTY}, NULL, 0, output, sizeof(LONG), second_output)",
        f"Set({_PROPERTY}, NULL, 0, output, sizeof(LONG))",
        f"QuerySupport({_PROPERTY}, output)",
    ],
)

_CAPTURE = Family(
    [i.IDirectSoundCapture],
    "capture",
    ["GetCaps(SIZED(DSCCAPS))"],
    # A capture buffer is what opens the recording device.
    exempt={reasons.CREATES_DEVICE: "Initialize CreateCaptureBuffer"},
)

_CAPTURE_BUFFER = Family(
    i.CAPTURE_BUFFERS,
    "capture_buffer()",
    [
        _GET_FORMAT,
        "Initialize(capture, &capture_desc)",
        _LOCK,
        _GET_OBJECT,
        "GetFXStatus(0, NULL)",
        "Start(DSCBSTART_LOOPING); Stop()",
    ],
)

DIRECTSOUND = Api(
    "DirectSound",
    [
        _EXPORTS,
        Family([IUnknown], "query(device, iid)"),
        _DEVICE,
        _BUFFER,
        _NOTIFY,
        _BUFFER_3D,
        _LISTENER,
        _PROPERTY_SET,
        _CAPTURE,
        _CAPTURE_BUFFER,
        Family(
            [i.IDirectSoundFullDuplex],
            "full_duplex()",
            exempt={reasons.CREATES_DEVICE: "Initialize"},
        ),
    ],
)
