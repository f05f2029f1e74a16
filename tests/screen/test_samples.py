"""The samples' pictures on the X server's screen, against pictures that numpy computes."""

import csv
import re

import numpy as np
import pytest

from shim import SHIM
from tests import rig

EIGHT_BITS = {"FREE_DIRECT_DESKTOP_DEPTH": "8"}


def stamp(scene, sprite, left, top):
    """Draws with colour 0 transparent, and cuts off what lies outside."""
    y, x = np.nonzero(sprite)
    inside = (x + left >= 0) & (x + left < scene.shape[1]) & (y + top < scene.shape[0])
    scene[y[inside] + top, x[inside] + left] = sprite[y[inside], x[inside]]


def hwanse2(frame):
    scene = np.full((480, 640), 0xF3)
    y, x = np.mgrid[: 21 * 16, : 37 * 16]
    across, down = x // 16 + frame // 4, y // 16 + frame // 8
    tile = (across // 3 * 7 + down // 2 * 3 + across * down // 50) % 16
    scene[72:408, 24:616] = tile * 16 + 4 + (x % 16 * (tile + 1) + y % 16 * 3) % 7
    y, x = np.mgrid[:32, :32]
    distance = abs(2 * x - 31) + abs(2 * y - 31)
    for i in range(12):
        sprite = np.where(distance > 32, 0, 31 + 80 * (i % 3) - distance // 8)
        stamp(scene, sprite, (i * 53 + frame * (1 + i % 3)) % 608, (i * 97 + frame) % 448)
    hue, light = np.divmod(scene, 16)
    colours = np.dstack([2 + hue * 5 % 16, 17 - hue, 2 + hue * 11 % 16]) * light[..., None]
    return colours * min(abs(frame % 128 - 64), 16) // 16


def demo(frame):
    def wave(time, peak):
        return abs(time % (2 * peak) - peak)

    scene = np.full((480, 640), 200)
    y, x = np.mgrid[:400, :640] // 4
    scene[:400] = 16 + (wave(x + frame, 50) + wave(2 * y + wave(x, 23), 61) + y) % 128
    y, x = np.mgrid[:48, :48]
    shade = np.minimum(((x - 16) ** 2 + (y - 14) ** 2) // 44, 31)
    ball = np.where((2 * x - 47) ** 2 + (2 * y - 47) ** 2 > 48**2, 0, 191 - shade)
    stamp(scene[:400], np.kron(ball, np.ones((4, 4), int)), (frame + 600) % 832 - 192, 270)
    rows = re.findall(r'^    "([ #]+)",', (rig.SAMPLES / "demo.c").read_text(), re.MULTILINE)
    logo = np.array([[201 * (mark == "#") for mark in row] for row in rows])
    stamp(scene, np.kron(logo, np.ones((10, 10), int)), 100, 90)
    for i in range(9):
        stamp(scene, ball, wave(2 * frame + 131 * i, 592), 210 + wave(frame + 9 * i, 40) ** 2 // 8)

    palette = np.zeros((256, 3), int)
    light, gold = wave(np.arange(128) + frame, 64), np.arange(32)
    palette[16:144] = np.stack([20 + light, 24 + light // 2, 90 + 2 * light], axis=1)
    palette[160:192] = np.stack([131 + 4 * gold, 38 + 7 * gold, gold**2 // 5], axis=1)
    palette[200:202] = [(24, 88, 56), (255, 255, 255)]
    return palette[scene]


def watch(program, frames, picture_of):
    for frame in frames:
        number, left, top = program.expect("frame")
        assert number == frame
        rig.assert_shows(picture_of(frame), left, top)
        program.go_on()


def test_hwanse2_makes_all_the_traced_calls_and_draws_right_in_both_paths(start):
    def banded(picture):
        """The windowed path stretches three bands separately."""
        bands = np.split(picture, [72, 408])
        return np.vstack([rig.scaled(band, 800, len(band) * 5 // 4) for band in bands])

    made = {}
    for arguments, environment, picture_of in [
        ([], {}, lambda frame: rig.fullscreen(hwanse2(frame))),
        (["windowed"], EIGHT_BITS, hwanse2),
        (["windowed", "scale=125"], EIGHT_BITS, lambda frame: banded(hwanse2(frame))),
    ]:
        program = start("hwanse2.exe", "frames=80", "pause=19", *arguments, **environment)
        watch(program, range(0, 80, 19), picture_of)
        for line in iter(program.line, None):
            _, row, offset = line.split()
            made[int(row)] = offset
    with (SHIM / "data/hwanse2-calls.csv").open() as file:
        assert made == {row: call["offset"] for row, call in enumerate(csv.DictReader(file), 1)}


@pytest.mark.parametrize("windowed", [False, True])
def test_demo(start, windowed):
    arguments, environment = (["windowed"], EIGHT_BITS) if windowed else ([], {})
    program = start("demo.exe", "frames=261", "pause=130", *arguments, **environment)
    watch(program, [0, 130, 260], lambda n: demo(n) if windowed else rig.fullscreen(demo(n)))
