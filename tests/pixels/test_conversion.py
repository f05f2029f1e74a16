"""These tests compare format conversion with the numpy model, on far more colours than a few."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from freedirect.state.pixels import KIND
from tests.pixels import model

INDEXED, XRGB, YUY2 = model.FORMATS[0], model.FORMATS[3], model.FORMATS[12]
RGB_FORMATS = [pixel_format for pixel_format in model.FORMATS if pixel_format.kind == KIND.RGB]
YUV_FORMATS = [pixel_format for pixel_format in model.FORMATS if pixel_format.is_yuv]

_random = np.random.default_rng(1)
_levels = np.arange(256, dtype=np.uint32)
PALETTES = {
    "random": _random.integers(0, 2**32, 256, np.uint32),
    "greys": _levels * 0x010101,
    "with ties": _random.integers(0, 2**24, 256, np.uint32) & 0xC0C0C0,
    "mostly unused": np.where(_levels % 16, 0, _random.integers(0, 2**24, 256, np.uint32)),
    "all dark": _random.integers(0, 2**24, 256, np.uint32) & 0x0F0F0F,
}


def noise(pixel_format, width, height, seed):
    surface = model.Surface(pixel_format, width, height, 3, seed)
    surface.bytes[:] = np.random.default_rng(seed).integers(0, 256, surface.bytes.size, np.uint8)
    return surface


def convert(engine, dest, source):
    whole = (0, 0, dest.width, dest.height)
    assert engine.draw(dest, whole, np.array([whole], np.int32), source, whole, model.BlitEffects())


def check(engine, dest, source):
    expected = noise(dest.format, dest.width, dest.height, 0)
    expected.memory[:] = dest.memory
    expected.write(dest.nearest(*source.colours(source.read())))
    convert(engine, dest, source)
    np.testing.assert_array_equal(dest.memory, expected.memory)


@pytest.mark.parametrize("source_format", [INDEXED, *RGB_FORMATS], ids=lambda format: format.id)
def test_each_pair_of_formats_at_widths_around_a_block(engine, source_format):
    for dest_format, width in itertools.product(RGB_FORMATS, [1, 7, 8, 9, 16, 23, 600]):
        if dest_format != source_format:
            check(engine, noise(dest_format, width, 3, 1), noise(source_format, width, 3, 2))


@pytest.mark.parametrize("source_format", YUV_FORMATS, ids=lambda format: format.id)
def test_yuv_to_each_format_from_even_and_odd_columns(engine, source_format):
    source = noise(source_format, 40, 4, 2)
    for dest_format, left, width in itertools.product(RGB_FORMATS, [0, 1, 2], [2, 7, 8, 10, 37]):
        dest, expected = (noise(dest_format, width, 4, 1) for _ in range(2))
        whole = (0, 0, width, 4)
        blit = whole, np.array([whole], np.int32), source, (left, 0, left + width, 4)
        model.draw(expected, *blit, model.BlitEffects())
        assert engine.draw(dest, *blit, model.BlitEffects())
        np.testing.assert_array_equal(dest.memory, expected.memory)


def test_yuv_at_the_extremes_of_each_channel(engine):
    levels = [0, 1, 15, 16, 17, 127, 128, 129, 235, 240, 254, 255]
    chroma = np.array([u << 8 | v for u in levels for v in levels])
    source = noise(YUY2, 256, len(chroma), 1)
    source.write(np.arange(256) << 16 | chroma[:, None])
    check(engine, noise(XRGB, 256, len(chroma), 2), source)


@pytest.mark.parametrize("name", PALETTES)
def test_the_nearest_colour_is_that_of_a_full_search(engine, name):
    dest = noise(INDEXED, 500, 60, 1)
    dest.palette = PALETTES[name]
    check(engine, dest, noise(XRGB, 500, 60, 2))


def test_a_full_octree_starts_again(engine):
    """Each of the 32,768 leaves is visited, and has about eight greys: twice what a tree holds."""
    dest, source = noise(INDEXED, 512, 64, 1), noise(XRGB, 512, 64, 2)
    dest.palette = PALETTES["greys"]
    leaf = np.arange(512 * 64).reshape(64, 512)
    source.write(leaf >> 10 << 19 | (leaf >> 5 & 31) << 11 | (leaf & 31) << 3 | 0x020503)
    check(engine, dest, source)


def test_a_change_of_one_palette_entry_is_noticed(engine):
    dest, source = noise(INDEXED, 40, 40, 1), noise(XRGB, 40, 40, 2)
    for index in (0, 100, 255):
        check(engine, dest, source)
        dest.palette[index] ^= 0x808080
    check(engine, dest, source)


def test_threads_convert_to_different_palettes_at_once(engine):
    def work(seed):
        dest, source = noise(INDEXED, 500, 10, seed), noise(XRGB, 500, 10, seed)
        expected = dest.nearest(*source.colours(source.read()))
        for _ in range(10):
            convert(engine, dest, source)
            np.testing.assert_array_equal(dest.read(), expected)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
