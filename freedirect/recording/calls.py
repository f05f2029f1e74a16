"""This module decides which calls are replayed, and how much memory each pointer argument covers.

The recorder copies exactly that much, and a replay accepts no other size. So a replayed call reads
nothing but data from the recording. A slot is the number of a DLL export or COM method.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api import model
from freedirect.api.catalog import SLOTS
from freedirect.api.com import GUID
from freedirect.api.d3d.errors import D3DERR
from freedirect.api.d3d.flags import D3DFVF
from freedirect.api.d3d.structs import D3DDRAWPRIMITIVESTRIDEDDATA
from freedirect.api.dlls.ddraw import DDRAW
from freedirect.api.model import qualified_name
from freedirect.com.objects import index_of
from freedirect.state.ddraw import CLIP
from freedirect.state.recording import ARGUMENT
from freedirect.tools.watch import parameters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from _core import CData

    from freedirect.tools.watch import Call

    # Such a function gets a call and the first HEADER_SIZE bytes that a pointer argument points to.
    SizeFunction = Callable[[Call, bytes], int]

HEADER_SIZE = 16

# These calls change no image, or else the recorder stores their effect as another event.
_QUERY_PREFIXES = (
    "Compute",
    "DirectDrawEnum",
    "Enum",
    "Find",
    "Get",
    "Is",
    "Next",
    "Test",
    "Validate",
)
_NOT_REPLAYED = """AddRef Release BltBatch ReleaseDC SetHWnd SetPrivateData FreePrivateData
    TransformVertices WaitForVerticalBlank DllCanUnloadNow LockServer"""
_REPLAYED_GETTERS = ("GetDirect3D", "GetHandle")
# These calls may have changed something by the time that they fail.
_PARTIAL_ON_FAILURE = ("End", "Execute", "RestoreAllSurfaces", "SetRenderTarget")
_PARTIAL_CLEAR_RESULTS = (D3DERR.ZBUFFER_NOTPRESENT.code, D3DERR.STENCILBUFFER_NOTPRESENT.code)
# These calls read and write no surface, and so are recorded by compiled code.
_STATE_PREFIXES = ("ApplyState", "CaptureState", "LightEnable", "Multiply", "Set")
_SURFACE_SETTERS = ("RenderTarget", "Depth", "Depth2", "ExecuteData")
_COUNTED_KINDS = {"vertices": ARGUMENT.VERTICES, "indices": ARGUMENT.INDICES}
_MAX_COMPONENT_SIZE = 32  # the largest vertex component is a position with five weights


def recorded_slots() -> list[int]:
    """Return DirectDraw's slots, except the thread lock's, since the recorder holds that lock."""
    return [
        slot
        for slot, (library, _, method) in enumerate(SLOTS)
        if library is DDRAW and not method.name.endswith("DDThreadLock")
    ]


def slot_name(slot: int) -> str:
    return qualified_name(*SLOTS[slot][1:])


class MethodInfo:
    """This class describes how the calls of one method are recorded and replayed."""

    def __init__(self, slot: int) -> None:
        _, interface, method = SLOTS[slot]
        params = parameters(slot)
        self.slot, self.name = slot, method.name
        self.object_params = {
            name: param.interface if isinstance(param, model.Optional) else param
            for name, param in params.items()
            if isinstance(param, model.Interface | model.Optional)
        }
        self.pointer_params = {
            name: param for name, param in params.items() if isinstance(param, model.Pointer)
        }
        self.out = next((n for n, param in params.items() if isinstance(param, model.Out)), "")
        self.returns_handle = self.out == "handle"  # of a Direct3D texture, material or the like
        self.is_3d = bool(interface and interface.name.startswith("IDirect3D"))
        self.is_replayed = not (
            (method.name.startswith(_QUERY_PREFIXES) and method.name not in _REPLAYED_GETTERS)
            or method.name in _NOT_REPLAYED.split()
            or (method.name in ("Lock", "Unlock") and not self.is_3d)
        )
        self.sizes = {
            name: _get_size_function(name, param)
            for name, param in self.pointer_params.items()
            if self.is_replayed and not isinstance(param, model.Out | model.Outer | model.Unused)
        }

    def needs_replay(self, result: int) -> bool:
        """Return whether to replay a call that had this HRESULT, whose bit 31 means failure."""
        return self.is_replayed and (
            not result >> 31 or result in _PARTIAL_CLEAR_RESULTS or self.name in _PARTIAL_ON_FAILURE
        )

    def layout(self, method: int) -> CData | None:
        """Return a `CallLayout`, or None if only Python can record the calls."""
        interface = SLOTS[self.slot][1]
        draws = self.name.startswith("Draw") and "Strided" not in self.name
        sets_state = self.name.startswith(_STATE_PREFIXES) and not self.name.endswith(
            _SURFACE_SETTERS
        )
        is_simple = self.is_3d and (draws or sets_state or not self.is_replayed)
        if not interface or not (is_simple or self.name in ("Blt", "BltFast")):
            return None
        kinds = [self._kind_of(name) for name in parameters(self.slot)]
        is_indexed = "Indexed" in self.name
        fields = (
            method,
            index_of(interface),
            interface.version,
            draws,
            is_indexed,
            len(kinds),
            kinds,
        )
        return ffi.new("CallLayout *", fields)

    def _kind_of(self, name: str) -> int:
        if name in self.object_params:
            return ARGUMENT.OBJECT
        if name in self.sizes:
            return _COUNTED_KINDS.get(name) or _fixed_size(name, self.pointer_params[name])
        return ARGUMENT.ADDRESS if name in self.pointer_params else ARGUMENT.VALUE

    def has_streams(self, name: str) -> bool:
        return self.pointer_params[name].target is D3DDRAWPRIMITIVESTRIDEDDATA


def strided_streams(call: Call, strided: CData) -> Iterator[tuple[CData, int]]:
    """Yield each strided vertex component that the vertex format uses, with its size in bytes."""
    fvf, count = call.arguments["format"], call.arguments["count"]
    component_flags = {
        "normal": D3DFVF.NORMAL,
        "diffuse": D3DFVF.DIFFUSE,
        "specular": D3DFVF.SPECULAR,
    }
    texture_sets = (fvf & D3DFVF.TEXCOUNT_MASK) >> D3DFVF.TEXCOUNT_SHIFT
    for stream in (
        strided.position,
        *(getattr(strided, name) for name, flag in component_flags.items() if fvf & flag),
        *list(strided.textureCoords)[:texture_sets],
    ):
        yield stream, max(count - 1, 0) * stream.dwStride + _MAX_COMPONENT_SIZE


def _vertices_size(call: Call, _: bytes) -> int:
    assert call.interface
    fvf, count = call.arguments["format"], call.arguments["count"]
    return int(lib.vertices_size(fvf, count, call.interface.version, "Indexed" in call.method.name))


def _region_size(_: Call, header: bytes) -> int:
    count = min(int.from_bytes(header[8:12], "little"), CLIP.MAX_RECTS)  # RGNDATAHEADER.nCount
    return int(ffi.sizeof("RGNDATAHEADER") + count * ffi.sizeof("RECT"))


# The keys of these two tables are parameter names.
_SIZE_FUNCTIONS: dict[str, SizeFunction] = {
    "areas": lambda call, _: call.arguments["count"] * int(ffi.sizeof("D3DRECT")),
    "entries": lambda call, _: 4 * min(call.arguments.get("count", 256), 256),
    "indices": lambda call, _: 2 * call.arguments["index_count"],
    "region": _region_size,
    "vertex": lambda call, _: int(lib.vertex_size(call.object().state.immediate.format)),
    "vertices": _vertices_size,
}
# These are the types behind pointers that `freedirect.api` leaves untyped, such as Lock's outputs.
_UNTYPED_TARGETS = {
    "desc": "D3DVERTEXBUFFERDESC",
    "effects": "DDOVERLAYFX",
    "plane": "float[4]",
    "data": "DWORD",
    "size": "DWORD",
}


def _get_size_function(name: str, param: model.Pointer) -> SizeFunction:
    if name in _SIZE_FUNCTIONS and param.target is not D3DDRAWPRIMITIVESTRIDEDDATA:
        return _SIZE_FUNCTIONS[name]
    size = _fixed_size(name, param)
    return lambda *_: size


def _fixed_size(name: str, param: model.Pointer) -> int:
    if not isinstance(param.target, model.Struct):
        return int(ffi.sizeof(_UNTYPED_TARGETS[name]))
    structs = (param.target, *getattr(param, "alternatives", ()))
    return max(int(ffi.sizeof(struct.name)) for struct in structs)


def accepts_sentinel(param: model.Pointer) -> bool:
    """Return whether a DDCREATE constant may be passed in place of this pointer."""
    return type(param) is model.Pointer and param.target is GUID
