"""This module declares the state that DirectSound's Python objects share with compiled code."""

from freedirect.api.com import BOOL, BYTE, DWORD, GUID, HANDLE, LONG, UINT_PTR
from freedirect.api.dsound.flags import DSBCAPS, DSCAPS
from freedirect.api.dsound.structs import DS3DBUFFER, DS3DLISTENER, DSBPOSITIONNOTIFY, DSBUFFERDESC
from freedirect.api.model import (
    Array,
    Function,
    InternalConstants,
    InternalStruct,
    Pointer,
    all_flags,
)
from freedirect.state.com import ObjectHeader
from freedirect.state.desktop import NANOSECONDS
from freedirect.state.mixer import Voice


class OUTPUT(InternalConstants):
    """The mixer's output is always 16-bit stereo."""

    RATE = 48000
    DEFAULT_BLOCK = 480  # the sample frames mixed at a time, unless the device chooses otherwise
    MAX_BLOCK = 8192


class VOICES(InternalConstants):
    MAX = 1024  # the buffers that can play at once
    IN_HARDWARE = 64  # the emulated hardware voices of each device


class EFFECTS(InternalConstants):
    MAX = 64  # for each buffer


class SOUND_CARD(InternalConstants):
    FLAGS = all_flags(DSCAPS)
    # These WAVE_FORMAT_ bits are 8 and 16 bits, mono and stereo, from 11,025 to 96,000 Hz.
    CAPTURE_FORMATS = 0xFFFFF


class MICROPHONE(InternalConstants):
    """The states of a capture buffer's microphone. Each poll moves an idle one a step down."""

    CLOSED = 0
    IDLE = 2
    IN_USE = 3


class BUFFER_CAPS(InternalConstants):
    """Masks of DSBCAPS flags."""

    KNOWN = all_flags(DSBCAPS) | 0x80000  # TRUEPLAYPOSITION; our cursor is always exact
    LOCATIONS = DSBCAPS.LOCHARDWARE | DSBCAPS.LOCSOFTWARE | DSBCAPS.LOCDEFER
    SECONDARY_ONLY = DSBCAPS.CTRLFX | DSBCAPS.CTRLPOSITIONNOTIFY | DSBCAPS.LOCDEFER


# An effect is a DMO. These are its IMediaObject and IMediaObjectInPlace pointers.
Effect = InternalStruct("Effect", clsid=GUID, media_object=UINT_PTR, in_place=UINT_PTR)

# A validated wave format. `data` is the WAVEFORMATEX or WAVEFORMATEXTENSIBLE that GetFormat gives.
SoundFormat = InternalStruct(
    "SoundFormat",
    data=Array(BYTE, 40),
    size=DWORD,
    tag=DWORD,  # of an extensible format, the tag inside its SubFormat
    channels=DWORD,
    rate=DWORD,
    frame_size=DWORD,
    bits=DWORD,
    sample_type="int",  # a SAMPLE constant, or -1 if the mixer cannot play the encoding
    has_speaker_layout=BOOL,  # each channel has a known speaker; above stereo, that takes a mask
)

# A ring buffer's memory, its format and its position notifications.
Ring = InternalStruct(
    "Ring",
    samples=Pointer(BYTE),
    size=DWORD,
    frame_size=DWORD,
    is_running=BOOL,  # whether the buffer is playing or capturing
    notifications=Pointer(DSBPOSITIONNOTIFY),
    notification_count="int",
    format=SoundFormat,
)

# BufferState and CaptureState both begin with these members. The property set of the devices has
# this struct too, with a ring that has no samples.
RingOwner = InternalStruct("RingOwner", header=ObjectHeader, ring=Ring)

SoundDeviceState = InternalStruct(
    "SoundDeviceState",
    header=ObjectHeader,  # its children are the buffers
    primary=Pointer(),  # its BufferState
    is_initialized=BOOL,
    directx_version="int",
    default_source=DS3DBUFFER,
    cooperative_level=DWORD,
    speakers=DWORD,
    mutes_unfocused=BOOL,  # whether the device is silent while the game lacks the focus
    volume=LONG,  # the primary buffer's volume, which applies to all buffers
    pan=LONG,
    listener=DS3DLISTENER,
    pending_listener=DS3DLISTENER,  # includes deferred settings
    commit_count=DWORD,  # the calls of CommitDeferredSettings so far
    hardware_buffer_count="int",  # the buffers created with DSBCAPS_LOCHARDWARE
    deferred_voice_count="int",  # the DSBCAPS_LOCDEFER buffers that are playing in hardware
)

BufferState = InternalStruct(
    "BufferState",
    header=ObjectHeader,
    ring=Ring,
    device=Pointer(SoundDeviceState),
    flags=DWORD,  # DSBCAPS
    lost=BOOL,
    locked=BOOL,
    location=DWORD,  # the DSBSTATUS_LOC flag last given to a DSBCAPS_LOCDEFER buffer, or 0
    volume=LONG,
    pan=LONG,
    original_frequency=DWORD,
    frequency=DWORD,
    source=DS3DBUFFER,  # the 3D parameters in effect
    pending_source=DS3DBUFFER,  # includes deferred settings
    commit_count=DWORD,  # the device's `commit_count` when deferred settings were last applied
    voice_generation=DWORD,  # `Mixer.generation` when the gains were computed, or 0 if stale
    playing_slot="int",  # the index in `Mixer.playing`, while the buffer plays
    revision=DWORD,  # odd while the mixer is changing the block; incremented before and after
    # The block that is audible now. Its start and span (length) are in 2**-32 of a frame.
    block_start="int64_t",
    block_span="int64_t",
    block_time=NANOSECONDS,
    effects=Pointer(Effect),
    effect_count="int",
    processed_frames="int",  # the number of frames that the effects are ahead of the voice
    voice=Voice,
)

CaptureDeviceState = InternalStruct("CaptureDeviceState", header=ObjectHeader, is_initialized=BOOL)

CaptureState = InternalStruct(
    "CaptureState",
    header=ObjectHeader,
    ring=Ring,
    flags=DWORD,  # DSCBCAPS
    looping=BOOL,
    position=DWORD,
    microphone="int",  # a MICROPHONE constant
)

# Only compiled code takes this lock, so the mixer never waits for the interpreter.
EXTRA_LOCKS = ["mixer_lock"]

Mixer = InternalStruct(
    "Mixer",
    wake_signal=DWORD,  # the signal that wakes `run_mixer_clock`
    has_device=BOOL,  # whether an output device is open and drives the mixer
    last_request_time=NANOSECONDS,  # the time of the device's last request for samples
    requesting_thread=DWORD,  # the thread of that request, until its next wait
    block_frames="int",
    volume="float",
    focus_window=HANDLE,  # the game's window, or 0; the focus matters only while it is visible
    unfocused=BOOL,  # whether another process has the focus
    generation=DWORD,  # incremented when a setting changes that affects every voice
    free_slot="int",  # no entry of `playing` before this one is null
    slot_count="int",  # the entries of `playing` up to the last that is not null
    playing=Array(Pointer(BufferState), VOICES.MAX),
)

VARIABLES = {"mixer": Mixer}

_BUFFER = Pointer(BufferState)
_AUDIO_CALLBACK = (Pointer(), Pointer(BYTE), "int")

COMPILED = [
    Function("void", "prepare_mixer"),
    Function("void", "run_mixer_clock"),
    Function("void", "mix_output_block", *_AUDIO_CALLBACK),
    Function("void", "invalidate_voices"),
    Function("HRESULT", "read_sound_format", Pointer(SoundFormat), UINT_PTR),
    Function("HRESULT", "allocate_samples", Pointer(Ring), DWORD),
    Function("void", "release_ring", Pointer(Ring)),
    Function("void", "silence_samples", Pointer(Ring)),
    Function("void", "apply_buffer_format", _BUFFER),
    Function(
        "HRESULT",
        "directsound_create_sound_buffer",
        Pointer(SoundDeviceState),
        Pointer(DSBUFFERDESC),
        Pointer(UINT_PTR),
        Pointer(),
    ),
    Function("void", "stop_buffer", _BUFFER),
    Function(BOOL, "poll_microphone", Pointer(CaptureState)),
    Function("void", "lose_microphone", Pointer(CaptureState)),
    Function("void", "capture_block", *_AUDIO_CALLBACK),
]
