"""Records Blt and BltFast. Games make thousands in a second, so this is compiled."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.inspecting import copy_bytes, differing
from cython.cimports.freedirect.pixels.plane import part
from cython.cimports.freedirect.pixels.rect import common, is_empty
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.table import (
    BOOL,
    BYTE,
    DDBLTFX,
    DWORD,
    HANDLE,
    RECT,
    BlitParts,
    InterfaceHandle,
    Plane,
    SurfaceState,
    reel,
)

# The method, its result, what it made, and then its six arguments.
WORDS = cython.declare(cython.const[cython.int], 9)
LONGEST_EVENT = cython.declare(cython.const[cython.int], 256)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def parts_of_blit(words: cython.pointer[HANDLE], is_fast: BOOL) -> BlitParts:
    parts: BlitParts
    parts.target, parts.source = _surface(words[0]), _surface(words[3 if is_fast else 2])
    parts.taken = _area(parts.source, words[4 if is_fast else 3])
    parts.area = _area(parts.target, 0 if is_fast else words[1])
    if is_fast and parts.target:
        x: cython.int = min(words[1], 1 << 16)
        y: cython.int = min(words[2], 1 << 16)
        right: cython.int = x + parts.taken.right - parts.taken.left
        parts.area = _within(
            parts.target, RECT(x, y, right, y + parts.taken.bottom - parts.taken.top)
        )
    return parts


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blit_begins(method: cython.int, words: cython.pointer[HANDLE]) -> cython.void:
    """The recorder has numbered each version's Blt evenly, and its BltFast oddly."""
    blit_ends(0)
    is_fast: cython.bint = method & 1
    parts: BlitParts = parts_of_blit(words, is_fast)
    if reel.is_on and parts.target and not _is_routine(parts):
        c.prepare_blit(words, is_fast)
    if not reel.is_on or not parts.target:
        return
    sizes: DWORD[6] = [0, 0, 0, 0, 0, 0]
    sizes[4 if is_fast else 3] = cython.sizeof(RECT)
    if not is_fast:
        sizes[1], sizes[5] = cython.sizeof(RECT), cython.sizeof(DDBLTFX)
    head: cython.pointer[BYTE] = cython.address(reel.events[reel.size])
    numbers = cython.cast(cython.pointer[DWORD], head + 3)
    numbers[0], numbers[1], numbers[2] = method, 0, 0
    blobs: cython.int = 0
    for index in range(6):
        numbers[3 + index] = min(words[index], c.REEL_PRESENT) if sizes[index] else words[index]
        if sizes[index] and numbers[3 + index] == c.REEL_PRESENT:
            numbers[WORDS + blobs] = sizes[index]
            blobs += 1
    numbers[3] = parts.target.track.number
    numbers[6 if is_fast else 5] = parts.source.track.number if parts.source else 0
    head[0], head[1], head[2] = c.EVENT_CALL, WORDS, blobs
    end = cython.cast(cython.pointer[BYTE], numbers + WORDS + blobs)
    for index in range(6):
        if sizes[index] and numbers[3 + index] == c.REEL_PRESENT:
            _read(end, words[index], sizes[index])
            end += sizes[index]
    reel.size += end - head
    reel.open, reel.result = parts, numbers + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blit_ends(result: DWORD) -> cython.void:
    """One that ends a frame lets other threads in before it returns. They call this first."""
    target: cython.pointer[SurfaceState] = reel.open.target
    if not target:
        return
    reel.open.target, reel.result[0] = cython.NULL, result
    if not result and target.track.shadow.pixels and not is_empty(reel.open.area):
        if target.track.shadow.depth:
            area: RECT = reel.open.area
            copy_bytes(_bytes(target.track.shadow, area), _bytes(target.image.plane, area))
        else:
            c.follow_blit_slowly()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_routine(parts: BlitParts) -> cython.bint:
    """Whether a replay can make it with nothing more than its event."""
    target, source = parts.target, parts.source
    if reel.size + LONGEST_EVENT > c.REEL_SIZE or not _is_as_recorded(target, parts.area):
        return False
    if target.clipper != cython.NULL and target.clipper.window != 0:
        return False
    if not source:
        return True
    return source.image.format.id == target.image.format.id and _is_as_recorded(source, parts.taken)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_as_recorded(surface: cython.pointer[SurfaceState], area: RECT) -> cython.bint:
    shadow: Plane = surface.track.shadow
    if surface.track.epoch != reel.epoch or (surface.visible and not c.screen.exclusive):
        return False
    if not shadow.pixels or is_empty(area):
        return True
    if not shadow.depth:
        return False
    return is_empty(differing(_bytes(shadow, area), _bytes(surface.image.plane, area)))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bytes(plane: Plane, area: RECT) -> Plane:
    plane = part(plane, area)
    plane.width, plane.depth = plane.width * plane.depth, 1
    return plane


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _surface(pointer: HANDLE) -> cython.pointer[SurfaceState]:
    handle = cython.cast(cython.pointer[InterfaceHandle], pointer)
    return cython.cast(cython.pointer[SurfaceState], c.state_of(handle, c.STATE_SurfaceState))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _area(surface: cython.pointer[SurfaceState], address: HANDLE) -> RECT:
    if not surface:
        return RECT(0, 0, 0, 0)
    wanted: RECT = RECT(0, 0, surface.image.plane.width, surface.image.plane.height)
    if address:
        _read(cython.address(wanted), address, cython.sizeof(RECT))
    return _within(surface, wanted)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _within(surface: cython.pointer[SurfaceState], wanted: RECT) -> RECT:
    wanted = common(wanted, surface.reach)
    return RECT(0, 0, 0, 0) if is_empty(wanted) else wanted


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read(copy: cython.p_void, address: HANDLE, size: DWORD) -> cython.void:
    if c.can_access(address, size, False):
        memcpy(copy, cython.cast(cython.p_void, address), size)
    else:
        memset(copy, 0, size)
