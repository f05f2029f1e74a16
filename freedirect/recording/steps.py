"""This module reports a replayed frame to the command line, as a step for each call or write."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api import model, names
from freedirect.api.ddraw.flags import DDSD
from freedirect.com.objects import find_com_object
from freedirect.ddraw.device.display import display
from freedirect.ddraw.surface.surface import NO_COLOUR_KEY, Surface
from freedirect.desktop.window.windows import Rect, rect_size, rect_to_tuple
from freedirect.diagnostics import trace
from freedirect.recording import calls, shadows
from freedirect.recording.pipes import send_note
from freedirect.tools import surface_info
from freedirect.tools.watch import Call, parameters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

_MAX_SURFACE_PIXELS = 1 << 24  # larger surfaces are left out of the report


class ReportedSurface:
    """The state of a surface as it was last sent to the command line."""

    def __init__(self, surface: Surface) -> None:
        self.bounds = rect_to_tuple(surface.state.bounds)
        width, height = rect_size(self.bounds)
        self.memory = ffi.new("BYTE[]", 4 * width * height)
        self.bgra = surface_info.make_plane(self.memory, 4 * width, height)
        self.properties: dict[str, object] = {}
        self.fingerprint: object = None  # differs whenever the surface may look different


class StepReporter:
    def __init__(self) -> None:
        self._reported: dict[Surface, ReportedSurface] = {}
        self._send_step({"text": "The surfaces as the frame begins"}, self._update_all())

    def report_skipped(self, call: Call) -> None:
        """Report a call that is not replayed. Its pointer arguments point to nothing."""
        for name, param in parameters(call.slot).items():
            if isinstance(param, model.Pointer):
                call.arguments[name] = 0
        self._send_step({"text": _format_call(call, hides_pointers=True)}, [])

    def report_write(self, surface: Surface) -> None:
        text = f"The game writes to {surface_info.surface_name(surface)}"
        self._send_step({"text": text}, self._update_all())

    def report_call(self, call: Call) -> None:
        step: dict[str, object] = {"text": _format_call(call)}
        if call.method.name not in ("Blt", "BltFast") or call.failed:
            self._send_step(step, self._update_all())
            return
        blit = surface_info.Blit.from_call(call)
        assert blit.dest
        step["destRect"] = rect = _to_local_rect(blit.dest, blit.dest_rect)
        source_label = blit.source.number if blit.source else "fill"
        step["label"] = "{} {} to {}, {}x{} at {},{}".format(
            call.method.name, source_label, blit.dest.number, *rect_size(rect), *rect[:2]
        )
        if blit.source:
            step["source"] = blit.source.number
            step["sourceRect"] = _to_local_rect(blit.source, blit.source_rect)
            step["key"] = surface_info.format_colour_key(blit.source_key)
        self._update(blit.dest, blit.dest_rect)
        self._send_step(step, [blit.dest])

    def _send_step(self, step: dict[str, object], changed: list[Surface]) -> None:
        """Send a step. Its target is the first changed surface, with depth buffers last."""
        changed.sort(key=lambda surface: surface_info.surface_role(surface) == "depth buffer")
        send_note({"step": step | ({"target": changed[0].number} if changed else {})})

    def _update_all(self) -> list[Surface]:
        """Report all changes, and return the surfaces that look different."""
        live_surfaces = [
            surface for device in display.directdraw_objects for surface in device.surfaces
        ]
        for destroyed in self._reported.keys() - set(live_surfaces):
            del self._reported[destroyed]
            send_note({"destroyed": destroyed.number})
        return [surface for surface in live_surfaces if self._update(surface)]

    def _update(self, surface: Surface, rect: Rect | None = None) -> bool:
        bounds = rect_to_tuple(surface.state.bounds)
        width, height = rect_size(bounds)
        if width * height > _MAX_SURFACE_PIXELS:
            return False
        if surface not in self._reported or self._reported[surface].bounds != bounds:
            surface.register()  # this numbers the surface
            self._reported[surface], rect = ReportedSurface(surface), None
        reported, key = self._reported[surface], surface.colour_key()
        palette = _format_palette(surface)
        dest_key = surface.colour_key(DDSD.CKDESTBLT)
        fingerprint = surface.state.change_count, key, dest_key, palette
        if fingerprint == reported.fingerprint:
            return False
        reported.fingerprint = fingerprint
        properties = _describe_surface(surface, palette)
        if has_new_properties := properties != reported.properties:
            reported.properties = properties
            send_note({"surface": properties})
        return self._send_patch(surface, reported, rect or bounds) or has_new_properties

    def _send_patch(self, surface: Surface, reported: ReportedSurface, rect: Rect) -> bool:
        """Send the pixels that have changed in `rect`, and return whether there are any."""
        data, _ = surface_info.read_bgra(surface, rect, surface.colour_key())
        left, top, right, bottom = _to_local_rect(surface, rect)
        old = shadows.subplane(reported.bgra, (4 * left, top, 4 * right, bottom))
        memory = ffi.from_buffer("BYTE[]", data)
        new = surface_info.make_plane(memory, 4 * (right - left), bottom - top)
        x0, y0, x1, y1 = rect_to_tuple(lib.find_changed_rect(old, new))
        if y1 <= y0:
            return False
        lib.copy_bytes(old, new)
        x0, x1 = x0 // 4, (x1 + 3) // 4  # from bytes to whole pixels
        rows = (data[y * new.pitch + 4 * x0 : y * new.pitch + 4 * x1] for y in range(y0, y1))
        send_note(
            {"patch": [surface.number, left + x0, top + y0, x1 - x0, y1 - y0]}, b"".join(rows)
        )
        return True


def _to_local_rect(surface: Surface, rect: Rect) -> Rect:
    """Make the rectangle relative to the surface's corner, which is negative on some desktops."""
    x, y = surface.state.bounds.left, surface.state.bounds.top
    return rect[0] - x, rect[1] - y, rect[2] - x, rect[3] - y


def _format_palette(surface: Surface) -> str:
    """Return the palette as six hexadecimal digits for each colour."""
    if not surface.format.indexed:
        return ""
    entries = bytearray(ffi.buffer(surface.state.image.format.palette, 4 << surface.format.bits))
    del entries[3::4]  # the flags of each PALETTEENTRY
    return entries.hex()


def _describe_surface(surface: Surface, palette: str) -> dict[str, object]:
    low, _, mask = key = surface.colour_key()
    return {
        "number": surface.number,
        "description": surface_info.describe_surface(surface),
        "size": rect_size(rect_to_tuple(surface.state.bounds)),
        "palette": palette,
        "sourceKey": surface_info.format_colour_key(key),
        "targetKey": surface_info.format_colour_key(surface.colour_key(DDSD.CKDESTBLT)),
        "keyColour": _format_colour(surface, low)
        if mask and surface.format.bytes_per_pixel
        else "",
    }


def _format_colour(surface: Surface, value: int) -> str:
    pixel, colour = ffi.new("DWORD *", value), ffi.new("BYTE[4]")
    source = surface_info.make_plane(
        ffi.cast("BYTE *", pixel), 1, 1, surface.format.bytes_per_pixel
    )
    image: tuple[CData, CData] = source, surface.state.image.format
    lib.read_colours(surface_info.make_plane(colour, 1, 1, 4), image, (0, 0, 1, 1), NO_COLOUR_KEY)
    return bytes(colour)[2::-1].hex()


def _format_call(call: Call, *, hides_pointers: bool = False) -> str:
    """Format a call with names for its objects. Omit addresses, which differ from the game's."""
    parts = []
    for name, param in parameters(call.slot).items():
        raw = call.arguments[name]
        if isinstance(param, model.Interface | model.Optional):
            value = _object_name(raw)
        elif isinstance(param, model.Out):
            if hides_pointers or call.failed or not find_com_object(call.read_output(name)):
                continue
            value = _object_name(call.read_output(name))
        elif isinstance(param, model.Pointer):
            value = trace.format_argument(param, raw, call.failed)
            if hides_pointers or value.startswith("0x"):
                continue
        else:
            value = names.format_value(param, raw)
        parts.append(value if name == "self" else f"{name}={value}")
    title = calls.slot_name(call.slot)
    return f"{title}({', '.join(parts)}) = {names.format_result(call.method, call.result)}"


def _object_name(pointer: int) -> str:
    obj = find_com_object(pointer)
    if not obj:
        return "NULL"
    return f"{type(obj).__name__.lower()} {obj.number}"
