"""This module reports a device's capabilities and creator, and frees what a device holds."""

from cython import NULL, bint, cast, declare, inline, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    D3DDEVICEDESC,
    DDSURFACEDESC2,
    HANDLE,
    HRESULT,
    UINT_PTR,
    DeviceState,
    ViewportState,
)
from cython.cimports.freedirect.com.references import handle_if_alive, set_reference
from cython.cimports.freedirect.com.unknown import clear_output, return_interface
from cython.cimports.freedirect.d3d.byte_buffer import free_byte_buffer
from cython.cimports.freedirect.d3d.objects.device_handles import free_owned_handles
from cython.cimports.freedirect.d3d.objects.viewports import device_delete_viewport
from cython.cimports.freedirect.d3d.state.state_blocks import free_state_block
from cython.cimports.freedirect.ddraw.device.mode import describe_mode
from cython.cimports.libc.string import memcpy


def device_get_caps(
    self: ptr[DeviceState], hardware: ptr[D3DDEVICEDESC], emulation: ptr[D3DDEVICEDESC]
) -> HRESULT:
    if not _has_desc_size(hardware) or not _has_desc_size(emulation):
        return c.DDERR_INVALIDPARAMS
    _write_desc(hardware, addr(self.hardware_caps))
    _write_desc(emulation, addr(self.emulation_caps))
    return 0


def device_enum_texture_formats(
    self: ptr[DeviceState], callback: UINT_PTR, context: HANDLE, version: int
) -> HRESULT:
    """Direct3D 6 and 7 pass a pixel format. Earlier versions pass a description, and no FourCC."""
    desc = declare(DDSURFACEDESC2)
    args = declare(UINT_PTR[2])
    args[0] = (
        cast(UINT_PTR, addr(desc.ddpfPixelFormat)) if version >= 3 else cast(UINT_PTR, addr(desc))
    )
    args[1] = context
    index: int = 0
    while c.d3d_tables.texture_formats[index]:
        format, index = c.d3d_tables.texture_formats[index], index + 1
        if version < 3 and format.engine.fourcc:
            continue
        describe_mode(addr(desc), 1, 0, 0, format)
        desc.dwFlags, desc.ddsCaps.dwCaps = c.DDSD_CAPS | c.DDSD_PIXELFORMAT, c.DDSCAPS_TEXTURE
        if c.call_enum_callback(c.display_lock, callback, args, 2) != 1:  # D3DENUMRET_OK
            break
    return 0


def device_get_direct3d(self: ptr[DeviceState], out: ptr[UINT_PTR], version: int) -> HRESULT:
    if not clear_output(out):
        return c.DDERR_INVALIDPARAMS
    direct3d = handle_if_alive(addr(self.direct3d))
    if not direct3d:
        return c.DDERR_INVALIDOBJECT
    # The versions of an interface have consecutive indices.
    interface: int = c.INDEX_OF_IDirect3D7 if version == 7 else c.INDEX_OF_IDirect3D + version - 1
    return return_interface(direct3d.header, interface, out)


def close_device(self: ptr[DeviceState]) -> void:
    while self.viewports.first:
        device_delete_viewport(self, cast(ptr[ViewportState], self.viewports.first.item))
    free_owned_handles(self)
    free_state_block(addr(self.current))
    free_byte_buffer(addr(self.immediate.collected))
    free_byte_buffer(addr(self.pick_records))
    if self.version > 1:
        set_reference(addr(self.target), NULL)


@inline
def _has_desc_size(desc: ptr[D3DDEVICEDESC]) -> bint:
    return desc != NULL and desc.dwSize in (
        c.DEVICE_DESC_SIZE_V1,
        c.DEVICE_DESC_SIZE_V2,
        c.DEVICE_DESC_SIZE_V3,
    )


@inline
def _write_desc(out: ptr[D3DDEVICEDESC], desc: ptr[D3DDEVICEDESC]) -> void:
    memcpy(addr(out.dwFlags), addr(desc.dwFlags), out.dwSize - sizeof(out.dwSize))
