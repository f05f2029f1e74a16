"""Lets Python call the compiled engine. conftest.py compiles both for the host."""

import cython
from cython.cimports.freedirect.pixels import blit as engine
from cython.cimports.freedirect.pixels import filters, rows
from cython.cimports.freedirect.pixels.plane import no_effects, part
from cython.cimports.table import BYTE, DWORD, RECT, Effects, Format, Image, Key, Plane


@cython.cfunc
def address(array) -> cython.p_void:
    if array is None:
        return cython.NULL
    return cython.cast(cython.p_void, cython.cast(cython.size_t, array.ctypes.data))


@cython.cfunc
def image(surface) -> Image:
    form = surface.format
    red, green, blue, alpha = form.masks
    pixels = cython.cast(cython.pointer[BYTE], address(surface.bytes))
    palette = cython.cast(cython.pointer[DWORD], address(surface.palette))
    return Image(
        Plane(pixels, surface.pitch, surface.width, surface.height, form.depth),
        Format(form.id, form.kind, form.bits, red, green, blue, alpha, 0, palette, cython.NULL),
    )


@cython.cfunc
def rect(area) -> RECT:
    return RECT(area[0], area[1], area[2], area[3])


@cython.cfunc
def key(given, surface) -> Key:
    return Key(given[0], given[1], surface.format.key_mask) if given else Key(0, 0, 0)


def draw(target, area, clips, source, taken, how):
    """With a number for `source`, a fill."""
    to: Image = image(target)
    origin: Image
    clip: engine.Clip = engine.Clip(
        rect((0, 0, target.width, target.height)),
        cython.cast(cython.pointer[RECT], address(clips)),
        len(clips),
    )
    effects: Effects = no_effects()
    effects.target_key = key(how.target_key, target)
    effects.rop, effects.angle = how.rop, how.angle
    effects.mirror_x, effects.mirror_y = how.mirror_x, how.mirror_y
    if isinstance(source, int):
        return engine.paint(
            cython.address(to), rect(area), cython.address(clip), source, cython.address(effects)
        )
    origin = image(source)
    effects.source_key = key(how.source_key, source)
    return engine.blit(
        cython.address(to),
        rect(area),
        cython.address(clip),
        cython.address(origin),
        rect(taken),
        cython.address(effects),
    )


def move(surface, area, taken, given_key):
    to: Plane = part(image(surface).plane, rect(area))
    origin: Plane = part(image(surface).plane, rect(taken))
    return engine.move(cython.address(to), cython.address(origin), key(given_key, surface))


def update(duplicate, original):
    to: Image = image(duplicate)
    origin: Image = image(original)
    changed: RECT = rows.update(cython.address(to.plane), cython.address(origin.plane))
    return changed.top, changed.bottom


@cython.cfunc
def plane(pixels) -> Plane:
    height, width = pixels.shape
    first = cython.cast(cython.pointer[BYTE], address(pixels))
    return Plane(first, pixels.strides[0], width, height, 4)


def enlarge(canvas, viewport, frame, changed, filter):
    """The canvas and the frame are arrays of 32-bit pixels."""
    to: Plane = plane(canvas)
    origin: Plane = plane(frame)
    redrawn: RECT = filters.enlarge(
        cython.address(to), rect(viewport), cython.address(origin), rect(changed), filter
    )
    return redrawn.left, redrawn.top, redrawn.right, redrawn.bottom


def showing(viewport, frame, area):
    origin: Plane = plane(frame)
    found: RECT = filters.showing(rect(viewport), cython.address(origin), rect(area))
    return found.left, found.top, found.right, found.bottom
