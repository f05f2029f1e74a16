"""These tests check the names of constants and structs against values from the SDK's headers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from freedirect.api import model, names
from freedirect.api.com import FLOAT_BITS, GUID, LONG
from freedirect.api.d3d import flags as d3d
from freedirect.api.ddraw import flags, structs
from freedirect.api.dplay.interfaces import IDirectPlay4
from shim.generate import table


@pytest.mark.parametrize(
    ("kind", "word", "text"),
    [
        (flags.DDSCL, 0x11, "DDSCL_FULLSCREEN|DDSCL_EXCLUSIVE"),
        (flags.DDSCL, 0x80000008, "DDSCL_NORMAL|0x80000000"),
        (flags.DDSCAPS, 0x2000, "DDSCAPS_3DDEVICE"),
        (flags.DDBLT, 0, "0"),
        (d3d.D3DPT, 4, "D3DPT_TRIANGLELIST"),
        (d3d.D3DPT, 7, "7"),
        (LONG, 0xFFFFD8F0, "-10000"),
        (FLOAT_BITS, 0x3FC00000, "1.5"),
        (model.Pointer(), 0, "NULL"),
    ],
)
def test_a_number_is_formatted_by_its_type(kind, word, text):
    assert names.format_value(kind, word) == text


def test_directplays_flags_have_names():
    (send,) = (method for method in IDirectPlay4.methods if method.name == "SendEx")
    assert names.format_value(send.parameters["flags"], 0x201) == "DPSEND_GUARANTEED|DPSEND_ASYNC"


FAMILIES = [kind for kind in table.declared(type) if issubclass(kind, model.Constants)]
CONSTANTS = table.constants()


@given(st.sampled_from(FAMILIES), st.integers(0, 0xFFFFFFFF) | st.integers(0, 64))
def test_the_names_add_up_to_the_number(family, word):
    parts = names.format_constant(family, word).split("|")
    assert sum(CONSTANTS[part] if part in CONSTANTS else int(part, 0) for part in parts) == word


def test_a_struct_is_read_at_the_sdks_offsets():
    memory = dict.fromkeys(range(0, 108, 4), 0) | {0: 108, 12: 640, 84: 16, 104: 0x200}
    fields = "dwWidth=640, ddpfPixelFormat.dwRGBBitCount=16, ddsCaps.dwCaps=DDSCAPS_PRIMARYSURFACE"
    for struct in (structs.DDSURFACEDESC, structs.DDSURFACEDESC2):  # dwSize says where it ends
        assert names.format_pointee(model.In(struct), 0, memory.get) == f"{{dwSize=108, {fields}}}"
    assert (
        names.format_pointee(model.In(structs.DDSURFACEDESC), 0, {8: 1}.get) == "{dwHeight=1, ...}"
    )
    assert names.format_pointee(model.In(structs.DDSURFACEDESC), 0, {}.get) is None


def test_an_unknown_guid_is_written_out():
    memory = {0: 0x89521360, 4: 0x11CFAA8A, 8: 0x4544C7BF, 12: 0x00005453}
    assert (
        names.format_pointee(model.In(GUID), 0, memory.get)
        == "{89521360-aa8a-11cf-bfc7-444553540000}"
    )


def test_every_declared_guid_and_error_has_a_name():
    assert {guid.raw for guid in table.declared(model.Guid)} <= names.GUIDS.keys()
    values = [value for group in table.declared(type) for value in vars(group).values()]
    assert {code.value for code in values if isinstance(code, model.Code)} == names._ERRORS.keys()
