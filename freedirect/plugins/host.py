"""This module loads the plug-ins that the settings name, and passes the game's data to them.

A generator that is passed to `watch` yields while the watched call itself runs.
"""

from __future__ import annotations

import os
import runpy
import zlib
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np
from _core import ffi

from freedirect.api.ddraw.flags import DDLOCK, DDSCAPS
from freedirect.com.memory import address_of
from freedirect.ddraw.surface.surface import Surface
from freedirect.desktop.present.presenter import presenter
from freedirect.desktop.process import modules
from freedirect.diagnostics import log
from freedirect.plugins import media
from freedirect.settings import settings
from freedirect.tools import surface_info
from freedirect.tools.watch import Call, slots_of, watch

if TYPE_CHECKING:
    from collections.abc import Iterator

    from _core import CData

_SHIPPED = os.path.join(os.path.dirname(__file__), "shipped")
_ENTRY_POINTS = ("frame", "surface", "sound")


class SurfaceRecord:
    """The state of a surface when it was last passed to the plug-ins."""

    write_count = 0  # how often the game has written new pixels
    change_count = -1  # the surface's own counter, which blits increment too
    pixels = b""  # the pixels as the game wrote them, kept only for a palettised surface
    contrast = 0.0  # the contrast of the surface's palette
    checksum = 0  # the CRC-32 of the pixels after the plug-ins changed them


_plugins: dict[str, dict[str, Any]] = {}  # the globals of each plug-in, by its name
_queued: WeakValueDictionary[int, Surface] = WeakValueDictionary()  # by state address
_records: WeakKeyDictionary[Surface, SurfaceRecord] = WeakKeyDictionary()


def start() -> None:
    for name in settings.plugins:
        _load(name)
    defined = {name for name in _ENTRY_POINTS for plugin in _plugins.values() if name in plugin}
    if "frame" in defined:
        presenter.frame_editors.append(lambda plane: _call_plugins("frame", media.frame(plane)))
    if "surface" in defined and settings.record:
        log.write("While the game is recorded, plug-ins get no surfaces.")
    elif "surface" in defined:
        watch(slots_of("IDirectDrawSurface", "GetDC Lock"), _watch_surface_access)
        presenter.present_callbacks.append(_check_palette_contrast)
    if "sound" in defined:
        watch(slots_of("IDirectSoundBuffer", "Unlock"), _watch_sound_unlock)


def _load(name: str) -> None:
    is_file = name.lower().endswith(".py")
    path = modules.resolve_path(name) if is_file else os.path.join(_SHIPPED, f"{name}.py")
    if not os.path.isfile(path):
        log.write(f"There is no plug-in {path}.")
        return
    try:
        plugin = runpy.run_path(path, run_name=f"plug-in {name}")
    except BaseException as error:
        log.exception(f"The plug-in {name} did not load", error)
        return
    if plugin.keys() & _ENTRY_POINTS:
        _plugins[name] = plugin
    else:
        log.write(f"The plug-in {name} has no function called frame, surface or sound.")


def _call_plugins(function: str, argument: object) -> None:
    for name, plugin in _plugins.copy().items():
        try:
            if function in plugin:
                plugin[function](argument)
        except BaseException as error:
            _plugins.pop(name, None)
            log.exception(f"The plug-in {name} is switched off", error)


def _watch_surface_access(call: Call) -> Iterator[None]:
    """Queue the surface until it is first drawn, because games set its palette and key later."""
    yield
    surface = call.object()
    if call.failed or call.arguments.get("flags", 0) & DDLOCK.READONLY:
        return
    if not (surface.state.displayable or surface.caps & DDSCAPS.ZBUFFER):
        _queue_for_plugins(surface)


def _queue_for_plugins(surface: Surface) -> None:
    surface.state.unseen_by_plugins = True
    _queued[address_of(surface.state)] = surface


def offer_surface_to_plugins(state_address: int) -> None:
    """Compiled code calls this before it draws a surface that has `unseen_by_plugins` set."""
    surface = _queued.get(state_address)
    if not surface or surface.busy:  # locked, or the game has its DC
        return
    surface.state.unseen_by_plugins = False
    del _queued[state_address]
    if not surface_info.can_access(surface, write=True):
        return
    record = _records.setdefault(surface, SurfaceRecord())
    memory = ffi.buffer(surface.memory.origin, surface.memory.size)
    # If only the palette has changed, undo the plug-ins' last edit. A write through an old pointer
    # does not count in `change_count`, so compare the checksum too.
    if (
        record.pixels
        and record.change_count == surface.state.change_count
        and record.checksum == zlib.crc32(memory)
    ):
        memory[:] = record.pixels
    else:
        record.write_count += 1
        record.pixels = memory[:] if surface.format.indexed else b""
    _call_plugins("surface", media.Surface(surface, record.write_count))
    if record.pixels:
        record.contrast, record.checksum = _contrast(surface), zlib.crc32(memory)
    record.change_count = surface.state.change_count = (surface.state.change_count + 1) & 0xFFFFFFFF


def _check_palette_contrast(_: object) -> None:
    """Queue each surface again whose palette has gained contrast, as in a fade from black."""
    contrasts: dict[int, float] = {}
    for surface, record in list(_records.items()):
        if (
            record.pixels
            and not surface.destroyed
            and record.change_count == surface.state.change_count
        ):
            palette = address_of(surface.state.image.format.palette)
            if palette not in contrasts:
                contrasts[palette] = _contrast(surface)
            if contrasts[palette] > 1.01 * record.contrast:
                _queue_for_plugins(surface)


def _contrast(surface: Surface) -> float:
    entries = np.frombuffer(ffi.buffer(surface.state.image.format.palette, 1024), np.uint8)
    return float(entries.reshape(256, 4)[:, :3].std())


def _watch_sound_unlock(call: Call) -> Iterator[None]:
    """Pass the whole sample frames in each of Unlock's two regions to the plug-ins."""
    buffer, arguments = call.object(), call.arguments
    if buffer and call.interface in buffer.interfaces and buffer.format.sample_type is not None:
        memory: CData = buffer.state.ring.samples
        for part in ("first", "second"):
            start, size = arguments[part] - address_of(memory), arguments[f"{part}_size"]
            skipped = -start % buffer.format.frame_size
            if (
                start >= 0
                and skipped + buffer.format.frame_size <= size <= buffer.state.ring.size - start
            ):
                is_whole = buffer.state.ring.size - size < buffer.format.frame_size
                address = ffi.cast("BYTE *", memory) + start + skipped
                _call_plugins(
                    "sound", media.Sound(address, size - skipped, buffer.format, is_whole=is_whole)
                )
    yield
