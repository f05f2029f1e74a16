"""These tests check what real Windows requires, as far as Wine or the built files can show it."""

import re
from pathlib import Path

import pefile
import pytest

from shim.build import compiler
from shim.install import installer
from tests import rig

HERE = Path(__file__).parent
CASES = re.findall(r"^OWN_CASE\((\w+)\)", (HERE / "assumptions.c").read_text(), re.MULTILINE)
COM_API_SET = "api-ms-win-core-com-l1-1-0"
WINDOWS_10_DLL = re.compile(
    r"(advapi32|bcrypt|gdi32|imm32|iphlpapi|kernel32|ntdll|ole32|oleaut32|rpcrt4|setupapi|shell32"
    r"|user32|version|winmm|ws2_32|api-ms-win-((crt-\w+|core-path)-l1-1|core-synch-l1-2)-0)\.dll"
)


def imported_by(path):
    with pefile.PE(path, fast_load=True) as image:
        image.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]])
        return {entry.dll.decode().lower() for entry in image.DIRECTORY_ENTRY_IMPORT}


@pytest.fixture(scope="module")
def case_output(built, wine, tmp_path_factory):
    folder = tmp_path_factory.mktemp("assumptions")
    sources = [rig.TESTS / "abi/harness.c", HERE / "assumptions.c"]
    program = compiler.windows_program(sources, folder / "assumptions.exe")
    library = [*compiler.WIN32, "-shared", "-s", HERE / "library.c", f"-l{COM_API_SET}"]
    compiler.cc(*library, "-o", "library.dll", cwd=folder)
    assert f"{COM_API_SET}.dll" in imported_by(folder / "library.dll")
    installer.install(built, folder)
    return rig.run_cases(lambda *names: rig.Program(program, *names, SDL_AUDIODRIVER="disk"), CASES)


@pytest.mark.parametrize("case", CASES)
def test_case(case, case_output):
    assert not case_output[case]


def test_the_bundle_imports_only_itself_and_what_windows_10_has(built):
    """Wine includes the Visual C++ runtime, which Windows lacks, so running cannot show this."""
    bundled = {path.name for path in (built / "freedirect").glob("*.dll")}
    for path in (*built.rglob("*.dll"), *built.rglob("*.pyd")):
        missing = [
            name for name in imported_by(path) - bundled if not WINDOWS_10_DLL.fullmatch(name)
        ]
        assert not missing, path.name
