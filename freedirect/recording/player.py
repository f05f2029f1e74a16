"""Replays the recording on standard input, and sends its frames back on standard output.

A recording is data. Each pointer that a call gets here is to an object that the replay has made, or
to a copy of the recording's own bytes that is as long as the call will read.
"""

from __future__ import annotations

import os

from _core import ffi, lib

from freedirect.api import model
from freedirect.api.com import E
from freedirect.api.d3d.state import TABLE_FOG
from freedirect.api.ddraw.flags import DDSCAPS, DDSCL
from freedirect.api.ddraw.library import DDRAW
from freedirect.api.model import signed
from freedirect.api.recording import EVENT, REEL
from freedirect.com import dispatch
from freedirect.com.memory import address_of
from freedirect.com.memory import call as call_code
from freedirect.com.objects import ComObject, owner_of
from freedirect.d3d.token import Token
from freedirect.ddraw.clipper import Clipper
from freedirect.ddraw.display import display
from freedirect.ddraw.formats import DISPLAY_FORMATS
from freedirect.ddraw.storage import Storage
from freedirect.ddraw.surface import Surface
from freedirect.desktop.lock import Locked
from freedirect.desktop.presenter import presenter
from freedirect.desktop.windows import corners, size_of
from freedirect.recording import calls, file, memories
from freedirect.recording.camera import Camera, screen_palette
from freedirect.recording.file import damage
from freedirect.recording.pipes import Input, send, tell
from freedirect.recording.steps import Steps
from freedirect.settings import settings
from freedirect.tools import pictures
from freedirect.tools.watch import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from _core import CData

_NOWHERE = ffi.new("BYTE[]", 1)


class Player:
    def __init__(self, wanted: range, *, in_steps: bool) -> None:
        self._wanted, self._in_steps = wanted, in_steps
        self._slots = {calls.name_of(slot).encode(): slot for slot in calls.recorded_slots()}
        self._shapes: list[calls.Shape] = []
        # Each has a reference that is never released, and ends when the recording says so.
        self._objects: dict[int, ComObject] = {}
        self._gathered: dict[ComObject, list[CData]] = {}  # what BeginIndexed reads until End
        self._camera = Camera()
        self._steps: Steps | None = None
        self._frame = 1
        self._handlers: dict[int, Callable[..., None]] = {
            EVENT.BEGIN: self._begin,
            EVENT.METHOD: self._method,
            EVENT.CALL: self._call,
            EVENT.MEMBER: self._member,
            EVENT.DEATH: self._death,
            EVENT.BYTES: self._bytes,
            EVENT.DESKTOP: self._desktop,
            EVENT.WINDOW: self._window,
            EVENT.COLOURS: self._colours,
            EVENT.FRAME: self._show,
            EVENT.END: lambda *_: None,
        }

    def play(self, events: Iterator[file.Event]) -> None:
        for number, (kind, words, blobs) in enumerate(events, 1):
            if self._frame >= self._wanted.stop:
                return
            if self._in_steps and not self._steps and self._frame in self._wanted:
                self._steps = Steps()
            try:
                self._handlers[kind](words, blobs)
            except (LookupError, ValueError, OverflowError, StopIteration, model.ComError):
                raise damage(f"event {number} makes no sense") from None

    def _begin(self, words: tuple[int, ...], _: object) -> None:
        """Draw by the settings of the recording. Version 0.1.0 stored none, and had fixed rules."""
        table_fog, clamp_depth = words[1:3] or (TABLE_FOG.Z, False)
        settings.table_fog = {TABLE_FOG.AUTO: "auto", TABLE_FOG.W: "w", TABLE_FOG.Z: "z"}[table_fog]
        settings.clamp_depth = bool(clamp_depth)

    def _method(self, _: object, blobs: list[bytes]) -> None:
        self._shapes.append(calls.Shape(self._slots[blobs[0]]))

    def _call(self, words: tuple[int, ...], blobs: list[bytes]) -> None:
        method, result, made, *given = words
        shape = self._shapes[method]
        call = Call(shape.slot, given)
        call.result, arguments = result, call.arguments
        for name, interface in shape.objects.items():
            arguments[name] = self._pointer(arguments[name], interface)
        if not shape.takes_effect(result):
            if self._steps:
                self._steps.passive(call)
            return
        if call.interface and (not call.object() or call.interface not in call.object().interfaces):
            raise ValueError
        if shape.name == "SetSurfaceDesc" and call.object().caps & DDSCAPS.OVERLAY:
            raise ValueError  # a duplicate would shrink while it shows
        memory = self._give_memory(shape, call, iter(blobs))
        if shape.name == "SetCooperativeLevel":
            arguments["flags"] &= ~(DDSCL.CREATEDEVICEWINDOW | DDSCL.SETFOCUSWINDOW)
            arguments["window"] = (
                lib.GetDesktopWindow() if arguments["flags"] & DDSCL.EXCLUSIVE else 0
            )
        if shape.gives_handle:
            Token.next_handle = made
        call.words = list(arguments.values())
        call.result = call_code(lib.code_of_slot(shape.slot), *call.words) & 0xFFFFFFFF
        if call.result == E.OUTOFMEMORY.code:
            raise MemoryError
        if not call.failed:
            self._keep(shape, call, made, memory)
        if shape.name.startswith(("CreateSurface", "Flip", "Restore")):
            _check_primaries(has_flipped=shape.name.startswith("Flip"))
        if self._steps:
            self._steps.active(call)

    def _pointer(self, number: int, interface: model.Interface) -> int:
        owner = self._objects.get(number)
        if not owner or owner.destroyed:
            return 0
        return owner.handle(
            interface if interface in owner.interfaces else owner.interfaces[0]
        ).address

    def _give_memory(self, shape: calls.Shape, call: Call, blobs: Iterator[bytes]) -> list[CData]:
        memory: list[CData] = []

        def placed(data: bytes, size: int) -> CData:
            if len(data) != size:
                raise ValueError
            memory.append(ffi.new("BYTE[]", size + 1))
            ffi.memmove(memory[-1], data, size)
            return memory[-1]

        for name, kind in shape.pointers.items():
            word = call.arguments[name]
            if name == shape.out:
                word = address_of(placed(bytes(4), 4))
            elif name in shape.sizes and word >= REEL.PRESENT:
                data = next(blobs)
                copy = placed(data, shape.sizes[name](call, data[: calls.HEAD]))
                word = address_of(copy)
                if shape.has_streams(name):
                    strided = ffi.cast("D3DDRAWPRIMITIVESTRIDEDDATA *", copy)
                    for stream, size in calls.streams(call, strided):
                        data = next(blobs)
                        stream.lpvData = placed(data, size) if data else ffi.NULL
                elif isinstance(kind.target, model.Struct):
                    _defuse(kind.target, copy)
            elif not calls.may_select(kind) or word >= REEL.PRESENT:
                word = 0
            call.arguments[name] = word
        return memory

    def _keep(self, shape: calls.Shape, call: Call, number: int, memory: list[CData]) -> None:
        made = owner_of(call.stored(shape.out)) if shape.out and not shape.gives_handle else None
        if made:
            self._objects[number] = made
        if shape.name == "BeginIndexed":
            self._gathered[call.object()] = memory
        surface = call.object() if shape.name == "SetSurfaceDesc" else made
        if isinstance(surface, Surface) and surface.storage.foreign:
            # A row may be longer than the pitch.
            pitch, size = surface.storage.pitch, surface.storage.size
            try:
                block = ffi.new("BYTE[]", size + 2 * surface.format.row_size(surface.size[0]))
            except MemoryError:
                surface.destroy()
                raise
            surface.take(Storage(block + 0, pitch, size, block))

    def _member(self, words: tuple[int, ...], _: object) -> None:
        number, root, place = words
        if isinstance(surface := self._objects.get(root), Surface):
            self._objects[number] = surface.attachments.family[place]

    def _death(self, words: tuple[int, ...], _: object) -> None:
        """A part goes with its whole, which would otherwise point to freed memory."""
        if dying := self._objects.pop(words[0], None):
            whole = dying.attachments.root if isinstance(dying, Surface) else dying.outer
            if whole and whole is not dying and not whole.destroyed:
                raise ValueError
            dying.destroy()
            self._gathered.pop(dying, None)

    def _bytes(self, words: tuple[int, ...], blobs: list[bytes]) -> None:
        number, left, top, right, bottom = words
        owner, area = self._objects.get(number), (left, top, right, bottom)
        if not owner or owner.destroyed:
            return
        live, (width, height) = memories.bytes_of(owner), size_of(area)
        if not live or pictures.common(area, memories.whole(live)) != area:
            raise ValueError
        if len(blobs[0]) != width * height:
            raise ValueError
        if isinstance(owner, Surface):
            lib.take_back(owner.state)
        change = ffi.from_buffer("BYTE[]", blobs[0])
        lib.toggle_bytes(memories.part(live, area), pictures.plane(change, width, height))
        if isinstance(owner, Surface):
            lib.surface_changed(owner.state, ffi.addressof(owner.state.reach))
            if self._steps:
                self._steps.written(owner)

    def _desktop(self, words: tuple[int, ...], _: object) -> None:
        width, height, bits = words[:3]
        reach, own = file.area(words[3:]), file.area((0, 0, width, height))
        if bits not in DISPLAY_FORMATS or pictures.common(own, reach) != own:
            raise ValueError
        display.imitate_desktop((width, height, bits), reach)

    def _window(self, words: tuple[int, ...], _: object) -> None:
        left, top, right, bottom = map(signed, words[1:])
        if isinstance(clipper := self._objects.get(words[0]), Clipper):
            clipper.clip_to((left, top, right, bottom))

    def _colours(self, _: object, blobs: list[bytes]) -> None:
        screen_palette()[:] = blobs[0]

    def _show(self, words: tuple[int, ...], _: object) -> None:
        moment, checksum = words[:2]
        area = file.area(words[2:])
        if self._frame in self._wanted:
            if display.primary:
                lib.take_back(display.primary.state)
                display.update_overlays()  # one that is a back buffer may have other memory by now
                pixels = bytes(self._camera.take(area))
            else:
                pixels = bytes(4 * size_of(area)[0] * size_of(area)[1])
            is_same = bool(display.primary) and self._camera.checksum == checksum
            send(EVENT.FRAME, (self._frame, moment, is_same, *size_of(area)), [pixels])
        self._frame += 1


def _check_primaries(*, has_flipped: bool) -> None:
    """They take each other's memory, and their back buffers', which must have the same shape."""
    if len({(primary.size, primary.format) for primary in display.primaries}) > 1:
        raise ValueError
    for primary in display.primaries if has_flipped else ():
        if len({corners(surface.state.reach) for surface in primary.attachments.ring}) > 1:
            raise ValueError


def _defuse(struct: model.Struct, memory: CData) -> None:
    """A surface's own memory must exist until `_keep` replaces it. Nothing reads it before."""
    fields = ffi.cast(f"{struct.name} *", memory)
    for name, kind in struct.fields.items():
        if isinstance(kind, model.Pointer):
            setattr(fields, name, _NOWHERE if name == "lpSurface" else ffi.NULL)


def replay_recording() -> bool:
    """The command line has put what it wants into the environment."""
    first, last = map(int, os.environ["FREE_DIRECT_REPLAY_FRAMES"].split())
    player = Player(range(first, last + 1), in_steps="FREE_DIRECT_REPLAY_STEPS" in os.environ)
    presenter.is_wanted = False
    dispatch.exports_of(DDRAW)
    dispatch.load_compiled("d3d")
    try:
        with Locked():
            player.play(file.read(Input()))
    except file.Refusal as refusal:
        tell({"refusal": str(refusal)})
    except MemoryError:
        tell({"refusal": "needs more memory than a 32-bit program has"})
    send(EVENT.END)
    return True
