"""This module manages a device's lifetime and its links to other objects. The rest is compiled."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d import interfaces as i
from freedirect.api.d3d.errors import D3DERR
from freedirect.api.d3d.structs import DEVICE_DESC_SIZES
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDCKEY, DDSCAPS, DDSD
from freedirect.api.ddraw.interfaces import IDirectDraw, IDirectDrawSurface
from freedirect.com.objects import ComObject, object_if_alive, require
from freedirect.d3d.objects import capabilities
from freedirect.d3d.objects.buffers import ExecuteBuffer
from freedirect.d3d.objects.device_handles import DeviceHandles
from freedirect.d3d.objects.viewport import next_member
from freedirect.d3d.state import defaults
from freedirect.ddraw import formats
from freedirect.ddraw.device.enumeration import new_mode_desc
from freedirect.diagnostics import log
from freedirect.raster import selection
from freedirect.settings import settings
from freedirect.state.adapter import ADAPTER
from freedirect.state.d3d import STALE, TABLE_FOG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import ClassVar

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.com.memory import Memory
    from freedirect.d3d.objects.direct3d import Direct3D
    from freedirect.d3d.objects.texture import Texture
    from freedirect.d3d.objects.viewport import Viewport
    from freedirect.ddraw.surface.surface import Surface


class Device(ComObject):
    interfaces: tuple[Interface, ...] = i.DEVICES
    parts: ClassVar = {"handles": DeviceHandles}  # attributes that implement further COM methods
    _renderer_address = 0

    def __init__(
        self,
        direct3d: Direct3D,
        device_type: capabilities.DeviceType,
        target: Surface,
        version: int,
    ) -> None:
        """Create a device. A version 1 device is aggregated by its target, and lives as long."""
        super().__init__()
        require(lib.check_render_target(target.state, device_type.accelerated))
        if not Device._renderer_address:
            Device._renderer_address = selection.start(settings.renderer.lower(), log.write)
            lib.use_renderer(Device._renderer_address)
        self._direct3d, self._device_type = direct3d, device_type
        self._viewports: list[Viewport] = []
        self.state = ffi.new(
            "DeviceState *", {"version": version, "accelerated": device_type.accelerated}
        )
        self.state.is_ramp_device = device_type.guid_bytes == i.RAMP.raw
        self.state.table_fog_setting = getattr(TABLE_FOG, settings.table_fog.upper())
        self.state.clamps_to_far_plane = settings.clamp_depth
        self.handles = DeviceHandles(self.state)
        self.interfaces = (i.IDirect3DDevice7,) if version == 7 else i.DEVICES[version - 1 :: -1]
        defaults.reset(self.state, target.size, has_z_buffer=bool(target.state.depth_buffer))
        target_handle = target.handle(i.for_version(version, i.TARGETS))
        if version == 1:  # the target owns the device, so this reference is not counted
            self.outer, self.state.target = target, (target_handle, target_handle.generation)
        else:
            lib.set_reference(ffi.addressof(self.state.target), target_handle)

    def shared_count(self) -> tuple[ComObject, Interface]:
        return (self.outer, IDirectDrawSurface) if self.outer else (self, self.interfaces[0])

    def dispose(self) -> None:
        while self._viewports:
            self.delete_viewport(self._viewports[0])
        self.handles.close()
        lib.free_state_block(ffi.addressof(self.state.current))
        lib.free_byte_buffer(ffi.addressof(self.state.immediate.collected))
        lib.free_byte_buffer(ffi.addressof(self.state.pick_records))
        if not self.outer:
            lib.set_reference(ffi.addressof(self.state.target), ffi.NULL)

    def get_direct3d(self) -> Direct3D:
        if self._direct3d.destroyed:
            raise DDERR.INVALIDOBJECT
        return self._direct3d

    def get_caps(self, hardware: Memory, emulation: Memory) -> None:
        outputs = [(out, out.read_dword()) for out in (hardware, emulation)]
        if any(size not in DEVICE_DESC_SIZES.values() for _, size in outputs):
            raise DDERR.INVALIDPARAMS
        for index, (out, size) in enumerate(outputs):
            out.write(ffi.buffer(self._device_type.caps(size)[index])[:size])

    def get_caps7(self, desc: CData) -> None:
        desc[0] = self._device_type.caps7()[0]

    def enum_texture_formats(
        self, callback: Callable[..., int], context: int, interface: Interface
    ) -> None:
        for pixel_format in formats.TEXTURE_FORMATS:
            if interface.version >= 3:
                desc = ffi.new("DDPIXELFORMAT *", pixel_format.ddpf)
            elif pixel_format.fourcc:
                continue
            else:
                desc = new_mode_desc(IDirectDraw, 0, 0, pixel_format)
                desc.dwFlags, desc.ddsCaps.dwCaps = DDSD.CAPS | DDSD.PIXELFORMAT, DDSCAPS.TEXTURE
            if callback(desc, context) != capabilities.D3DENUMRET_OK:
                return

    def swap_texture_handles(self, first: Texture, second: Texture) -> None:
        first.swap_handles(second)

    def load(
        self,
        dest: Surface,
        dest_point: CData | None,
        source: Surface,
        source_rect: CData | None,
        flags: int,
    ) -> None:
        """Copy a texture. `flags` names a cube map's faces, and must be 0 for any other texture."""
        dest_faces, source_faces = _cube_faces(dest), _cube_faces(source)
        if (
            not dest.caps & source.caps & DDSCAPS.TEXTURE
            or (dest.desc.ddsCaps.dwCaps2 & 0x10000)
            or (source.desc.ddsCaps.dwCaps2 & 0x10000)
        ):
            raise DDERR.INVALIDPARAMS
        if not dest_faces.keys() <= source_faces.keys() or bool(flags) == (0 in dest_faces):
            raise DDERR.INVALIDPARAMS
        if _smallest_level_size(dest) < _smallest_level_size(source):
            raise DDERR.INVALIDPARAMS
        point = dest_point[0] if dest_point else (0, 0)
        rect = source_rect[0] if source_rect else (0, 0, *source.size)
        for face, surface in dest_faces.items():
            if face & flags == face:
                require(
                    lib.copy_mipmap_levels(surface.state, point, source_faces[face].state, rect)
                )
        if not source.desc.dwFlags & DDSD.CKSRCBLT:
            lib.surface_set_color_key(dest.state, DDCKEY.SRCBLT, ffi.NULL, 1)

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
        if object_if_alive(self.state.viewport) is viewport:
            lib.set_reference(ffi.addressof(self.state.viewport), ffi.NULL)
        self.state.stale = STALE.ALL
        viewport.release(i.IDirect3DViewport3)

    def next_viewport(self, previous: Viewport | None, flags: int) -> Viewport:
        if not self._viewports:
            raise D3DERR.NOVIEWPORTS
        return next_member(self._viewports, previous, flags)

    def create_execute_buffer(self, desc: CData) -> ExecuteBuffer:
        return ExecuteBuffer(desc)

    def get_pick_records(self, count: Memory, records: Memory | None) -> None:
        """Write the records of the last Pick, nearest first."""
        picks = self.state.pick_records
        first = ffi.cast("D3DPICKRECORD *", picks.data)
        hits = [first + index for index in range(picks.size // ffi.sizeof("D3DPICKRECORD"))]
        if records:
            hits = sorted(hits, key=lambda record: record.dvZ)[: count.read_dword()]
            records.write(b"".join(map(bytes, map(ffi.buffer, hits))))
        count.write_dword(len(hits))


def _cube_faces(texture: Surface) -> dict[int, Surface]:
    """Return a cube map's faces by their DDSCAPS2 flags. Any other texture has only the key 0."""
    members = texture.members if texture.state.next_face else []
    faces = [texture, *(face for face in members if not (face.desc.ddsCaps.dwCaps2 & 0x10000))]
    return {face.desc.ddsCaps.dwCaps2 & ADAPTER.CUBE_FACE_CAPS: face for face in faces}


def _smallest_level_size(texture: Surface) -> int:
    """Return the longer side of the texture's smallest mipmap level."""
    return max(texture.size) >> max(int(texture.desc.dwMipMapCount) - 1, 0)
