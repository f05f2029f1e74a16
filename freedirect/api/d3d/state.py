"""What Direct3D's Python objects share with its compiled methods."""

from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, POINT, RECT, Reference
from freedirect.api.d3d import structs as s
from freedirect.api.ddraw.state import SurfaceState
from freedirect.api.model import Array, Function, OwnConstants, OwnStruct, Pointer


class MOST(OwnConstants):
    RENDER_STATES = 256
    STAGES = 8  # that have states. Fewer of them can draw.
    STAGE_STATES = 32
    TRANSFORMS = 24
    PLANES = 6
    LIGHTS = 1 << 16  # by index
    ACTIVE_LIGHTS = 32
    VERTICES = 1 << 20  # in a call or a buffer
    BUFFER = 1 << 26  # bytes of an execute buffer


class STALE(OwnConstants):
    """What must be worked out again before the next primitive."""

    PIXELS = 1
    SPACE = 2
    LIGHTS = 4
    ALL = 7


class TABLE_FOG(OwnConstants):
    """The values of the setting `table_fog`."""

    AUTO = 0
    W = 1
    Z = 2


# Memory from malloc that grows as it is filled.
Heap = OwnStruct("Heap", data=Pointer(BYTE), size=DWORD, room=DWORD)

# A device's state is plain words, so that a state block can hold any choice of them.
Words = OwnStruct(
    "Words",
    render=Array(DWORD, MOST.RENDER_STATES),
    stages=Array(DWORD, MOST.STAGES * MOST.STAGE_STATES),
    transforms=Array(s.D3DMATRIX, MOST.TRANSFORMS),
    viewport=s.D3DVIEWPORT7,
    material=s.D3DMATERIAL7,
    planes=Array("float", 4 * MOST.PLANES),
)
Lamp = OwnStruct("Lamp", light=s.D3DLIGHT7, has_light=BOOL, enabled=BOOL, has_switch=BOOL)
StateBlock = OwnStruct(
    "StateBlock",
    words=Words,
    chosen=Words,  # all bits of each word that the block holds
    textures=Array(Reference, MOST.STAGES),
    chosen_textures=DWORD,
    lamps=Heap,
)

# A primitive between Begin and End. `vertices` is null unless it is indexed.
Gathering = OwnStruct(
    "Gathering", kind=DWORD, format=DWORD, flags=DWORD, vertices=Pointer(), count=DWORD, items=Heap
)

DeviceState = OwnStruct(
    "DeviceState",
    version="int",  # of the interface that made it
    accelerated=BOOL,
    stale=DWORD,
    ramp=BOOL,
    table_fog="int",  # this and the next are the player's settings
    clamp_depth=BOOL,
    in_scene=BOOL,
    frame=DWORD,  # the limiter's count
    frame_began=DWORD,
    scenes=DWORD,  # in that frame
    target=Reference,
    viewport=Reference,
    now=StateBlock,
    recording=Pointer(StateBlock),
    light_states=Array(DWORD, 9),
    matrices=Array(HANDLE, 4),  # that execute buffers have made its transforms
    alpha_by_format=BOOL,  # D3DTBLEND_MODULATE: the texture's alpha if it has one
    gathering=Gathering,
    stats=s.D3DSTATS,
    clip_status=s.CLIP_STATUS,
    picks=Heap,
)

LightState = OwnStruct("LightState", light=s.D3DLIGHT2, viewport=Pointer())
ViewportState = OwnStruct(
    "ViewportState",
    device=Pointer(DeviceState),
    version="int",  # which of the next two was set last; 0 for neither
    first=s.D3DVIEWPORT,
    second=s.D3DVIEWPORT2,
    background=HANDLE,
    background_depth=Reference,
    lights=Pointer(Pointer(LightState)),
    light_count="int",
)

VerticesState = OwnStruct(
    "VerticesState",
    desc=s.D3DVERTEXBUFFERDESC,
    data=Pointer(BYTE),
    locked=BOOL,
    processed=Heap,  # what clipping needs of the vertices that ProcessVertices has made
)

ProgramState = OwnStruct(
    "ProgramState",
    desc=s.D3DEXECUTEBUFFERDESC,
    layout=s.D3DEXECUTEDATA,
    locked=BOOL,
    corners=Heap,  # the vertices that it has processed
)


class TOKENS(OwnConstants):
    """Direct3D's handles. They are large, so that a stray small number is none."""

    FIRST = 0x10000000
    AT_ONCE = 1 << 18


TokenEntry = OwnStruct("TokenEntry", state=Pointer(), kind="int")
Tokens = OwnStruct("Tokens", entries=Array(TokenEntry, TOKENS.AT_ONCE))
VARIABLES = {"tokens": Tokens}
# Besides textures and materials, games know these by a handle.
NAMED = [s.D3DMATRIX, StateBlock]

_DEVICE, _BLOCK, _SURFACE = Pointer(DeviceState), Pointer(StateBlock), Pointer(SurfaceState)
COMPILED = [
    Function("void", "use_renderer", HANDLE),
    Function("HRESULT", "check_target", _SURFACE, BOOL),
    Function("HRESULT", "block_capture", _BLOCK, _DEVICE, BOOL),
    Function("void", "block_close", _BLOCK),
    Function("void", "heap_close", Pointer(Heap)),
    Function(DWORD, "vertex_size", DWORD),
    Function(DWORD, "format_of", DWORD, "int"),
    Function("HRESULT", "copy_levels", _SURFACE, POINT, _SURFACE, RECT),
]
