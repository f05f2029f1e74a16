"""The buffers that are playing. They are mixed a block at a time, and heard during the next.

The play cursor moves through the block that is being heard, by the clock. Its events are set, and
a sound ends, once that is over. The lock is held for one buffer at a time.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.warp import real_now
from cython.cimports.freedirect.dsound.acoustics import tune
from cython.cimports.freedirect.dsound.processing import apply_effects
from cython.cimports.freedirect.dsound.ring import ring_announce, ring_announce_stop
from cython.cimports.freedirect.mixer.voices import mix, saturate, seek
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset
from cython.cimports.table import BOOL, BYTE, DWORD, HANDLE, BufferState, Sound, mixer

LONGEST_MIX = cython.declare(cython.const[cython.int], 2048)
# In milliseconds: between looks at the focus, and until a device that does not ask has stalled.
IDLE_LOOK = cython.declare(cython.const[cython.int], 100)
STALLED = cython.declare(cython.const[cython.int], 300)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def play_block(
    unused: cython.p_void, output: cython.pointer[BYTE], size: cython.int
) -> cython.void:
    """SDL's callback. It goes on calling, at a wrong pace, after its device has gone."""
    sums: cython.int[2 * 8192]
    frames: cython.int = min(size // 4, c.OUTPUT_LONGEST_BLOCK)
    memset(output, 0, size)
    if mixer.attached:
        mixer.asked, mixer.asker = real_now(), c.GetCurrentThreadId()
        if mixer.count:
            memset(sums, 0, 2 * frames * cython.sizeof(cython.int))
            _play_all(sums, frames, mixer.asked)
            saturate(cython.cast(cython.p_short, output), sums, frames)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def wait_for_sdl(event: HANDLE, patience: DWORD, alertable: BOOL) -> DWORD:
    """SDL asks for one block each time WASAPI wakes it, so it would never make up for a late one.

    Its first wait after a block ends at once. It then looks whether the device has room for more.
    """
    if mixer.asker == c.GetCurrentThreadId():
        mixer.asker = 0
        return 0
    return c.WaitForSingleObjectEx(event, patience, alertable)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def keep_time() -> cython.void:
    """A thread's whole life. It stands in for a device that is missing, and watches the focus."""
    tick: int64_t = cython.cast(int64_t, c.TIME_SECOND) * c.OUTPUT_TICK // c.OUTPUT_RATE
    due: int64_t = 0
    looked: int64_t = 0
    while True:
        now: int64_t = real_now()
        if now - looked >= IDLE_LOOK * c.TIME_MILLISECOND:
            looked = now
            _follow_focus()
        patience: cython.int = IDLE_LOOK
        if mixer.count and (not mixer.attached or now - mixer.asked > STALLED * c.TIME_MILLISECOND):
            if now - due > c.TIME_SECOND:
                due = now
            while due <= now:
                _play_all(cython.NULL, c.OUTPUT_TICK, due)
                due += tick
            patience = (due - now) // c.TIME_MILLISECOND + 1
        else:
            due = 0
        c.enter_lock(c.mixer_lock)
        if due or mixer.attached or not mixer.count:
            c.await_signal(cython.address(mixer.wake), c.mixer_lock, patience)
        c.exit_lock(c.mixer_lock)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def give_sound(
    buffer: cython.pointer[BufferState], sound: Sound, frame_size: DWORD, frequency: DWORD
) -> cython.void:
    c.enter_lock(c.mixer_lock)
    buffer.voice.sound = sound
    buffer.ring.frame_size = frame_size
    buffer.frequency = buffer.own_frequency = frequency
    buffer.tuned = 0
    move_to(buffer, 0)
    c.exit_lock(c.mixer_lock)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def begin(buffer: cython.pointer[BufferState], looping: cython.bint) -> cython.bint:
    """False if too many are playing."""
    c.enter_lock(c.mixer_lock)
    buffer.voice.looping = looping
    if not buffer.slot:
        free: cython.int = 0
        while free < mixer.count and mixer.playing[free]:
            free += 1
        if free < c.VOICES_AT_ONCE:
            mixer.playing[free], buffer.slot = buffer, free + 1
            mixer.count = max(mixer.count, buffer.slot)
            _go_to_frame(buffer, buffer.start >> 32)
            if mixer.count == 1 and not mixer.attached:
                c.send_signal(cython.address(mixer.wake))
    began: cython.bint = buffer.slot
    c.exit_lock(c.mixer_lock)
    return began


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def halt(buffer: cython.pointer[BufferState]) -> cython.void:
    """What has been mixed will be heard, so it stops after that."""
    c.enter_lock(c.mixer_lock)
    if buffer.slot:
        _finish_block(buffer, True)
    c.exit_lock(c.mixer_lock)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def move_to(buffer: cython.pointer[BufferState], offset: DWORD) -> cython.void:
    c.enter_lock(c.mixer_lock)
    _go_to_frame(buffer, min(offset // buffer.ring.frame_size, buffer.voice.sound.frames - 1))
    c.exit_lock(c.mixer_lock)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def cursors(
    buffer: cython.pointer[BufferState], play: cython.pointer[DWORD], write: cython.pointer[DWORD]
) -> cython.void:
    """The write cursor is past the next block too, since that may be mixed at any moment."""
    c.enter_lock(c.mixer_lock)
    frames: cython.int = buffer.voice.sound.frames
    heard: cython.int = buffer.start >> 32
    safe: cython.int = heard
    if buffer.slot:
        passed: int64_t = (real_now() - buffer.since) * c.OUTPUT_RATE // c.TIME_SECOND
        heard = (
            buffer.start
            + min(min(max(passed, 0), c.OUTPUT_LONGEST_BLOCK) * buffer.voice.step, buffer.span)
        ) >> 32
        if not buffer.voice.looping:
            heard = min(heard, frames - 1)
        coming: cython.int = max(
            cython.cast(int64_t, buffer.frequency) * mixer.block // c.OUTPUT_RATE,
            buffer.voice.step * mixer.block >> 32,
        )
        safe = ((buffer.start + buffer.span) >> 32) + c.FRAMES_AROUND + coming + 2
    play[0] = heard % frames * buffer.ring.frame_size
    write[0] = safe % frames * buffer.ring.frame_size
    c.exit_lock(c.mixer_lock)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def follow_commits(buffer: cython.pointer[BufferState]) -> cython.void:
    """With the lock held. A buffer takes up its deferred settings when it is next looked at."""
    if buffer.commits != buffer.device.commits:
        buffer.commits, buffer.source = buffer.device.commits, buffer.next_source


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def retune_all() -> cython.void:
    c.enter_lock(c.mixer_lock)
    mixer.changes = mixer.changes + 1 or 1
    c.exit_lock(c.mixer_lock)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _play_all(sums: cython.p_int, frames: cython.int, now: int64_t) -> cython.void:
    for index in range(mixer.count):
        c.enter_lock(c.mixer_lock)
        if mixer.playing[index]:
            _finish_block(mixer.playing[index], False)
        if mixer.playing[index]:
            _mix_block(mixer.playing[index], sums, frames, now)
        c.exit_lock(c.mixer_lock)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _mix_block(
    buffer: cython.pointer[BufferState], sums: cython.p_int, frames: cython.int, now: int64_t
) -> cython.void:
    if buffer.tuned != mixer.changes:
        buffer.tuned = mixer.changes
        follow_commits(buffer)
        tune(buffer)
    buffer.since, buffer.span = now, buffer.voice.step * frames
    if buffer.effect_count:
        apply_effects(buffer)
    done: cython.int = 0
    while done < frames:
        mix(
            cython.address(buffer.voice),
            sums + 2 * done if sums else sums,
            min(frames - done, LONGEST_MIX),
        )
        done += LONGEST_MIX


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _finish_block(buffer: cython.pointer[BufferState], stops: cython.bint) -> cython.void:
    """The status changes first: a game that an event wakes must find it so."""
    frames: cython.int = buffer.voice.sound.frames
    first: cython.int = buffer.start >> 32
    end: int64_t = buffer.start + buffer.span
    last: cython.int = end >> 32
    buffer.start, buffer.span = end % (cython.cast(int64_t, frames) << 32), 0
    if last >= frames and not buffer.voice.looping:
        last, stops, buffer.start = frames, True, 0
    if stops:
        mixer.playing[buffer.slot - 1], buffer.slot = cython.NULL, 0
        while mixer.count and not mixer.playing[mixer.count - 1]:
            mixer.count -= 1
    size: DWORD = buffer.ring.frame_size
    ring_announce(cython.address(buffer.ring), first * size, (last - first) * size)
    if stops:
        ring_announce_stop(cython.address(buffer.ring))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _go_to_frame(buffer: cython.pointer[BufferState], frame: cython.int) -> cython.void:
    seek(cython.address(buffer.voice), frame)
    buffer.start, buffer.span, buffer.processed = buffer.voice.position, 0, 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follow_focus() -> cython.void:
    """A game whose window does not show could never have the focus, so it is heard."""
    process: DWORD = 0
    unfocused: cython.bint = False
    if mixer.window and c.IsWindowVisible(mixer.window):
        c.GetWindowThreadProcessId(c.GetForegroundWindow(), cython.address(process))
        unfocused = process != c.GetCurrentProcessId()
    if unfocused != mixer.unfocused:
        mixer.unfocused = unfocused
        retune_all()
