"""These tests compare the scaling filters with their models. Top bytes are noise to be ignored."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from freedirect.state.pixels import FILTER
from tests.pixels import filter_model as model

MODELS = {
    FILTER.NEAREST: model.nearest,
    FILTER.LINEAR: model.linear,
    FILTER.SHARP: model.sharp,
    FILTER.PIXEL_ART: model.pixel_art,
}
FILTERS = [*MODELS, FILTER.CRT]

small = st.integers(1, 24)
sizes = st.tuples(small, small) | st.tuples(st.integers(1, 5000), small)
seeds = st.integers(0, 999)


def noise(width, height, seed=0):
    return np.random.default_rng(seed).integers(2**32, size=(height, width), dtype=np.uint32)


def few_colours(width, height, seed=0):
    """Return an image of three colours, so that neighbours are often equal."""
    random = np.random.default_rng(seed)
    colours = random.choice(np.uint8([0, 1, 77, 128, 254, 255]), (3, 3))
    return colours[random.integers(3, size=(height, width))]


def flat(colour, width, height):
    return np.full((height, width, 3), colour, np.uint8)


def packed(image):
    """Return the image as an XRGB frame whose pitch is larger than its width."""
    height, width, _ = image.shape
    frame = noise(width + 3, height)[:, :width]
    unpacked(frame)[:] = image
    return frame


def unpacked(pixels):
    return pixels[..., None].view(np.uint8)[..., 2::-1]


def whole(pixels):
    return 0, 0, pixels.shape[1], pixels.shape[0]


def inside(rect):
    left, top, right, bottom = rect
    return np.s_[top:bottom, left:right]


def scaled(engine, filter, image, width, height):
    """Return the scaled image. Check that the whole viewport is redrawn, and nothing around it."""
    before = noise(width + 9, height + 3)
    output, viewport = before.copy(), (5, 2, 5 + width, 2 + height)
    assert engine.enlarge(output, viewport, packed(image), whole(image), filter) == viewport
    before[inside(viewport)] = output[inside(viewport)]
    np.testing.assert_array_equal(output, before)
    return unpacked(output[inside(viewport)]).astype(int)


@st.composite
def rects(draw, width, height):
    left, top = draw(st.integers(0, width - 1)), draw(st.integers(0, height - 1))
    return left, top, draw(st.integers(left + 1, width)), draw(st.integers(top + 1, height))


@pytest.mark.parametrize("filter", MODELS)
@given(source=sizes, size=sizes, seed=seeds)
@example(source=(70000, 1), size=(90001, 2), seed=0)
@example(source=(1, 70000), size=(2, 90001), seed=0)
@example(source=(70000, 2), size=(3, 1), seed=0)
@example(source=(2, 1), size=(70001, 1), seed=0)
def test_a_filter_follows_its_definition(engine, filter, source, size, seed):
    image = few_colours(*source, seed)
    error = abs(scaled(engine, filter, image, *size) - MODELS[filter](image, *size))
    assert error.max() <= (0 if filter == FILTER.NEAREST else model.TOLERANCE)


def test_the_linear_model_enlarges_as_pillow_does():
    image = few_colours(16, 12)
    expected = Image.fromarray(image).resize((37, 27), Image.Resampling.BILINEAR)
    assert abs(model.linear(image, 37, 27) - np.array(expected, int)).max() <= 1


@pytest.mark.parametrize("filter", FILTERS)
@settings(max_examples=200)
@given(data=st.data(), source=sizes, size=sizes, seed=seeds)
def test_redrawing_a_part_equals_redrawing_everything(engine, filter, data, source, size, seed):
    image, changed = few_colours(*source, seed), data.draw(rects(*source))
    before = noise(size[0] + 2, size[1] + 3)
    viewport = (1, 2, 1 + size[0], 2 + size[1])
    engine.enlarge(before, viewport, packed(image), whole(image), filter)
    image[inside(changed)] = image[::-1, ::-1][inside(changed)]
    output, expected = before.copy(), before.copy()
    redrawn = engine.enlarge(output, viewport, packed(image), changed, filter)
    engine.enlarge(expected, viewport, packed(image), whole(image), filter)
    np.testing.assert_array_equal(output, expected)
    before[inside(redrawn)] = output[inside(redrawn)]
    np.testing.assert_array_equal(output, before)


@pytest.mark.parametrize("filter", FILTERS)
def test_a_small_change_redraws_little_and_none_redraws_nothing(engine, filter):
    output, frame = np.zeros((90, 90), np.uint32), packed(flat(200, 40, 40))
    assert engine.enlarge(output, whole(output), frame, (0, 9, 40, 9), filter) == (0, 0, 0, 0)
    assert not output.any()
    left, top, right, bottom = engine.enlarge(output, whole(output), frame, (8, 8, 9, 9), filter)
    assert 14 <= left == top <= 18 and 20 < right == bottom <= 24
    assert np.count_nonzero(output) == (right - left) * (bottom - top)


@given(st.data(), sizes, sizes)
def test_a_rect_maps_to_the_pixels_that_nearest_takes_from_it(engine, data, source, size):
    image, rect = flat(0, *source), data.draw(rects(*source))
    image[inside(rect)] = 1
    found = np.zeros((size[1] + 2, size[0] + 1), int)
    found[inside(engine.showing((1, 2, *found.shape[::-1]), packed(image), rect))] = 1
    np.testing.assert_array_equal(found[2:, 1:], model.nearest(image, *size)[..., 0])


@pytest.mark.parametrize("filter", MODELS)
@settings(max_examples=40)
@given(source=sizes, size=sizes, colour=st.tuples(*[st.integers(0, 255)] * 3))
def test_a_flat_colour_stays_flat(engine, filter, source, size, colour):
    assert (scaled(engine, filter, flat(colour, *source), *size) == colour).all()


@given(sizes, st.integers(1, 5), st.integers(1, 5), seeds)
def test_sharp_is_nearest_at_whole_factors(engine, source, x_factor, y_factor, seed):
    image, size = few_colours(*source, seed), (source[0] * x_factor, source[1] * y_factor)
    found = scaled(engine, FILTER.SHARP, image, *size)
    np.testing.assert_array_equal(found, model.nearest(image, *size))


@given(sizes, seeds)
def test_pixel_art_is_exactly_scale2x_at_twice_the_size(engine, source, seed):
    image = few_colours(*source, seed)
    found = scaled(engine, FILTER.PIXEL_ART, image, 2 * source[0], 2 * source[1])
    np.testing.assert_array_equal(found, model.scale2x(image))


def test_pixel_art_joins_a_diagonal_and_keeps_a_dot(engine):
    def drawing(*rows):
        return np.uint8([[[255 * (mark == "#")] * 3 for mark in row] for row in rows])

    image = drawing(".......", ".#...#.", "..#....", ".......")
    expected = drawing(
        "..............",
        "..............",
        "..##......##..",
        "..###.....##..",
        "...###........",
        "....##........",
        "..............",
        "..............",
    )
    np.testing.assert_array_equal(scaled(engine, FILTER.PIXEL_ART, image, 14, 8), expected)


def crt_rows(engine, grey, height):
    """Return the brightness of each row, when 48 rows of one grey are scaled to `height`."""
    return scaled(engine, FILTER.CRT, flat(grey, 4, 48), 9, height).mean(axis=(1, 2))


@given(st.integers(0, 255), st.integers(1, 400))
def test_crt_keeps_most_of_the_brightness(engine, grey, height):
    least = 0.9 if grey <= 160 else 0.8
    assert least * grey - 0.5 <= crt_rows(engine, grey, height).mean() <= 1.15 * grey + 0.5


@pytest.mark.parametrize("height", [96, 108, 120, 144, 150, 216])
def test_crt_has_a_scanline_for_each_row_and_no_moire(engine, height):
    for grey in (100, 255):
        waves = abs(np.fft.rfft(crt_rows(engine, grey, height))) * 2 / height / grey
        assert waves[48] > 0.07
        assert np.delete(waves, [0, 48]).max() < 0.01


@pytest.mark.parametrize("factor", [2, 3, 4, 5])
def test_crt_scanlines_lie_between_the_rows(engine, factor):
    assert (crt_rows(engine, 128, 48 * factor).reshape(48, factor).argmin(1) == factor - 1).all()


@pytest.mark.parametrize("height", [30, 48, 60, 80, 95])
def test_crt_has_no_scanlines_where_they_do_not_fit(engine, height):
    assert np.ptp(crt_rows(engine, 128, height)) == 0


def test_crt_has_light_stripes_of_red_green_and_blue(engine):
    row = scaled(engine, FILTER.CRT, flat(128, 2000, 1), 4500, 1)[0]
    np.testing.assert_array_equal(row.argmax(1), np.arange(4500) % 3)
    assert abs(row - 128).max() <= 20


def test_crt_is_soft_across(engine):
    edge = np.hstack([flat(0, 1, 1), flat(255, 1, 1)])
    assert abs(scaled(engine, FILTER.CRT, edge, 12, 1) - model.linear(edge, 12, 1)).max() <= 20
