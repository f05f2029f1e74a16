"""This module loads the plug-ins that the settings name, and passes the game's data to them."""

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
_HOOKS = ("frame", "surface", "sound")


class SurfaceRecord:
    """The state of a surface when it was last passed to the plug-ins."""

    writes = 0
    changes = -1
    pixels = b""  # the game's original pixels, kept only for a palettised surface
    contrast = 0.0  # the contrast of the surface's palette
    checksum = 0  # the CRC-32 of the pixels after the plug-ins changed them


_plugins: dict[str, dict[str, Any]] = {}  # the globals of each plug-in, by its name
_awaiting_use: WeakValueDictionary[int, Surface] = WeakValueDictionary()  # by state address
_records: WeakKeyDictionary[Surface, SurfaceRecord] = WeakKeyDictionary()


def start() -> None:
    for name in settings.plugins:
        _load(name)
    used_hooks = {hook for hook in _HOOKS for plugin in _plugins.values() if hook in plugin}
    if "frame" in used_hooks:
        presenter.frame_editors.append(lambda plane: _call_plugins("frame", media.frame(plane)))
    if "surface" in used_hooks and settings.record:
        log.write("While the game is recorded, plug-ins get no surfaces.")
    elif "surface" in used_hooks:
        watch(slots_of("IDirectDrawSurface", "GetDC Lock"), _watch_surface_access)
        presenter.present_callbacks.append(_check_palette_contrast)
    if "sound" in used_hooks:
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
    if plugin.keys() & _HOOKS:
        _plugins[name] = plugin
    else:
        log.write(f"The plug-in {name} has no function called frame, surface or sound.")


def _call_plugins(hook: str, argument: object) -> None:
    for name, plugin in _plugins.copy().items():
        try:
            if hook in plugin:
                plugin[hook](argument)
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
        _await_use(surface)


def _await_use(surface: Surface) -> None:
    surface.state.awaits_plugins = True
    _awaiting_use[address_of(surface.state)] = surface


def offer_surface_to_plugins(state: int) -> None:
    surface = _awaiting_use.get(state)
    if not surface or surface.busy:
        return
    surface.state.awaits_plugins = False
    del _awaiting_use[state]
    if not surface_info.can_access(surface, write=True):
        return
    record = _records.setdefault(surface, SurfaceRecord())
    memory = ffi.buffer(surface.storage.origin, surface.storage.size)
    # A write through an old pointer does not count in `changes`, so compare the checksum too.
    if (
        record.pixels
        and record.changes == surface.state.change_count
        and record.checksum == zlib.crc32(memory)
    ):
        memory[:] = record.pixels
    else:
        record.writes += 1
        record.pixels = memory[:] if surface.format.indexed else b""
    _call_plugins("surface", media.Surface(surface, record.writes))
    if record.pixels:
        record.contrast, record.checksum = _contrast(surface), zlib.crc32(memory)
    record.changes = surface.state.change_count = (surface.state.change_count + 1) & 0xFFFFFFFF


def _check_palette_contrast(_: object) -> None:
    """Queue each surface again whose palette has gained contrast, as in a fade from black."""
    contrasts: dict[int, float] = {}
    for surface, record in list(_records.items()):
        if record.pixels and not surface.destroyed and record.changes == surface.state.change_count:
            palette = address_of(surface.state.image.format.palette)
            if palette not in contrasts:
                contrasts[palette] = _contrast(surface)
            if contrasts[palette] > 1.01 * record.contrast:
                _await_use(surface)


def _contrast(surface: Surface) -> float:
    entries = np.frombuffer(ffi.buffer(surface.state.image.format.palette, 1024), np.uint8)
    return float(entries.reshape(256, 4)[:, :3].std())


def _watch_sound_unlock(call: Call) -> Iterator[None]:
    buffer, arguments = call.object(), call.arguments
    if buffer and call.interface in buffer.interfaces and buffer.format.sample_type is not None:
        memory: CData = buffer.samples.memory
        for part in ("first", "second"):
            start, size = arguments[part] - address_of(memory), arguments[f"{part}_size"]
            skipped = -start % buffer.format.frame_size
            if (
                start >= 0
                and skipped + buffer.format.frame_size <= size <= buffer.samples.size - start
            ):
                is_whole = buffer.samples.size - size < buffer.format.frame_size
                first = ffi.cast("BYTE *", memory) + start + skipped
                _call_plugins(
                    "sound", media.Sound(first, size - skipped, buffer.format, is_whole=is_whole)
                )
    yield
