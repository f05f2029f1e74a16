"""What a renderer is given. docs/renderers.md says what it must do with it.

Operations, comparisons and the like have Direct3D 7's numbers.
"""

from freedirect.api.com import BOOL, DWORD, RECT
from freedirect.api.model import Array, OwnConstants, OwnStruct, Pointer
from freedirect.api.pixels import Image, Plane


class RASTER(OwnConstants):
    VERSION = 1  # of the renderer interface
    STAGES = 2
    LEVELS = 13
    LARGEST = 4096  # the side of a texture or a target
    GUARD = 8192  # a vertex is at most this many pixels from the origin, along each axis
    REPEATS = 32768  # the most that a texture coordinate can be, either way


class FOG(OwnConstants):
    """Where a pixel's fog factor comes from."""

    OFF = 0
    VERTEX = 1  # the alpha of the specular colour
    BY_Z = 2
    BY_W = 3


# A surface that a renderer draws on: colours, or depths with stencil.
Sheet = OwnStruct(
    "Sheet",
    image=Pointer(Image),
    depth_mask=DWORD,  # the low 16, 24 or 32 bits
    stencil_mask=DWORD,  # the top 8 bits, or none
    fineness="int",  # a renderer may draw this many pixels across and down for each one
    touched=BOOL,  # the memory may differ from what was given back; `aim` clears this
    lent=BOOL,  # the memory may lack what has been drawn
    kept=Pointer(),  # the renderer's own; null at first
    # A byte for each pixel, if the renderer draws finer. Others set those of what they paint over.
    covered=Plane,
)

# Pixels are 0xAARRGGBB, with no padding after a row. Sides need not be powers of two; each level
# has half those of the one before, rounded down, but at least 1.
Texture = OwnStruct("Texture", levels=Array(Plane, RASTER.LEVELS), count="int", kept=Pointer())

# A texture is read at (u / q, v / q). q is 1 unless the stage is `projected`.
Coordinates = OwnStruct("Coordinates", u="float", v="float", q="float")

# All is finite. z is from 0 to 1, and rhw from 1e-12 to 1e12. Pixel centres are whole numbers.
Vertex = OwnStruct(
    "Vertex",
    x="float",
    y="float",
    z="float",
    rhw="float",
    diffuse=DWORD,
    specular=DWORD,
    coordinates=Array(Coordinates, RASTER.STAGES),
)

# A D3DTOP from SELECTARG1 on, but not PREMODULATE or a bump map, and its two D3DTA.
Operation = OwnStruct("Operation", code="int", first="int", second="int")

Stage = OwnStruct(
    "Stage",
    texture=Pointer(Texture),  # null if nothing reads it
    colour=Operation,
    alpha=Operation,
    address_u="int",
    address_v="int",
    border=DWORD,
    smooth_larger=BOOL,  # bilinear where it is magnified
    smooth_smaller=BOOL,
    mipmaps="int",  # D3DTFP
    level_bias="float",  # from -16 to 16
    first_level="int",  # the largest that may be used; less than the texture's count
    projected=BOOL,
    least_alpha="int",  # a colour key: the pixel is dropped if the texture's alpha is below this
)

Stencil = OwnStruct(
    "Stencil",
    test="int",  # 0 if there is no stencil step
    reference=DWORD,  # this and the masks are bytes
    mask=DWORD,
    write_mask=DWORD,
    on_fail="int",
    on_depth_fail="int",
    on_pass="int",
)

Fog = OwnStruct(
    "Fog",
    source="int",
    curve="int",  # D3DFOG, unless the source is the vertex
    end="float",  # linear: (end - depth) * scale. These three are finite.
    scale="float",
    density="float",
    colour=DWORD,
)

# All that decides what becomes of a pixel. Each number in it is a valid one.
Recipe = OwnStruct(
    "Recipe",
    scissor=RECT,  # within the target, and not empty
    stage_count="int",
    stages=Array(Stage, RASTER.STAGES),
    factor=DWORD,
    specular=BOOL,
    fog=Fog,
    alpha_test="int",
    alpha_reference="int",  # a byte
    stencil=Stencil,
    depth_test="int",  # ALWAYS, with no writing, if there is no depth sheet
    depth_write=BOOL,
    source_blend="int",  # from ZERO to SRCALPHASAT. ONE and ZERO if there is no blending.
    target_blend="int",
    dither=BOOL,
)
