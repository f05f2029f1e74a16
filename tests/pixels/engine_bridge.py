"""This module lets Python call the compiled pixel engine. conftest.py builds both for the host."""

import cython
from cython import NULL, cast, p_void, size_t
from cython import address as addr
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD, RECT, ColourKey, Effects, Format, Image, Plane
from cython.cimports.freedirect.pixels import blit as engine
from cython.cimports.freedirect.pixels import rows
from cython.cimports.freedirect.pixels.plane import no_effects, sub_plane
from cython.cimports.freedirect.pixels.scaling import filters


@cython.cfunc
def address_of(array) -> p_void:
    if array is None:
        return NULL
    return cast(p_void, cast(size_t, array.ctypes.data))


@cython.cfunc
def to_image(surface) -> Image:
    pixel_format = surface.format
    red, green, blue, alpha = pixel_format.masks
    pixels = cast(ptr[BYTE], address_of(surface.bytes))
    palette = cast(ptr[DWORD], address_of(surface.palette))
    return Image(
        Plane(pixels, surface.pitch, surface.width, surface.height, pixel_format.bytes_per_pixel),
        Format(
            pixel_format.id,
            pixel_format.kind,
            pixel_format.bits,
            red,
            green,
            blue,
            alpha,
            0,
            palette,
            NULL,
        ),
    )


@cython.cfunc
def to_rect(rect) -> RECT:
    return RECT(rect[0], rect[1], rect[2], rect[3])


@cython.cfunc
def to_key(values, surface) -> ColourKey:
    return (
        ColourKey(values[0], values[1], surface.format.key_mask) if values else ColourKey(0, 0, 0)
    )


@cython.ccall
def draw(dest, rect, clips, source, source_rect, effects, repeats: cython.int = 1):
    """Blit from `source`, or fill if `source` is a colour value. Benchmarks set `repeats`."""
    dest_view: Image = to_image(dest)
    source_view: Image
    clip: engine.Clip = engine.Clip(
        to_rect((0, 0, dest.width, dest.height)), cast(ptr[RECT], address_of(clips)), len(clips)
    )
    engine_effects: Effects = no_effects()
    engine_effects.dest_key = to_key(effects.dest_key, dest)
    engine_effects.rop, engine_effects.angle = effects.rop, effects.angle
    engine_effects.mirror_x, engine_effects.mirror_y = effects.mirror_x, effects.mirror_y
    area: RECT = to_rect(rect)
    drawn: cython.bint = True
    if isinstance(source, int):
        colour: DWORD = source
        for _ in range(repeats):
            drawn &= engine.colour_fill(
                addr(dest_view), area, addr(clip), colour, addr(engine_effects)
            )
        return drawn
    source_view = to_image(source)
    source_area: RECT = to_rect(source_rect)
    engine_effects.source_key = to_key(effects.source_key, source)
    with cython.nogil:
        for _ in range(repeats):
            drawn &= engine.blit(
                addr(dest_view),
                area,
                addr(clip),
                addr(source_view),
                source_area,
                addr(engine_effects),
            )
    return drawn


@cython.ccall
def move(surface, rect, source_rect, key):
    dest_view: Plane = sub_plane(to_image(surface).plane, to_rect(rect))
    source_view: Plane = sub_plane(to_image(surface).plane, to_rect(source_rect))
    return engine.move_plane(addr(dest_view), addr(source_view), to_key(key, surface))


@cython.ccall
def update(duplicate, original):
    dest_view: Image = to_image(duplicate)
    source_view: Image = to_image(original)
    changed: RECT = rows.copy_and_compare(addr(dest_view.plane), addr(source_view.plane))
    return changed.top, changed.bottom


@cython.cfunc
def to_plane(pixels) -> Plane:
    height, width = pixels.shape
    first = cast(ptr[BYTE], address_of(pixels))
    return Plane(first, pixels.strides[0], width, height, 4)


@cython.ccall
def enlarge(dest, viewport, frame, changed, filter):
    """Scale a frame. `dest` and `frame` are arrays of 32-bit pixels."""
    dest_view: Plane = to_plane(dest)
    source_view: Plane = to_plane(frame)
    redrawn: RECT = filters.scale_to_viewport(
        addr(dest_view), to_rect(viewport), addr(source_view), to_rect(changed), filter
    )
    return redrawn.left, redrawn.top, redrawn.right, redrawn.bottom


@cython.ccall
def showing(viewport, frame, rect):
    source_view: Plane = to_plane(frame)
    found: RECT = filters.map_to_viewport(to_rect(viewport), addr(source_view), to_rect(rect))
    return found.left, found.top, found.right, found.bottom
