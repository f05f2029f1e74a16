import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as options
from hypothesis import strategies as st

from freedirect.settings import Settings


def load(folder, content, **environment):
    (folder / "freedirect.ini").write_bytes(content)
    settings, complaints = Settings(), []
    settings.load(str(folder), environment, complaints.append)
    return settings.desktop_depth, settings.enable_vsync, complaints


@options(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    case=st.sampled_from([str.lower, str.upper, str.title]),
    line_end=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp949"]),
    equals=st.sampled_from(["=", " = ", "\t=\t"]),
    heading=st.sampled_from(["", "[freedirect]", "; 설정", "# note = 1"]),
)
def test_a_file_works_however_it_was_typed(tmp_path, case, line_end, encoding, equals, heading):
    lines = [heading, f" desktop_depth{equals}16 ; for Hwanse", f'enable_vsync{equals}"off"']
    assert load(tmp_path, case(line_end.join(lines)).encode(encoding)) == (16, False, [])


def test_the_environment_overrides_the_file(tmp_path):
    environment = {"FREE_DIRECT_DESKTOP_DEPTH": "8", "FREE_DIRECT_ENABLE_VSYNC": "0"}
    assert load(tmp_path, b"desktop_depth = 16", **environment) == (8, False, [])


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"\ndesktop_depth = 9", "line 2: desktop_depth cannot be '9'"),
        (b"colour = 8", "line 1: there is no setting 'colour'"),
        (b"desktop_depth 8", "line 1: expected 'name = value'"),
        ("desktop_depth = 8".encode("utf-16"), "Save it as UTF-8"),
        (b" " * (1 << 21), "larger than 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named_and_the_default_stays(tmp_path, content, complaint):
    depth, vsync, complaints = load(tmp_path, content)
    assert (depth, vsync, len(complaints)) == (0, True, 1)
    assert complaint in complaints[0]
