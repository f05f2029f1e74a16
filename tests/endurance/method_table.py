"""This module generates the C table of methods that the fuzzer in random.c calls.

It reads the API declarations, and gives each method a C function that makes random arguments.
"""

import re
from pathlib import Path

from freedirect.api import catalog, com, model
from freedirect.api.d3d import interfaces as direct3d

SAMPLES = {
    name
    for path in Path(__file__).parent.glob("random_*.c")
    for name in re.findall(r"^SAMPLE\((\w+)\)", path.read_text(), re.MULTILINE)
}
CLASSES = [one for library in catalog.LIBRARIES for one in library.classes]
APIS = {"ddraw": "DIRECTDRAW", "dsound": "DIRECTSOUND", "dplay": "DIRECTPLAY"}
# These methods are slow, wait for the screen, a device or the network, or destroy what other calls
# need. Each is called only once in this many times that it is chosen.
RARITY = {
    **dict.fromkeys(["Release", "DestroyPlayer", "DestroyGroup", "EnumSessions"], 10),
    **dict.fromkeys(["Close", "Connect", "ConnectEx"], 40),
    **dict.fromkeys(["SetCooperativeLevel", "SetDisplayMode", "WaitForVerticalBlank"], 30),
    **dict.fromkeys(["Start", "Open", "SecureOpen", "SetFX", "EnumDisplayModes"], 5),
    **dict.fromkeys(["EnumDevices", "SetGammaRamp", "SetColorControls"], 3),
}
# Holding this lock for ever would stop freedirect's own threads, as it stops DirectDraw's.
EXCLUDED_EXPORTS = {"AcquireDDThreadLock"}
OUTPUTS_HANDLE = "Create|GetHandle|EndStateBlock|GetDC|^Lock"
# This maps a pattern for "Interface::Method" to the number of arguments of its callback.
CALLBACK_ARGUMENTS = {
    "EnumDisplayModes|EnumZBufferFormats|EnumTextureFormats": 2,
    "Enum(Attached)?Surfaces|EnumOverlayZOrders|EnumAddressTypes": 3,
    "7::EnumDevices|DirectDrawEnumerateA|DirectSound|EnumSessions|EnumAddress": 4,
    "DirectDrawEnumerateEx|DirectPlayEnumerate|Enum(Group|Player)": 5,
    "EnumDevices|EnumConnections": 6,
}


def family(interface):
    """Return a number that all versions of this interface share."""
    stem = re.sub(r"\d?A?$", "", interface.name)
    return next(n for n, one in enumerate(catalog.INTERFACES) if one.name.startswith(stem))


def has_floats(kind):
    if isinstance(kind, model.Struct):
        return any(map(has_floats, kind.fields.values()))
    return kind == "float"


def sample_name(package, interface, method, name):
    """Return the SAMPLE name for a parameter.

    DirectPlay's parameters are plain DWORDs, so the other parameters tell their meaning.
    """
    if package != "dplay":
        return name
    if name in ("wanted", "description"):
        return "first_description" if interface.version == 1 else "description"
    if name in ("sender", "to") and method.name != "Receive":
        return f"Send_{name}"
    is_written = {"buffer", "messages", "short_size"} & method.parameters.keys()
    is_buffer_size = is_written and name.endswith("size") and name != "data_size"
    return "buffer_size" if is_buffer_size else name


def argument_code(package, interface, method, name, kind):
    """Return the C expression that makes a random value for one parameter."""
    target = getattr(kind, "target", kind)
    full_name = f"{interface.name if interface else ''}::{method.name}"
    if name == "callback" and not isinstance(kind, model.Unused):
        count = next(n for names, n in CALLBACK_ARGUMENTS.items() if re.search(names, full_name))
        return f"random_callback({count}, {int(method.name != 'EnumSessions')})"
    if name == "kind" and method.name == "DllGetClassObject":
        return f"or_bad((DWORD)guids[below({len(CLASSES)})])"
    if name == "iid":
        return "ONE_IN(4) ? (DWORD)&IID_IUnknown : guid()"
    if name == "event" and package == "dplay" and interface.version > 1:
        return "event()"
    if isinstance(kind, model.Out):
        return "buffer()"
    if isinstance(kind, model.Outer | model.Unused):
        return "ONE_IN(16) ? number() : 0"
    if isinstance(kind, model.Interface | model.Optional):
        code = f"random_object({family(getattr(kind, 'interface', kind))})"
        return code if kind is target and isinstance(kind, model.Interface) else f"or_bad({code})"
    name = sample_name(package, interface, method, name)
    type_name = getattr(target, "name", getattr(target, "__name__", ""))
    for sample in (f"{method.name}_{name}", type_name, f"{package}_{name}", name):
        if sample in SAMPLES and (sample != "buffer_size" or package == "dplay"):
            return f"sample_{sample}()"
    return argument_code_for_type(kind, target)


def argument_code_for_type(kind, target):
    if target is com.GUID:
        may_be_null = getattr(kind, "optional", True)
        return "ONE_IN(4) ? guid() : 0" if may_be_null else "guid()"
    if isinstance(target, model.Struct):
        sized = "dwSize" in target.fields
        return f"random_struct(sizeof({target.name}), {int(sized)}, {int(has_floats(target))})"
    if isinstance(kind, model.Pointer):
        return "random_struct(64, FALSE, TRUE)" if target == "float" else "buffer()"
    if isinstance(kind, type):
        values = [value for name, value in vars(kind).items() if isinstance(value, int)]
        return f"FLAGS({', '.join(map(hex, values))})"
    return {com.FLOAT_BITS: "float_bits()", com.HANDLE: "handle()"}.get(kind, "number()")


def source():
    function_names = {}

    def row(name, api, number, package, interface, methods):
        entries = []
        for method in methods:
            kinds = [one for one in method.parameters.items() if not isinstance(one[1], model.This)]
            body = "".join(
                f"words[{index}] = {argument_code(package, interface, method, *parameter)}; "
                for index, parameter in enumerate(kinds)
            )
            function_name = function_names.setdefault(body, f"make_{len(function_names)}")
            outputs_handle = int(bool(re.search(OUTPUTS_HANDLE, method.name)))
            rarity = RARITY.get(method.name, 1)
            entries.append(f'{{"{method.name}", {function_name}, {rarity}, {outputs_handle}}}')
        return f'{{"{name}", {api}, {number}, {len(entries)}, (Method[]){{{", ".join(entries)}}}}},'

    interfaces, exports, guids = [], [], [*CLASSES, direct3d.HAL, direct3d.RGB]
    for library in catalog.LIBRARIES[:3]:
        package, api = library.package, APIS[library.package]
        guids += [one.iid for one in library.interfaces]
        for one in library.interfaces:
            own_api = "DIRECT3D" if one in direct3d.ALL else api
            interfaces.append(row(one.name, own_api, family(one), package, one, one.methods))
        offered = [one for one in library.exports.values() if one.name not in EXCLUDED_EXPORTS]
        for _ in range(2 if package == "ddraw" else 1):  # Direct3D shares these exports.
            exports.append(row(library.name, api, 0, package, None, offered))
    return "\n".join(
        [
            f'#include "{Path(__file__).with_name("random.h")}"',
            *(f"SAMPLE({name});" for name in sorted(SAMPLES)),
            *(
                f"static void {name}(DWORD *words) {{ {body}}}"
                for body, name in function_names.items()
            ),
            *("const Interface interfaces[] = {", *interfaces, "};"),
            *("const Interface exports[] = {", *exports, "};"),
            "const BYTE guids[][16] = {",
            *(f"{{{', '.join(map(str, guid.raw))}}}," for guid in guids),
            f"}};\nconst int interface_count = {len(interfaces)}, guid_count = {len(guids)};\n",
        ]
    )
