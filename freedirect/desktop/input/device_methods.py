"""This module has our replacements for the methods of DirectInput's keyboard and mouse.

An exclusive keyboard would swallow the hotkeys, so we open it non-exclusively, and our message hook
hides the key messages. While the player has freed the cursor, the mouse reports no motion.
"""

import cython
from cython import NULL, bint, cast, declare, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BYTE,
    DIDEVCAPS_DX3,
    DIDEVICEOBJECTDATA_DX3,
    DWORD,
    HANDLE,
    HRESULT,
    LONG,
    UINT_PTR,
    mouse,
)
from cython.cimports.freedirect.desktop.input.cursor import update_cursor_clip
from cython.cimports.freedirect.desktop.input.hotkey_detection import (
    is_down_as_hotkey,
    is_hotkey_key,
    modifier_flags,
    reset_keys,
    track_key,
)
from cython.cimports.libc.string import memmove, memset

# These are the indices of IDirectInputDevice's methods in its vtable.
QUERY_INTERFACE = declare(cython.const[int], 0)
ADD_REF = declare(cython.const[int], 1)
RELEASE = declare(cython.const[int], 2)
GET_CAPABILITIES = declare(cython.const[int], 3)
ACQUIRE = declare(cython.const[int], 7)
UNACQUIRE = declare(cython.const[int], 8)
GET_DEVICE_STATE = declare(cython.const[int], 9)
GET_DEVICE_DATA = declare(cython.const[int], 10)
SET_COOPERATIVE_LEVEL = declare(cython.const[int], 13)

_vtables = declare(ptr[UINT_PTR][32])  # type: ignore[misc]
_original_methods = declare(UINT_PTR[14][32])  # each vtable's first 14 entries, before the patch
_vtable_count = declare(int, 0)

# The next two arrays are indexed by DIDEVTYPE. Wine's ANSI interfaces call its Unicode interfaces,
# so `_calling_threads` records the thread that is already inside one of our methods.
_calling_threads = declare(DWORD[4])
_exclusive_devices = declare(UINT_PTR[4])
_keyboard_window = declare(HANDLE, 0)
# This is true if the game has acquired the mouse while the cursor was free. The real
# acquisition waits until the player locks the cursor again.
_is_acquire_deferred = declare(bint, False)
# This is the keyboard's state, according to its buffered events.
_buffered_keys = declare(BYTE[256])


def patch_device_vtable(device: ptr[ptr[UINT_PTR]]) -> void:
    global _vtable_count
    vtable: ptr[UINT_PTR] = device[0]
    if vtable[ACQUIRE] == c.input_acquire_address or _vtable_count == 32:
        return
    _vtables[_vtable_count] = vtable
    memmove(_original_methods[_vtable_count], vtable, sizeof(_original_methods[0]))
    _vtable_count += 1
    c.patch_read_only(vtable + RELEASE, c.input_release_address)
    c.patch_read_only(vtable + ACQUIRE, c.input_acquire_address)
    c.patch_read_only(vtable + UNACQUIRE, c.input_unacquire_address)
    c.patch_read_only(vtable + GET_DEVICE_STATE, c.input_get_device_state_address)
    c.patch_read_only(vtable + GET_DEVICE_DATA, c.input_get_device_data_address)
    c.patch_read_only(vtable + SET_COOPERATIVE_LEVEL, c.input_set_cooperative_level_address)


def input_set_cooperative_level(device: UINT_PTR, window: HANDLE, flags: DWORD) -> HRESULT:
    global _keyboard_window
    device_type: int = _device_type_of(device)
    exclusivity_flags: DWORD = c.DISCL_EXCLUSIVE | c.DISCL_NONEXCLUSIVE
    is_exclusive: bint = flags & exclusivity_flags == c.DISCL_EXCLUSIVE
    # The first call uses the game's own flags, so that the game gets the errors that they cause.
    result: HRESULT = _call_original(
        device_type, device, SET_COOPERATIVE_LEVEL, 3, window, flags, 0, 0
    )
    if result or not device_type:
        return result
    if device_type == c.DIDEVTYPE_KEYBOARD and is_exclusive:
        _keyboard_window, flags = window, flags ^ exclusivity_flags  # now non-exclusive
        if _call_original(
            device_type, device, SET_COOPERATIVE_LEVEL, 3, window, flags | c.DISCL_NOWINKEY, 0, 0
        ):
            flags &= ~c.DISCL_NOWINKEY
            _call_original(device_type, device, SET_COOPERATIVE_LEVEL, 3, window, flags, 0, 0)
        c.install_hooks_for_window(window)
    if is_exclusive or device == _exclusive_devices[device_type]:
        _exclusive_devices[device_type] = device if is_exclusive else 0
    return 0


def input_acquire(device: UINT_PTR) -> HRESULT:
    global _is_acquire_deferred
    device_type: int = _device_type_of(device)
    is_exclusive_mouse: bint = (
        device_type == c.DIDEVTYPE_MOUSE and _exclusive_devices[device_type] != 0
    )
    if is_exclusive_mouse:
        _is_acquire_deferred = mouse.is_cursor_free
        if _is_acquire_deferred:
            return 0
    result: HRESULT = _call_original(device_type, device, ACQUIRE, 1, 0, 0, 0, 0)
    if is_exclusive_mouse:
        mouse.is_exclusive = cast(LONG, result) >= 0
    elif device_type == c.DIDEVTYPE_KEYBOARD and not result:
        memset(_buffered_keys, 0, sizeof(_buffered_keys))
        reset_keys(c.KEY_SOURCE_DEVICE_EVENTS)
    return result


def input_unacquire(device: UINT_PTR) -> HRESULT:
    device_type: int = _device_type_of(device)
    result: HRESULT = _call_original(device_type, device, UNACQUIRE, 1, 0, 0, 0, 0)
    if device_type == c.DIDEVTYPE_MOUSE:
        _forget_acquisition()
    return result


def input_release(device: UINT_PTR) -> HRESULT:
    device_type: int = _device_type_of(device)
    exclusive_device: UINT_PTR = _exclusive_devices[device_type]
    if not exclusive_device:
        return _call_original(device_type, device, RELEASE, 1, 0, 0, 0, 0)
    _exclusive_devices[device_type] = 0  # no other thread may use the device during its destruction
    is_same: bint = device == exclusive_device or _query_unknown(device) == _query_unknown(
        exclusive_device
    )
    references: HRESULT = _call_original(device_type, device, RELEASE, 1, 0, 0, 0, 0)
    if references or not is_same:
        _exclusive_devices[device_type] = exclusive_device
    elif device_type == c.DIDEVTYPE_MOUSE:
        _forget_acquisition()
    return references


def input_get_device_state(device: UINT_PTR, size: DWORD, state: ptr[BYTE]) -> HRESULT:
    device_type: int = _device_type_of(device)
    result: HRESULT = _call_original(
        device_type, device, GET_DEVICE_STATE, 3, size, cast(UINT_PTR, state), 0, 0
    )
    if device_type == c.DIDEVTYPE_MOUSE and _should_hide_motion(result) and state:
        memset(state, 0, size)
        return 0
    if device_type == c.DIDEVTYPE_KEYBOARD and not result and size == 256:
        for index in range(c.HOTKEYS_MAX):
            _track_hotkey(c.KEY_SOURCE_DEVICE_STATE, index, state, c.GetTickCount())
        for index in range(c.HOTKEYS_MAX):
            if is_down_as_hotkey(c.KEY_SOURCE_DEVICE_STATE, c.hotkey_table.bindings[index]):
                scan_code: BYTE = c.hotkey_table.scan_codes[index]
                state[scan_code] = state[scan_code | 0x80] = 0
    return result


def input_get_device_data(
    device: UINT_PTR, size: DWORD, events: ptr[BYTE], count: ptr[DWORD], flags: DWORD
) -> HRESULT:
    device_type: int = _device_type_of(device)
    result: HRESULT = _call_original(
        device_type,
        device,
        GET_DEVICE_DATA,
        5,
        size,
        cast(UINT_PTR, events),
        cast(UINT_PTR, count),
        flags,
    )
    if device_type == c.DIDEVTYPE_MOUSE and _should_hide_motion(result) and count:
        count[0] = 0
        return 0
    is_read: bint = cast(LONG, result) >= 0 and events != NULL and not flags & c.DIGDD_PEEK
    if device_type == c.DIDEVTYPE_KEYBOARD and is_read:
        kept: DWORD = 0
        for index in range(count[0]):
            if not _is_hotkey_event(cast(ptr[DIDEVICEOBJECTDATA_DX3], events + index * size)):
                memmove(events + kept * size, events + index * size, size)
                kept += 1
        count[0] = kept
    return result


def update_mouse_capture() -> void:
    """Update the mouse device and the cursor's clip, after the cursor is freed or locked."""
    global _is_acquire_deferred
    device: UINT_PTR = _exclusive_devices[c.DIDEVTYPE_MOUSE]
    if device and mouse.is_cursor_free and mouse.is_exclusive:
        _call_original(c.DIDEVTYPE_MOUSE, device, UNACQUIRE, 1, 0, 0, 0, 0)
        mouse.is_exclusive, _is_acquire_deferred = False, True
    elif device and _is_acquire_deferred and not mouse.is_cursor_free:
        input_acquire(device)
    update_cursor_clip()


def is_keyboard_exclusive(window: HANDLE) -> bint:
    """Return whether an exclusive keyboard would have swallowed a key message for this window."""
    device: UINT_PTR = _exclusive_devices[c.DIDEVTYPE_KEYBOARD]
    if not device or c.GetAncestor(window, c.GA_ROOT) != _keyboard_window:
        return False
    state = declare(BYTE[256])
    return not _call_original(
        c.DIDEVTYPE_KEYBOARD, device, GET_DEVICE_STATE, 3, 256, cast(UINT_PTR, addr(state[0])), 0, 0
    )


def _should_hide_motion(result: HRESULT) -> bint:
    """Note that the game reads the mouse device, and return whether to report no motion."""
    mouse.uses_direct_input = True
    return mouse.is_cursor_free and (cast(LONG, result) >= 0 or _is_acquire_deferred)


def _forget_acquisition() -> void:
    global _is_acquire_deferred
    if mouse.is_exclusive or _is_acquire_deferred:
        mouse.is_exclusive = _is_acquire_deferred = False
        update_cursor_clip()


def _is_hotkey_event(event: ptr[DIDEVICEOBJECTDATA_DX3]) -> bint:
    _buffered_keys[event.dwOfs & 0xFF] = event.dwData & 0x80
    for index in range(c.HOTKEYS_MAX):
        if (
            c.hotkey_table.bindings[index]
            and c.hotkey_table.scan_codes[index] == event.dwOfs & 0x7F
        ):
            return _track_hotkey(
                c.KEY_SOURCE_DEVICE_EVENTS, index, _buffered_keys, event.dwTimeStamp
            )
    return False


def _track_hotkey(source: int, index: int, state: ptr[BYTE], time: DWORD) -> bint:
    """Track a hotkey in a DirectInput keyboard state, and return whether to hide it from the game.

    A key of the number pad and its twin beside the pad have scan codes that differ in the top bit.
    """
    key: DWORD = c.hotkey_table.bindings[index] & 0xFF
    scan_code: BYTE = c.hotkey_table.scan_codes[index]
    modifiers: DWORD = modifier_flags(
        state[c.DIK_LMENU] | state[c.DIK_RMENU],
        state[c.DIK_LCONTROL] | state[c.DIK_RCONTROL],
        state[c.DIK_LSHIFT] | state[c.DIK_RSHIFT],
    )
    is_down: bint = (state[scan_code] | state[scan_code | 0x80]) != 0
    return is_hotkey_key(key) and track_key(source, key, is_down, modifiers, time)


def _query_unknown(device: UINT_PTR) -> UINT_PTR:
    """Return the device's IUnknown, which is the same through each of its interfaces."""
    iid = declare(DWORD[4], [0, 0, 0xC0, 0x46000000])  # IID_IUnknown
    unknown: UINT_PTR = 0
    iid_address: UINT_PTR = cast(UINT_PTR, addr(iid[0]))
    out_address: UINT_PTR = cast(UINT_PTR, addr(unknown))
    if not _call_original(0, device, QUERY_INTERFACE, 3, iid_address, out_address, 0, 0):
        _call_original(0, device, RELEASE, 1, 0, 0, 0, 0)
    return unknown


def _device_type_of(device: UINT_PTR) -> int:
    """Return the DIDEVTYPE of a mouse or keyboard, or 0 for another device or a nested call."""
    caps: DIDEVCAPS_DX3 = DIDEVCAPS_DX3(sizeof(DIDEVCAPS_DX3), 0, 0, 0, 0, 0)
    _call_original(0, device, GET_CAPABILITIES, 2, cast(UINT_PTR, addr(caps)), 0, 0, 0)
    device_type: int = caps.dwDevType & 0xEF  # DirectInput 8 numbers the types from 0x10
    is_known: bint = device_type in (c.DIDEVTYPE_MOUSE, c.DIDEVTYPE_KEYBOARD)
    return (
        device_type if is_known and _calling_threads[device_type] != c.GetCurrentThreadId() else 0
    )


def _call_original(
    device_type: int,
    device: UINT_PTR,
    slot: int,
    argument_count: int,
    arg1: UINT_PTR,
    arg2: UINT_PTR,
    arg3: UINT_PTR,
    arg4: UINT_PTR,
) -> HRESULT:
    """Call the device's unpatched method. `argument_count` includes the device itself."""
    vtable: ptr[UINT_PTR] = cast(ptr[ptr[UINT_PTR]], device)[0]
    vtable_index: int = 0
    for index in range(_vtable_count):
        # Another program may have given the device a copy of the vtable, so compare AddRef too.
        if (
            _vtables[vtable_index] != vtable
            and _original_methods[index][ADD_REF] == vtable[ADD_REF]
        ):
            vtable_index = index
    arguments = declare(UINT_PTR[5], [device, arg1, arg2, arg3, arg4])
    result: LONG = 0
    _calling_threads[device_type] = c.GetCurrentThreadId()
    c.call_game(_original_methods[vtable_index][slot], arguments, argument_count, addr(result))
    _calling_threads[device_type] = 0
    return result
