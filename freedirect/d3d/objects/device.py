"""This module creates a device. All its methods are compiled."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d import interfaces as i
from freedirect.api.ddraw.interfaces import IDirectDrawSurface
from freedirect.com.objects import ComObject, require
from freedirect.d3d.objects import capabilities
from freedirect.d3d.state import defaults
from freedirect.diagnostics import log
from freedirect.raster import selection
from freedirect.settings import settings
from freedirect.state.d3d import TABLE_FOG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.api.model import Interface
    from freedirect.d3d.objects.direct3d import Direct3D
    from freedirect.ddraw.surface.surface import Surface


class Device(ComObject):
    interfaces: tuple[Interface, ...] = i.DEVICES
    embeds_header = True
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
            defaults.publish_tables()
        self.state = ffi.new(
            "DeviceState *", {"version": version, "accelerated": device_type.accelerated}
        )
        self.state.is_ramp_device = device_type.guid_bytes == i.RAMP.raw
        self.state.table_fog_setting = getattr(TABLE_FOG, settings.table_fog.upper())
        self.state.clamps_to_far_plane = settings.clamp_depth
        descs = device_type.caps(ffi.sizeof("D3DDEVICEDESC"))
        self.state.hardware_caps, self.state.emulation_caps = (desc[0] for desc in descs)
        self.state.caps7 = device_type.caps7()[0]
        creator = direct3d.handle(i.IDirect3D)
        self.state.direct3d = creator, creator.generation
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
        lib.close_device(self.state)
