"""These tests check latency, cursors and capture on a simulated sound card and clock.

See simulation.c. `scripts/benchmark sound` measures the same three things in real time.
"""

import numpy as np
import pytest

from tests.sound.client import SoundClient
from tests.sound.signals import RATE, decibels, measure_tone, sine

FRAMES_PER_MS = RATE // 1000


def test_every_sound_begins_within_10_milliseconds(programs, tmp_path):
    """The interval is no multiple of the card's block, so `Play` falls all over a block."""
    interval = 100 * FRAMES_PER_MS + 32
    with SoundClient(programs, tmp_path, "simulate") as client:
        client.create_buffer(np.full(1000, 0.5))
        client.send("advance 1")  # the worst moment: the card has just requested a block
        for _ in range(15):
            client.call("buffer", "Play", 0, 0, 0)
            client.send(f"advance {interval}")
    after_each_play = client.recorded()[1 : 1 + 15 * interval, 0].reshape(15, interval)
    assert after_each_play.any(axis=1).all()
    delays = (after_each_play != 0).argmax(axis=1)
    assert delays.max() < 10 * FRAMES_PER_MS


@pytest.mark.parametrize(
    ("card_rate", "block_frames"), [(RATE, 480), (RATE * 98 // 100, 441), (RATE * 102 // 100, 512)]
)
def test_the_cursors_move_smoothly_at_the_devices_pace(programs, tmp_path, card_rate, block_frames):
    """A card may choose its own block size, and run slower or faster than the system's clock."""
    bytes_per_ms, cursors = 8, []
    card = f"card_rate={card_rate}", f"block_frames={block_frames}"
    with SoundClient(programs, tmp_path, "simulate", *card) as client:
        client.play_looping(sine(500, 8000, frames=3 * 8000), 8000, "u8")
        for _ in range(2000):
            client.send(f"advance {FRAMES_PER_MS}")
            cursors.append(client.send("cursor")[:2])
    play, write = np.transpose(cursors)
    played_bytes = bytes_per_ms * np.arange(1, 2001)
    assert abs(play - played_bytes).max() <= 3
    assert abs(np.diff(play) - bytes_per_ms).max() <= 3
    assert (write > play).all() and (write - play < 40 * bytes_per_ms).all()


def test_capture_records_every_sample_that_is_played(programs, tmp_path):
    with SoundClient(programs, tmp_path, "simulate") as client:
        client.play_looping(sine(1234))
        client.send(f"advance {RATE // 10}")
        captured = client.capture()
    played = client.recorded()[RATE // 10 :, 0]
    assert np.array_equal(captured, played[np.arange(22050) * RATE // 22050])
    assert measure_tone(captured, 22050)[:2] == pytest.approx((1234, decibels(0.5)), abs=0.1)
