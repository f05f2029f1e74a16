"""The Direct3D device: its life and its ties to other objects. The rest of it is compiled."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.com import S
from freedirect.api.d3d import interfaces as i
from freedirect.api.d3d.errors import D3DERR
from freedirect.api.d3d.state import MOST, STALE, TABLE_FOG
from freedirect.api.d3d.structs import DEVICE_DESC_SIZES
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDCKEY, DDSCAPS, DDSD
from freedirect.api.ddraw.interfaces import IDirectDraw, IDirectDrawSurface, IDirectDrawSurface7
from freedirect.com.objects import ComObject, referent, require
from freedirect.d3d import capabilities, defaults
from freedirect.d3d.buffers import ExecuteBuffer
from freedirect.d3d.handles import Handles
from freedirect.d3d.viewport import step
from freedirect.ddraw import formats
from freedirect.ddraw.description import CUBE_FACES
from freedirect.ddraw.enumeration import describe
from freedirect.diagnostics import log
from freedirect.raster import choice
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import ClassVar

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.com.memory import Memory
    from freedirect.d3d.direct3d import Direct3D
    from freedirect.d3d.texture import Texture
    from freedirect.d3d.viewport import Viewport
    from freedirect.ddraw.surface import Surface


class Device(ComObject):
    interfaces: tuple[Interface, ...] = i.DEVICES
    parts: ClassVar = {"handles": Handles}
    _renderer = 0

    def __init__(
        self, direct3d: Direct3D, kind: capabilities.Kind, target: Surface, version: int
    ) -> None:
        """One of version 1 is a part of its target, and lives as long."""
        super().__init__()
        require(lib.check_target(target.state, kind.accelerated))
        if not Device._renderer:
            Device._renderer = choice.start(settings.renderer.lower(), log.write)
            lib.use_renderer(Device._renderer)
        self._direct3d, self._kind = direct3d, kind
        self._viewports: list[Viewport] = []
        self.state = ffi.new("DeviceState *", {"version": version, "accelerated": kind.accelerated})
        self.state.ramp = kind.raw == i.RAMP.raw
        self.state.table_fog = getattr(TABLE_FOG, settings.table_fog.upper())
        self.state.clamp_depth = settings.clamp_depth
        self.handles = Handles(self.state)
        self.interfaces = (i.IDirect3DDevice7,) if version == 7 else i.DEVICES[version - 1 :: -1]
        defaults.reset(self.state, target.size, has_depth=bool(target.state.depth))
        handle = target.handle(i.of(version, i.TARGETS)).struct
        if version == 1:
            self.outer, self.state.target = target, (handle, handle.serial)
        else:
            lib.refer(ffi.addressof(self.state.target), handle)

    def counted_as(self, interface: Interface) -> tuple[ComObject, Interface]:
        return (self.outer, IDirectDrawSurface) if self.outer else (self, self.interfaces[0])

    def dispose(self) -> None:
        while self._viewports:
            self.delete_viewport(self._viewports[0])
        self.handles.close()
        lib.block_close(ffi.addressof(self.state.now))
        lib.heap_close(ffi.addressof(self.state.gathering.items))
        lib.heap_close(ffi.addressof(self.state.picks))
        if not self.outer:
            lib.refer(ffi.addressof(self.state.target), ffi.NULL)

    def initialize(self) -> None:
        raise DDERR.ALREADYINITIALIZED

    def get_direct3d(self) -> Direct3D:
        if self._direct3d.destroyed:
            raise DDERR.INVALIDOBJECT
        return self._direct3d

    def get_caps(self, hardware: Memory, emulation: Memory) -> None:
        places = [(place, place.read_dword()) for place in (hardware, emulation)]
        if any(size not in DEVICE_DESC_SIZES.values() for _, size in places):
            raise DDERR.INVALIDPARAMS
        for index, (place, size) in enumerate(places):
            place.write(ffi.buffer(self._kind.caps(size)[index])[:size])

    def get_caps7(self, desc: CData) -> None:
        desc[0] = self._kind.caps7()[0]

    def get_stats(self, stats: CData) -> None:
        self.state.stats.dwSize = stats.dwSize
        stats[0] = self.state.stats

    def get_info(self, which: int) -> int:
        """As on Windows without the debugging runtime: there is none."""
        return S.FALSE

    def enum_texture_formats(
        self, callback: Callable[..., int], context: int, through: Interface
    ) -> None:
        for pixel_format in formats.LISTED_TEXTURES:
            if through.version >= 3:
                told = ffi.new("DDPIXELFORMAT *", pixel_format.fields)
            elif pixel_format.fourcc:
                continue
            else:
                told = describe(IDirectDraw, 0, 0, pixel_format)
                told.dwFlags, told.ddsCaps.dwCaps = DDSD.CAPS | DDSD.PIXELFORMAT, DDSCAPS.TEXTURE
            if callback(told, context) != capabilities.GO_ON:
                return

    def get_render_target(self) -> ComObject:
        if not (target := referent(self.state.target)):
            raise DDERR.INVALIDOBJECT
        return target

    def get_texture(self, stage: int, through: Interface) -> int:
        if stage >= MOST.STAGES:
            raise DDERR.INVALIDPARAMS
        texture = referent(self.state.now.textures[stage])
        interface = IDirectDrawSurface7 if through.version == 7 else i.IDirect3DTexture2
        return texture.pointer(interface) if texture and interface in texture.interfaces else 0

    def swap_texture_handles(self, one: Texture, other: Texture) -> None:
        one.swap_handles(other)

    def load(
        self, target: Surface, place: CData | None, source: Surface, area: CData | None, flags: int
    ) -> None:
        """Of a cube, the faces that the flags name; the source must have them all."""
        faces = [_faces(surface) for surface in (target, source)]
        if (
            not target.caps & source.caps & DDSCAPS.TEXTURE
            or target.attachments.is_sublevel
            or source.attachments.is_sublevel
        ):
            raise DDERR.INVALIDPARAMS
        if not faces[0].keys() <= faces[1].keys() or bool(flags) == (0 in faces[0]):
            raise DDERR.INVALIDPARAMS
        if _smallest(target) < _smallest(source):
            raise DDERR.INVALIDPARAMS
        corner, taken = place[0] if place else (0, 0), area[0] if area else (0, 0, *source.size)
        for face, surface in faces[0].items():
            if face & flags == face:
                require(lib.copy_levels(surface.state, corner, faces[1][face].state, taken))
        if not source.key(DDSD.CKSRCBLT):
            lib.surface_set_color_key(target.state, DDCKEY.SRCBLT, ffi.NULL, 1)

    def add_viewport(self, viewport: Viewport) -> None:
        if viewport.device:
            raise DDERR.INVALIDPARAMS
        viewport.device, viewport.state.device = self, self.state
        viewport.add_ref(i.IDirect3DViewport3)
        self._viewports.insert(0, viewport)

    def delete_viewport(self, viewport: Viewport) -> None:
        if viewport.device is not self:
            raise DDERR.INVALIDPARAMS
        viewport.device, viewport.state.device = None, ffi.NULL
        self._viewports.remove(viewport)
        if referent(self.state.viewport) is viewport:
            lib.refer(ffi.addressof(self.state.viewport), ffi.NULL)
        self.state.stale = STALE.ALL
        viewport.release(i.IDirect3DViewport3)

    def next_viewport(self, before: Viewport | None, flags: int) -> Viewport:
        if not self._viewports:
            raise D3DERR.NOVIEWPORTS
        return step(self._viewports, before, flags)

    def get_current_viewport(self) -> ComObject:
        if not (viewport := referent(self.state.viewport)):
            raise D3DERR.NOCURRENTVIEWPORT
        return viewport

    def create_execute_buffer(self, desc: CData) -> ExecuteBuffer:
        return ExecuteBuffer(desc)

    def get_pick_records(self, count: Memory, records: Memory | None) -> None:
        """The nearest comes first."""
        picks = self.state.picks
        found = ffi.cast("D3DPICKRECORD *", picks.data)
        found = [found + index for index in range(picks.size // ffi.sizeof("D3DPICKRECORD"))]
        if records:
            found = sorted(found, key=lambda record: record.dvZ)[: count.read_dword()]
            records.write(b"".join(map(bytes, map(ffi.buffer, found))))
        count.write_dword(len(found))


def _faces(texture: Surface) -> dict[int, Surface]:
    """By their flags. A texture that is not a cube is face 0."""
    tops = [
        texture,
        *(one for one in texture.attachments.implicit if not one.attachments.is_sublevel),
    ]
    return {top.desc.ddsCaps.dwCaps2 & sum(CUBE_FACES): top for top in tops}


def _smallest(texture: Surface) -> int:
    """The longer side of its last mipmap level."""
    return max(texture.size) >> max(int(texture.desc.dwMipMapCount) - 1, 0)
