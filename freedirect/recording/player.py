"""The player replays a recording from standard input, and sends its frames to standard output.

A recording is untrusted data. Each pointer that a call gets is to an object that the replay
created, or to a copy of the recording's own bytes that is as long as the call will read.
"""

from __future__ import annotations

import os

from _core import ffi, lib

from freedirect.api import model
from freedirect.api.com import E
from freedirect.api.ddraw.flags import DDSCAPS, DDSCL
from freedirect.api.dlls.ddraw import DDRAW
from freedirect.api.model import signed
from freedirect.com import callbacks, dispatch
from freedirect.com.memory import address_of
from freedirect.com.memory import call as call_code
from freedirect.com.objects import ComObject
from freedirect.d3d.objects.game_handle import GameHandle
from freedirect.ddraw.clipper import Clipper
from freedirect.ddraw.device.display import display
from freedirect.ddraw.formats import DISPLAY_FORMATS
from freedirect.ddraw.surface.storage import Storage
from freedirect.ddraw.surface.surface import Surface
from freedirect.desktop.lock import Locked
from freedirect.desktop.present.presenter import presenter
from freedirect.desktop.window.windows import rect_size, rect_to_tuple
from freedirect.recording import calls, file, shadows
from freedirect.recording.file import make_damage_error
from freedirect.recording.frames import FrameGrabber, get_screen_palette
from freedirect.recording.pipes import StandardInput, send, send_note
from freedirect.recording.steps import StepReporter
from freedirect.settings import settings
from freedirect.state.d3d import TABLE_FOG
from freedirect.state.recording import EVENT, RECORDING
from freedirect.tools import surface_info
from freedirect.tools.watch import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from _core import CData

_PLACEHOLDER_PIXELS = ffi.new("BYTE[]", 1)


class Player:
    def __init__(self, frames: range, *, in_steps: bool) -> None:
        self._frames, self._in_steps = frames, in_steps
        self._slots = {calls.slot_name(slot).encode(): slot for slot in calls.recorded_slots()}
        self._method_infos: list[calls.MethodInfo] = []
        # Each object keeps one reference that is never released. A DEATH event destroys it.
        self._objects: dict[int, ComObject] = {}
        self._begin_indexed_memory: dict[ComObject, list[CData]] = {}  # vertices in use until End
        self._grabber = FrameGrabber()
        self._steps: StepReporter | None = None
        self._frame = 1
        self._handlers: dict[int, Callable[..., None]] = {
            EVENT.BEGIN: self._on_begin,
            EVENT.METHOD: self._on_method,
            EVENT.CALL: self._on_call,
            EVENT.MEMBER: self._on_member,
            EVENT.DEATH: self._on_death,
            EVENT.BYTES: self._on_bytes,
            EVENT.DESKTOP: self._on_desktop,
            EVENT.WINDOW: self._on_window,
            EVENT.COLOURS: self._on_colours,
            EVENT.FRAME: self._on_frame,
            EVENT.END: lambda *_: None,
        }

    def play(self, events: Iterator[file.Event]) -> None:
        for number, (kind, words, blobs) in enumerate(events, 1):
            if self._frame >= self._frames.stop:
                return
            if self._in_steps and not self._steps and self._frame in self._frames:
                self._steps = StepReporter()
            try:
                self._handlers[kind](words, blobs)
            except (LookupError, ValueError, OverflowError, StopIteration, model.ComError):
                raise make_damage_error(f"event {number} makes no sense") from None

    def _on_begin(self, words: tuple[int, ...], _: object) -> None:
        """Apply the recording's render settings. Version 0.1.0 stored none, and had fixed rules."""
        table_fog, clamp_depth = words[1:3] or (TABLE_FOG.Z, False)
        settings.table_fog = {TABLE_FOG.AUTO: "auto", TABLE_FOG.W: "w", TABLE_FOG.Z: "z"}[table_fog]
        settings.clamp_depth = bool(clamp_depth)

    def _on_method(self, _: object, blobs: list[bytes]) -> None:
        self._method_infos.append(calls.MethodInfo(self._slots[blobs[0]]))

    def _on_call(self, words: tuple[int, ...], blobs: list[bytes]) -> None:
        method, result, created, *argument_words = words
        info = self._method_infos[method]
        call = Call(info.slot, argument_words)
        call.result, arguments = result, call.arguments
        for name, interface in info.objects.items():
            arguments[name] = self._pointer(arguments[name], interface)
        if not info.takes_effect(result):
            if self._steps:
                self._steps.report_skipped(call)
            return
        if call.interface and (not call.object() or call.interface not in call.object().interfaces):
            raise ValueError
        if info.name == "SetSurfaceDesc" and call.object().caps & DDSCAPS.OVERLAY:
            raise ValueError  # a duplicate surface would shrink while it is shown
        memory = self._allocate_arguments(info, call, iter(blobs))
        if info.name == "SetCooperativeLevel":
            arguments["flags"] &= ~(DDSCL.CREATEDEVICEWINDOW | DDSCL.SETFOCUSWINDOW)
            arguments["window"] = (
                lib.GetDesktopWindow() if arguments["flags"] & DDSCL.EXCLUSIVE else 0
            )
        if info.returns_handle:
            GameHandle.next_handle = created
        call.words = list(arguments.values())
        call.result = call_code(lib.slot_thunk_address(info.slot), *call.words) & 0xFFFFFFFF
        if call.result == E.OUTOFMEMORY.code:
            raise MemoryError
        if not call.failed:
            self._register_output(info, call, created, memory)
        if info.name.startswith(("CreateSurface", "Flip", "Restore")):
            _check_primaries(has_flipped=info.name.startswith("Flip"))
        if self._steps:
            self._steps.report_call(call)

    def _pointer(self, number: int, interface: model.Interface) -> int:
        owner = self._objects.get(number)
        if not owner or owner.destroyed:
            return 0
        return owner.handle(
            interface if interface in owner.interfaces else owner.interfaces[0]
        ).address

    def _allocate_arguments(
        self, info: calls.MethodInfo, call: Call, blobs: Iterator[bytes]
    ) -> list[CData]:
        memory: list[CData] = []

        def allocate_copy(data: bytes, size: int) -> CData:
            if len(data) != size:
                raise ValueError
            memory.append(ffi.new("BYTE[]", size + 1))
            ffi.memmove(memory[-1], data, size)
            return memory[-1]

        for name, kind in info.pointers.items():
            word = call.arguments[name]
            if name == info.out:
                word = address_of(allocate_copy(bytes(4), 4))
            elif name in info.sizes and word >= RECORDING.NON_NULL:
                data = next(blobs)
                copy = allocate_copy(data, info.sizes[name](call, data[: calls.HEADER_SIZE]))
                word = address_of(copy)
                if info.has_streams(name):
                    strided = ffi.cast("D3DDRAWPRIMITIVESTRIDEDDATA *", copy)
                    for stream, size in calls.strided_streams(call, strided):
                        data = next(blobs)
                        stream.lpvData = allocate_copy(data, size) if data else ffi.NULL
                elif isinstance(kind.target, model.Struct):
                    _clear_pointers(kind.target, copy)
            elif not calls.accepts_constant(kind) or word >= RECORDING.NON_NULL:
                word = 0
            call.arguments[name] = word
        return memory

    def _register_output(
        self, info: calls.MethodInfo, call: Call, number: int, memory: list[CData]
    ) -> None:
        created = None if info.returns_handle else call.created_object()
        if created:
            self._objects[number] = created
        if info.name == "BeginIndexed":
            self._begin_indexed_memory[call.object()] = memory
        surface = call.object() if info.name == "SetSurfaceDesc" else created
        if isinstance(surface, Surface) and surface.storage.is_client_memory:
            # A row may be longer than the pitch.
            pitch, size = surface.storage.pitch, surface.storage.size
            try:
                block = ffi.new("BYTE[]", size + 2 * surface.format.row_size(surface.size[0]))
            except MemoryError:
                surface.destroy()
                raise
            surface.set_storage(Storage(block + 0, pitch, size, block))

    def _on_member(self, words: tuple[int, ...], _: object) -> None:
        number, root, index = words
        if isinstance(surface := self._objects.get(root), Surface):
            self._objects[number] = surface.attachments.complex_members[index]

    def _on_death(self, words: tuple[int, ...], _: object) -> None:
        """Destroy an object. Refuse a child of a live parent, which would point to freed memory."""
        if obj := self._objects.pop(words[0], None):
            parent = obj.attachments.root if isinstance(obj, Surface) else obj.outer
            if parent and parent is not obj and not parent.destroyed:
                raise ValueError
            obj.destroy()
            self._begin_indexed_memory.pop(obj, None)

    def _on_bytes(self, words: tuple[int, ...], blobs: list[bytes]) -> None:
        number, left, top, right, bottom = words
        owner, rect = self._objects.get(number), (left, top, right, bottom)
        if not owner or owner.destroyed:
            return
        live, (width, height) = shadows.get_byte_plane(owner), rect_size(rect)
        if not live or surface_info.clamp_rect(rect, shadows.full_rect(live)) != rect:
            raise ValueError
        if len(blobs[0]) != width * height:
            raise ValueError
        if isinstance(owner, Surface):
            lib.resolve_surface(owner.state)
        delta = ffi.from_buffer("BYTE[]", blobs[0])
        lib.xor_bytes(shadows.subplane(live, rect), surface_info.make_plane(delta, width, height))
        if isinstance(owner, Surface):
            lib.surface_changed(owner.state, ffi.addressof(owner.state.bounds))
            if self._steps:
                self._steps.report_write(owner)

    def _on_desktop(self, words: tuple[int, ...], _: object) -> None:
        width, height, bits = words[:3]
        bounds, primary_rect = file.parse_rect(words[3:]), file.parse_rect((0, 0, width, height))
        if (
            bits not in DISPLAY_FORMATS
            or surface_info.clamp_rect(primary_rect, bounds) != primary_rect
        ):
            raise ValueError
        display.imitate_desktop((width, height, bits), bounds)

    def _on_window(self, words: tuple[int, ...], _: object) -> None:
        left, top, right, bottom = map(signed, words[1:])
        if isinstance(clipper := self._objects.get(words[0]), Clipper):
            clipper.clip_to((left, top, right, bottom))

    def _on_colours(self, _: object, blobs: list[bytes]) -> None:
        get_screen_palette()[:] = blobs[0]

    def _on_frame(self, words: tuple[int, ...], _: object) -> None:
        milliseconds, checksum = words[:2]
        rect = file.parse_rect(words[2:])
        if self._frame in self._frames:
            if display.primary:
                lib.resolve_surface(display.primary.state)
                display.update_overlays()  # an overlay that is a back buffer may have been flipped
                pixels = bytes(self._grabber.capture(rect))
            else:
                pixels = bytes(4 * rect_size(rect)[0] * rect_size(rect)[1])
            is_same = bool(display.primary) and self._grabber.checksum == checksum
            send(EVENT.FRAME, (self._frame, milliseconds, is_same, *rect_size(rect)), [pixels])
        self._frame += 1


def _check_primaries(*, has_flipped: bool) -> None:
    """Check that primaries and their back buffers have one shape, because they swap memory."""
    if len({(primary.size, primary.format) for primary in display.primaries}) > 1:
        raise ValueError
    for primary in display.primaries if has_flipped else ():
        if (
            len({rect_to_tuple(surface.state.bounds) for surface in primary.attachments.flip_chain})
            > 1
        ):
            raise ValueError


def _clear_pointers(struct: model.Struct, memory: CData) -> None:
    """Null a struct's pointers. `lpSurface` gets a placeholder, replaced before any read."""
    fields = ffi.cast(f"{struct.name} *", memory)
    for name, kind in struct.fields.items():
        if isinstance(kind, model.Pointer):
            setattr(fields, name, _PLACEHOLDER_PIXELS if name == "lpSurface" else ffi.NULL)


def replay_recording() -> bool:
    """Replay the frames that the command line has named in the environment."""
    first, last = map(int, os.environ["FREE_DIRECT_REPLAY_FRAMES"].split())
    player = Player(range(first, last + 1), in_steps="FREE_DIRECT_REPLAY_STEPS" in os.environ)
    presenter.is_enabled = False
    callbacks.call("load_exports", DDRAW)
    dispatch.load_compiled("d3d")
    try:
        with Locked():
            player.play(file.read(StandardInput()))
    except file.RecordingError as error:
        send_note({"refusal": str(error)})
    except MemoryError:
        send_note({"refusal": "needs more memory than a 32-bit program has"})
    send(EVENT.END)
    return True
