"""These tests compare the compiled engine with the numpy model, margins and padding included."""

import copy
import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.pixels import model

BYTE_FORMATS = [pixel_format for pixel_format in model.FORMATS if pixel_format.bytes_per_pixel]


@st.composite
def surfaces(draw, formats=model.FORMATS, widths=(40, 700)):
    pixel_format = draw(st.sampled_from(formats))
    width = draw(st.integers(1, draw(st.sampled_from(widths))))
    height = draw(st.integers(1, 12))
    if pixel_format.is_yuv:
        width, height = width + width % 2, height + height % 2
    return model.Surface(
        pixel_format, width, height, draw(st.integers(0, 9)), draw(st.integers(0, 999))
    )


@st.composite
def rects(draw, surface, overhang=0):
    def side(size):
        first = draw(st.integers(-overhang, size - 1))
        return first, size + overhang - draw(st.integers(0, size + overhang - first - 1))

    (left, right), (top, bottom) = side(surface.width), side(surface.height)
    return left, top, right, bottom


@st.composite
def keys(draw, surface):
    first, second = draw(st.tuples(*[st.sampled_from(sorted(set(surface.read().flat)))] * 2))
    ranged = [
        sum(end(int(first) & mask, int(second) & mask) for mask in surface.format.channels)
        for end in (min, max)
    ]
    return draw(st.sampled_from([None, (int(first), int(first)), tuple(ranged)]))


def clone(surface):
    other = copy.copy(surface)
    other.memory = surface.memory.copy()
    other.bytes = other.memory[model.MARGIN : -model.MARGIN]
    return other


def check(engine, data, dest, source, effects, rect=None, source_rect=None):
    rect = rect or data.draw(rects(dest, overhang=9))
    everything = (0, 0, dest.width, dest.height)
    # The rectangles of a clip list never overlap, so use two bands with one rectangle each.
    cut = data.draw(st.integers(0, dest.height))
    above, below = (data.draw(rects(dest)) for _ in range(2))
    bands = [(above[0], 0, above[2], cut), (below[0], cut, below[2], dest.height)]
    clips = np.array(data.draw(st.sampled_from([[everything], bands])), np.int32)
    if not isinstance(source, int):
        source_rect = source_rect or data.draw(rects(source))
    expected = clone(dest)
    model.draw(expected, rect, clips, source, source_rect, effects)
    assert engine.draw(dest, rect, clips, source, source_rect, effects)
    np.testing.assert_array_equal(dest.read(), expected.read())
    np.testing.assert_array_equal(dest.memory, expected.memory)


def random_effects(data, dest, source):
    return model.BlitEffects(
        source_key=data.draw(keys(source)),
        dest_key=data.draw(st.none() | keys(dest)),
        rop=data.draw(st.just(0b1100) | st.integers(0, 15)),
        mirror_x=data.draw(st.booleans()),
        mirror_y=data.draw(st.booleans()),
        angle=data.draw(st.sampled_from([0, 0, 9000, 18000, 27000])),
    )


@settings(max_examples=300)
@given(st.data(), surfaces(BYTE_FORMATS))
def test_copies_of_one_size(engine, data, dest):
    source = data.draw(surfaces([dest.format]))
    source_rect = data.draw(rects(source))
    left, top, _, _ = data.draw(rects(dest, overhang=3))
    rect = (
        left,
        top,
        left + source_rect[2] - source_rect[0],
        top + source_rect[3] - source_rect[1],
    )
    check(engine, data, dest, source, model.BlitEffects(data.draw(keys(source))), rect, source_rect)


@settings(max_examples=300)
@given(st.data(), surfaces())
def test_every_effect_in_one_format_and_on_one_surface(engine, data, dest):
    source = data.draw(st.just(dest) | surfaces([dest.format]))
    check(engine, data, dest, source, random_effects(data, dest, source))


@settings(max_examples=300)
@given(st.data(), st.sampled_from(BYTE_FORMATS), st.integers(4, 700), st.floats(0.2, 5))
def test_stretches_tall_enough_for_shuffles(engine, data, pixel_format, width, factor):
    source = model.Surface(pixel_format, width, data.draw(st.integers(1, 30)), 0, 1)
    dest = model.Surface(pixel_format, max(round(width * factor), 1), 20, 3, 2)
    effects = model.BlitEffects(data.draw(keys(source)), mirror_x=data.draw(st.booleans()))
    whole = (0, 0, source.width, source.height)
    check(engine, data, dest, source, effects, (0, 0, dest.width, 20), whole)


@settings(max_examples=300)
@given(st.data(), st.sampled_from(BYTE_FORMATS), st.integers(1, 300), st.integers(1, 4))
def test_mirrored_and_doubled_sprites_of_many_rows(engine, data, pixel_format, width, y_factor):
    x_factor, height = data.draw(st.integers(1, 2)), data.draw(st.integers(1, 40))
    source = model.Surface(pixel_format, width, height, 1, 1)
    dest = model.Surface(pixel_format, width * x_factor, height * y_factor, 3, 2)
    effects = model.BlitEffects(data.draw(keys(source)), mirror_x=x_factor == 1)
    check(
        engine, data, dest, source, effects, (0, 0, dest.width, dest.height), (0, 0, width, height)
    )


@settings(max_examples=400)
@given(st.data(), st.sampled_from(BYTE_FORMATS), st.integers(1, 600), st.just(2) | st.floats(1, 2))
def test_shrinking_by_up_to_a_half(engine, data, pixel_format, width, factor):
    source = model.Surface(pixel_format, round(width * factor), data.draw(st.integers(1, 30)), 0, 1)
    source.bytes[:] = np.random.default_rng(1).integers(0, 256, source.bytes.size, np.uint8)
    dest = model.Surface(pixel_format, width, 20, 3, 2)
    whole = (0, 0, source.width, source.height)
    check(engine, data, dest, source, model.BlitEffects(), (0, 0, width, 20), whole)


@settings(max_examples=500)
@given(st.data(), surfaces(widths=[30, 600]), surfaces(widths=[30]))
def test_conversion_between_any_two_formats(engine, data, dest, source):
    effects = (
        random_effects(data, dest, source) if data.draw(st.booleans()) else model.BlitEffects()
    )
    check(engine, data, dest, source, effects)


@settings(max_examples=200)
@given(
    st.data(), surfaces([pixel_format for pixel_format in model.FORMATS if not pixel_format.is_yuv])
)
def test_fills(engine, data, dest):
    effects = model.BlitEffects(
        dest_key=data.draw(keys(dest)), rop=data.draw(st.sampled_from([12, 12, 5, 6]))
    )
    check(engine, data, dest, data.draw(st.integers(0, 2**dest.format.bits - 1)), effects)


@settings(max_examples=400)
@given(st.data(), surfaces(BYTE_FORMATS))
def test_moving_within_a_surface(engine, data, surface):
    source_rect = data.draw(rects(surface))
    width, height = source_rect[2] - source_rect[0], source_rect[3] - source_rect[1]
    left = data.draw(st.integers(0, surface.width - width))
    top = data.draw(st.integers(0, surface.height - height))
    rect = (left, top, left + width, top + height)
    key = data.draw(st.sampled_from([None, (int(surface.read()[0, 0]),) * 2]))
    expected = clone(surface)
    model.draw(expected, rect, [rect], surface, source_rect, model.BlitEffects(key))
    assert engine.move(surface, rect, source_rect, key)
    np.testing.assert_array_equal(surface.memory, expected.memory)


@pytest.mark.parametrize("degrees", [30, 45, 123.45, 300])
def test_an_oblique_blit_rotates_clockwise_about_the_centre(engine, degrees):
    """Store each source pixel's position in it, so the result shows where each pixel came from."""
    pixel_format, size = model.FORMATS[3], 61
    source, dest = (model.Surface(pixel_format, size, size, 0, 0) for _ in range(2))
    y, x = np.mgrid[:size, :size]
    source.write(1 << 16 | y << 8 | x)
    dest.write(np.zeros_like(x))
    whole = (0, 0, size, size)
    effects = model.BlitEffects(angle=round(degrees * 100))
    assert engine.draw(dest, whole, np.array([whole], np.int32), source, whole, effects)
    found, middle = dest.read(), 30 + 30j
    expected = (x + 1j * y - middle) * np.exp(-1j * np.radians(degrees))
    distance = np.maximum(abs(expected.real), abs(expected.imag))
    error = (found & 255) + 1j * (found >> 8 & 255) - middle - expected
    assert (found[distance > 30.51] == 0).all()
    assert (np.maximum(abs(error.real), abs(error.imag))[distance < 30.49] < 0.501).all()


@given(st.data(), surfaces(BYTE_FORMATS))
def test_an_update_finds_the_changed_rows(engine, data, original):
    duplicate = clone(original)
    rows = data.draw(st.sets(st.integers(0, original.height - 1)))
    pixels = original.read()
    pixels[list(rows), data.draw(st.integers(0, original.width - 1))] ^= 1
    original.write(pixels)
    assert engine.update(duplicate, original) == ((min(rows), max(rows) + 1) if rows else (0, 0))
    np.testing.assert_array_equal(duplicate.memory, original.memory)


@pytest.mark.parametrize("pixel_format", BYTE_FORMATS, ids=lambda found: str(found.id))
def test_every_ratio_of_small_widths_wherever_the_clip_starts(engine, pixel_format):
    for source_width, width in itertools.product(range(1, 40, 2), range(1, 41)):
        source = model.Surface(pixel_format, source_width, 3, 0, 1)
        source.bytes[:] = np.arange(source.bytes.size) % 251
        dest = model.Surface(pixel_format, width, 9, 3, 2)
        clips = np.array([(source_width % 5 % width, 0, width, 9)], np.int32)
        effects = model.BlitEffects(mirror_x=width % 3 == 0)
        arguments = (0, 0, width, 9), clips, source, (0, 0, source_width, 3), effects
        expected = clone(dest)
        model.draw(expected, *arguments)
        assert engine.draw(dest, *arguments)
        np.testing.assert_array_equal(dest.memory, expected.memory)
