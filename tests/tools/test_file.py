"""These tests check the recording's file format, without a game."""

import io
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from freedirect.recording import file

EVENTS = st.tuples(
    st.integers(0, 255),
    st.lists(st.integers(0, 2**32 - 1), max_size=6).map(tuple),
    st.lists(st.binary(max_size=40), max_size=3),
)
BLOCKS = st.lists(st.lists(EVENTS, min_size=1, max_size=4), min_size=1, max_size=4)
HEADER_SIZE = len(file.MAGIC) + 2


def write_blocks(blocks):
    """Return the file's bytes, and the offset at which each block ends."""
    out, ends = io.BytesIO(), []
    writer = file.Writer(out)
    for block in blocks:
        for event in block:
            writer.add(file.encode_event(*event))
        writer.flush()
        ends.append(out.tell())
    return out.getvalue(), ends


def events_in(data):
    return list(file.read(io.BytesIO(data)))


@given(BLOCKS, st.data())
def test_a_cut_loses_only_the_block_that_it_is_in(blocks, choices):
    data, ends = write_blocks(blocks)
    cut = choices.draw(st.integers(HEADER_SIZE, len(data)))
    whole = [block for block, end in zip(blocks, ends, strict=True) if end <= cut]
    assert events_in(data[:cut]) == [event for block in whole for event in block]


@given(BLOCKS, st.data())
def test_any_changed_byte_is_refused(blocks, choices):
    data = bytearray(write_blocks(blocks)[0])
    data[choices.draw(st.integers(0, len(data) - 1))] ^= choices.draw(st.integers(1, 255))
    with pytest.raises(file.RecordingError):
        events_in(data)


def test_a_block_that_inflates_without_end_is_refused():
    packer = zlib.compressobj(1)
    block = b"".join(packer.compress(bytes(1 << 20)) for _ in range(129)) + packer.flush()
    header = len(block).to_bytes(4, "little") + zlib.crc32(block).to_bytes(4, "little")
    data = write_blocks([])[0] + header + zlib.crc32(header).to_bytes(4, "little") + block
    with pytest.raises(file.RecordingError, match="too large"):
        events_in(data)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: b"", "is not a freedirect recording"),
        (lambda data: b"MZ" + data, "is not a freedirect recording"),
        (
            lambda data: data[: HEADER_SIZE - 2] + b"\2" + data[HEADER_SIZE - 1 :],
            "format 2, which needs a newer",
        ),
        (lambda data: data[:-9] + bytes(9), "is damaged: the block at byte"),
        (lambda data: data[: HEADER_SIZE + 30], "no frames: it was cut off before the first"),
    ],
)
@pytest.mark.parametrize("command", ["replay", "report"])
def test_a_file_that_cannot_be_played_says_why(freedirect, stored, spoil, words, command):
    stored.write_bytes(spoil(stored.read_bytes()))
    status, output = freedirect(command, stored)
    assert status == 1 and words in output
    assert list(stored.parent.iterdir()) == [stored]


def test_nothing_is_overwritten(freedirect, stored, programs):
    before = stored.read_bytes()
    for command in (
        ["replay", stored, "--out", stored.parent],
        ["replay", stored, "--out", stored],
        ["report", stored, "--out", stored],
        ["run", "--record", stored, programs / "demo.exe"],
    ):
        status, output = freedirect(*command)
        assert status == 1 and "is there already" in output
    assert stored.read_bytes() == before


def test_a_frame_past_the_end(freedirect, stored):
    assert "has no frame 9. Its last is" in freedirect("report", stored, "--frame", 9)[1]
