"""Puts the functions of `input_devices` into the vtables of DirectInput's devices.

All devices of one interface share a vtable, so a device of our own leads us to the game's.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api import win32

_CREATE_DEVICE, _RELEASE, _QUERY_INTERFACE = 3, 2, 0

_patched: set[bool] = set()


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
    # This reference keeps the DLL, and so the patch, if the game frees it.
    if not lib.LoadLibraryA(b"dinput8.dll" if is_version_8 else b"dinput.dll"):
        return
    program, made = lib.GetModuleHandleA(ffi.NULL), ffi.new("HANDLE *")
    out = _address(made)
    if is_version_8:
        iid = ffi.from_buffer(win32.IID_IDirectInput8A.raw)
        failure = lib.DirectInput8Create(program, 0x800, _address(iid), out, 0)
    else:
        failure = lib.DirectInputCreateA(program, 0x700, out, 0)
    if failure:
        return
    system = made[0]
    for kind in (win32.GUID_SysKeyboard, win32.GUID_SysMouse):
        if not _call(system, _CREATE_DEVICE, _address(ffi.from_buffer(kind.raw)), out, 0):
            _patch_interfaces(made[0])
    _call(system, _RELEASE)


def _patch_interfaces(device: int) -> None:
    found = ffi.new("HANDLE *")
    for iid in win32.INPUT_DEVICES:
        if not _call(device, _QUERY_INTERFACE, _address(ffi.from_buffer(iid.raw)), _address(found)):
            lib.patch_device_vtable(ffi.cast("HANDLE **", found[0]))
            _call(found[0], _RELEASE)
    _call(device, _RELEASE)


def _address(pointer: object) -> int:
    return int(ffi.cast("HANDLE", pointer))


def _call(interface: int, slot: int, *arguments: int) -> int:
    words, result = ffi.new("HANDLE[]", (interface, *arguments)), ffi.new("LONG *")
    lib.call_game(ffi.cast("HANDLE **", interface)[0][slot], words, len(words), result)
    return int(result[0])
