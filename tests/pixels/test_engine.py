"""The compiled engine against the numpy model. All memory is compared, margins and padding too."""

import copy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.pixels import model

BYTE_FORMATS = [form for form in model.FORMATS if form.depth]


@st.composite
def surfaces(draw, formats=model.FORMATS, widths=(40, 700)):
    form = draw(st.sampled_from(formats))
    width = draw(st.integers(1, draw(st.sampled_from(widths))))
    height = draw(st.integers(1, 12))
    if form.is_yuv:
        width, height = width + width % 2, height + height % 2
    return model.Surface(form, width, height, draw(st.integers(0, 9)), draw(st.integers(0, 999)))


@st.composite
def areas(draw, surface, overhang=0):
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


def twin(surface):
    other = copy.copy(surface)
    other.memory = surface.memory.copy()
    other.bytes = other.memory[model.MARGIN : -model.MARGIN]
    return other


def check(engine, data, target, source, how, area=None, taken=None):
    area = area or data.draw(areas(target, overhang=9))
    everything = (0, 0, target.width, target.height)
    # Clip lists never overlap themselves: bands, each with one rectangle.
    cut = data.draw(st.integers(0, target.height))
    above, below = (data.draw(areas(target)) for _ in range(2))
    bands = [(above[0], 0, above[2], cut), (below[0], cut, below[2], target.height)]
    clips = np.array(data.draw(st.sampled_from([[everything], bands])), np.int32)
    if not isinstance(source, int):
        taken = taken or data.draw(areas(source))
    expected = twin(target)
    model.draw(expected, area, clips, source, taken, how)
    assert engine.draw(target, area, clips, source, taken, how)
    np.testing.assert_array_equal(target.read(), expected.read())
    np.testing.assert_array_equal(target.memory, expected.memory)


def effects(data, target, source):
    return model.How(
        source_key=data.draw(keys(source)),
        target_key=data.draw(st.none() | keys(target)),
        rop=data.draw(st.just(0b1100) | st.integers(0, 15)),
        mirror_x=data.draw(st.booleans()),
        mirror_y=data.draw(st.booleans()),
        angle=data.draw(st.sampled_from([0, 0, 9000, 18000, 27000])),
    )


@settings(max_examples=300)
@given(st.data(), surfaces(BYTE_FORMATS))
def test_copies_of_one_size(engine, data, target):
    source = data.draw(surfaces([target.format]))
    taken = data.draw(areas(source))
    left, top, _, _ = data.draw(areas(target, overhang=3))
    area = (left, top, left + taken[2] - taken[0], top + taken[3] - taken[1])
    check(engine, data, target, source, model.How(data.draw(keys(source))), area, taken)


@settings(max_examples=300)
@given(st.data(), surfaces())
def test_every_effect_in_one_format_and_on_one_surface(engine, data, target):
    source = data.draw(st.just(target) | surfaces([target.format]))
    check(engine, data, target, source, effects(data, target, source))


@settings(max_examples=300)
@given(st.data(), st.sampled_from(BYTE_FORMATS), st.integers(4, 700), st.floats(0.2, 5))
def test_stretches_tall_enough_for_shuffles(engine, data, form, width, factor):
    source = model.Surface(form, width, data.draw(st.integers(1, 30)), 0, 1)
    target = model.Surface(form, max(round(width * factor), 1), 20, 3, 2)
    how = model.How(data.draw(keys(source)), mirror_x=data.draw(st.booleans()))
    whole = (0, 0, source.width, source.height)
    check(engine, data, target, source, how, (0, 0, target.width, 20), whole)


@settings(max_examples=500)
@given(st.data(), surfaces(widths=[30, 600]), surfaces(widths=[30]))
def test_conversion_between_any_two_formats(engine, data, target, source):
    how = effects(data, target, source) if data.draw(st.booleans()) else model.How()
    check(engine, data, target, source, how)


@settings(max_examples=200)
@given(st.data(), surfaces([form for form in model.FORMATS if not form.is_yuv]))
def test_fills(engine, data, target):
    how = model.How(
        target_key=data.draw(keys(target)), rop=data.draw(st.sampled_from([12, 12, 5, 6]))
    )
    check(engine, data, target, data.draw(st.integers(0, 2**target.format.bits - 1)), how)


@settings(max_examples=400)
@given(st.data(), surfaces(BYTE_FORMATS))
def test_moving_within_a_surface(engine, data, surface):
    taken = data.draw(areas(surface))
    width, height = taken[2] - taken[0], taken[3] - taken[1]
    left = data.draw(st.integers(0, surface.width - width))
    top = data.draw(st.integers(0, surface.height - height))
    area = (left, top, left + width, top + height)
    key = data.draw(st.sampled_from([None, (int(surface.read()[0, 0]),) * 2]))
    expected = twin(surface)
    model.draw(expected, area, [area], surface, taken, model.How(key))
    assert engine.move(surface, area, taken, key)
    np.testing.assert_array_equal(surface.memory, expected.memory)


@pytest.mark.parametrize("degrees", [30, 45, 123.45, 300])
def test_a_slanted_blit_turns_clockwise_about_the_middle(engine, degrees):
    """Each source pixel holds its own place, so the target shows where each came from."""
    form, size = model.FORMATS[3], 61
    source, target = (model.Surface(form, size, size, 0, 0) for _ in range(2))
    y, x = np.mgrid[:size, :size]
    source.write(1 << 16 | y << 8 | x)
    target.write(np.zeros_like(x))
    whole = (0, 0, size, size)
    how = model.How(angle=round(degrees * 100))
    assert engine.draw(target, whole, np.array([whole], np.int32), source, whole, how)
    found, middle = target.read(), 30 + 30j
    wanted = (x + 1j * y - middle) * np.exp(-1j * np.radians(degrees))
    reach = np.maximum(abs(wanted.real), abs(wanted.imag))
    error = (found & 255) + 1j * (found >> 8 & 255) - middle - wanted
    assert (found[reach > 30.51] == 0).all()
    assert (np.maximum(abs(error.real), abs(error.imag))[reach < 30.49] < 0.501).all()


@given(st.data(), surfaces(BYTE_FORMATS))
def test_an_update_finds_the_changed_rows(engine, data, original):
    duplicate = twin(original)
    rows = data.draw(st.sets(st.integers(0, original.height - 1)))
    pixels = original.read()
    pixels[list(rows), data.draw(st.integers(0, original.width - 1))] ^= 1
    original.write(pixels)
    assert engine.update(duplicate, original) == ((min(rows), max(rows) + 1) if rows else (0, 0))
    np.testing.assert_array_equal(duplicate.memory, original.memory)
