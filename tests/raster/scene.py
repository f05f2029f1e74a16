"""This module builds the inputs of the renderers and the model. Enums follow d3dtypes.h."""

import ctypes
import mmap
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from freedirect.state.pixels import KIND

Compare = IntEnum("Compare", "NEVER LESS EQUAL LESSEQUAL GREATER NOTEQUAL GREATEREQUAL ALWAYS")
StencilOp = IntEnum("StencilOp", "KEEP ZERO REPLACE INCRSAT DECRSAT INVERT INCR DECR")
Address = IntEnum("Address", "WRAP MIRROR CLAMP BORDER")
MipFilter = IntEnum("MipFilter", "NONE POINT LINEAR")
FogMode = IntEnum("FogMode", "EXP EXP2 LINEAR")
Cull = IntEnum("Cull", "NONE CW CCW")
Fill = IntEnum("Fill", "POINT WIREFRAME SOLID")
Argument = IntEnum("Argument", "DIFFUSE CURRENT TEXTURE TFACTOR SPECULAR", start=0)
COMPLEMENT, ALPHAREPLICATE = 0x10, 0x20
Blend = IntEnum(
    "Blend",
    "ZERO ONE SRCCOLOR INVSRCCOLOR SRCALPHA INVSRCALPHA DESTALPHA INVDESTALPHA DESTCOLOR"
    " INVDESTCOLOR SRCALPHASAT",
)
Op = IntEnum(
    "Op",
    "DISABLE SELECTARG1 SELECTARG2 MODULATE MODULATE2X MODULATE4X ADD ADDSIGNED ADDSIGNED2X"
    " SUBTRACT ADDSMOOTH BLENDDIFFUSEALPHA BLENDTEXTUREALPHA BLENDFACTORALPHA BLENDTEXTUREALPHAPM"
    " BLENDCURRENTALPHA PREMODULATE MODULATEALPHA_ADDCOLOR MODULATECOLOR_ADDALPHA"
    " MODULATEINVALPHA_ADDCOLOR MODULATEINVCOLOR_ADDALPHA BUMPENVMAP BUMPENVMAPLUMINANCE"
    " DOTPRODUCT3",
)

VERTEX = np.dtype(
    [(name, "f4") for name in ("x", "y", "z", "rhw")]
    + [("diffuse", "u4"), ("specular", "u4"), ("coordinates", "f4", (2, 3))]
)


@dataclass(frozen=True)
class Format:
    bits: int
    masks: tuple = (0, 0, 0, 0)  # red, green, blue, alpha
    kind: int = KIND.RGB
    depth_mask: int = 0
    stencil_mask: int = 0


COLOURS = {
    "565": Format(16, (0xF800, 0x7E0, 0x1F, 0)),
    "555": Format(16, (0x7C00, 0x3E0, 0x1F, 0)),
    "1555": Format(16, (0x7C00, 0x3E0, 0x1F, 0x8000)),
    "4444": Format(16, (0xF00, 0xF0, 0xF, 0xF000)),
    "bgr565": Format(16, (0x1F, 0x7E0, 0xF800, 0)),
    "888": Format(24, (0xFF0000, 0xFF00, 0xFF, 0)),
    "x888": Format(32, (0xFF0000, 0xFF00, 0xFF, 0)),
    "8888": Format(32, (0xFF0000, 0xFF00, 0xFF, 0xFF000000)),
    "bgr8888": Format(32, (0xFF, 0xFF00, 0xFF0000, 0xFF000000)),
    "palette": Format(8, kind=KIND.INDEXED),
}
DEPTHS = {
    "16": Format(16, kind=KIND.DEPTH, depth_mask=0xFFFF),
    "x24": Format(32, kind=KIND.DEPTH, depth_mask=0xFFFFFF),
    "stencil": Format(32, kind=KIND.DEPTH, depth_mask=0xFFFFFF, stencil_mask=0xFF000000),
    "32": Format(32, kind=KIND.DEPTH, depth_mask=0xFFFFFFFF),
}


class RenderTarget:
    """A target of random pixels, with padding after each row and guard rows above and below."""

    def __init__(self, pixel_format, width, height, seed=0, render_scale=1):
        self.format, self.width, self.height, self.render_scale = (
            pixel_format,
            width,
            height,
            render_scale,
        )
        self.length = width * pixel_format.bits // 8
        pitch = (self.length + 11) & ~3
        self.memory = np.random.default_rng(seed).integers(0, 256, (height + 8, pitch), np.uint8)
        self.rows = self.memory[4:-4, : self.length]
        self.initial_memory = self.memory.copy()
        # The palette has six levels each of red, green and blue.
        cube = np.minimum(np.arange(256), 215)
        self.palette = (51 * (cube % 6 | cube // 6 % 6 << 8 | cube // 36 << 16)).astype(np.uint32)

    def read(self):
        pixel_bytes = self.rows.reshape(self.height, self.width, -1).astype(np.int64)
        return (pixel_bytes << 8 * np.arange(pixel_bytes.shape[2])).sum(axis=2)

    def write(self, values):
        values = np.broadcast_to(values, (self.height, self.width))[..., None]
        self.rows[:] = (values >> 8 * np.arange(self.format.bits // 8)).reshape(self.height, -1)

    def guards_are_intact(self):
        changed = self.memory != self.initial_memory
        changed[4:-4, : self.length] = False
        return not changed.any()


@dataclass
class Stage:
    texture: list | None = None  # arrays of 0xAARRGGBB
    colour: tuple = (Op.SELECTARG1, Argument.TEXTURE, Argument.CURRENT)
    alpha: tuple = (Op.SELECTARG1, Argument.TEXTURE, Argument.CURRENT)
    address_u: int = Address.WRAP
    address_v: int = Address.WRAP
    border: int = 0
    mag_linear: bool = False
    min_linear: bool = False
    mip_filter: int = MipFilter.NONE
    lod_bias: float = 0
    base_level: int = 0
    projected: bool = False
    min_alpha: int = 0


@dataclass
class Fog:
    source: int = 0
    mode: int = FogMode.LINEAR
    end: float = 1
    scale: float = 1
    density: float = 1
    colour: int = 0


@dataclass
class Stencil:
    test: int = 0
    reference: int = 0
    mask: int = 255
    write_mask: int = 255
    on_fail: int = StencilOp.KEEP
    on_depth_fail: int = StencilOp.KEEP
    on_pass: int = StencilOp.KEEP


@dataclass
class PipelineState:
    scissor: tuple | None = None  # None means the whole target
    stages: list = field(default_factory=list)
    texture_factor: int = 0
    specular: bool = False
    fog: Fog = field(default_factory=Fog)
    alpha_test: int = Compare.ALWAYS
    alpha_reference: int = 0
    stencil: Stencil = field(default_factory=Stencil)
    depth_test: int = Compare.ALWAYS
    depth_write: bool = False
    source_blend: int = Blend.ONE
    dest_blend: int = Blend.ZERO
    dither: bool = False


@dataclass
class PrimitiveState:
    """The state for raster/primitives. Each of `planes` has coefficients for x, y, z and w."""

    cull: int = Cull.NONE
    fill: int = Fill.SOLID
    flat: bool = False
    last_pixel: bool = True
    wrap_flags: int = 0
    z_bias: float = 0
    homogeneous: bool = False
    clips_depth: bool = True
    planes: tuple = ()


def vertices(positions, **members):
    """Return an array of vertices. `positions` holds pairs of x and y."""
    positions = np.reshape(positions, (-1, 2))
    vertex_data = np.zeros(len(positions), VERTEX)
    vertex_data["x"], vertex_data["y"] = positions.T
    vertex_data["z"], vertex_data["rhw"], vertex_data["diffuse"], vertex_data["coordinates"] = (
        0.5,
        1,
        0xFFFFFFFF,
        (0, 0, 1),
    )
    for name, values in members.items():
        if name == "uv":
            vertex_data["coordinates"][:, :, :2] = np.reshape(values, (-1, 1, 2))
        else:
            vertex_data[name] = values
    return vertex_data


def quad(left, top, right, bottom):
    """Return the six corners of the two triangles that make a rectangle."""
    return [
        (left, top),
        (right, top),
        (left, bottom),
        (right, top),
        (right, bottom),
        (left, bottom),
    ]


def texture(width, height, seed=0, levels=1):
    random = np.random.default_rng(seed)
    sizes = [(max(height >> level, 1), max(width >> level, 1)) for level in range(levels)]
    return [random.integers(0, 1 << 32, size, np.uint32) for size in sizes]


def with_guard_pages(array, *, at_end):
    """Return a copy of an array with an unreadable page directly after or before it."""
    page = mmap.PAGESIZE
    size = -(-array.nbytes // page) * page
    memory = np.frombuffer(mmap.mmap(-1, size + 2 * page), np.uint8)
    for guard_page in (memory, memory[-page:]):
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(guard_page.ctypes.data), page, 0) == 0
    start = page + (size - array.nbytes) * at_end
    copy = memory[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[:] = array
    return copy


class Session:
    """A session binds targets to a renderer. On exit it resolves them, and frees everything."""

    def __init__(self, bridge, colour, depth=None):
        self.bridge, self.targets, self.textures = bridge, [colour, depth], {}
        self.colour, self.depth = bridge.RenderTarget(colour), depth and bridge.RenderTarget(depth)

    def __enter__(self):
        assert self.bridge.bind_targets(self.colour, self.depth)
        return self

    def __exit__(self, *error):
        for native in filter(None, [self.colour, self.depth]):
            native.release_target()
        for native, _ in self.textures.values():
            native.invalidate_texture()
        assert all(target.guards_are_intact() for target in self.targets if target)

    def texture(self, levels):
        return self.textures.setdefault(id(levels), (self.bridge.Texture(levels), levels))[0]

    def draw(self, state, vertices, primitive_state=None, size=3, indices=None):
        """Draw triangles, or with a `PrimitiveState`, draw primitives through raster/primitives."""
        scissor = state.scissor or (0, 0, self.targets[0].width, self.targets[0].height)
        textures = [stage.texture and self.texture(stage.texture) for stage in state.stages]
        self.bridge.set_pipeline_state(state, scissor, textures)
        if primitive_state:
            if indices is None:
                indices = np.arange(vertices.size, dtype=np.uint16)
            self.bridge.draw_primitives(
                np.ascontiguousarray(vertices), indices, size, primitive_state, scissor
            )
        else:
            self.bridge.draw(np.ascontiguousarray(vertices))
