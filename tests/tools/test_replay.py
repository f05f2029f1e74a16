"""These tests replay recordings of real programs, and compare with images computed by numpy."""

import time

import numpy as np
import pytest
from PIL import Image, ImageSequence

from freedirect.api.com import IUnknown
from freedirect.recording import file
from freedirect.state.recording import EVENT, RECORDING
from shim.install import wine
from tests import rig
from tests.screen.test_samples import DESKTOP_DEPTH_8, demo

pytestmark = pytest.mark.usefixtures("wine")


def images_in(folder):
    return [np.asarray(Image.open(path)) for path in sorted(folder.iterdir())]


def events_in(path):
    with path.open("rb") as recording:
        return list(file.read(recording))


def save(path, events):
    with path.open("wb") as recording:
        writer = file.Writer(recording)
        for event in events:
            writer.add(file.encode_event(*event))
        writer.flush()


def assert_has_in_order(images, expected):
    remaining = iter(images)
    assert all(any(np.array_equal(frame, image) for frame in remaining) for image in expected)


def test_a_stored_recording_becomes_an_animation(freedirect, stored):
    stored = stored.rename("not a name on Windows?.rec")
    status, output = freedirect("replay", stored, "--frames", "3-", "--out", "film.png")
    assert status == 0 and "all exact" in output and "cut off" not in output
    with Image.open("film.png") as animation:
        frames = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(animation)]
    assert np.array_equal(frames, [demo(number) for number in range(3)])


@pytest.fixture
def on_drive_c(programs):
    """Link the programs into drive C:, where most games are. A Unix path is on another drive."""
    (link := wine.prefix() / "drive_c/programs").symlink_to(programs)
    yield link
    link.unlink()


def test_a_game_that_is_killed_in_a_window_replays_up_to_the_cut(on_drive_c, freedirect, tmp_path):
    recording = tmp_path / "한 판.rec"
    settings = {"FREE_DIRECT_RECORD": str(recording), **DESKTOP_DEPTH_8}
    with rig.Program(on_drive_c / "demo.exe", "windowed", "pause=4", **settings) as program:
        program.expect("frame")
        program.resume()
        rig.assert_shows(demo(4), *program.expect("frame")[1:])
        time.sleep(0.3)
    status, output = freedirect("replay", recording)
    assert status == 0 and "was cut off after frame" in output
    assert_has_in_order(images_in(tmp_path / "한 판-frames"), map(demo, range(5)))


def test_each_version_of_direct3d(programs, freedirect, tmp_path):
    """Cover handles and execute buffers too. The checksums come from the game's own frames."""
    assert freedirect("run", "--record", "3d.rec", programs / "scene.exe", "frames=1")[0] == 0
    status, output = freedirect("replay", "3d.rec")
    assert status == 0 and "all exact" in output
    colourful = [
        frame for frame in images_in(tmp_path / "3d-frames") if len(np.unique(frame)) > 200
    ]
    assert len(colourful) >= 4


@pytest.fixture(scope="module")
def awkward(programs, tmp_path_factory):
    recording = tmp_path_factory.mktemp("awkward") / "awkward.rec"
    settings = {"FREE_DIRECT_RECORD": str(recording)}
    with rig.Program(programs / "awkward.exe", "awkward", **settings) as program:
        assert program.line() == "begin awkward"
        program.expect("checkpoint")
        assert (program.finish(), program.logged_errors()) == (0, "")
    return recording


def test_all_the_ways_in_which_a_game_writes_pixels(freedirect, awkward, tmp_path):
    status, output = freedirect("replay", awkward)
    assert status == 0 and "cut off" not in output
    hues = [list((0x0B2F47 * block & 0xFFFFFF).to_bytes(3)) for block in range(1, 18)]
    last = images_in(tmp_path / "awkward-frames")[-1]
    assert last[:4].tolist() == [np.repeat(hues, 4, axis=0).tolist()] * 4
    assert not last[4:].any()


def edit_first(events, method, change):
    """Edit the first call of this method, or the first event of this kind."""
    names = [blobs[0].decode() for kind, _, blobs in events if kind == EVENT.METHOD]
    for index, (kind, words, blobs) in enumerate(events):
        if kind == method or (kind == EVENT.CALL and names[words[0]].endswith(f"::{method}")):
            words, blobs = list(words), list(blobs)
            change(words, blobs)
            return [*events[:index], (kind, words, blobs), *events[index + 1 :]]
    raise LookupError(method)


@pytest.mark.parametrize(
    ("table_fog", "clamp_depth", "stored_words", "reds"),
    [("auto", "on", 3, [255, 191]), ("w", "off", 3, [0, 191]), ("z", "off", 1, [0, 255])],
    ids=["defaults", "other settings", "as 0.1.0 recorded"],
)
def test_a_replay_draws_by_the_recorded_settings(
    programs, freedirect, tmp_path, table_fog, clamp_depth, stored_words, reds
):
    settings = {
        "FREE_DIRECT_RECORD": str(tmp_path / "new.rec"),
        "FREE_DIRECT_TABLE_FOG": table_fog,
        "FREE_DIRECT_CLAMP_DEPTH": clamp_depth,
    }
    with rig.Program(programs / "awkward.exe", "far_and_fogged", **settings) as program:
        assert program.line() == "begin far_and_fogged"
        program.expect("checkpoint")
        assert (program.finish(), program.logged_errors()) == (0, "")
    (kind, words, blobs), *rest = events_in(tmp_path / "new.rec")
    save(tmp_path / "3d.rec", [(kind, words[:stored_words], blobs), *rest])
    status, output = freedirect("replay", "3d.rec")
    assert status == 0 and "all exact" in output
    assert images_in(tmp_path / "3d-frames")[-1][0, [0, 4], 0] == pytest.approx(reds, abs=2)


@pytest.mark.parametrize(
    ("method", "change"),
    [
        ("DrawPrimitiveStrided", lambda words, _: words.__setitem__(-2, 60000)),
        (EVENT.BYTES, lambda words, _: words.__setitem__(slice(2, 5, 2), [9000, 9004])),
    ],
    ids=["more vertices than it has", "pixels outside their surface"],
)
def test_a_recording_reaches_only_its_own_memory(freedirect, awkward, tmp_path, method, change):
    save(tmp_path / "bad.rec", edit_first(events_in(awkward), method, change))
    status, output = freedirect("replay", "bad.rec", "--out", "bad.png")
    assert status == 1 and "bad.rec is damaged: event" in output
    assert not (tmp_path / "bad.png").exists()


def test_a_back_buffer_cannot_end_before_its_primary(freedirect, stored):
    events = events_in(stored)
    index = [kind for kind, _, _ in events].index(EVENT.MEMBER)
    events.insert(index + 1, (EVENT.DEATH, events[index][1][:1], []))
    save(stored, events)
    status, output = freedirect("replay", stored)
    assert status == 1 and f"is damaged: event {index + 2} " in output


def test_a_destroyed_clipper_gets_no_window(freedirect, tmp_path):
    address, window = RECORDING.LOWEST_ADDRESS, (EVENT.WINDOW, (2, 0, 0, 8, 8), [])
    events = [
        (EVENT.METHOD, (), [b"DirectDrawCreateClipper"]),
        (EVENT.CALL, (0, 0, 1, 0, address, 0), []),
        (EVENT.METHOD, (), [b"IDirectDrawClipper::QueryInterface"]),
        (EVENT.CALL, (1, 0, 2, 1, address, address), [IUnknown.iid.raw]),
        window,
        (EVENT.DEATH, (1,), []),
        window,
        (EVENT.FRAME, (0, 0, 0, 0, 8, 8), []),
    ]
    save(tmp_path / "bad.rec", events)
    status, output = freedirect("replay", "bad.rec")
    assert status == 1 and "is damaged: event 7 " in output


def test_a_callback_is_never_called_and_a_wrong_frame_is_reported(freedirect, awkward, tmp_path):
    events = edit_first(
        events_in(awkward), "EnumAttachedSurfaces", lambda words, _: words.__setitem__(-1, 0x401000)
    )
    events = edit_first(events, EVENT.BYTES, lambda _, blobs: blobs.__setitem__(0, bytes(64)))
    save(tmp_path / "bad.rec", events)
    status, output = freedirect("replay", "bad.rec")
    assert status == 1 and "differ, from frame" in output


def test_an_animation_cannot_be_made_to_fill_the_memory(freedirect, tmp_path):
    shapes = [(30000, 1), (1, 30000)]
    save(tmp_path / "bad.rec", [(EVENT.FRAME, (0, 0, 0, 0, *shape), []) for shape in shapes])
    status, output = freedirect("replay", "bad.rec", "--out", "bad.png")
    assert status == 1 and "differ too much in shape" in output
