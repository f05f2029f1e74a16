import pytest

from benchmarks.namespaces import network_namespaces
from shim.build import compiler
from shim.install import installer
from tests import rig


@pytest.fixture(scope="session")
def games(built, wine, tmp_path_factory):
    """Return a folder with the DirectPlay test programs, and freedirect installed for them."""
    folder, here = tmp_path_factory.mktemp("network"), rig.TESTS / "network"
    by_ordinal = ["DirectPlayCreate @1 NONAME", "DirectPlayEnumerate @2 NONAME"]
    sources = {
        "tug": [rig.SAMPLES / "tug.c", rig.SAMPLES / "sample.c"],
        "cases": [rig.TESTS / "abi/harness.c", *sorted(here.glob("play*.c"))],
        "old": [here / "old.c", compiler.import_library("dplay.dll", by_ordinal, folder)],
        "messages": [rig.TESTS.parent / "benchmarks/programs/messages.c"],
    }
    for name, files in sources.items():
        compiler.windows_program(files, folder / f"{name}.exe")
    installer.install(built, folder, folder / "tug.exe")
    return folder


@pytest.fixture(scope="module")
def loopback_machine(wine):
    """Provide a machine that has only loopback."""
    with network_namespaces(1) as (machine,):
        machine.start_wine()
        yield machine


@pytest.fixture(scope="module")
def lan(wine):
    """Provide two machines on one virtual network."""
    with network_namespaces(2) as (first, second):
        first.connect_to(second, "10.77.0.1", "10.77.0.2")
        first.start_wine()
        second.start_wine()
        yield first, second
