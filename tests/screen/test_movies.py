"""These tests play a movie with each of the system's players. See programs/movies.c."""

import struct
import time

import numpy as np
import pytest

from benchmarks import pulseaudio
from tests import rig
from tests.screen.helpers import RAMP_PALETTE, assert_checkpoint_shows, pattern, solid
from tests.sound.signals import measure_tone, sine

SECONDS, SAMPLE_RATE, TONE_HERTZ = 60, 22050, 441
# The first colour is in no palette, so it shows that a movie keeps true colour in an 8-bit mode.
FRAME = rig.scaled(
    np.array([[(200, 100, 50), (0, 255, 0)], [(255, 255, 255), (255, 0, 0)]]), 320, 240
)


def riff_chunk(name, *parts):
    data = b"".join(parts)
    return name + struct.pack("<I", len(data)) + data


def stream_header(kind, scale, rate, length, sample_size, stream_format):
    fields = struct.pack("<8s3I2I4x2I2I8x", kind, 0, 0, 0, scale, rate, length, 0, 0, sample_size)
    return riff_chunk(
        b"LIST", b"strl", riff_chunk(b"strh", fields), riff_chunk(b"strf", stream_format)
    )


@pytest.fixture(scope="module")
def movie(tmp_path_factory):
    """Write an uncompressed AVI file with a still picture and a tone, in chunks of half a second.

    The frames have 32 bits a pixel, because Wine's MCI player garbles uncompressed 24-bit frames.
    """
    pixels, count = (
        np.pad(FRAME[::-1, :, ::-1], [(0, 0), (0, 0), (0, 1)]).astype(np.uint8).tobytes(),
        2 * SECONDS,
    )
    tone = (
        (2**15 * sine(TONE_HERTZ, SAMPLE_RATE, frames=SECONDS * SAMPLE_RATE))
        .astype("<i2")
        .reshape(count, -1)
    )
    chunks = [
        chunk
        for part in tone
        for chunk in (riff_chunk(b"00db", pixels), riff_chunk(b"01wb", part.tobytes()))
    ]
    offsets = np.cumsum([4, *map(len, chunks)])
    index = [
        chunk[:4] + struct.pack("<3I", 16, offset, len(chunk) - 8)
        for chunk, offset in zip(chunks, offsets, strict=False)
    ]
    bitmap = struct.pack("<IiiHHII16x", 40, 320, 240, 1, 32, 0, len(pixels))
    headers = [
        riff_chunk(
            b"avih", struct.pack("<10I16x", 500000, 0, 0, 0x10, count, 0, 2, len(pixels), 320, 240)
        ),
        stream_header(b"vidsDIB ", 1, 2, count, 0, bitmap),
        stream_header(
            b"auds",
            1,
            SAMPLE_RATE,
            SECONDS * SAMPLE_RATE,
            2,
            struct.pack("<HHIIHHH", 1, 1, SAMPLE_RATE, 2 * SAMPLE_RATE, 2, 16, 0),
        ),
    ]
    lists = riff_chunk(b"LIST", b"hdrl", *headers), riff_chunk(b"LIST", b"movi", *chunks)
    path = tmp_path_factory.mktemp("movie") / "intro.avi"
    path.write_bytes(riff_chunk(b"RIFF", b"AVI ", *lists, riff_chunk(b"idx1", *index)))
    return path


@pytest.fixture(scope="module")
def speakers():
    with pulseaudio.private_server() as server:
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
def test_a_movie_plays_in_its_place_until_a_key(start_case, movie, speakers, name, bits, has_sound):
    def hears_the_tone():
        first = speakers.frames
        time.sleep(0.3)
        heard = speakers.recorded(first)[:, 0]
        return heard.any() and abs(measure_tone(heard)[0] - TONE_HERTZ) < 5

    registry = movie.with_name("gstreamer.bin")
    environment = {"MOVIE": f"Z:{movie}".replace("/", "\\"), "GST_REGISTRY": registry}
    program = start_case(name, environment | speakers.environment)
    program.expect("playing")
    picture = solid(RAMP_PALETTE[10] if bits == 8 else (0, 0, 255))
    picture[120:360, 160:480] = FRAME
    rig.assert_shows(rig.fullscreen(picture))
    assert not has_sound or rig.eventually(hears_the_tone)
    rig.xdotool("key", "space")
    assert_checkpoint_shows(program, rig.fullscreen(pattern(640, 480, bits)))
    program.expect("end")
