"""State blocks, and Direct3D 7's lights, of which a block or a device has any number."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.com.references import refer, referent
from cython.cimports.freedirect.d3d.heap import heap_close, heap_reserve
from cython.cimports.freedirect.d3d.states import open_block
from cython.cimports.freedirect.d3d.tokens import named_block
from cython.cimports.libc.string import memset
from cython.cimports.table import (
    BOOL,
    D3DLIGHT7,
    DWORD,
    HANDLE,
    HRESULT,
    DeviceState,
    Lamp,
    StateBlock,
    Words,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_light(
    self: cython.pointer[DeviceState], index: DWORD, light: cython.pointer[D3DLIGHT7]
) -> HRESULT:
    if not light or not c.D3DLIGHT_POINT <= light.dltType <= c.D3DLIGHT_DIRECTIONAL:
        return c.DDERR_INVALIDPARAMS
    if light.dltType != c.D3DLIGHT_DIRECTIONAL and (
        light.dvAttenuation0 < 0 or light.dvAttenuation1 < 0 or light.dvAttenuation2 < 0
    ):
        return c.DDERR_INVALIDPARAMS
    lamp = _lamp(open_block(self), index)
    if not lamp:
        return c.DDERR_OUTOFMEMORY
    lamp.light, lamp.has_light = light[0], True
    self.stale |= c.STALE_LIGHTS
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_light_enable(self: cython.pointer[DeviceState], index: DWORD, enabled: BOOL) -> HRESULT:
    lamp = _lamp(open_block(self), index)
    if not lamp:
        return c.DDERR_OUTOFMEMORY
    lamp.enabled, lamp.has_switch = enabled != 0, True
    self.stale |= c.STALE_LIGHTS
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_get_light(
    self: cython.pointer[DeviceState], index: DWORD, light: cython.pointer[D3DLIGHT7]
) -> HRESULT:
    lamp = _known(cython.address(self.now), index)
    if not lamp or not light:
        return c.DDERR_INVALIDPARAMS
    light[0] = lamp.light
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_get_light_enable(
    self: cython.pointer[DeviceState], index: DWORD, enabled: cython.pointer[BOOL]
) -> HRESULT:
    lamp = _known(cython.address(self.now), index)
    if not lamp or not enabled:
        return c.DDERR_INVALIDPARAMS
    enabled[0] = lamp.enabled
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_apply_state_block(self: cython.pointer[DeviceState], handle: HANDLE) -> HRESULT:
    block = named_block(handle)
    if self.recording or not block:
        return c.D3DERR_INBEGINSTATEBLOCK if self.recording else c.D3DERR_INVALIDSTATEBLOCK
    self.stale = c.STALE_ALL
    return _copy(cython.address(self.now), block, block)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_capture_state_block(self: cython.pointer[DeviceState], handle: HANDLE) -> HRESULT:
    block = named_block(handle)
    if self.recording or not block:
        return c.D3DERR_INBEGINSTATEBLOCK if self.recording else c.D3DERR_INVALIDSTATEBLOCK
    return block_capture(block, self, False)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def block_capture(
    block: cython.pointer[StateBlock], device: cython.pointer[DeviceState], every_light: BOOL
) -> HRESULT:
    now = cython.address(device.now)
    for index in range(now.lamps.size // cython.sizeof(Lamp) if every_light else 0):
        if _known(now, index):
            lamp = _lamp(block, index)
            if not lamp:
                return c.DDERR_OUTOFMEMORY
            lamp.has_light = lamp.has_switch = True
    return _copy(block, now, block)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def block_close(block: cython.pointer[StateBlock]) -> cython.void:
    heap_close(cython.address(block.lamps))
    for stage in range(c.MOST_STAGES):
        refer(cython.address(block.textures[stage]), cython.NULL)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _copy(
    to: cython.pointer[StateBlock],
    origin: cython.pointer[StateBlock],
    choice: cython.pointer[StateBlock],
) -> HRESULT:
    words, given = (
        cython.cast(cython.pointer[DWORD], cython.address(to.words)),
        cython.cast(cython.pointer[DWORD], cython.address(origin.words)),
    )
    chosen = cython.cast(cython.pointer[DWORD], cython.address(choice.chosen))
    for index in range(cython.sizeof(Words) // 4):
        words[index] ^= (words[index] ^ given[index]) & chosen[index]
    for index in range(choice.lamps.size // cython.sizeof(Lamp)):
        wanted, known = _known(choice, index), _known(origin, index)
        if not wanted or not known:
            continue
        lamp = _lamp(to, index)
        if not lamp:
            return c.DDERR_OUTOFMEMORY
        if wanted.has_light:
            lamp.light, lamp.has_light = known.light, True
        if wanted.has_switch:
            lamp.enabled, lamp.has_switch = known.enabled, True
    for index in range(c.MOST_STAGES):
        if choice.chosen_textures >> index & 1:
            refer(
                cython.address(to.textures[index]), referent(cython.address(origin.textures[index]))
            )
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _known(block: cython.pointer[StateBlock], index: DWORD) -> cython.pointer[Lamp]:
    if index >= block.lamps.size // cython.sizeof(Lamp):
        return cython.NULL
    lamp = cython.cast(cython.pointer[Lamp], block.lamps.data) + index
    return lamp if lamp.has_light or lamp.has_switch else cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _lamp(block: cython.pointer[StateBlock], index: DWORD) -> cython.pointer[Lamp]:
    """A new one is white, and shines along z. Null if there is no room for it."""
    size: DWORD = (index + 1) * cython.sizeof(Lamp)
    if index >= c.MOST_LIGHTS or not heap_reserve(cython.address(block.lamps), size):
        return cython.NULL
    block.lamps.size = max(block.lamps.size, size)
    lamp = cython.cast(cython.pointer[Lamp], block.lamps.data) + index
    if not _known(block, index):
        light = cython.address(lamp.light)
        memset(light, 0, cython.sizeof(D3DLIGHT7))
        light.dltType = c.D3DLIGHT_DIRECTIONAL
        light.dcvDiffuse.r = light.dcvDiffuse.g = light.dcvDiffuse.b = light.dvDirection.z = 1
    return lamp
