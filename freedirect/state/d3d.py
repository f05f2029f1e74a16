"""This module declares what Direct3D's Python objects share with its compiled methods."""

from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, POINT, RECT, UINT_PTR
from freedirect.api.d3d import structs as s
from freedirect.api.model import Array, Function, InternalConstants, InternalStruct, Pointer
from freedirect.state.com import Reference
from freedirect.state.ddraw import SurfaceState


class D3D_MAX(InternalConstants):
    RENDER_STATES = 256
    STAGES = 8  # texture stages whose states are stored; the renderer draws with fewer
    STAGE_STATES = 32
    TRANSFORMS = 24
    CLIP_PLANES = 6
    LIGHTS = 1 << 16  # the limit of a light's index
    ACTIVE_LIGHTS = 32
    VERTICES = 1 << 20  # in one call or one vertex buffer
    EXECUTE_BUFFER_SIZE = 1 << 26  # bytes in an execute buffer


class STALE(InternalConstants):
    """These flags say what must be recomputed before the next primitive is drawn."""

    PIPELINE = 1
    TRANSFORMS = 2
    LIGHTS = 4
    ALL = 7


class TABLE_FOG(InternalConstants):
    """The setting `table_fog` picks per-pixel fog's depth when no perspective matrix is set."""

    AUTO = 0
    W = 1
    Z = 2


class VIEWPORT_DATA(InternalConstants):
    """These constants say which struct the game last gave to a viewport object."""

    NOT_SET = 0
    D3DVIEWPORT = 1
    D3DVIEWPORT2 = 2


# A block of memory from malloc that grows on demand.
ByteBuffer = InternalStruct("ByteBuffer", data=Pointer(BYTE), size=DWORD, capacity=DWORD)

# A device's states are plain 32-bit words, so a state block can select them with a mask.
StateValues = InternalStruct(
    "StateValues",
    render_states=Array(DWORD, D3D_MAX.RENDER_STATES),
    stage_states=Array(DWORD, D3D_MAX.STAGES * D3D_MAX.STAGE_STATES),
    transforms=Array(s.D3DMATRIX, D3D_MAX.TRANSFORMS),
    viewport=s.D3DVIEWPORT7,
    material=s.D3DMATERIAL7,
    clip_planes=Array("float", 4 * D3D_MAX.CLIP_PLANES),
)
# The entry for one light index. A state block may hold the light, its enable flag, or both.
LightSlot = InternalStruct(
    "LightSlot", light=s.D3DLIGHT7, has_light=BOOL, enabled=BOOL, has_enabled=BOOL
)
StateBlock = InternalStruct(
    "StateBlock",
    values=StateValues,
    value_mask=StateValues,  # all ones in each word that the block holds
    textures=Array(Reference, D3D_MAX.STAGES),
    texture_mask=DWORD,
    light_slots=ByteBuffer,  # an array of LightSlot
)

# The primitive being collected between Begin and End. `vertices` is null unless it is indexed.
ImmediatePrimitive = InternalStruct(
    "ImmediatePrimitive",
    primitive_type=DWORD,
    format=DWORD,
    flags=DWORD,
    vertices=Pointer(),
    vertex_count=DWORD,
    collected=ByteBuffer,  # the vertices, or the indices if the primitive is indexed
)

DeviceState = InternalStruct(
    "DeviceState",
    version="int",  # of the interface that created the device: 1, 2, 3 (Direct3D 6) or 7
    accelerated=BOOL,
    stale=DWORD,  # STALE flags
    is_ramp_device=BOOL,
    table_fog_setting="int",  # a TABLE_FOG value
    clamps_to_far_plane=BOOL,  # the setting `clamp_depth`
    in_scene=BOOL,
    frame_number=DWORD,  # the frame limiter's count of frames at the last BeginScene
    frame_start_time=DWORD,
    scene_count=DWORD,  # scenes begun in that frame
    target=Reference,
    viewport=Reference,
    current=StateBlock,  # the states in effect
    recording=Pointer(StateBlock),  # null except between BeginStateBlock and EndStateBlock
    light_states=Array(DWORD, 9),
    transform_handles=Array(HANDLE, 4),  # the matrices that execute buffers have set as transforms
    legacy_modulate=BOOL,  # D3DTBLEND_MODULATE: use the texture's alpha only if it has alpha
    immediate=ImmediatePrimitive,
    stats=s.D3DSTATS,
    clip_status=s.CLIP_STATUS,
    pick_records=ByteBuffer,
)

LightState = InternalStruct("LightState", light=s.D3DLIGHT2, viewport=Pointer())
ViewportState = InternalStruct(
    "ViewportState",
    device=Pointer(DeviceState),
    data_type="int",  # a VIEWPORT_DATA value; the other of the next two members is derived
    viewport1=s.D3DVIEWPORT,
    viewport2=s.D3DVIEWPORT2,
    background=HANDLE,  # a material
    background_depth=Reference,
    lights=Pointer(Pointer(LightState)),
    light_count="int",
)

VertexBufferState = InternalStruct(
    "VertexBufferState",
    desc=s.D3DVERTEXBUFFERDESC,
    data=Pointer(BYTE),
    locked=BOOL,
    processed=ByteBuffer,  # the clipping data of the vertices that ProcessVertices wrote
)

ExecuteBufferState = InternalStruct(
    "ExecuteBufferState",
    desc=s.D3DEXECUTEBUFFERDESC,
    execute_data=s.D3DEXECUTEDATA,
    locked=BOOL,
    clip_vertices=ByteBuffer,  # the results of D3DOP_PROCESSVERTICES
)


class D3D_HANDLES(InternalConstants):
    """Direct3D's handles are large, so that a stray small number is never a valid handle."""

    FIRST = 0x10000000
    MAX_COUNT = 1 << 18


# `struct_id` is the STATE_ constant for the type of struct that `state` points to.
D3DHandleEntry = InternalStruct("D3DHandleEntry", state=Pointer(), struct_id="int")
D3DHandleTable = InternalStruct(
    "D3DHandleTable", entries=Array(D3DHandleEntry, D3D_HANDLES.MAX_COUNT)
)
VARIABLES = {"d3d_handles": D3DHandleTable}  # C globals
# Games know these structs by a handle, as they do textures and materials.
HANDLE_STRUCTS = [s.D3DMATRIX, StateBlock]

_DEVICE, _BLOCK, _SURFACE = Pointer(DeviceState), Pointer(StateBlock), Pointer(SurfaceState)
# The compiled functions that Python calls, each with its result type, name and parameter types.
COMPILED = [
    Function("void", "use_renderer", UINT_PTR),
    Function("HRESULT", "check_render_target", _SURFACE, BOOL),
    Function("HRESULT", "capture_states", _BLOCK, _DEVICE, BOOL),
    Function("void", "free_state_block", _BLOCK),
    Function("void", "free_byte_buffer", Pointer(ByteBuffer)),
    Function(DWORD, "vertex_size", DWORD),
    Function(DWORD, "fvf_of", DWORD, "int"),
    Function("HRESULT", "copy_mipmap_levels", _SURFACE, POINT, _SURFACE, RECT),
]
