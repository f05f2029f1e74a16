"""The player replays a recording from standard input, and sends its frames to standard output.

A recording is untrusted data. So a call only gets pointers to objects that the replay
created, and to buffers of recorded bytes that are large enough for the call.
Each `_on_` handler gets one event's 32-bit words and byte strings, as in docs/formats.md.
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
from freedirect.ddraw.device.display import display
from freedirect.ddraw.formats import DISPLAY_FORMATS
from freedirect.ddraw.surface.surface import Surface
from freedirect.ddraw.wrappers import Clipper
from freedirect.desktop.lock import Locked
from freedirect.desktop.present.presenter import presenter
from freedirect.desktop.window.windows import rect_size, rect_to_tuple
from freedirect.recording import calls, file, shadows
from freedirect.recording.file import make_corrupt_file_error
from freedirect.recording.frames import FrameGrabber, get_screen_palette
from freedirect.recording.pipes import StandardInput, send, send_note
from freedirect.recording.steps import StepReporter
from freedirect.settings import settings
from freedirect.state.d3d import D3D_HANDLES, TABLE_FOG
from freedirect.state.recording import EVENT, RECORDING
from freedirect.tools import surface_info
from freedirect.tools.watch import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from _core import CData

_PLACEHOLDER_PIXELS = ffi.new("BYTE[]", 1)


class Player:
    def __init__(self, frames: range, *, reports_steps: bool) -> None:
        """Send the frames with these numbers. With `reports_steps`, report each call in them."""
        self._frames, self._reports_steps = frames, reports_steps
        self._slots = {calls.slot_name(slot).encode(): slot for slot in calls.recorded_slots()}
        self._method_infos: list[calls.MethodInfo] = []
        # Each object keeps one reference that is never released. A DEATH event destroys it.
        self._objects: dict[int, ComObject] = {}
        self._begin_indexed_memory: dict[ComObject, list[CData]] = {}  # vertices in use until End
        self._grabber = FrameGrabber()
        self._steps: StepReporter | None = None
        self._frame_number = 1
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
            if self._frame_number >= self._frames.stop:
                return
            if self._reports_steps and not self._steps and self._frame_number in self._frames:
                self._steps = StepReporter()
            try:
                self._handlers[kind](words, blobs)
            except (LookupError, ValueError, OverflowError, StopIteration, model.ComError):
                raise make_corrupt_file_error(f"event {number} makes no sense") from None

    def _on_begin(self, words: tuple[int, ...], _: object) -> None:
        """Apply the recording's render settings. Version 0.1.0 stored none, and had fixed rules."""
        table_fog, clamp_depth = words[1:3] or (TABLE_FOG.Z, False)
        settings.table_fog = {TABLE_FOG.AUTO: "auto", TABLE_FOG.W: "w", TABLE_FOG.Z: "z"}[table_fog]
        settings.clamp_depth = bool(clamp_depth)

    def _on_method(self, _: object, blobs: list[bytes]) -> None:
        self._method_infos.append(calls.MethodInfo(self._slots[blobs[0]]))

    def _on_call(self, words: tuple[int, ...], blobs: list[bytes]) -> None:
        method, result, output, *raw_args = words  # `output` is an object number or a handle
        info = self._method_infos[method]
        call = Call(info.slot, raw_args)
        call.result, arguments = result, call.arguments
        for name, interface in info.object_params.items():
            arguments[name] = self._pointer(arguments[name], interface)
        if not info.needs_replay(result):
            if self._steps:
                self._steps.report_skipped(call)
            return
        if call.interface and (not call.object() or call.interface not in call.object().interfaces):
            raise ValueError
        if info.name == "SetSurfaceDesc" and call.object().caps & DDSCAPS.OVERLAY:
            raise ValueError  # a visible duplicate of the overlay could lose its memory
        memory = self._allocate_arguments(info, call, iter(blobs))
        if info.name == "SetCooperativeLevel":
            arguments["flags"] &= ~(DDSCL.CREATEDEVICEWINDOW | DDSCL.SETFOCUSWINDOW)
            arguments["window"] = (
                lib.GetDesktopWindow() if arguments["flags"] & DDSCL.EXCLUSIVE else 0
            )
        if info.returns_handle:
            # Later calls use the Direct3D handle that the game got.
            lib.d3d_handles.next_index = (output - D3D_HANDLES.FIRST) % D3D_HANDLES.MAX_COUNT
        call.raw_args = list(arguments.values())
        call.result = call_code(lib.slot_thunk_address(info.slot), *call.raw_args) & 0xFFFFFFFF
        if call.result == E.OUTOFMEMORY.code:
            raise MemoryError
        if not call.failed:
            self._register_output(info, call, output, memory)
        if info.name.startswith(("CreateSurface", "Flip", "Restore")):
            _check_primaries(has_flipped=info.name.startswith("Flip"))
        if self._steps:
            self._steps.report_call(call)

    def _pointer(self, number: int, interface: model.Interface) -> int:
        obj = self._objects.get(number)
        if not obj or obj.destroyed:
            return 0
        handle = obj.handle(interface if interface in obj.interfaces else obj.interfaces[0])
        return address_of(handle)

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

        for name, param in info.pointer_params.items():
            value = call.arguments[name]
            if name == info.out:
                value = address_of(allocate_copy(bytes(4), 4))
            elif name in info.sizes and value >= RECORDING.LOWEST_ADDRESS:
                data = next(blobs)
                copy = allocate_copy(data, info.sizes[name](call, data[: calls.HEADER_SIZE]))
                value = address_of(copy)
                if info.has_streams(name):
                    strided = ffi.cast("D3DDRAWPRIMITIVESTRIDEDDATA *", copy)
                    for stream, size in calls.strided_streams(call, strided):
                        data = next(blobs)
                        stream.lpvData = allocate_copy(data, size) if data else ffi.NULL
                elif isinstance(param.target, model.Struct):
                    _clear_pointers(param.target, copy)
            elif not calls.accepts_sentinel(param) or value >= RECORDING.LOWEST_ADDRESS:
                value = 0
            call.arguments[name] = value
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
        if isinstance(surface, Surface) and surface.state.is_client_memory:
            # Replace the game's memory, with room to spare: a row may be longer than the pitch.
            pitch, size = surface.memory.pitch, surface.memory.size
            block = lib.new_pixel_memory(pitch, size, 2 * surface.format.row_size(surface.size[0]))
            if not block:
                surface.destroy()
                raise MemoryError
            lib.set_surface_memory(surface.state, block)

    def _on_member(self, words: tuple[int, ...], _: object) -> None:
        number, root, index = words
        if isinstance(surface := self._objects.get(root), Surface):
            self._objects[number] = surface.members[index]

    def _on_death(self, words: tuple[int, ...], _: object) -> None:
        """Destroy an object, unless it has a live parent that would point to freed memory."""
        if obj := self._objects.pop(words[0], None):
            parent = obj.root if isinstance(obj, Surface) and not obj.destroyed else obj.outer
            if parent and parent is not obj and not parent.destroyed:
                raise ValueError
            obj.destroy()
            self._begin_indexed_memory.pop(obj, None)

    def _on_bytes(self, words: tuple[int, ...], blobs: list[bytes]) -> None:
        number, left, top, right, bottom = words
        obj, rect = self._objects.get(number), (left, top, right, bottom)
        if not obj or obj.destroyed:
            return
        memory, (width, height) = shadows.get_byte_plane(obj), rect_size(rect)
        if not memory or surface_info.clamp_rect(rect, shadows.full_rect(memory)) != rect:
            raise ValueError
        if len(blobs[0]) != width * height:
            raise ValueError
        if isinstance(obj, Surface):
            lib.resolve_surface(obj.state)  # copies what Direct3D has drawn to the memory
        delta = ffi.from_buffer("BYTE[]", blobs[0])
        lib.xor_bytes(shadows.subplane(memory, rect), surface_info.make_plane(delta, width, height))
        if isinstance(obj, Surface):
            lib.surface_changed(obj.state, ffi.addressof(obj.state.bounds))
            if self._steps:
                self._steps.report_write(obj)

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
        size = rect_size(rect := file.parse_rect(words[2:]))
        if self._frame_number in self._frames:
            if display.primary:
                lib.resolve_surface(display.primary.state)
                pixels = bytes(self._grabber.capture(rect))
            else:
                pixels = bytes(4 * size[0] * size[1])
            matches = bool(display.primary) and self._grabber.checksum == checksum
            send(EVENT.FRAME, (self._frame_number, milliseconds, matches, *size), [pixels])
        self._frame_number += 1


def _check_primaries(*, has_flipped: bool) -> None:
    """Check that primaries and their back buffers have one shape, because they swap memory."""
    if len({(primary.size, primary.format) for primary in display.primaries}) > 1:
        raise ValueError
    for primary in display.primaries if has_flipped else ():
        if len({rect_to_tuple(surface.state.bounds) for surface in primary.flip_chain}) > 1:
            raise ValueError


def _clear_pointers(struct: model.Struct, memory: CData) -> None:
    """Null a struct's pointers. `lpSurface` gets a placeholder, replaced before any read."""
    fields = ffi.cast(f"{struct.name} *", memory)
    for name, field_type in struct.fields.items():
        if isinstance(field_type, model.Pointer):
            setattr(fields, name, _PLACEHOLDER_PIXELS if name == "lpSurface" else ffi.NULL)


def replay_recording() -> bool:
    """Replay the frames that the command line has named in the environment."""
    first, last = map(int, os.environ["FREE_DIRECT_REPLAY_FRAMES"].split())
    player = Player(range(first, last + 1), reports_steps="FREE_DIRECT_REPLAY_STEPS" in os.environ)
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
