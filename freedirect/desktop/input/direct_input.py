"""This module installs the replacement methods in the vtables of DirectInput's devices.

All devices of one interface share a vtable, so patching a device that we create also patches the
game's devices.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api import win32

_CREATE_DEVICE, _RELEASE, _QUERY_INTERFACE = 3, 2, 0

_patched: set[bool] = set()  # the values of `is_version_8` that are patched


def hook_direct_input_create_a(*arguments: int) -> int:
    patch_direct_input(False)
    return int(lib.DirectInputCreateA(*arguments))


def hook_direct_input_create_w(*arguments: int) -> int:
    patch_direct_input(False)
    return int(lib.DirectInputCreateW(*arguments))


def hook_direct_input_create_ex(*arguments: int) -> int:
    patch_direct_input(False)
    return int(lib.DirectInputCreateEx(*arguments))


def hook_direct_input8_create(*arguments: int) -> int:
    patch_direct_input(True)
    return int(lib.DirectInput8Create(*arguments))


def patch_direct_input(is_version_8: bool) -> None:
    if is_version_8 in _patched:
        return
    _patched.add(is_version_8)
    # This reference keeps the DLL loaded, and so the patch in place, if the game frees the DLL.
    if not lib.LoadLibraryA(b"dinput8.dll" if is_version_8 else b"dinput.dll"):
        return
    instance, created = lib.GetModuleHandleA(ffi.NULL), ffi.new("UINT_PTR *")
    out = _address_of(created)
    if is_version_8:
        iid = ffi.from_buffer(win32.IID_IDirectInput8A.raw)
        failure = lib.DirectInput8Create(instance, 0x800, _address_of(iid), out, 0)
    else:
        failure = lib.DirectInputCreateA(instance, 0x700, out, 0)
    if failure:
        return
    direct_input = created[0]
    for guid in (win32.GUID_SysKeyboard, win32.GUID_SysMouse):
        if not _call_method(
            direct_input, _CREATE_DEVICE, _address_of(ffi.from_buffer(guid.raw)), out, 0
        ):
            _patch_interfaces(created[0])
    _call_method(direct_input, _RELEASE)


def _patch_interfaces(device: int) -> None:
    interface = ffi.new("UINT_PTR *")
    for iid in win32.INPUT_DEVICES:
        if not _call_method(
            device, _QUERY_INTERFACE, _address_of(ffi.from_buffer(iid.raw)), _address_of(interface)
        ):
            lib.patch_device_vtable(ffi.cast("UINT_PTR **", interface[0]))
            _call_method(interface[0], _RELEASE)
    _call_method(device, _RELEASE)


def _address_of(pointer: object) -> int:
    return int(ffi.cast("UINT_PTR", pointer))


def _call_method(interface: int, slot: int, *arguments: int) -> int:
    stack_arguments, result = ffi.new("UINT_PTR[]", (interface, *arguments)), ffi.new("LONG *")
    lib.call_game(
        ffi.cast("UINT_PTR **", interface)[0][slot], stack_arguments, len(stack_arguments), result
    )
    return int(result[0])
