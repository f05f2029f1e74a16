"""This module declares the structs that a renderer is given (see docs/renderers.md).

Operations, comparisons and the like use the numbers of Direct3D 7's enumerations.
"""

from freedirect.api.com import BOOL, DWORD, RECT
from freedirect.api.model import Array, InternalConstants, InternalStruct, Pointer
from freedirect.state.pixels import Image, Plane


class RASTER(InternalConstants):
    VERSION = 2  # of the renderer interface
    STAGES = 2
    MAX_MIP_LEVELS = 13
    MAX_SIZE = 4096  # the largest width or height of a texture or a render target
    GUARD_BAND = 8192  # a vertex is at most this many pixels from the origin, along each axis
    MAX_TEXTURE_REPEAT = 32768  # the largest magnitude of a texture coordinate


class FOG(InternalConstants):
    """These constants say where a pixel's fog factor comes from."""

    OFF = 0
    VERTEX = 1  # the alpha of the specular colour
    BY_Z = 2
    BY_W = 3


# A render target is a surface that a renderer draws on: a colour buffer or a depth-stencil buffer.
# To resolve it is to write what was drawn to the surface's memory. A Plane is a 2D array of pixels.
RenderTarget = InternalStruct(
    "RenderTarget",
    image=Pointer(Image),
    depth_mask=DWORD,  # the low 16, 24 or 32 bits
    stencil_mask=DWORD,  # the top 8 bits, or none
    render_scale="int",  # a renderer may draw this many pixels across and down per game pixel
    memory_dirty=BOOL,  # the memory may have changed since `resolve`; `bind_targets` clears this
    needs_resolve=BOOL,  # the renderer may hold pixels that the memory lacks
    renderer_data=Pointer(),  # private to the renderer; null at first
    # Above render scale 1, this has a byte for each pixel. 2D drawing marks the pixels it covers.
    overdraw_mask=Plane,
)

# A texture's pixels are 0xAARRGGBB, with no padding after a row. Sizes need not be powers of two.
# Each mipmap level is half as wide and high as the one before, rounded down, but at least 1.
# `count` is the number of levels.
Texture = InternalStruct(
    "Texture",
    levels=Array(Plane, RASTER.MAX_MIP_LEVELS),
    count="int",
    renderer_data=Pointer(),
    # During `invalidate_texture`, this is null or has a rectangle for each level. In the second
    # case, only the pixels in those rectangles will change.
    dirty_rects=Pointer(RECT),
)

# A texture is read at (u / q, v / q). q is 1 unless the stage is `projected`.
Coordinates = InternalStruct("Coordinates", u="float", v="float", q="float")

# Every number in a vertex is finite. z is from 0 to 1, and rhw from 1e-12 to 1e12. Pixel centres
# are at whole coordinates.
Vertex = InternalStruct(
    "Vertex",
    x="float",
    y="float",
    z="float",
    rhw="float",
    diffuse=DWORD,
    specular=DWORD,
    coordinates=Array(Coordinates, RASTER.STAGES),
)

# `code` is a D3DTOP from SELECTARG1 on, except PREMODULATE and bump maps. The arguments are D3DTA.
Operation = InternalStruct("Operation", code="int", arg1="int", arg2="int")

Stage = InternalStruct(
    "Stage",
    texture=Pointer(Texture),  # null if neither operation reads a texture
    colour=Operation,
    alpha=Operation,
    address_u="int",
    address_v="int",
    border=DWORD,
    mag_linear=BOOL,  # filter bilinearly where the texture is magnified
    min_linear=BOOL,
    mip_filter="int",  # D3DTFP
    lod_bias="float",  # from -16 to 16
    base_level="int",  # the most detailed mipmap level that may be used; below `Texture.count`
    projected=BOOL,
    min_alpha="int",  # the colour key: a pixel is discarded if its texel's alpha is below this
)

Stencil = InternalStruct(
    "Stencil",
    test="int",  # a D3DCMP, or 0 if stencilling is off
    reference=DWORD,  # the reference and both masks are from 0 to 255
    mask=DWORD,
    write_mask=DWORD,
    on_fail="int",
    on_depth_fail="int",
    on_pass="int",
)

Fog = InternalStruct(
    "Fog",
    source="int",  # FOG
    mode="int",  # D3DFOG, unless the source is the vertex
    end="float",  # linear fog is (end - depth) * scale; end, scale and density are finite
    scale="float",
    density="float",
    colour=DWORD,
)

# The pipeline state holds all that decides how a pixel is drawn. Every member has been validated.
PipelineState = InternalStruct(
    "PipelineState",
    scissor=RECT,  # within the target, and not empty
    stage_count="int",
    stages=Array(Stage, RASTER.STAGES),
    texture_factor=DWORD,
    specular=BOOL,
    fog=Fog,
    alpha_test="int",  # D3DCMP
    alpha_reference="int",  # from 0 to 255
    stencil=Stencil,
    depth_test="int",  # ALWAYS, with no writing, if there is no depth buffer
    depth_write=BOOL,
    source_blend="int",  # from ZERO to SRCALPHASAT. ONE and ZERO if there is no blending.
    dest_blend="int",
    dither=BOOL,
)
