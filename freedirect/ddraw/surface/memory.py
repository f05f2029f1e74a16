"""This module allocates and counts references to the memory of surfaces."""

import cython
from cython import NULL, bint, cast, declare, inline, int, p_void, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, RECT, UINT_PTR, FormatInfo, PixelMemory, SurfaceState
from cython.cimports.freedirect.ddraw.interop.gdi_dc import delete_cached_dcs
from cython.cimports.freedirect.ddraw.interop.render_target_sync import resolve_surface
from cython.cimports.freedirect.ddraw.layout import pitch_for, row_count
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import calloc, free, malloc
from cython.cimports.libc.string import memset

# Games write a few rows past either end of a surface, which was harmless in video memory.
GUARD_ROWS = declare(cython.const[int], 8)
CACHE_LINE = declare(cython.const[int], 64)


def new_pixel_memory(pitch: int, size: int, margin: int) -> ptr[PixelMemory]:
    """Return black pixels with a margin on each side and no references, or null."""
    block_size: int = size + 2 * (margin + CACHE_LINE)
    memory = cast(ptr[PixelMemory], calloc(1, sizeof(PixelMemory) + block_size))
    if memory:
        memory.pitch, memory.size, memory.block_size = pitch, size, block_size
        memory.origin = _block_of(memory) + margin + CACHE_LINE
        memory.origin -= cast(UINT_PTR, memory.origin) % CACHE_LINE
    return memory


def allocate_pixels(bounds: RECT, format: ptr[FormatInfo]) -> ptr[PixelMemory]:
    pitch: int = pitch_for(format, bounds.right - bounds.left)
    size: int = _size_for(pitch, bounds.bottom - bounds.top, format)
    memory = new_pixel_memory(pitch, size, GUARD_ROWS * pitch) if size else NULL
    if memory:
        memory.origin -= bounds.top * pitch + bounds.left * format.bytes_per_pixel
    return memory


def describe_client_memory(
    client: ptr[PixelMemory], origin: p_void, pitch: int, height: int, format: ptr[FormatInfo]
) -> bint:
    """Describe memory that the game supplies, and return whether it is usable.

    Check only its start: games declare more memory than they use.
    """
    memset(client, 0, sizeof(PixelMemory))
    client.origin, client.pitch = cast(ptr[BYTE], origin), pitch
    client.size = _size_for(pitch, height, format) if pitch > 0 and not pitch % 4 else 0
    return client.size != 0 and origin != NULL and c.can_access(cast(UINT_PTR, origin), 1, False)


def find_container(client: ptr[PixelMemory], previous: ptr[PixelMemory], row_size: int) -> bint:
    """Note if the game has supplied a pointer, from Lock, into a surface's previous memory.

    Return false if the new pixels would then extend past that memory.
    """
    own = previous.container if previous.container else previous
    end: ptr[BYTE] = _block_of(own) + own.block_size
    if not _block_of(own) <= client.origin < end:
        return True
    client.container = own
    # The pitch may be shorter than a row.
    return client.size + max(row_size - client.pitch, 0) <= end - client.origin


def new_client_memory(client: ptr[PixelMemory]) -> ptr[PixelMemory]:
    memory = cast(ptr[PixelMemory], malloc(sizeof(PixelMemory)))
    if memory:
        memory[0] = client[0]
        if memory.container:
            memory.container.ref_count += 1
    return memory


def set_surface_memory(self: ptr[SurfaceState], memory: ptr[PixelMemory]) -> void:
    resolve_surface(self)
    memory.ref_count += 1
    release_memory(self.memory)
    self.memory, self.is_client_memory = memory, not memory.block_size
    self.pointer_exposed |= self.is_client_memory
    self.image.plane.pixels, self.image.plane.pitch = memory.origin, memory.pitch
    self.desc.lPitch = memory.size if self.image.format.kind == c.KIND_COMPRESSED else memory.pitch
    self.change_count += 1


def release_memory(memory: ptr[PixelMemory]) -> void:
    if not memory:
        return
    memory.ref_count -= 1
    if not memory.ref_count:
        if memory.is_watched:
            c.on_memory_freed(memory)
        delete_cached_dcs(memory.origin)
        release_memory(memory.container)
        free(memory)


@inline
def _block_of(memory: ptr[PixelMemory]) -> ptr[BYTE]:
    return cast(ptr[BYTE], memory + 1)


@inline
def _size_for(pitch: int, height: int, format: ptr[FormatInfo]) -> int:
    """Return the number of bytes, or 0 if that is over the limit."""
    size: int64_t = cast(int64_t, pitch) * row_count(format, height)
    return size if size <= c.ADAPTER_MAX_SURFACE_SIZE else 0
