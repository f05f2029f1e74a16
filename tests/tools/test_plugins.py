"""These tests run plug-ins on the demo."""

import runpy
import wave

import numpy as np
import pytest
from PIL import Image

from freedirect.settings import Settings, settings
from freedirect.settings.kinds import SettingError
from shim import FREEDIRECT_SOURCE
from tests import rig
from tests.screen.test_samples import demo
from tests.sound.client import OutputFile

PLUGINS = {
    "거꾸로.py": "\ufeffdef frame(pixels):\r\n    pixels[:] = 255 - pixels\r\n",
    "raises.py": "def surface(surface):\n    raise SystemExit('no more\\x1b[2J')\n",
    "broken.py": "def frame(:\n",
    "unnamed.py": "open('loaded', 'w')\n",
}


def test_own_plugins_then_dump_and_replace(game, tmp_path):
    for name, text in PLUGINS.items():
        (game / name).write_bytes(text.encode())
    named = "plugins = Raises.py, broken.py, missing.py, 거꾸로.py, Dump"
    (game / "freedirect.ini").write_text(named, encoding="utf-8")
    with rig.Program(game / "demo.exe", "frames=2", "pause=1") as program:
        for number in range(2):
            program.expect("frame")
            rig.assert_shows(rig.fullscreen(255 - demo(number)))
            program.resume()
        assert program.finish() == 0
        output = program.logged_errors()
    assert (
        output.count("The plug-in Raises.py is switched off") == 1 and r"no more\x1b[2J" in output
    )
    assert "The plug-in broken.py did not load" in output and "SyntaxError" in output
    assert "There is no plug-in" in output and not (game / "loaded").exists()

    [ball], [logo], [note] = (list(game.glob(f"dump/{n}")) for n in ("48x48-*", "44x7-*", "*.wav"))
    letters = np.array(Image.open(logo))
    assert np.array_equal(letters[..., 3] == 255, (demo(0)[90:160:10, 100:540:10] == 255).all(2))
    (game / "replace/by hand").mkdir(parents=True)
    # Save the image as an editor might: with its own palette, and a name in capitals.
    assert (letters[letters[..., 3] == 255] == 255).all()  # though its first palette was black
    letters[letters[..., 3] == 255] = (24, 88, 56, 255)
    Image.fromarray(letters).quantize(4).save(game / "replace/by hand" / logo.name.upper())
    Image.new("RGBA", (9, 9)).save(game / "replace" / ball.name)
    with wave.open(str(note)) as old, wave.open(str(game / "replace" / note.name), "wb") as new:
        assert old.getparams()[:4] == (1, 2, 22050, 11025) and any(old.readframes(100))
        new.setparams(old.getparams())
        new.writeframes(bytes(100))

    tape, expected = OutputFile(tmp_path), demo(50)
    expected[(expected == 255).all(2)] = (24, 88, 56)
    replacing = {"FREE_DIRECT_PLUGINS": "replace", **tape.environment}
    with rig.Program(game / "demo.exe", "frames=100", "pause=50", **replacing) as program:
        program.expect("frame")
        rig.assert_shows(rig.fullscreen(demo(0))[:100])
        program.resume()
        program.expect("frame")
        rig.assert_shows(rig.fullscreen(expected))
        assert program.finish() == 0
        assert program.logged_errors().count("freedirect:") == 1
        assert "replaces nothing: it has 9x9 pixels" in program.logged_errors()
    assert len(tape.recorded()) > 48000 and not tape.recorded().any()


def test_a_fade_does_not_undo_what_the_game_has_written(start, tmp_path):
    (plugin := tmp_path / "idle.py").write_text("def surface(surface): pass\n")
    program = start("awkward.exe", "fade_in", FREE_DIRECT_PLUGINS=str(plugin))
    assert program.line() == "begin fade_in"
    program.expect("checkpoint")
    rig.assert_shows(np.full((20, 20, 3), (0, 255, 0)), 540, 300)
    program.resume()
    assert program.line() == "end"


@pytest.mark.parametrize("vision", ["deutan", "protan", "tritan"])
def test_the_colour_blindness_filter_parts_confused_colours(monkeypatch, vision):
    monkeypatch.setattr(settings, "colour_vision", vision)
    plugin = runpy.run_path(FREEDIRECT_SOURCE / "plugins/shipped/colour_blindness.py")
    simulation = plugin["SIMULATION_MATRICES"][vision]

    def perceived_distance(pair):
        perceived = np.clip((pair / 255) ** 2.2 @ np.transpose(simulation), 0, 1) ** (1 / 2.2)
        return np.linalg.norm(perceived[0] - perceived[1])

    invisible_axis = np.linalg.svd(simulation)[2][-1]
    confused = 255 * (0.4 + np.outer([0.2, -0.2], invisible_axis)) ** (1 / 2.2)
    greys = [(level,) * 3 for level in range(0, 256, 15)]
    pixels = np.array([[*confused, *greys]], np.uint8)
    before = perceived_distance(pixels[0, :2])
    plugin["frame"](pixels)
    assert perceived_distance(pixels[0, :2]) > 2 * before
    assert pixels[0, 2:].tolist() == np.array(greys).tolist()


def test_the_setting_as_players_type_it():
    setting = Settings().find("plugins")
    assert setting.parse('Color Blindness ,"my one.PY", dump,dump,') == (
        "colour_blindness",
        "my one.PY",
        "dump",
    )
    with pytest.raises(SettingError, match="Did you mean replace"):
        setting.parse("dump, replase")


def test_a_painted_colour_never_becomes_the_key(game):
    """The demo's colour key is index 0, which is black, like all entries of its first palette."""
    (game / "soot.py").write_text(
        "def surface(surface):\n"
        "    if surface.key is not None:\n"
        "        colours = surface.colours()\n"
        "        colours[:] = 0, 0, 1, 255\n"
        "        surface.paint(colours)\n"
        "        open('keyed', 'a').write(f'{(surface.pixels == surface.key).sum()} ')\n"
    )
    with rig.Program(game / "demo.exe", "frames=5", FREE_DIRECT_PLUGINS="soot.py") as program:
        assert program.finish() == 0
    assert set((game / "keyed").read_text().split()) == {"0"}
