"""These tests check `freedirect config`, which needs neither a build nor Wine."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from shim import cli, settings_text
from shim.install import config


@pytest.fixture
def program(tmp_path):
    (tmp_path / "Hwanse2.exe").touch()
    return tmp_path / "Hwanse2.exe"


@pytest.fixture
def configure(program, capsys):
    return lambda *words: (cli.main(["config", str(program), *words]), *capsys.readouterr())


def values(program):
    loaded = config.load(program, lambda _: None)
    return {name: getattr(loaded, name) for name in loaded.origins}


LINES = [b"", b"; caf\xe9", b"[freedirect]", b"[HWANSE2] ; mine", b"[hwanse2.exe]", b"[other.exe]"]
LINES += [b"FILTER=linear # soft", b" filter = 'sharp'\t; \xbc\xb3", b"filter = ; none", b"oops"]
LINES += [b";filter = crt", b"speed = 3", b"speed =", b'screenshot_folder = "a;b" ; c', b"[open"]
CHANGES = [("Filter", "CRT", "crt"), ("speed", "50%", 0.5), ("key_filter", "alt+;", (1, 0xBA))]
CHANGES += [("screenshot_folder", text, text) for text in ("내 #1; Shots", "'90s", "[a]=b")]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(
    bom=st.sampled_from([b"", b"\xef\xbb\xbf"]),
    lines=st.lists(st.sampled_from(LINES)),
    line_end=st.sampled_from([b"\n", b"\r\n", b"\r"]),
    change=st.sampled_from(CHANGES),
    is_only_program=st.booleans(),
)
def test_an_edit_changes_one_value_and_keeps_the_rest(
    program, bom, lines, line_end, change, is_only_program
):
    (key, text, value), ini = change, program.with_name("freedirect.ini")
    other = program.with_name("Other.exe")
    other.unlink(missing_ok=True) if is_only_program else other.touch()
    ini.write_bytes(before := bom + line_end.join(lines))
    before_values, other_values = values(program), values(other)

    config.change(program, key, text)
    after = ini.read_bytes()
    assert values(program) == before_values | {key.lower(): value}
    assert is_only_program or values(other) == other_values

    # The edit removes nothing except an old value.
    kept = next((i for i, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), None)
    rest = before[min(len(before), len(after)) if kept is None else kept :]
    old_values = [b"", b"linear", b"'sharp'", b"3", b'"a;b"', b'a;b"']
    assert any(rest.startswith(old) and after.endswith(rest[len(old) :]) for old in old_values)

    config.change(program, key, text)
    assert ini.read_bytes() == after


def test_the_list_says_where_each_value_is_from(program, configure, monkeypatch):
    program.with_name("FreeDirect.INI").write_text("\nfilter = CRT\nsped = 2")
    monkeypatch.setenv("FREE_DIRECT_SPEED", "50%")
    status, listed, errors = configure()
    assert {" ".join(line.split()) for line in listed.splitlines()} > {
        "window = auto ; default",
        "desktop_depth = 8 ; quirk of Hwanse2.exe",
        "filter = crt ; freedirect.ini, line 2",
        "speed = 0.5 ; FREE_DIRECT_SPEED",
    }
    assert (status, "line 3: there is no setting 'sped'" in errors) == (0, True)
    assert configure("Filter")[:2] == (0, "crt\n")
    assert "FREE_DIRECT_SPEED overrides the file" in configure("speed", "2")[2]


def test_the_first_change_starts_from_the_template(program, configure):
    assert configure("key_screenshot", "f12")[0] == configure("desktop_depth", "auto")[0] == 0
    added = b"\r\n[Hwanse2.exe]\r\nkey_screenshot = F12\r\ndesktop_depth = auto\r\n"
    assert program.with_name("freedirect.ini").read_bytes() == settings_text.template() + added


def test_a_change_keeps_the_files_name_link_and_permissions(program, configure):
    shared, link = program.with_name("shared.ini"), program.with_name("FREEDIRECT.ini")
    shared.write_bytes(b"Filter=linear  ; soft\n")
    shared.chmod(0o640)
    link.symlink_to(shared)
    assert configure("filter", "crt")[0] == 0
    assert shared.read_bytes() == b"Filter=crt  ; soft\n"
    assert shared.stat().st_mode & 0o777 == 0o640
    assert set(program.parent.iterdir()) == {program, shared, link}


@pytest.mark.parametrize(
    ("content", "words", "complaint"),
    [
        (b"", ["fliter"], "Did you mean filter?"),
        (b"", ["fliter", "crt"], "Did you mean filter?"),
        (b"", ["filter", "ctr"], "Did you mean crt?"),
        (b"", ["screenshot_folder", "a\nspeed = 2"], "screenshot_folder cannot be"),
        ("speed = 2".encode("utf-16"), ["speed", "3"], "Save it as UTF-8"),
        (b";" * (1 << 20), ["speed", "3"], "too large"),
        (b";" * (1 << 21), ["speed", "3"], "larger than 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_leaves_the_file_untouched(program, configure, content, words, complaint):
    program.with_name("freedirect.ini").write_bytes(content)
    status, printed, errors = configure(*words)
    assert (status, printed, complaint in errors, errors.count("\n")) == (1, "", True, 1)
    assert program.with_name("freedirect.ini").read_bytes() == content
