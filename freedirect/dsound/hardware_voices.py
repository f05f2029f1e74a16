"""Counts the sound card's hardware voices, and gives them to buffers with a deferred location.

Some games play nothing unless the card has hardware voices. Ours are mixed like all other voices.
"""

import cython
from cython.cimports import table as c
from cython.cimports.table import DWORD, HRESULT, BufferState, SoundState, mixer


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def free_hardware_voices(device: cython.pointer[SoundState]) -> cython.int:
    """A buffer with a deferred location holds its voice only while it plays."""
    used: cython.int = device.hardware_buffers
    c.enter_lock(c.mixer_lock)
    for index in range(mixer.count):
        buffer = mixer.playing[index]
        if buffer and buffer.device == device and buffer.location == c.DSBSTATUS_LOCHARDWARE:
            used += 1
    c.exit_lock(c.mixer_lock)
    return max(c.VOICES_IN_HARDWARE - used, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def locate_buffer(buffer: cython.pointer[BufferState], flags: DWORD) -> HRESULT:
    """Choose hardware or software for a deferred buffer, by the DSBPLAY flags.

    A game that allows another sound to be terminated gets a voice without that being necessary.
    """
    if not buffer.flags & c.DSBCAPS_LOCDEFER or buffer.slot:
        return 0
    may_terminate: cython.bint = flags >= c.DSBPLAY_TERMINATEBY_TIME
    if flags & c.DSBPLAY_LOCHARDWARE:
        if not may_terminate and not free_hardware_voices(buffer.device):
            return c.DSERR_ALLOCATED
        buffer.location = c.DSBSTATUS_LOCHARDWARE
    elif (
        flags & c.DSBPLAY_LOCSOFTWARE
        or buffer.location != c.DSBSTATUS_LOCHARDWARE
        or not free_hardware_voices(buffer.device)
    ):
        buffer.location = c.DSBSTATUS_LOCSOFTWARE
    return 0
