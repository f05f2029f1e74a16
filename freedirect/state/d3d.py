"""This module declares the structs of Direct3D's objects."""

from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, UINT_PTR
from freedirect.api.d3d import structs as s
from freedirect.api.model import Array, Function, InternalConstants, InternalStruct, Pointer
from freedirect.state.com import LinkedList, ListLink, ObjectHeader, Reference
from freedirect.state.ddraw import FormatInfo, SurfaceState
from freedirect.state.pixels import Plane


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
    used_chunks=DWORD,  # a bit for each 32 words of `value_mask`, set unless all of them are zero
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

Direct3DState = InternalStruct("Direct3DState", header=ObjectHeader)

DeviceState = InternalStruct(
    "DeviceState",
    header=ObjectHeader,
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
    direct3d=Reference,  # not counted
    viewports=LinkedList,  # newest first
    owned_handles=LinkedList,  # of OwnedHandle
    hardware_caps=s.D3DDEVICEDESC,
    emulation_caps=s.D3DDEVICEDESC,
    caps7=s.D3DDEVICEDESC7,
)

# A device's matrix or state block follows this struct in memory.
OwnedHandle = InternalStruct("OwnedHandle", link=ListLink, handle=DWORD, is_state_block=BOOL)

MaterialState = InternalStruct(
    "MaterialState", header=ObjectHeader, material=s.D3DMATERIAL, handle=DWORD
)
LightState = InternalStruct(
    "LightState", header=ObjectHeader, light=s.D3DLIGHT2, viewport=Pointer(), link=ListLink
)
ViewportState = InternalStruct(
    "ViewportState",
    header=ObjectHeader,
    device=Pointer(DeviceState),
    link=ListLink,
    data_type="int",  # a VIEWPORT_DATA value; the other of the next two members is derived
    viewport1=s.D3DVIEWPORT,
    viewport2=s.D3DVIEWPORT2,
    background=HANDLE,  # a material
    background_depth=Reference,
    lights=LinkedList,  # newest first
)

VertexBufferState = InternalStruct(
    "VertexBufferState",
    header=ObjectHeader,
    direct3d=Reference,  # only a Direct3D 7 buffer holds its creator
    desc=s.D3DVERTEXBUFFERDESC,
    data=Pointer(BYTE),
    locked=BOOL,
    processed=ByteBuffer,  # the clipping data of the vertices that ProcessVertices wrote
    shadow=Plane,  # the recorder's copy of the vertices; null until the game has locked them
)

ExecuteBufferState = InternalStruct(
    "ExecuteBufferState",
    header=ObjectHeader,
    own_data=Pointer(),  # null if the game supplied the memory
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
    "D3DHandleTable",
    next_index=DWORD,  # where the search for a free entry begins; a replay sets it
    entries=Array(D3DHandleEntry, D3D_HANDLES.MAX_COUNT),
)

# Lists that Python writes once, and compiled methods read.
D3DTables = InternalStruct(
    "D3DTables",
    texture_formats=Array(Pointer(FormatInfo), 16),  # ends with null
    block_masks=Array(StateValues, 4),  # the `value_mask` for each D3DSBT type
)
VARIABLES = {"d3d_handles": D3DHandleTable, "d3d_tables": D3DTables}
# Games know these structs by a handle, as they do textures.
HANDLE_STRUCTS = [s.D3DMATERIAL, s.D3DMATRIX, StateBlock]

# The compiled functions that Python calls, each with its result type, name and parameter types.
COMPILED = [
    Function("void", "use_renderer", UINT_PTR),
    Function("HRESULT", "check_render_target", Pointer(SurfaceState), BOOL),
    Function("void", "close_device", Pointer(DeviceState)),
    Function(Pointer(ObjectHeader), "create_texture", Pointer(ObjectHeader), Pointer()),
    Function(DWORD, "vertex_size", DWORD),
    Function("int64_t", "vertices_size", DWORD, DWORD, "int", BOOL),
]
