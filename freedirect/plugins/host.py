"""Loads the plug-ins that the settings name, and hands them what the game makes."""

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
from freedirect.ddraw.surface import Surface
from freedirect.desktop import modules
from freedirect.desktop.presenter import presenter
from freedirect.diagnostics import log
from freedirect.plugins import media
from freedirect.settings import settings
from freedirect.tools import pictures
from freedirect.tools.watch import Call, slots_of, watch

if TYPE_CHECKING:
    from collections.abc import Iterator

    from _core import CData

_SHIPPED = os.path.join(os.path.dirname(__file__), "shipped")
_HOOKS = ("frame", "surface", "sound")


class Showing:
    """How a surface was when plug-ins last had it."""

    writes = 0
    changes = -1
    pixels = b""  # as the game wrote them, if they are places in a palette
    contrast = 0.0  # of that palette
    checksum = 0  # of what plug-ins made of those pixels


_plugins: dict[str, dict[str, Any]] = {}  # what each has defined
_unseen: WeakValueDictionary[int, Surface] = WeakValueDictionary()  # by their state's address
_showings: WeakKeyDictionary[Surface, Showing] = WeakKeyDictionary()


def start() -> None:
    for name in settings.plugins:
        _load(name)
    wanted = {hook for hook in _HOOKS for plugin in _plugins.values() if hook in plugin}
    if "frame" in wanted:
        presenter.retouchers.append(lambda plane: _offer("frame", media.frame(plane)))
    if "surface" in wanted and settings.record:
        log.write("While the game is recorded, plug-ins get no surfaces.")
    elif "surface" in wanted:
        watch(slots_of("IDirectDrawSurface", "GetDC Lock"), _surface_opened)
        presenter.watchers.append(_follow_palettes)
    if "sound" in wanted:
        watch(slots_of("IDirectSoundBuffer", "Unlock"), _sound_written)


def _load(name: str) -> None:
    is_file = name.lower().endswith(".py")
    path = modules.located(name) if is_file else os.path.join(_SHIPPED, f"{name}.py")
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


def _offer(hook: str, thing: object) -> None:
    for name, plugin in _plugins.copy().items():
        try:
            if hook in plugin:
                plugin[hook](thing)
        except BaseException as error:
            _plugins.pop(name, None)
            log.exception(f"The plug-in {name} is switched off", error)


def _surface_opened(call: Call) -> Iterator[None]:
    """Games set its palette and its key afterwards, so it is offered when it is first drawn."""
    yield
    surface = call.object()
    if call.failed or call.arguments.get("flags", 0) & DDLOCK.READONLY:
        return
    if not (surface.state.on_screen or surface.caps & DDSCAPS.ZBUFFER):
        _await_use(surface)


def _await_use(surface: Surface) -> None:
    surface.state.unseen = True
    _unseen[address_of(surface.state)] = surface


def surface_used(state: int) -> None:
    surface = _unseen.get(state)
    if not surface or surface.busy:
        return
    surface.state.unseen = False
    del _unseen[state]
    if not pictures.can_access(surface, write=True):
        return
    showing = _showings.setdefault(surface, Showing())
    memory = ffi.buffer(surface.storage.origin, surface.storage.size)
    # The game may have written through an old pointer, which counts as no change.
    if (
        showing.pixels
        and showing.changes == surface.state.changes
        and showing.checksum == zlib.crc32(memory)
    ):
        memory[:] = showing.pixels
    else:
        showing.writes += 1
        showing.pixels = memory[:] if surface.format.indexed else b""
    _offer("surface", media.Surface(surface, showing.writes))
    if showing.pixels:
        showing.contrast, showing.checksum = _contrast(surface), zlib.crc32(memory)
    showing.changes = surface.state.changes = (surface.state.changes + 1) & 0xFFFFFFFF


def _follow_palettes(_: object) -> None:
    """Games fade in from black, so a surface is offered again as its colours draw apart."""
    contrasts: dict[int, float] = {}
    for surface, showing in list(_showings.items()):
        if showing.pixels and not surface.destroyed and showing.changes == surface.state.changes:
            palette = address_of(surface.state.image.format.palette)
            if palette not in contrasts:
                contrasts[palette] = _contrast(surface)
            if contrasts[palette] > 1.01 * showing.contrast:
                _await_use(surface)


def _contrast(surface: Surface) -> float:
    entries = np.frombuffer(ffi.buffer(surface.state.image.format.palette, 1024), np.uint8)
    return float(entries.reshape(256, 4)[:, :3].std())


def _sound_written(call: Call) -> Iterator[None]:
    buffer, given = call.object(), call.arguments
    if buffer and call.interface in buffer.interfaces and buffer.format.kind is not None:
        memory: CData = buffer.samples.memory
        for part in ("first", "second"):
            start, size = given[part] - address_of(memory), given[f"{part}_size"]
            skipped = -start % buffer.format.frame_size
            if (
                start >= 0
                and skipped + buffer.format.frame_size <= size <= buffer.samples.size - start
            ):
                is_whole = buffer.samples.size - size < buffer.format.frame_size
                first = ffi.cast("BYTE *", memory) + start + skipped
                _offer(
                    "sound", media.Sound(first, size - skipped, buffer.format, is_whole=is_whole)
                )
    yield
