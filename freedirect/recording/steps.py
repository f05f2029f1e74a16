"""Tells the command line how one frame comes about: each call, and what it does to the surfaces."""

from __future__ import annotations

import json

from _core import ffi, lib

from freedirect.api import model, names
from freedirect.api.ddraw.flags import DDSD
from freedirect.api.recording import EVENT
from freedirect.api.win32 import WIN32
from freedirect.com.objects import owner_of
from freedirect.ddraw.display import display
from freedirect.ddraw.surface import Surface
from freedirect.desktop.windows import Area, corners, size_of
from freedirect.diagnostics import trace
from freedirect.recording import calls, memories
from freedirect.recording.file import encoded
from freedirect.tools import pictures
from freedirect.tools.watch import Call, parameters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from _core import CData

_MOST_PIXELS = 1 << 24  # of a surface that is shown


def send(kind: int, words: Sequence[int] = (), blobs: Sequence[bytes] = ()) -> None:
    """Python has no streams here."""
    data, output = encoded(kind, words, blobs), lib.GetStdHandle(WIN32.STD_OUTPUT_HANDLE)
    if not lib.WriteFile(output, data, len(data), ffi.new("DWORD *"), ffi.NULL):
        raise BrokenPipeError


def tell(what: dict[str, object], *blobs: bytes) -> None:
    send(EVENT.NOTE, (), [json.dumps(what).encode(), *blobs])


class Known:
    """A surface as the command line has it."""

    def __init__(self, surface: Surface) -> None:
        self.reach = corners(surface.state.reach)
        width, height = size_of(self.reach)
        self.memory = ffi.new("BYTE[]", 4 * width * height)
        self.colours = pictures.plane(self.memory, 4 * width, height)
        self.facts: dict[str, object] = {}
        self.version: object = None


class Steps:
    def __init__(self) -> None:
        self._known: dict[Surface, Known] = {}
        self._step({"text": "The surfaces as the frame begins"}, self._update_all())

    def passive(self, call: Call) -> None:
        """It is not made again, so its pointers lead nowhere."""
        for name, kind in parameters(call.slot).items():
            if isinstance(kind, model.Pointer):
                call.arguments[name] = 0
        self._step({"text": _spelled(call, hides_pointers=True)}, [])

    def written(self, surface: Surface) -> None:
        text = f"The game writes to {pictures.title(surface)}"
        self._step({"text": text}, self._update_all())

    def active(self, call: Call) -> None:
        step: dict[str, object] = {"text": _spelled(call)}
        if call.method.name not in ("Blt", "BltFast") or call.failed:
            self._step(step, self._update_all())
            return
        blit = pictures.Blit.of(call)
        assert blit.target
        step["area"] = area = _within(blit.target, blit.area)
        origin = blit.source.number if blit.source else "fill"
        step["label"] = "{} {} to {}, {}x{} at {},{}".format(
            call.method.name, origin, blit.target.number, *size_of(area), *area[:2]
        )
        if blit.source:
            step["source"], step["taken"] = blit.source.number, _within(blit.source, blit.taken)
            step["key"] = pictures.spelled(blit.source_key)
        self._update(blit.target, blit.area)
        self._step(step, [blit.target])

    def _step(self, step: dict[str, object], changed: list[Surface]) -> None:
        """Colour says more than depth."""
        changed.sort(key=lambda surface: pictures.role(surface) == "depth buffer")
        tell({"step": step | ({"target": changed[0].number} if changed else {})})

    def _update_all(self) -> list[Surface]:
        """Returns those that look different."""
        living = [surface for device in display.devices for surface in device.surfaces]
        for gone in self._known.keys() - set(living):
            del self._known[gone]
            tell({"gone": gone.number})
        return [surface for surface in living if self._update(surface)]

    def _update(self, surface: Surface, area: Area | None = None) -> bool:
        reach = corners(surface.state.reach)
        width, height = size_of(reach)
        if width * height > _MOST_PIXELS:
            return False
        if surface not in self._known or self._known[surface].reach != reach:
            surface.handle(surface.interfaces[0])  # which gives it a number
            self._known[surface], area = Known(surface), None
        known, key = self._known[surface], pictures.key_of(surface)
        palette = _palette(surface)
        version = surface.state.changes, key, pictures.key_of(surface, DDSD.CKDESTBLT), palette
        if version == known.version:
            return False
        known.version = version
        facts = _facts(surface, palette)
        if is_new := facts != known.facts:
            known.facts = facts
            tell({"surface": facts})
        return self._patch(surface, known, area or reach) or is_new

    def _patch(self, surface: Surface, known: Known, area: Area) -> bool:
        data, _ = pictures.colours(surface, area, pictures.key_of(surface))
        left, top, right, bottom = _within(surface, area)
        kept = memories.part(known.colours, (4 * left, top, 4 * right, bottom))
        memory = ffi.from_buffer("BYTE[]", data)
        now = pictures.plane(memory, 4 * (right - left), bottom - top)
        x0, y0, x1, y1 = corners(lib.differing(kept, now))
        if y1 <= y0:
            return False
        lib.copy_bytes(kept, now)
        x0, x1 = x0 // 4, (x1 + 3) // 4
        rows = (data[y * now.pitch + 4 * x0 : y * now.pitch + 4 * x1] for y in range(y0, y1))
        tell({"patch": [surface.number, left + x0, top + y0, x1 - x0, y1 - y0]}, b"".join(rows))
        return True


def _within(surface: Surface, area: Area) -> Area:
    """A primary may begin left of, or above, the desktop's corner."""
    x, y = surface.state.reach.left, surface.state.reach.top
    return area[0] - x, area[1] - y, area[2] - x, area[3] - y


def _palette(surface: Surface) -> str:
    """Six hexadecimal digits for each colour."""
    if not surface.format.indexed:
        return ""
    entries = bytearray(ffi.buffer(surface.state.image.format.palette, 4 << surface.format.bits))
    del entries[3::4]
    return entries.hex()


def _facts(surface: Surface, palette: str) -> dict[str, object]:
    key = pictures.key_of(surface)
    return {
        "number": surface.number,
        "description": pictures.description(surface),
        "size": size_of(corners(surface.state.reach)),
        "palette": palette,
        "sourceKey": pictures.spelled(key),
        "targetKey": pictures.spelled(pictures.key_of(surface, DDSD.CKDESTBLT)),
        "keyColour": _colour_of(surface, key[0]) if key[2] and surface.format.depth else "",
    }


def _colour_of(surface: Surface, value: int) -> str:
    pixel, colour = ffi.new("DWORD *", value), ffi.new("BYTE[4]")
    source = pictures.plane(ffi.cast("BYTE *", pixel), 1, 1, surface.format.depth)
    image: tuple[CData, CData] = source, surface.state.image.format
    lib.read_colours(pictures.plane(colour, 1, 1, 4), image, (0, 0, 1, 1), pictures.NO_KEY)
    return bytes(colour)[2::-1].hex()


def _spelled(call: Call, *, hides_pointers: bool = False) -> str:
    """With names for the objects, and without addresses, which are the replay's own."""
    parts = []
    for name, kind in parameters(call.slot).items():
        word = call.arguments[name]
        if isinstance(kind, model.Interface | model.Optional):
            value = _title(word)
        elif isinstance(kind, model.Out):
            if hides_pointers or call.failed or not owner_of(call.stored(name)):
                continue
            value = _title(call.stored(name))
        elif isinstance(kind, model.Pointer):
            value = trace.argument(kind, word, call.failed)
            if hides_pointers or value.startswith("0x"):
                continue
        else:
            value = names.number(kind, word)
        parts.append(value if name == "self" else f"{name}={value}")
    title = calls.name_of(call.slot)
    return f"{title}({', '.join(parts)}) = {names.result(call.method, call.result)}"


def _title(pointer: int) -> str:
    owner = owner_of(pointer)
    if not owner:
        return "NULL"
    return f"{type(owner).__name__.lower()} {owner.number}"
