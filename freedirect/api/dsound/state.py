"""What DirectSound's Python objects share with its compiled methods and the mixer's thread."""

from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, LONG
from freedirect.api.desktop import NANOSECONDS
from freedirect.api.dsound.structs import DS3DBUFFER, DS3DLISTENER, DSBPOSITIONNOTIFY
from freedirect.api.mixer import Sound, Voice
from freedirect.api.model import Array, Function, OwnConstants, OwnStruct, Pointer


class OUTPUT(OwnConstants):
    """It is always 16-bit stereo."""

    RATE = 48000
    TICK = 480  # the frames that we mix at once when no device says otherwise
    LONGEST_BLOCK = 8192


class VOICES(OwnConstants):
    AT_ONCE = 1024
    IN_HARDWARE = 64


class EFFECTS(OwnConstants):
    """On one buffer."""

    AT_ONCE = 64


Effect = OwnStruct("Effect", media_object=HANDLE, in_place=HANDLE)

# A buffer's memory, and the events that mark places in it.
Ring = OwnStruct(
    "Ring",
    samples=Pointer(BYTE),
    size=DWORD,
    frame_size=DWORD,
    marks=Pointer(DSBPOSITIONNOTIFY),
    mark_count="int",
)

SoundState = OwnStruct(
    "SoundState",
    level=DWORD,
    follows_focus=BOOL,
    volume=LONG,  # the primary buffer's, which all the others pass through
    pan=LONG,
    listener=DS3DLISTENER,
    next_listener=DS3DLISTENER,  # with the deferred settings
    commits=DWORD,
    hardware_buffers="int",  # how many were created with DSBCAPS_LOCHARDWARE
)

BufferState = OwnStruct(
    "BufferState",
    ring=Ring,
    device=Pointer(SoundState),
    flags=DWORD,
    lost=BOOL,
    locked=BOOL,
    location=DWORD,  # the DSBSTATUS flag that a deferred buffer was last given, or 0
    volume=LONG,
    pan=LONG,
    own_frequency=DWORD,
    frequency=DWORD,
    source=DS3DBUFFER,
    next_source=DS3DBUFFER,
    commits=DWORD,  # how many of the device's it has followed
    tuned=DWORD,  # `Mixer.changes` when its gains were worked out; zero if it has changed since
    slot="int",  # one more than its place among those that play
    # The block that is being heard, in the voice's units.
    start="int64_t",
    span="int64_t",
    since=NANOSECONDS,
    effects=Pointer(Effect),
    effect_count="int",
    processed="int",  # how many frames ahead of the voice the effects are
    voice=Voice,
)

CaptureState = OwnStruct("CaptureState", ring=Ring, status=DWORD, position=DWORD)

# Only compiled code takes this, so the mixer never waits for the interpreter.
LOCK = "mixer_lock"

Mixer = OwnStruct(
    "Mixer",
    wake=DWORD,  # a signal
    attached=BOOL,  # a device sets the pace
    asked=NANOSECONDS,  # when it last asked for sound
    asker=DWORD,  # the thread that did, until it next waits
    block="int",  # frames
    volume="float",
    window=HANDLE,  # whose focus counts, if any does
    unfocused=BOOL,
    changes=DWORD,  # of what all gains depend on
    count="int",
    playing=Array(Pointer(BufferState), VOICES.AT_ONCE),
)

VARIABLES = {"mixer": Mixer}

_BUFFER = Pointer(BufferState)
_AUDIO_CALLBACK = (Pointer(), Pointer(BYTE), "int")

COMPILED = [
    Function("void", "prepare_mixer"),
    Function("void", "keep_time"),
    Function("void", "play_block", *_AUDIO_CALLBACK),
    Function("void", "retune_all"),
    Function("void", "give_sound", _BUFFER, Sound, DWORD, DWORD),
    Function("void", "halt", _BUFFER),
    Function("int", "free_hardware_voices", Pointer(SoundState)),
    Function("HRESULT", "locate_buffer", _BUFFER, DWORD),
    Function("void", "ring_mark", Pointer(Ring), Pointer(DSBPOSITIONNOTIFY), "int"),
    Function("void", "ring_announce_stop", Pointer(Ring)),
    Function("void", "capture_block", *_AUDIO_CALLBACK),
]
