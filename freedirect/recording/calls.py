"""Which calls a replay makes again, and how much memory each of their pointers leads to.

The recorder copies just that much, and a replay accepts no other amount. So a call that a recording
describes reads nothing but the recording.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api import model
from freedirect.api.catalog import SLOTS
from freedirect.api.com import GUID
from freedirect.api.d3d.errors import D3DERR
from freedirect.api.d3d.flags import D3DFVF
from freedirect.api.d3d.structs import D3DDRAWPRIMITIVESTRIDEDDATA
from freedirect.api.ddraw.library import DDRAW
from freedirect.api.model import title
from freedirect.ddraw.clipper import MOST_RECTANGLES
from freedirect.tools.watch import parameters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from _core import CData

    from freedirect.tools.watch import Call

    # From the call, and from the first bytes of that memory.
    Size = Callable[[Call, bytes], int]

HEAD = 16

# They change no picture, or else the recorder stores what they have changed.
_ASKING = ("Compute", "DirectDrawEnum", "Enum", "Find", "Get", "Is", "Next", "Test", "Validate")
_PASSIVE = """AddRef Release BltBatch ReleaseDC SetHWnd SetPrivateData FreePrivateData
    TransformVertices WaitForVerticalBlank DllCanUnloadNow LockServer"""
_GIVING = ("GetDirect3D", "GetHandle")
# Calls that have changed something by the time that they fail.
_DONE_IN_PART = ("End", "Execute", "RestoreAllSurfaces", "SetRenderTarget")
_CLEARED_THE_REST = (D3DERR.ZBUFFER_NOTPRESENT.code, D3DERR.STENCILBUFFER_NOTPRESENT.code)
_LONGEST_PART = 32  # of a vertex: a position with five weights


def recorded_slots() -> list[int]:
    """The two exports of the lock would count the recorder's own hold on it."""
    return [
        slot
        for slot, (library, _, method) in enumerate(SLOTS)
        if library is DDRAW and not method.name.endswith("DDThreadLock")
    ]


def name_of(slot: int) -> str:
    return title(*SLOTS[slot][1:])


class Shape:
    """What is the same for each call of one method."""

    def __init__(self, slot: int) -> None:
        _, interface, method = SLOTS[slot]
        kinds = parameters(slot)
        self.slot, self.name = slot, method.name
        self.objects = {
            name: kind.interface if isinstance(kind, model.Optional) else kind
            for name, kind in kinds.items()
            if isinstance(kind, model.Interface | model.Optional)
        }
        self.pointers = {
            name: kind for name, kind in kinds.items() if isinstance(kind, model.Pointer)
        }
        self.out = next((n for n, kind in kinds.items() if isinstance(kind, model.Out)), "")
        self.gives_handle = self.out == "handle"
        self.is_3d = bool(interface and interface.name.startswith("IDirect3D"))
        self.is_replayed = not (
            (method.name.startswith(_ASKING) and method.name not in _GIVING)
            or method.name in _PASSIVE.split()
            or (method.name in ("Lock", "Unlock") and not self.is_3d)
        )
        self.sizes = {
            name: _size_of(name, kind)
            for name, kind in self.pointers.items()
            if self.is_replayed and not isinstance(kind, model.Out | model.Outer | model.Unused)
        }

    def takes_effect(self, result: int) -> bool:
        return self.is_replayed and (
            not result >> 31 or result in _CLEARED_THE_REST or self.name in _DONE_IN_PART
        )

    def has_streams(self, name: str) -> bool:
        return self.pointers[name].target is D3DDRAWPRIMITIVESTRIDEDDATA


def streams(call: Call, strided: CData) -> Iterator[tuple[CData, int]]:
    """The parts of strided vertices that their format has, each with its size."""
    layout, count = call.arguments["format"], call.arguments["count"]
    named = {"normal": D3DFVF.NORMAL, "diffuse": D3DFVF.DIFFUSE, "specular": D3DFVF.SPECULAR}
    sets = (layout & D3DFVF.TEXCOUNT_MASK) >> D3DFVF.TEXCOUNT_SHIFT
    for stream in (
        strided.position,
        *(getattr(strided, name) for name, flag in named.items() if layout & flag),
        *list(strided.textureCoords)[:sets],
    ):
        yield stream, max(count - 1, 0) * stream.dwStride + _LONGEST_PART


def _vertices(call: Call, _: bytes) -> int:
    assert call.interface
    layout = lib.format_of(call.arguments["format"], call.interface.version)
    count = call.arguments["count"]
    reachable = min(count, 1 << 16) if "Indexed" in call.method.name else count
    return reachable * int(lib.vertex_size(layout))


def _region(_: Call, head: bytes) -> int:
    count = min(int.from_bytes(head[8:12], "little"), MOST_RECTANGLES)
    return int(ffi.sizeof("RGNDATAHEADER") + count * ffi.sizeof("RECT"))


_SIZES: dict[str, Size] = {
    "areas": lambda call, _: call.arguments["count"] * int(ffi.sizeof("D3DRECT")),
    "entries": lambda call, _: 4 * min(call.arguments.get("count", 256), 256),
    "indices": lambda call, _: 2 * call.arguments["index_count"],
    "plane": lambda *_: 16,
    "region": _region,
    "vertex": lambda call, _: int(lib.vertex_size(call.object().state.gathering.format)),
    "vertices": _vertices,
}
# Structs that the table leaves to the method, and the words that Lock fills.
_STRUCTS = {
    "desc": "D3DVERTEXBUFFERDESC",
    "effects": "DDOVERLAYFX",
    "data": "DWORD",
    "size": "DWORD",
}


def _size_of(name: str, kind: model.Pointer) -> Size:
    if name in _SIZES and kind.target is not D3DDRAWPRIMITIVESTRIDEDDATA:
        return _SIZES[name]
    if isinstance(kind.target, model.Struct):
        structs = [one.name for one in (kind.target, *getattr(kind, "also", ()))]
    else:
        structs = [_STRUCTS[name]]
    size: int = max(map(ffi.sizeof, structs))
    return lambda *_: size


def may_select(kind: model.Pointer) -> bool:
    """Whether a small number may stand where this pointer would."""
    return type(kind) is model.Pointer and kind.target is GUID
