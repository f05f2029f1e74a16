"""These tests inspect the idioms of old compilers. idioms.S states the name of each call."""

import re

import pefile
import pytest

from shim.inspection import text
from shim.inspection.dataflow import graph
from shim.inspection.findings import inspect
from shim.inspection.report import call_name


@pytest.fixture(scope="module")
def findings(idioms):
    return inspect(idioms)


def expectations(program):
    image = pefile.PE(data=program.read_bytes())
    (section,) = (section for section in image.sections if section.Name.startswith(b".expect"))
    records = re.findall(rb"(....)([^\0]+)\0", section.get_data()[: section.Misc_VirtualSize], re.S)
    base = image.OPTIONAL_HEADER.ImageBase
    return {base + int.from_bytes(rva, "little"): text.decode() for rva, text in records}


def test_each_call_is_named_or_said_to_be_unresolved(idioms, findings):
    reported = {call.address: "?" for call in findings.unresolved}
    for call in findings.calls:
        constants = [f"{name}={text}" for name, text in call.arguments.items()]
        reported[call.address] = " ".join(
            [call_name(call), *(c for c in constants if "=0x4" not in c)]
        )
    expected = expectations(idioms)
    assert len(expected) > 25
    assert {f"{address:#x}": reported.get(address, "-") for address in expected} == {
        f"{address:#x}": text for address, text in expected.items()
    }


def test_imports_have_their_thunks_and_call_sites(idioms, findings):
    (create,) = findings.imports
    sites = [
        address
        for address, text in expectations(idioms).items()
        if text.startswith("DirectDrawCreate")
    ]
    assert (create.dll, create.name, create.call_sites) == ("ddraw.dll", "DirectDrawCreate", sites)
    image = pefile.PE(data=idioms.read_bytes())
    jump = b"\xff\x25" + create.address.to_bytes(4, "little")
    assert {image.get_data(address - findings.base, 6) for address in create.thunks} == {jump}


def test_guids_are_listed(findings):
    names = ["CLSID_DirectSound", "IID_IDirectDraw2", "IID_IDirectSound"]
    assert [guid.name for guid in findings.guids if guid.is_used] == names


def test_a_search_that_is_cut_short_says_so(idioms, findings, monkeypatch):
    monkeypatch.setattr(graph, "MAX_POINTER_STEPS", 40)
    partial = inspect(idioms)
    assert len(partial.calls) < len(findings.calls)
    assert [" limit" in " ".join(text.verdict(result)) for result in (partial, findings)] == [
        True,
        False,
    ]
