"""Watches the game's calls, and stores all that a replay needs to show the same frames."""

from __future__ import annotations

import _thread
import time

from _core import ffi, lib

from freedirect import __version__
from freedirect.api.d3d.state import TABLE_FOG
from freedirect.api.recording import EVENT
from freedirect.com.objects import ComObject
from freedirect.ddraw.display import display
from freedirect.ddraw.surface import Surface
from freedirect.desktop import exiting, modules
from freedirect.desktop.lock import Locked
from freedirect.desktop.presenter import presenter
from freedirect.desktop.windows import corners
from freedirect.diagnostics import log
from freedirect.recording import arguments, calls
from freedirect.recording.arguments import TooLarge
from freedirect.recording.camera import Camera, visible_area
from freedirect.recording.file import LARGEST_BLOB, Writer
from freedirect.recording.journal import Journal
from freedirect.recording.upkeep import Upkeep
from freedirect.recording.writing import Writing
from freedirect.settings import settings
from freedirect.tools import pictures, watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import BinaryIO

    from freedirect.tools.watch import Call

# After these a surface may have other memory, or another shadow.
_OUTDATING = (
    "BltBatch",
    "Flip",
    "GetDC",
    "Lock",
    "ReleaseDC",
    "Restore",
    "SetSurfaceDesc",
    "Unlock",
)
_BETWEEN_FLUSHES = 0.5  # seconds


class Recorder:
    def __init__(self, file: BinaryIO) -> None:
        self._journal = Journal(Writer(file))
        self._writing = Writing(self._journal)
        self._upkeep = Upkeep(self._journal, self._writing)
        self._camera = Camera()
        self._shapes: dict[int, calls.Shape] = {}
        self._began = time.perf_counter()
        self._changing = 0  # calls that a replay will have made whole, but that are half done
        self._flipper = 0
        self._target: Surface
        about = [modules.program.encode(errors="replace"), __version__.encode()]
        table_fog = getattr(TABLE_FOG, settings.table_fog.upper())
        rules = [settings.high_colour, table_fog, settings.clamp_depth]
        self._journal.add(EVENT.BEGIN, rules, about)
        for slot in _blit_slots():
            lib.record_blit_slot(slot, self._journal.method(slot))
        self._journal.flush()
        lib.reel.is_on = lib.reel.epoch = True

    def guarded(self, action: Callable[..., object], *values: object) -> None:
        """After any failure the recording ends, as if it were cut off there."""
        try:
            if lib.reel.is_on:
                action(*values)
        except Exception as error:
            lib.reel.is_on = False
            if isinstance(error, OSError | TooLarge | MemoryError):
                log.write(f"The recording ends here: {str(error) or 'there is no memory left'}")
            else:
                log.exception("The recording ends here", error)

    def watch(self, call: Call) -> Iterator[None]:
        steps = self._record(call)
        self.guarded(next, steps, None)
        yield
        self.guarded(next, steps, None)

    def frame(self, *, even_if_same: bool = False) -> None:
        self._journal.take_blits()
        primary, area = display.primary, visible_area()
        if (
            self._changing
            or not primary
            or not area
            or primary.destroyed
            or primary.device.destroyed
        ):
            return
        self._writing.store(primary, area)
        for overlay in display.overlays:
            self._writing.store(overlay)
        self._upkeep.store_palette()
        before = self._camera.checksum
        self._camera.take(area)
        if even_if_same or self._camera.checksum != before:
            moment = round(1000 * (time.perf_counter() - self._began))
            self._journal.add(EVENT.FRAME, (moment, self._camera.checksum, *area))
            self._journal.flush()

    def prepare(self, blit: pictures.Blit) -> None:
        """Store all that a replay needs besides the blit's own event."""
        self._journal.take_blits()
        target, source = blit.target, blit.source
        assert target
        if target.state.visible or (source and source.state.visible):
            lib.screen_follow_windows()
        if (clipper := target.clipper) and clipper.state.window:
            number = self._journal.number(clipper)
            area = corners(lib.client_area(clipper.state.window))
            self._journal.update(EVENT.WINDOW, number, (number, *area))
        if source and source.format is not target.format:
            self._upkeep.store_palette()
        for surface, area in (target, blit.area), (source, blit.taken):
            if surface:
                self._writing.store(surface, area)
                self._writing.track(surface)
        self._target = target

    def follow(self) -> None:
        """After a blit whose target compiled code leaves to us, and which was so prepared."""
        self._writing.follow(self._target, corners(lib.reel.open.area))

    def finished(self) -> None:
        """A flip says so itself, before its pixels have moved."""
        if self._flipper != _thread.get_ident():
            self.frame()

    def mourn(self, dying: ComObject) -> None:
        if dying in self._journal.objects:
            self._journal.take_blits()
            if display.primary and dying in (display.primary, display.primary.device):
                self.frame()
            lib.reel.epoch += 1
            self._journal.add(EVENT.DEATH, [self._journal.objects.pop(dying)])

    def flush(self) -> None:
        self._journal.flush()

    def close(self) -> None:
        self.frame()
        self._journal.add(EVENT.END)
        self._journal.flush()
        lib.reel.is_on = False

    def _record(self, call: Call) -> Iterator[None]:
        if call.slot not in self._shapes:
            self._shapes[call.slot] = calls.Shape(call.slot)
        shape, journal, own = self._shapes[call.slot], self._journal, call.object()
        if call.interface and not (journal.number(own) and call.interface in own.interfaces):
            return
        journal.take_blits()
        method = journal.method(call.slot)
        words = [arguments.word_of(journal, shape, call, name) for name in call.arguments]
        try:
            blobs = list(arguments.blobs_of(shape, call))
        except TooLarge:
            blobs = None  # such a call nearly always fails
        work = (
            self._flipping(call, own)
            if shape.name == "Flip"
            else self._upkeep.around(shape, call, own)
        )
        next(work)
        # A flip waits first, and other threads' calls may take effect meanwhile.
        early = shape.is_replayed and shape.name != "Flip"
        place = journal.reserve() if early else 0
        self._changing += early
        yield
        self._changing -= early
        made = arguments.made_by(journal, shape, call)
        if not shape.takes_effect(call.result):
            blobs = []
        elif blobs is None:
            raise TooLarge(f"{shape.name} was passed over {LARGEST_BLOB >> 20} MB")
        journal.fill(
            place if early else journal.reserve(), [method, call.result, made, *words], blobs
        )
        next(work, None)
        lib.reel.epoch += shape.is_3d or shape.name in _OUTDATING or not isinstance(own, Surface)

    def _flipping(self, call: Call, front: Surface) -> Iterator[None]:
        if lib.screen.unfinished:
            self.frame()
        for surface in front.attachments.ring:
            self._writing.expect(surface)
        self._flipper = _thread.get_ident()
        yield
        self._flipper = 0
        if not call.failed and not lib.screen.unfinished:
            self.frame(even_if_same=True)


def _blit_slots() -> list[int]:
    """Each version's Blt, and then its BltFast."""
    return watch.slots_of("IDirectDrawSurface", "Blt BltFast")


_recorder: Recorder


def start() -> None:
    global _recorder
    path = modules.located(settings.record)
    try:
        _recorder = recorder = Recorder(open(path, "xb"))  # noqa: SIM115
    except OSError as error:
        log.write(f"There is no recording, since {path} cannot be made: {error.strerror}")
        return
    settings.renderer = "software"  # no two graphics cards give the same pixels
    watch.watch(sorted({*calls.recorded_slots()} - {*_blit_slots()}), recorder.watch)
    exiting.at_exit(_close)
    ComObject.mourners.append(lambda dying: recorder.guarded(recorder.mourn, dying))
    presenter.watchers.append(lambda views: recorder.guarded(recorder.frame) if views else None)
    lib.screen.announces_frames = True
    _thread.start_new_thread(_flush_often, ())


def frame_finished() -> None:
    _recorder.guarded(_recorder.finished)


def prepare_blit(words: int, is_fast: int) -> None:
    blit = pictures.Blit(ffi.unpack(ffi.cast("HANDLE *", words), 6), is_fast=bool(is_fast))
    _recorder.guarded(_recorder.prepare, blit)


def follow_blit_slowly() -> None:
    _recorder.guarded(_recorder.follow)


def _flush_often() -> None:
    """For a game that hangs, or is killed, between two frames."""
    while lib.reel.is_on:
        time.sleep(_BETWEEN_FLUSHES)
        with Locked():
            _recorder.guarded(_recorder.flush)


def _close() -> None:
    """The thread that holds the lock may never let go."""
    deadline = time.perf_counter() + 2
    while not lib.try_lock(lib.display_lock):
        if time.perf_counter() > deadline:
            return
        time.sleep(0.005)
    _recorder.guarded(_recorder.close)
    lib.exit_lock(lib.display_lock)
