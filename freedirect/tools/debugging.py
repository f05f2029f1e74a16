"""The `debug_` settings, each of which answers one question in the log."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api import model
from freedirect.api.ddraw.flags import DDSD
from freedirect.api.dsound.state import OUTPUT
from freedirect.com.objects import owner_of
from freedirect.ddraw.surface import Surface
from freedirect.desktop.presenter import presenter
from freedirect.desktop.windows import corners, size_of
from freedirect.diagnostics import log, trace
from freedirect.settings import settings
from freedirect.tools import pictures
from freedirect.tools.watch import Call, parameters, slots_of, watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from _core import CData

    from freedirect.desktop.view import View

_MAGENTA = 0xFFFF00FF
_MOST_REMEMBERED = 20_000
_said: set[object] = set()


def start() -> None:
    if settings.debug_ddraw:
        making = "CreateClipper CreatePalette CreateSurface DuplicateSurface"
        claiming = "RestoreDisplayMode SetCooperativeLevel SetDisplayMode"
        watch(slots_of("", "DirectDrawCreate DirectDrawCreateEx"), _set_up)
        watch(slots_of("IDirectDraw", f"{making} {claiming}"), _set_up)
        watch(slots_of("IDirectDrawSurface", "Restore SetClipper SetPalette"), _set_up)
        presenter.watchers.append(_check_palette)
    if settings.debug_presentation:
        presenter.watchers.append(_presented)
    if settings.debug_colorkey:
        watch(slots_of("IDirectDrawSurface", "SetColorKey"), _key_set)
        watch(slots_of("IDirectDrawSurface", "Blt BltFast"), _blitted)
    if settings.debug_primary_clear:
        presenter.retouchers.append(lambda frame: lib.replace_black(frame[0], _MAGENTA))
        watch(slots_of("IDirectDraw", "CreateSurface"), _show_untouched)
    if settings.debug_dsound_format:
        watch(slots_of("IDirectSound", "CreateSoundBuffer"), _sound_shaped)
        watch(slots_of("IDirectSoundBuffer", "SetFormat"), _sound_shaped)


def _is_new(what: object) -> bool:
    """Games repeat most of their calls in each frame."""
    if len(_said) > _MOST_REMEMBERED:
        _said.clear()
    is_new = what not in _said
    _said.add(what)
    return is_new


def _note_once(topic: str, message: str) -> None:
    if _is_new(message):
        log.note(topic, message)


def _made(call: Call) -> Any:
    outs = [name for name, kind in parameters(call.slot).items() if isinstance(kind, model.Out)]
    return owner_of(call.stored(outs[0])) if outs and not call.failed else None


def _spelled(call: Call) -> str:
    return trace.spelled(call.slot, call.words, call.result)


def _set_up(call: Call) -> Iterator[None]:
    yield
    surface = _made(call) or call.object()
    which = (
        f": {pictures.title(surface)} ({pictures.description(surface)})"
        if isinstance(surface, Surface)
        else ""
    )
    _note_once("ddraw", _spelled(call) + which)


def _check_palette(views: list[View]) -> None:
    if views and lib.screen.picture.plane.depth == 1:
        whose = "its own palette" if lib.screen.has_palette else "no palette of DirectDraw's"
        _note_once("ddraw", f"An 8-bit primary is shown with {whose}")


def _presented(views: list[View]) -> None:
    if lib.screen.homeless.right > lib.screen.homeless.left:
        _note_once("presentation", "The game has drawn on the primary, but has no window for it")
    for view in views:
        (width, height), depth, _, viewport, _ = view.layout
        log.note(
            "presentation",
            f"present {presenter.presents}: {corners(view.snapshot.struct.shown)} of "
            f"{width}x{height} at {8 * depth} bits, to {viewport} of window {view.window:#x}",
        )


def _key_set(call: Call) -> Iterator[None]:
    yield
    if not isinstance(surface := call.object(), Surface):
        return
    source, target = (pictures.key_of(surface, flag) for flag in (DDSD.CKSRCBLT, DDSD.CKDESTBLT))
    _note_once(
        "colorkey",
        _spelled(call)
        if call.failed
        else f"{pictures.title(surface)} ({pictures.description(surface)}) has source key "
        f"{pictures.spelled(source)}, destination key {pictures.spelled(target)}",
    )


def _blitted(call: Call) -> Iterator[None]:
    blit = pictures.Blit.of(call)
    yield
    if not (source := blit.source):
        return
    key, head = blit.source_key, f"{call.method.name} of {blit.taken} from {pictures.title(source)}"
    if call.failed:
        _note_once("colorkey", f"{head} fails: {_spelled(call).rpartition(' = ')[2]}")
    elif key == pictures.NO_KEY:
        has = pictures.spelled(pictures.key_of(source))
        _note_once("colorkey", f"{pictures.title(source)} is blitted unkeyed; its key is {has}")
    elif _is_new((head, key, source.state.changes)):
        _, skipped = pictures.colours(source, blit.taken, key)
        width, height = size_of(blit.taken)
        _note_once(
            "colorkey",
            f"{head} with key {pictures.spelled(key)} skips {skipped} of {width * height} pixels",
        )


def _show_untouched(call: Call) -> Iterator[None]:
    yield
    if (surface := _made(call)) and surface.state.visible:
        lib.screen_touch(ffi.addressof(surface.state.reach))


def _sound_shaped(call: Call) -> Iterator[None]:
    yield
    if call.failed:
        log.note("dsound", _spelled(call))
        return
    buffer = _made(call) or call.object()
    sound = buffer.format
    _note_once("dsound", _output())
    log.note(
        "dsound",
        f"{type(buffer).__name__} buffer {buffer.number}: {sound.rate} Hz, {sound.bits} bits, "
        f"{sound.channels} channels, tag {sound.subtype[0]}, {buffer.samples.size} bytes",
    )


def _output() -> str:
    if not lib.mixer.attached:
        return "No device is open, so nothing is heard"
    driver: CData = lib.SDL_GetCurrentAudioDriver()
    return (
        f"The device is open, through {ffi.string(driver).decode()}: "
        f"{OUTPUT.RATE} Hz, 16 bits, 2 channels, {lib.mixer.block} frames at a time"
    )
