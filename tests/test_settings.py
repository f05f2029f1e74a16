"""These tests check how settings are read from freedirect.ini, the environment and the quirks."""

import subprocess
import sys
import time

import pytest
from hypothesis import HealthCheck, assume, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from freedirect.settings import Settings, keys
from freedirect.settings.kinds import SettingError
from freedirect.settings.quirks import QUIRKS
from shim import SHIM, settings_text

# Hypothesis may use one `tmp_path` for all examples, because each overwrites the file.
shares_tmp_path = hypothesis_settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
DEFAULTS = {setting.name: setting.default for setting in Settings().declared}


def load(folder, content, program="Game.EXE", **environment):
    """Load an ini file. Return the values that differ from the defaults, and the warnings."""
    (folder / "freedirect.ini").write_bytes(content)
    settings, warnings = Settings(), []
    settings.load(str(folder), program, environment, warnings.append)
    values = {name: getattr(settings, name) for name in DEFAULTS}
    return {name: value for name, value in values.items() if value != DEFAULTS[name]}, warnings


# Each row has a setting, a value as a player might type it, and the parsed value.
TYPED_VALUES = [
    ("window", "borderless", "fullscreen"),
    ("window", "window", "windowed"),
    ("scaling", "integer", "integer"),
    ("filter", "pixel art", "pixel_art"),
    ("filter", "\uff43\uff52\uff54", "crt"),
    ("monitor", "16", 16),
    ("confine_pointer", "no", False),
    ("run_in_background", "1", True),
    ("enable_vsync", "off", False),
    ("desktop_depth", "16", 16),
    ("high_colour", "555", 555),
    ("mode_list", "short", "short"),
    ("extra_modes", "1280 x 720, 960x540 64*8192", ((1280, 720), (960, 540), (64, 8192))),
    ("frame_limit", "off", 0),
    ("frame_limit", "0", 0),
    ("frame_limit", "1000", 1000),
    ("speed", "2x", 2.0),
    ("speed", "0,5", 0.5),
    ("speed", "25 %", 0.25),
    ("key_fullscreen", "none", (0, 0)),
    ("key_screenshot", "PrintScreen", (0, 0x2C)),
    ("key_overlay", "shift + alt + return", (5, 0x0D)),
    ("key_filter", "\uff26\uff11", (0, 0x70)),
    ("key_filter", "F24", (0, 0x87)),
    ("key_pointer", "Control+Page Down", (2, 0x22)),
    ("key_faster", "Ctrl++", (2, 0xBB)),
    ("key_faster", "Alt+Num +", (1, 0x6B)),
    ("key_slower", "Alt+=", (1, 0xBB)),
    ("key_normal_speed", "Numpad 5", (0, 0x65)),
]


@shares_tmp_path
@given(
    chosen=st.lists(st.sampled_from(TYPED_VALUES), unique_by=lambda row: row[0]),
    case=st.sampled_from([str.lower, str.upper, str.title]),
    line_end=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp949"]),
    line_format=st.sampled_from(
        ["{}={}", " {} = {} ; it's 설정", '{}\t=\t"{}"', "{} = '{}'# a = 'b'"]
    ),
    heading=st.sampled_from(["", "[freedirect]", "[ game ] ; [a]", "[game.exe]", "# note = 1"]),
)
def test_a_file_works_however_it_was_typed(
    tmp_path, chosen, case, line_end, encoding, line_format, heading
):
    lines = [heading, *(line_format.format(key, text) for key, text, _ in chosen)]
    assume(encoding != "cp949" or all(text.isascii() for _, text, _ in chosen))
    content = case(line_end.join(lines)).encode(encoding)
    assert load(tmp_path, content) == ({key: value for key, _, value in chosen}, [])


@shares_tmp_path
@given(st.lists(st.sampled_from([*DEFAULTS, *"\n\r=[]\"';#+%,.-1 "]) | st.text(max_size=3)))
def test_values_from_any_text_survive_formatting_and_parsing(tmp_path, pieces):
    values, _ = load(tmp_path, "".join(pieces).encode())
    for name, value in values.items():
        setting = Settings().find(name)
        assert setting.parse(setting.format(value)) == value


SIDES = st.integers(64, 8192)


@given(
    sizes=st.lists(st.tuples(SIDES, SIDES), min_size=1, max_size=16, unique=True),
    times_sign=st.sampled_from(["x", "X", " x ", " X", "*", "\u00d7", "\uff58", "\u0425"]),
    separator=st.sampled_from([",", " ", ", ", " ,\t", "\uff0c"]),
    ending=st.sampled_from(["", ",", " "]),
)
def test_extra_modes_are_read_as_players_type_them(sizes, times_sign, separator, ending):
    setting = Settings().find("extra_modes")
    text = (
        separator.join(f"{width}{times_sign}{height}" for width, height in [*sizes, sizes[0]])
        + ending
    )
    assert setting.parse(text) == setting.parse(setting.format(sizes)) == tuple(sizes)


@given(st.lists(st.sampled_from(["640", "63", "8193", "0" * 5000, *"x, -.\u00b2\u0663"])))
def test_any_extra_modes_are_refused_or_can_be_set(pieces):
    try:
        sizes = Settings().find("extra_modes").parse("".join(pieces))
    except SettingError as error:
        assert "such as 1280x720" in str(error)
    else:
        assert sizes and all(64 <= side <= 8192 for size in sizes for side in size)


def test_every_name_of_a_key_gives_its_code():
    hotkey = Settings().find("key_filter")
    for code, names in keys.NAMED_KEYS.items():
        for name in names.split():
            assert (
                hotkey.parse(f"Alt+{name}") == hotkey.parse(hotkey.format((1, code))) == (1, code)
            )


def test_each_source_overrides_the_one_before(tmp_path):
    def depth(content, **environment):
        values, warnings = load(tmp_path, content, "HWANSE2.exe", **environment)
        assert not warnings
        return values["desktop_depth"]

    own, general = b"[hwanse2]\ndesktop_depth = 24\n", b"[freedirect]\ndesktop_depth = 16\n"
    assert depth(b"[other.exe]\ndesktop_depth = 32") == 8
    assert depth(general) == 16
    assert depth(own + general, FREE_DIRECT_DESKTOP_DEPTH="") == 24
    assert depth(own + general, FREE_DIRECT_DESKTOP_DEPTH="32") == 32


def test_a_heading_may_name_any_program_in_the_folder(tmp_path):
    (tmp_path / "EDITOR.EXE").touch()
    content = b"[editor]\nspeed = 3\n[Game #1 [v2].exe] ; mine\nspeed = 2"
    assert load(tmp_path, content, "game #1 [V2].exe") == ({"speed": 2}, [])


def test_a_folder_name_keeps_its_case_and_punctuation(tmp_path):
    content = 'screenshot_folder = "..\\내 Shots; #2" ; quoted'.encode()
    assert load(tmp_path, content) == ({"screenshot_folder": "..\\내 Shots; #2"}, [])


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (b"\ndesktop_depth = 9", "line 2: desktop_depth cannot be '9'. Did you mean 8?"),
        (
            b"high_color = 555",
            "line 1: there is no setting 'high_color'. Did you mean high_colour?",
        ),
        (b"filter = liner", "Did you mean linear? It takes nearest, linear, sharp, pixel_art or"),
        (b"monitor = 17", "Did you mean 16?"),
        (b"frame_limit = 59.94", "Did you mean 60?"),
        (b"frame_limit = 1,000", "It takes auto, off or 1 to 1000."),
        (b"frame_limit = " + b"9" * 9999, "Did you mean 1000?"),
        (b"extra_modes = 1280x720, 1080p", "extra_modes cannot be '1080p'. It takes none, or"),
        (b"extra_modes = 1280x720x32", "sizes such as 1280x720"),
        (b"extra_modes = 9000x720", "with sides of 64 to 8192."),
        (b"extra_modes =" + b"".join(b" %dx600" % (800 + n) for n in range(17)), "up to 16 sizes"),
        (b"speed = 10%", "Did you mean 0.25?"),
        (b"speed = nan", "It takes 0.25 to 8."),
        (b"show_overlay = -1", "It takes on or off."),
        (b"key_filter = Crtl+F", "Did you mean Ctrl?"),
        (b"key_filter = Alt+Entr", "Did you mean Enter?"),
        (b"key_filter =", "key_filter cannot be ''"),
        ("screenshot_folder = 사진".encode("cp949"), "line 1: screenshot_folder is not UTF-8"),
        ("[게임.exe]".encode("cp949"), "line 1: this heading is not UTF-8"),
        (b"[video]\nspeed = 2", "Use [freedirect] or [Game.EXE]."),
        (b"[other.exe\nspeed = 2", "line 1: '[other.exe' is no program's heading"),
        (b"desktop_depth 8", "line 1: expected 'name = value'"),
        ("desktop_depth = 8".encode("utf-16"), "Save it as UTF-8"),
        (b" " * (1 << 21), "larger than 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_reported_and_the_default_stays(tmp_path, content, warning):
    values, (logged,) = load(tmp_path, content)
    assert (values, warning in logged) == ({}, True), logged


def test_a_bad_variable_leaves_the_files_value(tmp_path):
    values, (logged,) = load(tmp_path, b"filter = crt", FREE_DIRECT_FILTER="shrap")
    assert values == {"filter": "crt"}
    assert logged.startswith("FREE_DIRECT_FILTER: filter cannot be 'shrap'. Did you mean sharp?")


def test_a_hotkey_that_the_player_chose_displaces_a_default(tmp_path):
    values, (logged,) = load(tmp_path, b"key_slower = alt+enter")
    assert values == {"key_slower": (1, 0x0D), "key_fullscreen": (0, 0)}
    assert "line 1: key_slower and key_fullscreen are both Alt+Enter" in logged


@pytest.mark.parametrize(
    ("prefix", "repeated"),
    [(b"", b"fliter = crt\n"), (b"", b"[nobody]\n"), (b"[", b"] "), (b"key_filter = ", b"alt+")],
)
def test_a_megabyte_of_mistakes_loads_quickly_and_logs_little(tmp_path, prefix, repeated):
    started_at = time.process_time()
    values, logged = load(
        tmp_path, prefix + repeated * (1_000_000 // len(repeated)) + b"?\nspeed = x"
    )
    assert time.process_time() - started_at < 5
    assert (values, 0 < len(logged) <= 21, max(map(len, logged)) < 250) == ({}, True, True)


def test_start_up_imports_nothing_slow(tmp_path):
    (tmp_path / "freedirect.ini").write_text("speed = 2x\n[a.exe]\nkey_filter = F1")
    code = (
        "import __future__, os, sys; before = set(sys.modules)\n"
        "from freedirect.settings import settings\n"
        "settings.load(sys.argv[1], 'a.exe', os.environ, print)\n"
        "print(*{name.split('.')[0] for name in sys.modules.keys() - before})"
    )
    command = [sys.executable, "-S", "-c", code, tmp_path]
    assert subprocess.check_output(command, cwd=SHIM.parent, text=True) == "freedirect\n"


@pytest.mark.parametrize("quirk", QUIRKS, ids=lambda quirk: quirk.name)
def test_a_quirk_changes_what_it_names(tmp_path, quirk):
    program = "Game.EXE" if quirk.signature else quirk.name.swapcase()
    (tmp_path / program).write_bytes(b"MZ" + bytes(100_000) + quirk.signature)
    values, warnings = load(tmp_path, b"", program)
    assert (values.keys(), warnings) == (quirk.values.keys(), [])


def test_the_template_changes_nothing_and_shows_every_default(tmp_path):
    assert load(tmp_path, settings_text.template(), "Hwanse2.exe") == ({"desktop_depth": 8}, [])
    uncommented = settings_text.template().replace(b"\n;", b"\n")
    assert load(tmp_path, uncommented, "Hwanse2.exe") == ({}, [])
    assert all(f"\n{name} = ".encode() in uncommented for name in DEFAULTS)


def test_the_page_is_current():
    stored = (SHIM.parent / "docs/settings.md").read_text(encoding="utf-8")
    assert stored == settings_text.page(), "run: python -m shim.settings_text"
