"""This module implements the `debug_` settings, each of which logs one kind of information.

A generator that is passed to `watch` yields while the watched call itself runs.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.flags import DDSD
from freedirect.ddraw.surface.surface import NO_COLOUR_KEY, Surface
from freedirect.desktop.present.presenter import presenter
from freedirect.desktop.window.windows import rect_size, rect_to_tuple
from freedirect.diagnostics import log, trace
from freedirect.settings import settings
from freedirect.state.dsound import OUTPUT
from freedirect.tools import surface_info
from freedirect.tools.watch import Call, slots_of, watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from _core import CData

    from freedirect.desktop.present.view import View

_MAGENTA = 0xFFFF00FF
_MAX_LOGGED = 20_000
_logged: set[object] = set()


def start() -> None:
    if settings.debug_ddraw:
        creation_methods = "CreateClipper CreatePalette CreateSurface DuplicateSurface"
        mode_methods = "RestoreDisplayMode SetCooperativeLevel SetDisplayMode"
        watch(slots_of("", "DirectDrawCreate DirectDrawCreateEx"), _log_setup_call)
        watch(slots_of("IDirectDraw", f"{creation_methods} {mode_methods}"), _log_setup_call)
        watch(slots_of("IDirectDrawSurface", "Restore SetClipper SetPalette"), _log_setup_call)
        presenter.present_callbacks.append(_log_palette)
    if settings.debug_presentation:
        presenter.present_callbacks.append(_log_present)
    if settings.debug_colorkey:
        watch(slots_of("IDirectDrawSurface", "SetColorKey"), _log_colour_key)
        watch(slots_of("IDirectDrawSurface", "Blt BltFast"), _log_blit)
    if settings.debug_primary_clear:
        presenter.frame_editors.append(lambda plane: lib.replace_black(plane[0], _MAGENTA))
        watch(slots_of("IDirectDraw", "CreateSurface"), _redraw_new_primary)
    if settings.debug_dsound_format:
        watch(slots_of("IDirectSound", "CreateSoundBuffer"), _log_sound_format)
        watch(slots_of("IDirectSoundBuffer", "SetFormat"), _log_sound_format)


def _is_new(item: object) -> bool:
    """Return whether the item is not logged yet. Games repeat most calls in every frame."""
    if len(_logged) > _MAX_LOGGED:
        _logged.clear()
    is_new = item not in _logged
    _logged.add(item)
    return is_new


def _log_once(topic: str, message: str) -> None:
    if _is_new(message):
        log.note(topic, message)


def _format_call(call: Call) -> str:
    return trace.format_call(call.slot, call.raw_args, call.result)


def _label(surface: Surface) -> str:
    return f"{surface_info.surface_name(surface)} ({surface_info.describe_surface(surface)})"


def _log_setup_call(call: Call) -> Iterator[None]:
    yield
    surface = call.created_object() or call.object()
    suffix = f": {_label(surface)}" if isinstance(surface, Surface) else ""
    _log_once("ddraw", _format_call(call) + suffix)


def _log_palette(views: list[View]) -> None:
    if views and lib.primary.image.plane.bytes_per_pixel == 1:
        palette_text = (
            "its own palette"
            if lib.palettes.has_directdraw_palette
            else "no palette of DirectDraw's"
        )
        _log_once("ddraw", f"An 8-bit primary is shown with {palette_text}")


def _log_present(views: list[View]) -> None:
    if lib.output_windows.windowless_dirty.right > lib.output_windows.windowless_dirty.left:
        _log_once("presentation", "The game has drawn on the primary, but has no window for it")
    for view in views:
        (width, height), pixel_size, _, viewport, _ = view.layout
        rect = rect_to_tuple(view.snapshot.struct.present_rect)
        log.note(
            "presentation",
            f"present {presenter.present_count}: {rect} of "
            f"{width}x{height} at {8 * pixel_size} bits, to {viewport} of window {view.window:#x}",
        )


def _log_colour_key(call: Call) -> Iterator[None]:
    yield
    if not isinstance(surface := call.object(), Surface):
        return
    source, dest = (surface.colour_key(flag) for flag in (DDSD.CKSRCBLT, DDSD.CKDESTBLT))
    _log_once(
        "colorkey",
        _format_call(call)
        if call.failed
        else f"{_label(surface)} has source key {surface_info.format_colour_key(source)}, "
        f"destination key {surface_info.format_colour_key(dest)}",
    )


def _log_blit(call: Call) -> Iterator[None]:
    blit = surface_info.Blit.from_call(call)
    yield
    if not (source := blit.source):
        return
    key = blit.source_key
    prefix = f"{call.method.name} of {blit.source_rect} from {surface_info.surface_name(source)}"
    if call.failed:
        _log_once("colorkey", f"{prefix} fails: {_format_call(call).rpartition(' = ')[2]}")
    elif key == NO_COLOUR_KEY:
        key_text = surface_info.format_colour_key(source.colour_key())
        _log_once(
            "colorkey",
            f"{surface_info.surface_name(source)} is blitted unkeyed; its key is {key_text}",
        )
    elif _is_new((prefix, key, source.state.change_count)):
        _, skipped = surface_info.read_bgra(source, blit.source_rect, key)
        width, height = rect_size(blit.source_rect)
        _log_once(
            "colorkey",
            f"{prefix} with key {surface_info.format_colour_key(key)} "
            f"skips {skipped} of {width * height} pixels",
        )


def _redraw_new_primary(call: Call) -> Iterator[None]:
    yield
    if (surface := call.created_object()) and surface.state.is_visible_primary:
        lib.mark_screen_dirty(ffi.addressof(surface.state.bounds))


def _log_sound_format(call: Call) -> Iterator[None]:
    yield
    if call.failed:
        log.note("dsound", _format_call(call))
        return
    buffer = call.created_object() or call.object()
    sound = buffer.format
    _log_once("dsound", _describe_output())
    log.note(
        "dsound",
        f"{type(buffer).__name__} buffer {buffer.number}: {sound.rate} Hz, {sound.bits} bits, "
        f"{sound.channels} channels, tag {sound.subtype[0]}, {buffer.state.ring.size} bytes",
    )


def _describe_output() -> str:
    if not lib.mixer.has_device:
        return "No device is open, so nothing is heard"
    driver: CData = lib.SDL_GetCurrentAudioDriver()
    return (
        f"The device is open, through {ffi.string(driver).decode()}: "
        f"{OUTPUT.RATE} Hz, 16 bits, 2 channels, {lib.mixer.block_frames} frames at a time"
    )
