"""These tests compare the samples' pictures on the screen with pictures that numpy computes."""

import csv
import re

import numpy as np
import pytest

from shim import SHIM
from tests import rig

DESKTOP_DEPTH_8 = {"FREE_DIRECT_DESKTOP_DEPTH": "8"}


def draw_sprite(indices, sprite, left, top):
    """Draw the sprite with colour key 0, clipped to the picture."""
    y, x = np.nonzero(sprite)
    inside = (x + left >= 0) & (x + left < indices.shape[1]) & (y + top < indices.shape[0])
    indices[y[inside] + top, x[inside] + left] = sprite[y[inside], x[inside]]


def hwanse2(frame):
    """Return the picture that samples/hwanse2.c draws in this frame."""
    indices = np.full((480, 640), 0xF3)
    y, x = np.mgrid[: 21 * 16, : 37 * 16]
    across, down = x // 16 + frame // 4, y // 16 + frame // 8
    tile = (across // 3 * 7 + down // 2 * 3 + across * down // 50) % 16
    indices[72:408, 24:616] = tile * 16 + 4 + (x % 16 * (tile + 1) + y % 16 * 3) % 7
    y, x = np.mgrid[:32, :32]
    distance = abs(2 * x - 31) + abs(2 * y - 31)
    for i in range(12):
        sprite = np.where(distance > 32, 0, 31 + 80 * (i % 3) - distance // 8)
        draw_sprite(indices, sprite, (i * 53 + frame * (1 + i % 3)) % 608, (i * 97 + frame) % 448)
    hue, light = np.divmod(indices, 16)
    colours = np.dstack([2 + hue * 5 % 16, 17 - hue, 2 + hue * 11 % 16]) * light[..., None]
    return colours * min(abs(frame % 128 - 64), 16) // 16


def demo(frame):
    """Return the picture that samples/demo.c draws in this frame."""

    def triangle_wave(time, peak):
        return abs(time % (2 * peak) - peak)

    indices = np.full((480, 640), 200)
    y, x = np.mgrid[:400, :640] // 4
    indices[:400] = (
        16
        + (triangle_wave(x + frame, 50) + triangle_wave(2 * y + triangle_wave(x, 23), 61) + y) % 128
    )
    y, x = np.mgrid[:48, :48]
    shade = np.minimum(((x - 16) ** 2 + (y - 14) ** 2) // 44, 31)
    ball = np.where((2 * x - 47) ** 2 + (2 * y - 47) ** 2 > 48**2, 0, 191 - shade)
    draw_sprite(indices[:400], np.kron(ball, np.ones((4, 4), int)), (frame + 600) % 832 - 192, 270)
    rows = re.findall(r'^    "([ #]+)",', (rig.SAMPLES / "demo.c").read_text(), re.MULTILINE)
    logo = np.array([[201 * (mark == "#") for mark in row] for row in rows])
    draw_sprite(indices, np.kron(logo, np.ones((10, 10), int)), 100, 90)
    for i in range(9):
        draw_sprite(
            indices,
            ball,
            triangle_wave(2 * frame + 131 * i, 592),
            210 + triangle_wave(frame + 9 * i, 40) ** 2 // 8,
        )

    palette = np.zeros((256, 3), int)
    light, gold = triangle_wave(np.arange(128) + frame, 64), np.arange(32)
    palette[16:144] = np.stack([20 + light, 24 + light // 2, 90 + 2 * light], axis=1)
    palette[160:192] = np.stack([131 + 4 * gold, 38 + 7 * gold, gold**2 // 5], axis=1)
    palette[200:202] = [(24, 88, 56), (255, 255, 255)]
    return palette[indices]


def assert_frames(program, frames, picture_of):
    for frame in frames:
        number, left, top = program.expect("frame")
        assert number == frame
        rig.assert_shows(picture_of(frame), left, top)
        program.resume()


def test_hwanse2_makes_all_the_traced_calls_and_draws_fullscreen_and_windowed(start):
    def banded(picture):
        """The windowed path stretches three bands separately."""
        bands = np.split(picture, [72, 408])
        return np.vstack([rig.scaled(band, 800, len(band) * 5 // 4) for band in bands])

    offsets_by_row = {}
    for arguments, environment, picture_of in [
        ([], {}, lambda frame: rig.fullscreen(hwanse2(frame))),
        (["windowed"], DESKTOP_DEPTH_8, hwanse2),
        (["windowed", "scale=125"], DESKTOP_DEPTH_8, lambda frame: banded(hwanse2(frame))),
    ]:
        program = start("hwanse2.exe", "frames=80", "pause=19", *arguments, **environment)
        assert_frames(program, range(0, 80, 19), picture_of)
        for line in iter(program.line, None):
            _, row, offset = line.split()
            offsets_by_row[int(row)] = offset
    with (SHIM / "data/hwanse2-calls.csv").open() as file:
        assert offsets_by_row == {
            row: call["offset"] for row, call in enumerate(csv.DictReader(file), 1)
        }


@pytest.mark.parametrize("windowed", [False, True])
def test_demo(start, windowed):
    arguments, environment = (["windowed"], DESKTOP_DEPTH_8) if windowed else ([], {})
    program = start("demo.exe", "frames=261", "pause=130", *arguments, **environment)
    assert_frames(
        program, [0, 130, 260], lambda n: demo(n) if windowed else rig.fullscreen(demo(n))
    )
