"""Movies by each of the system's players, for the programs in movies.c."""

import struct
import time

import numpy as np
import pytest

from benchmarks import pulse
from tests import rig
from tests.screen.pictures import RAMP, looks, pattern, plain
from tests.sound.remote import tone_in, wave

SECONDS, RATE, HERTZ = 60, 22050, 441
# No palette of these tests has the first colour.
FRAME = rig.scaled(
    np.array([[(200, 100, 50), (0, 255, 0)], [(255, 255, 255), (255, 0, 0)]]), 320, 240
)


def chunk(name, *parts):
    data = b"".join(parts)
    return name + struct.pack("<I", len(data)) + data


def stream(kind, scale, rate, length, sample_size, description):
    fields = struct.pack("<8s3I2I4x2I2I8x", kind, 0, 0, 0, scale, rate, length, 0, 0, sample_size)
    return chunk(b"LIST", b"strl", chunk(b"strh", fields), chunk(b"strf", description))


@pytest.fixture(scope="module")
def movie(tmp_path_factory):
    """An uncompressed AVI file with a still picture and a tone, in pieces of half a second.

    It has 32 bits, because Wine's MCI player garbles uncompressed frames of 24.
    """
    pixels, count = (
        np.pad(FRAME[::-1, :, ::-1], [(0, 0), (0, 0), (0, 1)]).astype(np.uint8).tobytes(),
        2 * SECONDS,
    )
    tone = (2**15 * wave(HERTZ, RATE, frames=SECONDS * RATE)).astype("<i2").reshape(count, -1)
    pieces = [
        one for part in tone for one in (chunk(b"00db", pixels), chunk(b"01wb", part.tobytes()))
    ]
    starts = np.cumsum([4, *map(len, pieces)])
    index = [
        one[:4] + struct.pack("<3I", 16, at, len(one) - 8)
        for one, at in zip(pieces, starts, strict=False)
    ]
    bitmap = struct.pack("<IiiHHII16x", 40, 320, 240, 1, 32, 0, len(pixels))
    headers = [
        chunk(
            b"avih", struct.pack("<10I16x", 500000, 0, 0, 0x10, count, 0, 2, len(pixels), 320, 240)
        ),
        stream(b"vidsDIB ", 1, 2, count, 0, bitmap),
        stream(
            b"auds",
            1,
            RATE,
            SECONDS * RATE,
            2,
            struct.pack("<HHIIHHH", 1, 1, RATE, 2 * RATE, 2, 16, 0),
        ),
    ]
    lists = chunk(b"LIST", b"hdrl", *headers), chunk(b"LIST", b"movi", *pieces)
    path = tmp_path_factory.mktemp("movie") / "intro.avi"
    path.write_bytes(chunk(b"RIFF", b"AVI ", *lists, chunk(b"idx1", *index)))
    return path


@pytest.fixture(scope="module")
def speakers():
    with pulse.serving() as server:
        yield server


@pytest.mark.parametrize(
    ("name", "bits", "has_sound"),
    [
        ("movie_by_mci", 32, True),
        ("movie_by_mci_in_a_child", 32, True),
        ("movie_by_mci_at_8_bits", 8, True),
        ("movie_by_drawdib", 32, False),
        ("movie_by_directshow", 32, True),
        ("movie_by_a_directdraw_stream", 32, True),
    ],
)
def test_a_movie_plays_in_its_place_until_a_key(scene, movie, speakers, name, bits, has_sound):
    def hears_the_tone():
        first = speakers.frames
        time.sleep(0.3)
        heard = speakers.heard(first)[:, 0]
        return heard.any() and abs(tone_in(heard)[0] - HERTZ) < 5

    registry = movie.with_name("gstreamer.bin")
    environment = {"MOVIE": f"Z:{movie}".replace("/", "\\"), "GST_REGISTRY": registry}
    program = scene(name, environment | speakers.environment)
    program.expect("playing")
    picture = plain(RAMP[10] if bits == 8 else (0, 0, 255))
    picture[120:360, 160:480] = FRAME
    rig.assert_shows(rig.fullscreen(picture))
    assert not has_sound or rig.eventually(hears_the_tone)
    rig.xdotool("key", "space")
    looks(program, rig.fullscreen(pattern(640, 480, bits)))
    program.expect("end")
