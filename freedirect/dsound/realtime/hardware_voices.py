"""This module counts emulated hardware voices, and assigns them to DSBCAPS_LOCDEFER buffers.

Some games play nothing unless the sound card has hardware voices. Ours are mixed like all other
voices.
"""

from cython import bint, int
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, BufferState, SoundDeviceState


def count_free_hardware_voices(device: ptr[SoundDeviceState]) -> int:
    """Return the number of free voices. A DSBCAPS_LOCDEFER buffer uses one only while it plays."""
    used: int = device.hardware_buffer_count + device.deferred_voice_count
    return max(c.VOICES_IN_HARDWARE - used, 0)


def locate_buffer(buffer: ptr[BufferState], flags: DWORD) -> HRESULT:
    """Choose hardware or software for a deferred buffer, by the DSBPLAY flags.

    If the game allows another sound to be terminated, the buffer gets a voice, and no sound stops.
    """
    if not buffer.flags & c.DSBCAPS_LOCDEFER or buffer.ring.is_running:
        return 0
    may_terminate: bint = flags >= c.DSBPLAY_TERMINATEBY_TIME  # any of the TERMINATEBY flags
    if flags & c.DSBPLAY_LOCHARDWARE:
        if not may_terminate and not count_free_hardware_voices(buffer.device):
            return c.DSERR_ALLOCATED
        buffer.location = c.DSBSTATUS_LOCHARDWARE
    elif (
        flags & c.DSBPLAY_LOCSOFTWARE
        or buffer.location != c.DSBSTATUS_LOCHARDWARE
        or not count_free_hardware_voices(buffer.device)
    ):
        buffer.location = c.DSBSTATUS_LOCSOFTWARE
    return 0
