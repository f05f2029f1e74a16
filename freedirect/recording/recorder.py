"""The recorder watches the game's calls, and stores all that a replay needs for the same frames.

A shadow is our copy of an object's memory, which reveals the game's own writes. Compiled code
records most blits and Direct3D calls. What it caches in a surface is valid until
`event_buffer.epoch` changes.
"""

from __future__ import annotations

import _thread
import time

from _core import ffi, lib

from freedirect import __version__
from freedirect.com.dispatch import load_compiled
from freedirect.com.objects import ComObject
from freedirect.ddraw.device.display import display
from freedirect.ddraw.surface.surface import Surface
from freedirect.desktop.lock import Locked
from freedirect.desktop.present.presenter import presenter
from freedirect.desktop.process import exit_callbacks, modules
from freedirect.desktop.window.windows import rect_to_tuple
from freedirect.diagnostics import log
from freedirect.recording import arguments, calls
from freedirect.recording.arguments import BlobTooLargeError
from freedirect.recording.file import MAX_BLOB_SIZE, Writer
from freedirect.recording.frames import FrameGrabber, get_visible_rect
from freedirect.recording.journal import Journal
from freedirect.recording.state_sync import StateSync
from freedirect.recording.write_tracker import WriteTracker
from freedirect.settings import settings
from freedirect.state.d3d import TABLE_FOG
from freedirect.state.recording import EVENT
from freedirect.tools import surface_info, watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import BinaryIO

    from _core import CData

    from freedirect.tools.watch import Call

# After these methods, a surface may have other memory or another shadow.
_INVALIDATING_METHODS = (
    "BltBatch",
    "Flip",
    "GetDC",
    "Lock",
    "ReleaseDC",
    "Restore",
    "SetSurfaceDesc",
    "Unlock",
)
_FLUSH_INTERVAL = 0.5  # seconds


class Recorder:
    def __init__(self, file: BinaryIO) -> None:
        self._journal = Journal(Writer(file))
        self.tracker = WriteTracker(self._journal)
        self._sync = StateSync(self._journal, self.tracker)
        self._grabber = FrameGrabber()
        self._method_infos: dict[int, calls.MethodInfo] = {}
        self._layouts: list[CData] = []  # compiled code points to them
        self._start_time = time.perf_counter()
        self._calls_in_progress = 0  # replayed calls that have not returned yet
        self._flipping_thread = 0
        self._blit_dest: Surface
        description = [modules.program.encode(errors="replace"), __version__.encode()]
        table_fog = getattr(TABLE_FOG, settings.table_fog.upper())
        render_settings = [settings.high_colour, table_fog, settings.clamp_depth]
        self._journal.add(EVENT.BEGIN, render_settings, description)
        for slot in _blit_slots():
            self._record_in_compiled_code(calls.MethodInfo(slot))
        self._journal.flush()
        lib.event_buffer.is_recording, lib.event_buffer.epoch = True, 1  # new surfaces have epoch 0

    def run_guarded(self, action: Callable[..., object], *values: object) -> None:
        """Run the action. Any failure ends the recording, as if it were truncated there."""
        try:
            if lib.event_buffer.is_recording:
                action(*values)
        except Exception as error:
            lib.event_buffer.is_recording = False
            if isinstance(error, OSError | BlobTooLargeError | MemoryError):
                log.write(f"The recording ends here: {str(error) or 'there is no memory left'}")
            else:
                log.exception("The recording ends here", error)

    def watch(self, call: Call) -> Iterator[None]:
        """Record a call. Like each generator here, this yields while the call itself runs."""
        recording = self._record(call)
        self.run_guarded(next, recording, None)
        yield
        self.run_guarded(next, recording, None)

    def record_frame(self, *, even_if_same: bool = False) -> None:
        self._journal.drain_buffer()
        primary, rect = display.primary, get_visible_rect()
        if (
            self._calls_in_progress
            or not primary
            or not rect
            or primary.destroyed
            or primary.directdraw.destroyed
        ):
            return
        self.tracker.record_writes(primary, rect)
        for overlay in display.overlays:
            self.tracker.record_writes(overlay)
        self._sync.record_palette()
        before = self._grabber.checksum
        self._grabber.capture(rect)
        if even_if_same or self._grabber.checksum != before:
            milliseconds = round(1000 * (time.perf_counter() - self._start_time))
            self._journal.add(EVENT.FRAME, (milliseconds, self._grabber.checksum, *rect))
            self._journal.flush()

    def before_blit(self, blit: surface_info.Blit) -> None:
        """Store everything that a replay needs besides the blit's own event."""
        self._journal.drain_buffer()
        dest, source = blit.dest, blit.source
        assert dest
        if dest.state.is_visible_primary or (source and source.state.is_visible_primary):
            lib.update_output_rects()
        if (clipper := dest.clipper) and clipper.state.window:
            number = self._journal.number(clipper)
            rect = rect_to_tuple(lib.visible_client_rect(clipper.state.window))
            self._journal.add_if_changed(EVENT.WINDOW, number, (number, *rect))
        if source and source.format is not dest.format:
            self._sync.record_palette()
        for surface, rect in (dest, blit.dest_rect), (source, blit.source_rect):
            if surface:
                self.tracker.record_writes(surface, rect)
                self.tracker.enable_fast_path(surface)
        self._blit_dest = dest

    def after_blit(self) -> None:
        """Update the shadow of the last prepared blit's destination, if compiled code cannot."""
        self.tracker.update_shadow(
            self._blit_dest, rect_to_tuple(lib.event_buffer.pending.dest_rect)
        )

    def on_frame_end(self) -> None:
        """Record the frame, except inside Flip, which ends a frame before it swaps the buffers."""
        if self._flipping_thread != _thread.get_ident():
            self.record_frame()

    def on_destroy(self, obj: ComObject) -> None:
        self.tracker.forget(obj)
        if obj in self._journal.objects:
            self._journal.drain_buffer()
            if display.primary and obj in (display.primary, display.primary.directdraw):
                self.record_frame()
            lib.event_buffer.epoch += 1
            self._journal.add(EVENT.DEATH, [self._journal.objects.pop(obj)])

    def flush(self) -> None:
        self._journal.flush()

    def close(self) -> None:
        self.record_frame()
        self._journal.add(EVENT.END)
        self._journal.flush()
        lib.event_buffer.is_recording = False

    def _record_in_compiled_code(self, info: calls.MethodInfo) -> None:
        if layout := info.layout(self._journal.method(info.slot)):
            self._layouts.append(layout)
            lib.enable_compiled_recording(info.slot, layout, not info.is_3d)

    def _record(self, call: Call) -> Iterator[None]:
        if call.slot not in self._method_infos:
            self._method_infos[call.slot] = calls.MethodInfo(call.slot)
            if watch.watcher_count(call.slot) == 1:  # no other tool needs to see each call
                self._record_in_compiled_code(self._method_infos[call.slot])
        info, journal, this = self._method_infos[call.slot], self._journal, call.object()
        if call.interface and not (journal.number(this) and call.interface in this.interfaces):
            return
        journal.drain_buffer()
        method = journal.method(call.slot)
        args = [arguments.encode_argument(journal, info, call, name) for name in call.arguments]
        try:
            blobs = list(arguments.copy_blobs(info, call))
        except BlobTooLargeError:
            blobs = None  # such a call nearly always fails, and then needs no blobs
        sync = (
            self._around_flip(call, this)
            if info.name == "Flip"
            else self._sync.around(info, call, this)
        )
        next(sync)
        # Flip waits before it acts, so other threads' calls may take effect first.
        is_reserved = info.is_replayed and info.name != "Flip"
        index = journal.reserve() if is_reserved else 0
        self._calls_in_progress += is_reserved
        yield
        self._calls_in_progress -= is_reserved
        output = arguments.register_output(journal, info, call)
        if not info.needs_replay(call.result):
            blobs = []
        elif blobs is None:
            raise BlobTooLargeError(f"{info.name} was passed over {MAX_BLOB_SIZE >> 20} MB")
        journal.fill(
            index if is_reserved else journal.reserve(), [method, call.result, output, *args], blobs
        )
        next(sync, None)
        lib.event_buffer.epoch += (
            info.is_3d or info.name in _INVALIDATING_METHODS or not isinstance(this, Surface)
        )

    def _around_flip(self, call: Call, front: Surface) -> Iterator[None]:
        if lib.limiter.is_mid_frame:
            self.record_frame()
        for surface in front.flip_chain:
            self.tracker.start_tracking(surface)
        self._flipping_thread = _thread.get_ident()
        yield
        self._flipping_thread = 0
        if not call.failed and not lib.limiter.is_mid_frame:
            self.record_frame(even_if_same=True)


def _blit_slots() -> list[int]:
    """Return the API's numbers for Blt and BltFast, alternating, for each interface version."""
    return watch.slots_of("IDirectDrawSurface", "Blt BltFast")


_recorder: Recorder


def start() -> None:
    global _recorder
    load_compiled("d3d", "recording")
    path = modules.resolve_path(settings.record)
    try:
        _recorder = recorder = Recorder(open(path, "xb"))  # noqa: SIM115
    except OSError as error:
        log.write(f"There is no recording, since {path} cannot be made: {error.strerror}")
        return
    lib.adapter.expects_late_writes = True  # a replay shows each recorded write at once
    settings.renderer = "software"  # no two graphics cards give the same pixels
    watch.watch(sorted({*calls.recorded_slots()} - {*_blit_slots()}), recorder.watch)
    exit_callbacks.at_exit(_close)
    ComObject.destroy_callbacks.append(lambda obj: recorder.run_guarded(recorder.on_destroy, obj))
    presenter.present_callbacks.append(
        lambda views: recorder.run_guarded(recorder.record_frame) if views else None
    )
    lib.limiter.reports_frame_end = True
    _thread.start_new_thread(_flush_periodically, ())


def record_finished_frame() -> None:
    _recorder.run_guarded(_recorder.on_frame_end)


def prepare_blit_event(args: int, is_fast: int) -> None:
    blit = surface_info.Blit(ffi.unpack(ffi.cast("UINT_PTR *", args), 6), is_fast=bool(is_fast))
    _recorder.run_guarded(_recorder.before_blit, blit)


def on_memory_freed(address: int) -> None:
    _recorder.tracker.forget(address)


def update_blit_shadow() -> None:
    _recorder.run_guarded(_recorder.after_blit)


def _flush_periodically() -> None:
    """Flush on a timer, in case the game hangs or is killed between two frames."""
    while lib.event_buffer.is_recording:
        time.sleep(_FLUSH_INTERVAL)
        with Locked():
            _recorder.run_guarded(_recorder.flush)


def _close() -> None:
    """Finish the recording. Give up after 2 s, because the lock's owner may never release it."""
    deadline = time.perf_counter() + 2
    while not lib.try_lock(lib.display_lock):
        if time.perf_counter() > deadline:
            return
        time.sleep(0.005)
    _recorder.run_guarded(_recorder.close)
    lib.exit_lock(lib.display_lock)
