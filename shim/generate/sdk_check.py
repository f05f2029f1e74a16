"""This module generates C that compiles only if `freedirect.api` agrees with the SDK's headers.

Our declarations, "the table", get the prefix `table_`, so that they can stand beside the SDK's.
"""

import re
from collections.abc import Iterator

from freedirect.api import catalog, model
from shim.generate import declarations, table

# Each DEFINE_GUID becomes constants that a static assertion can read.
_PROLOGUE = """
#define CINTERFACE
#include <stddef.h>
#include <stdint.h>
#include <guiddef.h>
#include <windows.h>
#include <objbase.h>
#undef DEFINE_GUID
#define DEFINE_GUID(name, l, w1, w2, b1, b2, b3, b4, b5, b6, b7, b8) enum { \\
    name##_0 = (int)(l), name##_1 = (int)((w1) | (unsigned)(w2) << 16), \\
    name##_2 = (int)((b1) | (b2) << 8 | (b3) << 16 | (unsigned)(b4) << 24), \\
    name##_3 = (int)((b5) | (b6) << 8 | (b7) << 16 | (unsigned)(b8) << 24) }
#define DIRECTINPUT_VERSION 0x800
#include <dinput.h>
#include <tlhelp32.h>
#define __DDRAW_INCLUDED__ /* or uuids.h would repeat DirectDraw's GUIDs */
#include <uuids.h>
#undef __DDRAW_INCLUDED__
"""


def source() -> str:
    sdk_structs = [
        struct for struct in table.structs() if not isinstance(struct, model.UncheckedStruct)
    ]
    ours = {*declarations.SCALARS, *(struct.name for struct in table.structs())}

    def rename(text: str) -> str:
        return re.sub(r"\w+", lambda word: f"table_{word[0]}" if word[0] in ours else word[0], text)

    checks = [*_constants(), *_guids(), *_vtables()]
    checks += [check for struct in sdk_structs for check in _layout(struct)]
    return "\n".join(
        [
            _PROLOGUE,
            *(f"#include <{name}>" for library in catalog.LIBRARIES for name in library.headers),
            *map(rename, declarations.typedefs()),
            *(declarations.struct(struct, rename) for struct in table.structs()),
            *(
                f'_Static_assert({check}, "the table is wrong about {what}");'
                for check, what in checks
            ),
            "",
        ]
    )


Checks = Iterator[tuple[str, str]]  # each is a C condition, and the name of what it checks


def _constants() -> Checks:
    for name, value in table.constants(sdk_only=True).items():
        yield f"(uint32_t)({name}) == {value & 0xFFFFFFFF}u", name


def _guids() -> Checks:
    # Skip COM's own GUIDs, which end alike: windows.h declares them before we replace DEFINE_GUID.
    for guid in table.guids():
        if not guid.raw.endswith(bytes.fromhex("c000000000000046")):
            for index in range(4):
                word = int.from_bytes(guid.raw[4 * index :][:4], "little")
                yield f"(uint32_t){guid.name}_{index} == {word}u", guid.name


def _layout(struct: model.Struct) -> Checks:
    name = struct.name
    yield f"sizeof({name}) == sizeof(table_{name})", f"the size of {name}"
    for field, type_ in struct.fields.items():
        for member in (field, *(type_.aliases if isinstance(type_, model.Union) else ())):
            in_sdk, in_table = f"(({name} *)0)->{member}", f"((table_{name} *)0)->{member}"
            same_offset = f"offsetof({name}, {member}) == offsetof(table_{name}, {member})"
            yield f"{same_offset} && sizeof({in_sdk}) == sizeof({in_table})", f"{name}.{member}"


def _vtables() -> Checks:
    for interface in catalog.INTERFACES:
        vtable = interface.vtable_name
        yield f"sizeof({vtable}) == {4 * len(interface.methods)}", f"the length of {interface.name}"
        for index, method in enumerate(interface.methods):
            # The call is never made, but it compiles only with the right number of arguments.
            zeros = ", ".join("0" * (1 + len(table.c_parameters(method))))
            call = f"sizeof((({vtable} *)0)->{method.name}({zeros})) == 4"
            same_offset = f"offsetof({vtable}, {method.name}) == {4 * index}"
            yield f"{same_offset} && {call}", f"{interface.name}::{method.name}"
