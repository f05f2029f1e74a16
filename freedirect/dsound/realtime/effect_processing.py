"""This module sets and finds a buffer's effects, and runs them once over each mixed frame."""

import cython
from cython import address as addr
from cython import cast, declare, inline, int, p_void, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BYTE,
    DWORD,
    HANDLE,
    HRESULT,
    RESAMPLER_RADIUS,
    UINT_PTR,
    BufferState,
)
from cython.cimports.freedirect.com.unknown import is_same_guid
from cython.cimports.freedirect.dsound.realtime.effect_processing import (
    Discontinuity,
    Process,
    QueryInterface,
)
from cython.cimports.libc.string import memcpy

# These are vtable slots of IMediaObjectInPlace and of IMediaObject.
PROCESS = declare(cython.const[int], 3)
DISCONTINUITY = declare(cython.const[int], 17)
# This is GUID_All_Objects.
ALL_OBJECTS = declare(DWORD[4], [0xAA114DE5, 0x4169C262, 0xD623C8A1, 0xB573CC98])


def buffer_set_fx(
    self: ptr[BufferState], count: DWORD, effects: HANDLE, results: HANDLE
) -> HRESULT:
    if self.flags & c.DSBCAPS_PRIMARYBUFFER:  # it has no IDirectSoundBuffer8
        return c.DSERR_INVALIDPARAM
    if (count != 0) != (effects != 0) or (results and not count):
        return c.DSERR_INVALIDPARAM
    if not self.flags & c.DSBCAPS_CTRLFX:
        return c.DSERR_CONTROLUNAVAIL
    if self.ring.is_running or self.locked:
        return c.DSERR_INVALIDCALL
    if not count and not self.effect_count:
        return 0
    return c.replace_sound_effects(self, count, effects, results)


def buffer_get_object_in_path(
    self: ptr[BufferState], clsid: p_void, index: DWORD, iid: p_void, out: ptr[UINT_PTR]
) -> HRESULT:
    if not clsid or not iid or not out:
        return c.DSERR_INVALIDPARAM
    for n in range(self.effect_count):
        if is_same_guid(clsid, ALL_OBJECTS) or is_same_guid(clsid, addr(self.effects[n].clsid)):
            if not index:
                effect: UINT_PTR = self.effects[n].media_object
                wanted: c.GUID = cast(ptr[c.GUID], iid)[0]  # a bad pointer faults in our code
                out[0] = 0
                return cast(QueryInterface, _vtable_entry(effect, 0))(effect, addr(wanted), out)
            index -= 1
    return c.DSERR_OBJECTNOTFOUND


def restart_effects(buffer: ptr[BufferState]) -> void:
    for index in range(buffer.effect_count):
        effect: UINT_PTR = buffer.effects[index].media_object
        cast(Discontinuity, _vtable_entry(effect, DISCONTINUITY))(effect, 0)


def apply_effects(buffer: ptr[BufferState]) -> void:
    """Process the frames that the next block needs, including the resampler's look-ahead."""
    length: int = buffer.voice.sound.frames  # in frames
    frame_size: int = buffer.ring.frame_size
    first: int = buffer.block_start >> 32  # positions have 32 bits of fraction
    block_frames: int = ((buffer.block_start + buffer.block_span) >> 32) - first
    needed_frames: int = min(
        block_frames + RESAMPLER_RADIUS + 1, length if buffer.voice.looping else length - first
    )
    while buffer.processed_frames < needed_frames:
        frame: int = (first + buffer.processed_frames) % length
        count: int = min(needed_frames - buffer.processed_frames, length - frame)
        samples: ptr[BYTE] = buffer.voice.sound.samples + frame * frame_size
        memcpy(samples, buffer.ring.samples + frame * frame_size, count * frame_size)
        for index in range(buffer.effect_count):
            effect: UINT_PTR = buffer.effects[index].in_place
            cast(Process, _vtable_entry(effect, PROCESS))(effect, count * frame_size, samples, 0, 0)
        buffer.processed_frames += count
    buffer.processed_frames = max(buffer.processed_frames - block_frames, 0)


@inline
def _vtable_entry(interface: UINT_PTR, slot: int) -> p_void:
    return cast(ptr[ptr[p_void]], interface)[0][slot]
