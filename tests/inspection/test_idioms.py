"""Code as old compilers wrote it. The program itself says what each of its calls is."""

import re

import pefile
import pytest

from shim.inspection import graph, text
from shim.inspection.findings import inspect
from shim.inspection.report import title


@pytest.fixture(scope="module")
def found(idioms):
    return inspect(idioms)


def expectations(program):
    image = pefile.PE(data=program.read_bytes())
    (section,) = (one for one in image.sections if one.Name.startswith(b".expect"))
    records = re.findall(rb"(....)([^\0]+)\0", section.get_data()[: section.Misc_VirtualSize], re.S)
    base = image.OPTIONAL_HEADER.ImageBase
    return {base + int.from_bytes(place, "little"): text.decode() for place, text in records}


def test_each_call_is_named_or_said_to_be_unresolved(idioms, found):
    said = {one.address: "?" for one in found.unresolved}
    for call in found.calls:
        constants = [f"{name}={text}" for name, text in call.arguments.items()]
        said[call.address] = " ".join([title(call), *(c for c in constants if "=0x4" not in c)])
    expected = expectations(idioms)
    assert len(expected) > 25
    assert {f"{at:#x}": said.get(at, "-") for at in expected} == {
        f"{at:#x}": text for at, text in expected.items()
    }


def test_imports_have_their_thunks_and_call_sites(idioms, found):
    (create,) = found.imports
    sites = [at for at, text in expectations(idioms).items() if text.startswith("DirectDrawCreate")]
    assert (create.dll, create.name, create.call_sites) == ("ddraw.dll", "DirectDrawCreate", sites)
    image = pefile.PE(data=idioms.read_bytes())
    jump = b"\xff\x25" + create.address.to_bytes(4, "little")
    assert {image.get_data(at - found.base, 6) for at in create.thunks} == {jump}


def test_guids_are_listed(found):
    names = ["CLSID_DirectSound", "IID_IDirectDraw2", "IID_IDirectSound"]
    assert [guid.name for guid in found.guids if guid.is_used] == names


def test_a_search_that_is_cut_short_says_so(idioms, found, monkeypatch):
    monkeypatch.setattr(graph, "MOST_POINTER_STEPS", 40)
    partial = inspect(idioms)
    assert len(partial.calls) < len(found.calls)
    assert [" limit" in " ".join(text.verdict(one)) for one in (partial, found)] == [True, False]
