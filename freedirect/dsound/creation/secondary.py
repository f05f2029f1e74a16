"""This module creates, duplicates and destroys secondary buffers. They need no Python object."""

from cython import NULL, bint, cast, declare, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, UINT_PTR, BufferState, SoundDeviceState
from cython.cimports.freedirect.com.lifetime import add_child, new_object
from cython.cimports.freedirect.com.unknown import (
    check_new_object,
    clear_output,
    hide_interface,
    return_interface,
    return_new_object,
)
from cython.cimports.freedirect.dsound.creation.samples import (
    allocate_samples,
    release_samples,
    share_samples,
)
from cython.cimports.freedirect.dsound.creation.wave_format import read_sound_format
from cython.cimports.freedirect.dsound.realtime.hardware_voices import count_free_hardware_voices
from cython.cimports.freedirect.dsound.realtime.playback import apply_buffer_format, stop_buffer
from cython.cimports.freedirect.dsound.realtime.ring import ring_set_notifications


def directsound_create_sound_buffer(
    device: ptr[SoundDeviceState], desc: ptr[c.DSBUFFERDESC], out: ptr[UINT_PTR], outer: p_void
) -> HRESULT:
    """Create a secondary buffer, or return the device's one primary buffer."""
    error: HRESULT = check_new_object(out, outer)
    if error:
        return error
    if not desc or desc.dwSize not in (sizeof(c.DSBUFFERDESC), sizeof(c.DSBUFFERDESC1)):
        return c.DSERR_INVALIDPARAM
    if not device.is_initialized:
        return c.DSERR_UNINITIALIZED
    flags: DWORD = desc.dwFlags
    location: DWORD = flags & c.BUFFER_CAPS_LOCATIONS
    if flags & ~c.BUFFER_CAPS_KNOWN or location & (location - 1):  # more than one location
        return c.DSERR_INVALIDPARAM
    if flags & c.DSBCAPS_PRIMARYBUFFER:
        if desc.lpwfxFormat or desc.dwBufferBytes or flags & c.BUFFER_CAPS_SECONDARY_ONLY:
            return c.DSERR_INVALIDPARAM
        return _return_primary(cast(ptr[BufferState], device.primary), flags, out)
    ring = declare(c.Ring)
    error = (
        read_sound_format(addr(ring.format), desc.lpwfxFormat)
        or _check_format(device, addr(ring.format), flags)
        or allocate_samples(addr(ring), desc.dwBufferBytes)
    )
    if error:
        return error
    flags |= 0 if location else c.DSBCAPS_LOCSOFTWARE
    return _create(device, addr(ring), flags, NULL, out)


def directsound_duplicate_sound_buffer(
    self: ptr[SoundDeviceState], original: ptr[BufferState], out: ptr[UINT_PTR]
) -> HRESULT:
    """Create a buffer with the same sample memory and settings, but no notifications."""
    if not clear_output(out):
        return c.DSERR_INVALIDPARAM
    if not original:
        return c.DSERR_INVALIDPARAM
    if not self.is_initialized:
        return c.DSERR_UNINITIALIZED
    if original.flags & (c.DSBCAPS_PRIMARYBUFFER | c.DSBCAPS_CTRLFX):
        return c.DSERR_INVALIDCALL
    share_samples(original.ring.samples)
    return _create(original.device, addr(original.ring), original.flags, original, out)


def _return_primary(self: ptr[BufferState], flags: DWORD, out: ptr[UINT_PTR]) -> HRESULT:
    ignored: DWORD = c.DSBCAPS_CTRLFREQUENCY | c.BUFFER_CAPS_LOCATIONS
    self.flags |= flags & ~ignored | c.DSBCAPS_LOCSOFTWARE
    _update_interfaces(self)
    return return_interface(addr(self.header), c.INDEX_OF_IDirectSoundBuffer, out)


def _update_interfaces(self: ptr[BufferState]) -> void:
    """Let QueryInterface return only the interfaces that the buffer's flags allow."""
    self.header.unsupported = 0
    if not self.flags & c.DSBCAPS_CTRLPOSITIONNOTIFY:
        hide_interface(addr(self.header), c.INDEX_OF_IDirectSoundNotify)
    if not self.flags & c.DSBCAPS_CTRL3D:
        hide_interface(addr(self.header), c.INDEX_OF_IDirectSound3DBuffer)
        hide_interface(addr(self.header), c.INDEX_OF_IDirectSound3DListener)


def _check_format(
    device: ptr[SoundDeviceState], format: ptr[c.SoundFormat], flags: DWORD
) -> HRESULT:
    if format.sample_type < 0:
        return c.DSERR_BADFORMAT
    conflicts_with_3d: bint = format.channels > 1 or flags & c.DSBCAPS_CTRLPAN != 0
    if device.directx_version == 8 and flags & c.DSBCAPS_CTRL3D and conflicts_with_3d:
        return c.DSERR_INVALIDPARAM
    return 0 if format.has_speaker_layout else c.DSERR_INVALIDPARAM


def _create(
    device: ptr[SoundDeviceState],
    ring: ptr[c.Ring],
    flags: DWORD,
    original: ptr[BufferState],
    out: ptr[UINT_PTR],
) -> HRESULT:
    """Create a buffer, which takes over one reference to the ring's samples."""
    in_hardware: bint = flags & c.DSBCAPS_LOCHARDWARE != 0
    has_voice: bint = not in_hardware or count_free_hardware_voices(device) != 0
    self: ptr[BufferState] = NULL
    if has_voice:
        self = cast(
            ptr[BufferState],
            new_object(c.CLASS_SOUND_BUFFER, sizeof(BufferState), cast(p_void, _destroy)),
        )
    if not self:
        release_samples(ring.samples)
        return c.E_OUTOFMEMORY if has_voice else c.DSERR_ALLOCATED
    self.ring.samples, self.ring.size, self.ring.format = ring.samples, ring.size, ring.format
    self.device, self.flags = device, flags
    self.source = self.pending_source = device.default_source
    apply_buffer_format(self)
    if original:
        self.volume, self.pan, self.frequency = original.volume, original.pan, original.frequency
        self.source, self.pending_source = original.source, original.pending_source
        self.commit_count, self.lost = original.commit_count, original.lost
    device.hardware_buffer_count += in_hardware
    add_child(addr(device.header), addr(self.header))
    _update_interfaces(self)
    return return_new_object(addr(self.header), c.INDEX_OF_IDirectSoundBuffer8, out)


def _destroy(self: ptr[BufferState]) -> void:
    # Drop the notifications first, because the game may have closed their events.
    ring_set_notifications(addr(self.ring), NULL, 0)
    stop_buffer(self)
    self.device.hardware_buffer_count -= self.flags & c.DSBCAPS_LOCHARDWARE != 0
    release_samples(self.ring.samples)
