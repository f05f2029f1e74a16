"""This module creates the viewports and lights of Direct3D 1 to 6, and links them together.

A device holds a reference to each of its viewports, and a viewport to each of its lights.
"""

from cython import NULL, cast, inline, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DWORD,
    HRESULT,
    UINT_PTR,
    DeviceState,
    Direct3DState,
    InterfaceHandle,
    LightState,
    LinkedList,
    ListLink,
    ObjectHeader,
    Reference,
    ViewportState,
)
from cython.cimports.freedirect.com.lifetime import new_object
from cython.cimports.freedirect.com.lists import list_insert, list_remove
from cython.cimports.freedirect.com.references import set_reference, weak_reference
from cython.cimports.freedirect.com.unknown import (
    check_new_object,
    clear_output,
    return_interface,
    return_new_object,
    unknown_add_ref,
)
from cython.cimports.freedirect.d3d.state.device_state import viewport_of


def direct3d_create_viewport(
    self: ptr[Direct3DState], out: ptr[UINT_PTR], outer: p_void
) -> HRESULT:
    destructor = cast(p_void, _destroy_viewport)
    return check_new_object(out, outer) or _create(
        c.CLASS_VIEWPORT, sizeof(ViewportState), destructor, out
    )


def direct3d_create_light(self: ptr[Direct3DState], out: ptr[UINT_PTR], outer: p_void) -> HRESULT:
    destructor = cast(p_void, _destroy_light)
    return check_new_object(out, outer) or _create(
        c.CLASS_LIGHT, sizeof(LightState), destructor, out
    )


def device_add_viewport(self: ptr[DeviceState], viewport: ptr[ViewportState]) -> HRESULT:
    if viewport.device:
        return c.DDERR_INVALIDPARAMS
    viewport.device = self
    _add_member(addr(self.viewports), addr(viewport.link), addr(viewport.header))
    return 0


def device_delete_viewport(self: ptr[DeviceState], viewport: ptr[ViewportState]) -> HRESULT:
    if viewport.device != self:
        return c.DDERR_INVALIDPARAMS
    viewport.device, self.stale = NULL, c.STALE_ALL
    this: Reference = weak_reference(addr(viewport.header))
    list_remove(addr(viewport.link))
    if viewport_of(self) == viewport:
        set_reference(addr(self.viewport), NULL)
    set_reference(addr(this), NULL)  # releases the list's reference, if the viewport is alive
    return 0


def device_next_viewport(
    self: ptr[DeviceState], previous: ptr[ViewportState], out: ptr[UINT_PTR], flags: DWORD
) -> HRESULT:
    error: HRESULT = _return_next(
        addr(self.viewports), addr(previous.link) if previous else NULL, flags, out
    )
    return c.D3DERR_NOVIEWPORTS if out != NULL and not self.viewports.count else error


def viewport_add_light(self: ptr[ViewportState], light: ptr[LightState]) -> HRESULT:
    if light.viewport:
        return c.D3DERR_LIGHTHASVIEWPORT
    light.viewport = self
    _add_member(addr(self.lights), addr(light.link), addr(light.header))
    _note_lights_changed(self)
    return 0


def viewport_delete_light(self: ptr[ViewportState], light: ptr[LightState]) -> HRESULT:
    if light.viewport != self:
        return c.D3DERR_LIGHTNOTINTHISVIEWPORT
    light.viewport = NULL
    this: Reference = weak_reference(addr(light.header))
    list_remove(addr(light.link))
    _note_lights_changed(self)
    set_reference(addr(this), NULL)
    return 0


def viewport_next_light(
    self: ptr[ViewportState], previous: ptr[LightState], out: ptr[UINT_PTR], flags: DWORD
) -> HRESULT:
    return _return_next(addr(self.lights), addr(previous.link) if previous else NULL, flags, out)


def _create(class_id: int, size: DWORD, destructor: p_void, out: ptr[UINT_PTR]) -> HRESULT:
    """Return a new viewport or light. All versions of each share one interface pointer."""
    header = cast(ptr[ObjectHeader], new_object(class_id, size, destructor))
    return return_new_object(header, c.com_state.classes[class_id].entries[0].interface_index, out)


def _destroy_viewport(self: ptr[ViewportState]) -> void:
    if self.device:
        device_delete_viewport(self.device, self)
    while self.lights.first:
        viewport_delete_light(self, cast(ptr[LightState], self.lights.first.item))
    set_reference(addr(self.background_depth), NULL)


def _destroy_light(self: ptr[LightState]) -> void:
    if self.viewport:
        viewport_delete_light(cast(ptr[ViewportState], self.viewport), self)


@inline
def _add_member(members: ptr[LinkedList], link: ptr[ListLink], member: ptr[ObjectHeader]) -> void:
    """Viewports and lights have one interface pointer each."""
    list_insert(members, link, member, members.first)
    unknown_add_ref(cast(ptr[InterfaceHandle], member.first_handle))


def _return_next(
    members: ptr[LinkedList], previous: ptr[ListLink], flags: DWORD, out: ptr[UINT_PTR]
) -> HRESULT:
    if not clear_output(out):
        return c.DDERR_INVALIDPARAMS
    link: ptr[ListLink] = NULL
    if flags in (c.D3DNEXT_HEAD, c.D3DNEXT_TAIL):
        link = members.first if flags == c.D3DNEXT_HEAD else members.last
    elif flags == c.D3DNEXT_NEXT and previous != NULL and previous.owner == members:
        link = previous.next
    if not link:
        return c.DDERR_INVALIDPARAMS
    handle = cast(ptr[InterfaceHandle], cast(ptr[ObjectHeader], link.item).first_handle)
    return return_interface(handle.header, handle.interface_index, out)


@inline
def _note_lights_changed(self: ptr[ViewportState]) -> void:
    if self.device:
        self.device.stale |= c.STALE_LIGHTS
