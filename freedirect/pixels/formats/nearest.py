"""This module finds the palette entry that is nearest to a colour, the lowest index in a tie.

An octree divides the colour cube. Each cell lists the entries that can be nearest to some colour
in it, so the result is that of searching the whole palette. A cell is built when a colour first
falls in it, and a tree is kept until it is used with another palette.
"""

from cython import NULL, bint, cast, declare, inline, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD, Format
from cython.cimports.freedirect.pixels.formats.nearest import (
    CAPACITY,
    COUNT_BITS,
    DEPTH,
    MAX_TREES,
    Octree,
    release_flag,
    test_and_set,
)
from cython.cimports.libc.stdlib import calloc
from cython.cimports.libc.string import memcpy, memset

# The rasterizer's threads convert at the same time, so each takes the first tree that is not busy.
_trees = declare(ptr[Octree][MAX_TREES])
_is_busy = declare(int[MAX_TREES])


def encode_nearest(pixels: ptr[DWORD], count: int, format: ptr[Format]) -> void:
    """Replace each 0xAARRGGBB value with the index of the nearest palette colour."""
    palette = declare(DWORD[256])
    length: int = 1 << format.bits
    entries: ptr[DWORD] = format.palette
    index_map: ptr[BYTE] = format.index_map
    for index in range(length):
        palette[index] = entries[index_map[index] if index_map else index] & 0xFFFFFF | index << 24
    for slot in range(MAX_TREES):
        if not test_and_set(addr(_is_busy[slot]), True):
            tree: ptr[Octree] = _tree_for(slot, palette, length)
            if tree:
                _encode_with_tree(tree, pixels, count)
            release_flag(addr(_is_busy[slot]))
            if tree:
                return
    for x in range(count):
        pixels[x] = _nearest_index(palette, length, pixels[x])


def _tree_for(slot: int, palette: ptr[DWORD], length: int) -> ptr[Octree]:
    """Return a slot's tree, emptied if it was built for another palette, or null without memory."""
    if not _trees[slot]:
        _trees[slot] = cast(ptr[Octree], calloc(1, sizeof(Octree)))
    tree: ptr[Octree] = _trees[slot]
    if not tree:
        return NULL
    difference: DWORD = tree.palette_length ^ length
    for index in range(length):
        difference |= tree.candidates[index] ^ palette[index]
    if difference:
        memcpy(tree.candidates, palette, length * sizeof(DWORD))
        tree.palette_length = length
        _clear(tree)
    return tree


def _clear(tree: ptr[Octree]) -> void:
    memset(tree.cells, 0, sizeof(tree.cells))
    tree.used = tree.palette_length


def _encode_with_tree(tree: ptr[Octree], pixels: ptr[DWORD], count: int) -> void:
    for x in range(count):
        colour: DWORD = pixels[x]
        cell: DWORD = tree.cells[_cell_index(colour, DEPTH)]
        if not cell:
            cell = _build_leaf(tree, colour)
        candidates: ptr[DWORD] = _candidates_of(tree, cell)
        if _length_of(cell) == 1:
            pixels[x] = candidates[0] >> 24
        else:
            pixels[x] = _nearest_index(candidates, _length_of(cell), colour)


def _build_leaf(tree: ptr[Octree], colour: DWORD) -> DWORD:
    """Build the missing cells that contain `colour`, each from its parent, and return the last."""
    if tree.used + DEPTH * tree.palette_length > CAPACITY:
        _clear(tree)
    parent: DWORD = tree.palette_length
    for level in range(1, DEPTH + 1):
        cell: ptr[DWORD] = addr(tree.cells[_cell_index(colour, level)])
        if not cell[0]:
            cell[0] = _build_cell(tree, parent, colour, 255 >> level)
        parent = cell[0]
    return parent


def _build_cell(tree: ptr[Octree], parent: DWORD, colour: DWORD, extent: DWORD) -> DWORD:
    """List the parent's candidates that beat, somewhere in the cell, the one nearest its centre.

    The difference of two squared distances is linear, so a candidate does best at the corner that
    lies in its direction. `extent` is the cell's side minus one.
    """
    candidates: ptr[DWORD] = _candidates_of(tree, parent)
    origin: DWORD = colour & ~(extent * 0x010101)
    centre: DWORD = origin | (extent >> 1) * 0x010101
    rival: DWORD = tree.candidates[_nearest_index(candidates, _length_of(parent), centre)]
    kept: ptr[DWORD] = tree.candidates + tree.used
    length: int = 0
    for index in range(_length_of(parent)):
        candidate: DWORD = candidates[index]
        corner: DWORD = origin | extent * (
            _exceeds(candidate, rival) << 16
            | _exceeds(candidate >> 8, rival >> 8) << 8
            | _exceeds(candidate >> 16, rival >> 16)
        )
        is_repeat: bint = length and not (candidate ^ kept[length - 1]) & 0xFFFFFF
        if not is_repeat and _rank(candidate, corner) <= _rank(rival, corner):
            kept[length] = candidate
            length += 1
    if length == _length_of(parent):
        return parent
    tree.used += length
    return tree.used - length << COUNT_BITS | length


@inline
def _cell_index(colour: DWORD, level: int) -> int:
    """Return the index of the cell that contains `colour`. The levels lie one after another."""
    mask: DWORD = (1 << level) - 1
    red: DWORD = colour >> 24 - level & mask
    green: DWORD = colour >> 16 - level & mask
    blue: DWORD = colour >> 8 - level & mask
    return (1 << 3 * level) // 7 + (red << 2 * level | green << level | blue)


@inline
def _candidates_of(tree: ptr[Octree], cell: DWORD) -> ptr[DWORD]:
    return tree.candidates + (cell >> COUNT_BITS)


@inline
def _length_of(cell: DWORD) -> int:
    return cell & (1 << COUNT_BITS) - 1


@inline
def _nearest_index(candidates: ptr[DWORD], length: int, colour: DWORD) -> int:
    best: int = _rank(candidates[0], colour)
    for index in range(1, length):
        best = min(best, _rank(candidates[index], colour))
    return best & 255


@inline
def _rank(candidate: DWORD, colour: DWORD) -> int:
    """Return the squared distance above the index's 8 bits, so that one comparison orders both."""
    distance: int = (
        _squared_difference(candidate, colour >> 16)
        + _squared_difference(candidate >> 8, colour >> 8)
        + _squared_difference(candidate >> 16, colour)
    )
    return distance << 8 | candidate >> 24


@inline
def _squared_difference(a: BYTE, b: BYTE) -> int:
    return (a - b) * (a - b)


@inline
def _exceeds(a: BYTE, b: BYTE) -> DWORD:
    return a > b
