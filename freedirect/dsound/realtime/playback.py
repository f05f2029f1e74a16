"""This module mixes the playing buffers a block at a time, and tracks their cursors.

A block is audible while the next is being prepared, and the play cursor moves through it by the
clock. Notification events are set, and a sound ends, only once the block has been played. The
mixer's lock is held for one buffer at a time. Positions count sample frames, with 32 bits of
fraction. A slot is an entry of `mixer.playing`. A voice is a buffer's state in the mixing engine.
"""

import cython
from cython import NULL, bint, cast, declare, inline, int, p_int, p_short, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, BYTE, DWORD, HANDLE, HRESULT, BufferState, mixer
from cython.cimports.freedirect.desktop.timing.time_scale import real_now
from cython.cimports.freedirect.dsound.realtime.effect_processing import (
    apply_effects,
    restart_effects,
)
from cython.cimports.freedirect.dsound.realtime.hardware_voices import locate_buffer
from cython.cimports.freedirect.dsound.realtime.mixer_lock import lock_mixer, unlock_mixer
from cython.cimports.freedirect.dsound.realtime.playback import (
    ACQUIRE_RELEASE,
    fence,
    read_cycle_counter,
)
from cython.cimports.freedirect.dsound.realtime.ring import ring_notify, ring_notify_stop
from cython.cimports.freedirect.dsound.spatial.acoustics import update_voice
from cython.cimports.freedirect.dsound.spatial.staleness import (
    advance_generation,
    apply_committed_3d,
)
from cython.cimports.freedirect.mixer.voices import mix, saturate, seek
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memset

MAX_MIX_FRAMES = declare(cython.const[int], 2048)
FOCUS_POLL_MS = declare(cython.const[int], 100)
# An output device that requests no samples for this long is treated as missing.
STALL_TIMEOUT_MS = declare(cython.const[int], 300)
# The cursors share one reading of the clock for this many cycles of the processor. At 1 GHz or
# more, that is less than the time of one output frame.
CLOCK_REUSE_CYCLES = declare(cython.const[uint64_t], 20000)

_clock_reading = declare(int64_t, 0)
_clock_cycle = declare(uint64_t, 0)


def mix_output_block(unused: p_void, output: ptr[BYTE], size: int) -> void:
    """Fill a block for SDL. Without a device SDL calls at a wrong rate, and gets only silence."""
    mix_buffer = declare(int[2 * 8192])  # OUTPUT.MAX_BLOCK stereo frames
    frames: int = min(size // 4, c.OUTPUT_MAX_BLOCK)
    memset(output, 0, size)
    if mixer.has_device:
        mixer.last_request_time, mixer.requesting_thread = real_now(), c.GetCurrentThreadId()
        if mixer.slot_count:
            memset(mix_buffer, 0, 2 * frames * sizeof(int))
            _mix_all_buffers(mix_buffer, frames, mixer.last_request_time)
            saturate(cast(p_short, output), mix_buffer, frames)


def wait_for_sdl(event: HANDLE, timeout: DWORD, alertable: BOOL) -> DWORD:
    """Replace SDL's WaitForSingleObjectEx, so that SDL can catch up after a late block.

    SDL requests only one block each time WASAPI wakes it. So SDL's first wait after a block
    returns at once, which makes SDL check whether the device has room for another block.
    """
    if mixer.requesting_thread == c.GetCurrentThreadId():
        mixer.requesting_thread = 0
        return 0
    return c.WaitForSingleObjectEx(event, timeout, alertable)


def run_mixer_clock() -> void:
    """Run a thread that polls the focus, and advances the buffers while no output device does."""
    block_duration: int64_t = cast(int64_t, c.TIME_SECOND) * c.OUTPUT_DEFAULT_BLOCK // c.OUTPUT_RATE
    next_block_time: int64_t = 0
    last_focus_poll: int64_t = 0
    while True:
        now: int64_t = real_now()
        if now - last_focus_poll >= FOCUS_POLL_MS * c.TIME_MILLISECOND:
            last_focus_poll = now
            _poll_focus()
        timeout: int = FOCUS_POLL_MS
        if mixer.slot_count and (
            not mixer.has_device
            or now - mixer.last_request_time > STALL_TIMEOUT_MS * c.TIME_MILLISECOND
        ):
            if now - next_block_time > c.TIME_SECOND:
                next_block_time = now
            while next_block_time <= now:
                _mix_all_buffers(NULL, c.OUTPUT_DEFAULT_BLOCK, next_block_time)
                next_block_time += block_duration
            timeout = (next_block_time - now) // c.TIME_MILLISECOND + 1
        else:
            next_block_time = 0
        lock_mixer()
        if next_block_time or mixer.has_device or not mixer.slot_count:
            c.wait_on_condition(addr(mixer.wake_signal), c.mixer_lock, timeout)
        unlock_mixer()


def apply_buffer_format(buffer: ptr[BufferState]) -> void:
    """Play the buffer's samples in the ring's format, from the start."""
    format = addr(buffer.ring.format)
    lock_mixer()
    frame_count: int = max(buffer.ring.size // format.frame_size, 1)
    buffer.voice.sound = c.Sound(
        buffer.ring.samples, frame_count, format.channels, format.sample_type
    )
    if format.sample_type < 0:  # Windows accepts any format for the primary buffer
        buffer.voice.sound.channels, buffer.voice.sound.sample_type = 1, c.SAMPLE_U8
    buffer.ring.frame_size = format.frame_size
    buffer.frequency = buffer.original_frequency = format.rate
    buffer.voice_generation = 0
    seek_buffer(buffer, 0)
    unlock_mixer()


def buffer_play(self: ptr[BufferState], reserved: DWORD, priority: DWORD, flags: DWORD) -> HRESULT:
    looping: bint = flags & c.DSBPLAY_LOOPING
    is_primary: bint = self.flags & c.DSBCAPS_PRIMARYBUFFER
    # DSBPLAY_TERMINATEBY_PRIORITY is the highest valid flag.
    if flags >= 2 * c.DSBPLAY_TERMINATEBY_PRIORITY or (is_primary and not looping):
        return c.DSERR_INVALIDPARAM
    if self.lost:
        return c.DSERR_BUFFERLOST
    if not self.ring.is_running:
        # A deferred buffer now goes to hardware or to software.
        error: HRESULT = locate_buffer(self, flags) if self.flags & c.DSBCAPS_LOCDEFER else 0
        if error:
            return error
        if self.effect_count:
            restart_effects(self)
    return 0 if _start_buffer(self, looping) else c.DSERR_OUTOFMEMORY


def buffer_stop(self: ptr[BufferState]) -> HRESULT:
    stop_buffer(self)
    return 0


def buffer_get_current_position(
    self: ptr[BufferState], play: ptr[DWORD], write: ptr[DWORD]
) -> HRESULT:
    """Get the cursors. The mixer's lock is taken only if the mixer has changed them meanwhile."""
    cursors = declare(DWORD[2])  # a bad pointer must not fault under the mixer's lock
    revision: DWORD = self.revision
    fence(ACQUIRE_RELEASE)
    _compute_cursors(self, cursors, cursors + 1)
    fence(ACQUIRE_RELEASE)
    if revision & 1 or revision != self.revision:
        lock_mixer()
        _compute_cursors(self, cursors, cursors + 1)
        unlock_mixer()
    if play:
        play[0] = cursors[0]
    if write:
        write[0] = cursors[1]
    return 0


def stop_buffer(buffer: ptr[BufferState]) -> void:
    """Stop the buffer at the end of its current block, which is already mixed and will be heard."""
    lock_mixer()
    if buffer.ring.is_running:
        _finish_block(buffer, True)
    unlock_mixer()


def seek_buffer(buffer: ptr[BufferState], offset: DWORD) -> void:
    lock_mixer()
    _seek_to_frame(buffer, min(offset // buffer.ring.frame_size, buffer.voice.sound.frames - 1))
    unlock_mixer()


def invalidate_voices() -> void:
    """Make the mixer recompute the gains and pitch of every voice."""
    lock_mixer()
    advance_generation()
    unlock_mixer()


@inline
def _start_buffer(buffer: ptr[BufferState], looping: bint) -> bint:
    """Start playing the buffer. Return False if too many buffers are playing."""
    lock_mixer()
    buffer.voice.looping = looping
    if not buffer.ring.is_running:
        while mixer.free_slot < mixer.slot_count and mixer.playing[mixer.free_slot]:
            mixer.free_slot += 1
        if mixer.free_slot < c.VOICES_MAX:
            mixer.playing[mixer.free_slot], buffer.playing_slot = buffer, mixer.free_slot
            mixer.slot_count = max(mixer.slot_count, buffer.playing_slot + 1)
            buffer.device.deferred_voice_count += buffer.location == c.DSBSTATUS_LOCHARDWARE
            buffer.ring.is_running = True
            _seek_to_frame(buffer, buffer.block_start >> 32)
            if mixer.slot_count == 1 and not mixer.has_device:
                c.signal_condition(addr(mixer.wake_signal))
    has_started: bint = buffer.ring.is_running
    unlock_mixer()
    return has_started


@inline
def _compute_cursors(buffer: ptr[BufferState], play: ptr[DWORD], write: ptr[DWORD]) -> void:
    """Compute the cursors. The write cursor skips the next block, which may be mixed at once."""
    frames: DWORD = buffer.voice.sound.frames
    play_frame: DWORD = buffer.block_start >> 32
    write_frame: DWORD = play_frame
    if buffer.ring.is_running:
        # The time is limited to a second, so that no 64-bit division is needed.
        elapsed: uint64_t = min(max(_recent_time() - buffer.block_time, 0), c.TIME_SECOND)
        frames_per_ns: uint64_t = (cast(uint64_t, c.OUTPUT_RATE) << 32) // c.TIME_SECOND + 1
        elapsed_frames: int = elapsed * frames_per_ns >> 32
        distance: int64_t = min(elapsed_frames * buffer.voice.step, buffer.block_span)
        play_frame = (buffer.block_start + distance) >> 32
        if not buffer.voice.looping:
            play_frame = min(play_frame, frames - 1)
        next_block_frames: int = max(
            buffer.frequency * mixer.block_frames // c.OUTPUT_RATE,
            buffer.voice.step * mixer.block_frames >> 32,
        )
        block_end: int = (buffer.block_start + buffer.block_span) >> 32
        write_frame = block_end + c.RESAMPLER_RADIUS + next_block_frames + 2
    play[0] = _wrap(play_frame, frames) * buffer.ring.frame_size
    write[0] = _wrap(write_frame, frames) * buffer.ring.frame_size


@inline
def _wrap(frame: DWORD, frames: DWORD) -> DWORD:
    return frame if frame < frames else frame % frames


@inline
def _recent_time() -> int64_t:
    """Return `real_now`, which costs a system call under Wine. Hold the sound lock."""
    global _clock_reading, _clock_cycle
    cycle: uint64_t = read_cycle_counter()
    if cycle - _clock_cycle >= CLOCK_REUSE_CYCLES:
        _clock_reading, _clock_cycle = real_now(), cycle
    return _clock_reading


def _mix_all_buffers(mix_buffer: p_int, frames: int, now: int64_t) -> void:
    for index in range(mixer.slot_count):
        lock_mixer()
        buffer = mixer.playing[index]
        if buffer:
            buffer.revision += 1
            fence(ACQUIRE_RELEASE)
            _finish_block(buffer, False)
            if buffer.ring.is_running:
                _mix_block(buffer, mix_buffer, frames, now)
            fence(ACQUIRE_RELEASE)
            buffer.revision += 1
        unlock_mixer()


def _mix_block(buffer: ptr[BufferState], mix_buffer: p_int, frames: int, now: int64_t) -> void:
    if buffer.voice_generation != mixer.generation:
        buffer.voice_generation = mixer.generation
        apply_committed_3d(buffer)
        update_voice(buffer)
    buffer.block_time, buffer.block_span = now, buffer.voice.step * frames
    if buffer.effect_count:
        apply_effects(buffer)
    done: int = 0
    while done < frames:
        mix(
            addr(buffer.voice),
            mix_buffer + 2 * done if mix_buffer else mix_buffer,
            min(frames - done, MAX_MIX_FRAMES),
        )
        done += MAX_MIX_FRAMES


@inline
def _finish_block(buffer: ptr[BufferState], should_stop: bint) -> void:
    """Advance past the current block. Set events last, so that a woken game sees the new status."""
    frames: int = buffer.voice.sound.frames
    first: int = buffer.block_start >> 32
    end: int64_t = buffer.block_start + buffer.block_span
    last: int = end >> 32
    buffer.block_start = end if last < frames else end % (cast(int64_t, frames) << 32)
    buffer.block_span = 0
    if last >= frames and not buffer.voice.looping:
        last, should_stop, buffer.block_start = frames, True, 0
    if should_stop:
        buffer.device.deferred_voice_count -= buffer.location == c.DSBSTATUS_LOCHARDWARE
        fence(ACQUIRE_RELEASE)  # `locate_buffer` may change the location of a stopped buffer
        mixer.playing[buffer.playing_slot], buffer.ring.is_running = NULL, False
        mixer.free_slot = min(mixer.free_slot, buffer.playing_slot)
        while mixer.slot_count and not mixer.playing[mixer.slot_count - 1]:
            mixer.slot_count -= 1
    if buffer.ring.notification_count:
        size: DWORD = buffer.ring.frame_size
        ring_notify(addr(buffer.ring), first * size, (last - first) * size)
        if should_stop:
            ring_notify_stop(addr(buffer.ring))


@inline
def _seek_to_frame(buffer: ptr[BufferState], frame: int) -> void:
    seek(addr(buffer.voice), frame)
    buffer.block_start, buffer.block_span, buffer.processed_frames = buffer.voice.position, 0, 0


def _poll_focus() -> void:
    """Update `mixer.unfocused`. A hidden window never has the focus, so it mutes nothing."""
    process_id: DWORD = 0
    unfocused: bint = False
    if mixer.focus_window and c.IsWindowVisible(mixer.focus_window):
        c.GetWindowThreadProcessId(c.GetForegroundWindow(), addr(process_id))
        unfocused = process_id != c.GetCurrentProcessId()
    if unfocused != mixer.unfocused:
        mixer.unfocused = unfocused
        invalidate_voices()
