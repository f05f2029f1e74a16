"""The methods of DirectInput's keyboard and mouse, as the game gets them.

An exclusive keyboard would swallow the hotkeys, so it is shared underneath, and `messages`
withholds the keys' messages. While the player has freed the pointer, the mouse reports no motion.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.hooks.pointer import confine_pointer
from cython.cimports.freedirect.desktop.keys import (
    follow_key,
    forget_keys,
    is_held,
    is_hotkey_key,
    modifiers_of,
)
from cython.cimports.libc.string import memmove, memset
from cython.cimports.table import (
    BYTE,
    DIDEVCAPS_DX3,
    DIDEVICEOBJECTDATA_DX3,
    DWORD,
    HANDLE,
    HRESULT,
    LONG,
    mouse,
    world,
)

# The slots of IDirectInputDevice.
ADD_REF = cython.declare(cython.const[cython.int], 1)
RELEASE = cython.declare(cython.const[cython.int], 2)
GET_CAPABILITIES = cython.declare(cython.const[cython.int], 3)
ACQUIRE = cython.declare(cython.const[cython.int], 7)
UNACQUIRE = cython.declare(cython.const[cython.int], 8)
GET_STATE = cython.declare(cython.const[cython.int], 9)
GET_DATA = cython.declare(cython.const[cython.int], 10)
SET_LEVEL = cython.declare(cython.const[cython.int], 13)

_vtables = cython.declare(cython.pointer[HANDLE][32])
_originals = cython.declare(HANDLE[14][32])  # 32 copies of the first 14 slots
_vtable_count = cython.declare(cython.int, 0)

# The next two arrays are indexed by DIDEVTYPE. Wine's ANSI interfaces call its wide ones, and
# `_callers` has the thread that is within such a call.
_callers = cython.declare(DWORD[4])
_exclusive_devices = cython.declare(HANDLE[4])
_keyboard_window = cython.declare(HANDLE, 0)
# The game has acquired the mouse, and will really get it when the player gives back the pointer.
_is_deferred = cython.declare(cython.bint, False)
# The state of the keyboard as its buffered events have told it.
_keys = cython.declare(BYTE[256])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def patch_device_vtable(device: cython.pointer[cython.pointer[HANDLE]]) -> cython.void:
    global _vtable_count
    vtable: cython.pointer[HANDLE] = device[0]
    if vtable[ACQUIRE] == c.input_acquire_address or _vtable_count == 32:
        return
    _vtables[_vtable_count] = vtable
    memmove(_originals[_vtable_count], vtable, cython.sizeof(_originals[0]))
    _vtable_count += 1
    c.overwrite(vtable + RELEASE, c.input_release_address)
    c.overwrite(vtable + ACQUIRE, c.input_acquire_address)
    c.overwrite(vtable + UNACQUIRE, c.input_unacquire_address)
    c.overwrite(vtable + GET_STATE, c.input_get_state_address)
    c.overwrite(vtable + GET_DATA, c.input_get_data_address)
    c.overwrite(vtable + SET_LEVEL, c.input_set_level_address)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def input_set_level(device: HANDLE, window: HANDLE, flags: DWORD) -> HRESULT:
    global _keyboard_window
    kind: cython.int = _kind_of(device)
    sharing: DWORD = c.DISCL_EXCLUSIVE | c.DISCL_NONEXCLUSIVE
    is_exclusive: cython.bint = flags & sharing == c.DISCL_EXCLUSIVE
    # The first call gives the game the errors that its own flags have.
    result: HRESULT = _call(kind, device, SET_LEVEL, 3, window, flags, 0, 0)
    if result or not kind:
        return result
    if kind == c.DIDEVTYPE_KEYBOARD and is_exclusive:
        _keyboard_window, flags = window, flags ^ sharing
        if _call(kind, device, SET_LEVEL, 3, window, flags | c.DISCL_NOWINKEY, 0, 0):
            _call(kind, device, SET_LEVEL, 3, window, flags & ~c.DISCL_NOWINKEY, 0, 0)
        c.watch_window(window)
    if is_exclusive or device == _exclusive_devices[kind]:
        _exclusive_devices[kind] = device if is_exclusive else 0
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def input_acquire(device: HANDLE) -> HRESULT:
    global _is_deferred
    kind: cython.int = _kind_of(device)
    is_exclusive_mouse: cython.bint = kind == c.DIDEVTYPE_MOUSE and _exclusive_devices[kind] != 0
    if is_exclusive_mouse:
        _is_deferred = mouse.freed
        if _is_deferred:
            return 0
    result: HRESULT = _call(kind, device, ACQUIRE, 1, 0, 0, 0, 0)
    if is_exclusive_mouse:
        mouse.exclusive = cython.cast(LONG, result) >= 0
    elif kind == c.DIDEVTYPE_KEYBOARD and not result:
        memset(_keys, 0, cython.sizeof(_keys))
        forget_keys(c.KEYS_DEVICE_EVENTS)
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def input_unacquire(device: HANDLE) -> HRESULT:
    kind: cython.int = _kind_of(device)
    result: HRESULT = _call(kind, device, UNACQUIRE, 1, 0, 0, 0, 0)
    if kind == c.DIDEVTYPE_MOUSE:
        _forget_acquisition()
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def input_release(device: HANDLE) -> HRESULT:
    kind: cython.int = _kind_of(device)
    exclusive: HANDLE = _exclusive_devices[kind]
    if not exclusive:
        return _call(kind, device, RELEASE, 1, 0, 0, 0, 0)
    _exclusive_devices[kind] = 0  # no other thread may call it while it is being destroyed
    is_same: cython.bint = device == exclusive or _identity(device) == _identity(exclusive)
    left: HRESULT = _call(kind, device, RELEASE, 1, 0, 0, 0, 0)
    if left or not is_same:
        _exclusive_devices[kind] = exclusive
    elif kind == c.DIDEVTYPE_MOUSE:
        _forget_acquisition()
    return left


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def input_get_state(device: HANDLE, size: DWORD, state: cython.pointer[BYTE]) -> HRESULT:
    kind: cython.int = _kind_of(device)
    result: HRESULT = _call(kind, device, GET_STATE, 3, size, cython.cast(HANDLE, state), 0, 0)
    if kind == c.DIDEVTYPE_MOUSE and _is_silent(result) and state:
        memset(state, 0, size)
        return 0
    if kind == c.DIDEVTYPE_KEYBOARD and not result and size == 256:
        for index in range(c.HOTKEYS_AT_ONCE):
            _follow_hotkey(c.KEYS_DEVICE_STATE, index, state, c.GetTickCount())
        for index in range(c.HOTKEYS_AT_ONCE):
            if is_held(c.KEYS_DEVICE_STATE, world.hotkeys[index]):
                scan_code: BYTE = world.hotkey_scan_codes[index]
                state[scan_code] = state[scan_code | 0x80] = 0
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def input_get_data(
    device: HANDLE,
    size: DWORD,
    events: cython.pointer[BYTE],
    count: cython.pointer[DWORD],
    flags: DWORD,
) -> HRESULT:
    kind: cython.int = _kind_of(device)
    result: HRESULT = _call(
        kind,
        device,
        GET_DATA,
        5,
        size,
        cython.cast(HANDLE, events),
        cython.cast(HANDLE, count),
        flags,
    )
    if kind == c.DIDEVTYPE_MOUSE and _is_silent(result) and count:
        count[0] = 0
        return 0
    is_read: cython.bint = (
        cython.cast(LONG, result) >= 0 and events != cython.NULL and not flags & c.DIGDD_PEEK
    )
    if kind == c.DIDEVTYPE_KEYBOARD and is_read:
        kept: DWORD = 0
        for index in range(count[0]):
            if not _is_hotkey_event(
                cython.cast(cython.pointer[DIDEVICEOBJECTDATA_DX3], events + index * size)
            ):
                memmove(events + kept * size, events + index * size, size)
                kept += 1
        count[0] = kept
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def follow_pointer_release() -> cython.void:
    """Call this after `mouse.freed` has changed."""
    global _is_deferred
    device: HANDLE = _exclusive_devices[c.DIDEVTYPE_MOUSE]
    if device and mouse.freed and mouse.exclusive:
        _call(c.DIDEVTYPE_MOUSE, device, UNACQUIRE, 1, 0, 0, 0, 0)
        mouse.exclusive, _is_deferred = False, True
    elif device and _is_deferred and not mouse.freed:
        input_acquire(device)
    confine_pointer()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_keyboard_taken(window: HANDLE) -> cython.bint:
    """Return whether an exclusive keyboard would have swallowed a key message for this window."""
    device: HANDLE = _exclusive_devices[c.DIDEVTYPE_KEYBOARD]
    if not device or c.GetAncestor(window, c.GA_ROOT) != _keyboard_window:
        return False
    state: BYTE[256]
    return not _call(
        c.DIDEVTYPE_KEYBOARD,
        device,
        GET_STATE,
        3,
        256,
        cython.cast(HANDLE, cython.address(state[0])),
        0,
        0,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_silent(result: HRESULT) -> cython.bint:
    mouse.is_read_by_device = True
    return mouse.freed and (cython.cast(LONG, result) >= 0 or _is_deferred)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _forget_acquisition() -> cython.void:
    global _is_deferred
    if mouse.exclusive or _is_deferred:
        mouse.exclusive = _is_deferred = False
        confine_pointer()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_hotkey_event(event: cython.pointer[DIDEVICEOBJECTDATA_DX3]) -> cython.bint:
    _keys[event.dwOfs & 0xFF] = event.dwData & 0x80
    for index in range(c.HOTKEYS_AT_ONCE):
        if world.hotkeys[index] and world.hotkey_scan_codes[index] == event.dwOfs & 0x7F:
            return _follow_hotkey(c.KEYS_DEVICE_EVENTS, index, _keys, event.dwTimeStamp)
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follow_hotkey(
    way: cython.int, index: cython.int, state: cython.pointer[BYTE], time: DWORD
) -> cython.bint:
    """A key of the number pad and its twin beside it have scan codes that differ in the top bit."""
    key: DWORD = world.hotkeys[index] & 0xFF
    scan_code: BYTE = world.hotkey_scan_codes[index]
    modifiers: DWORD = modifiers_of(
        state[c.DIK_LMENU] | state[c.DIK_RMENU],
        state[c.DIK_LCONTROL] | state[c.DIK_RCONTROL],
        state[c.DIK_LSHIFT] | state[c.DIK_RSHIFT],
    )
    is_down: cython.bint = (state[scan_code] | state[scan_code | 0x80]) != 0
    return is_hotkey_key(key) and follow_key(way, key, is_down, modifiers, time)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _identity(device: HANDLE) -> HANDLE:
    """Return the device's IUnknown, which is the same through each of its interfaces."""
    iid: DWORD[4] = [0, 0, 0xC0, 0x46000000]
    found: HANDLE = 0
    if not _call(
        0,
        device,
        0,
        3,
        cython.cast(HANDLE, cython.address(iid[0])),
        cython.cast(HANDLE, cython.address(found)),
        0,
        0,
    ):
        _call(0, device, RELEASE, 1, 0, 0, 0, 0)
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _kind_of(device: HANDLE) -> cython.int:
    """Return 0 for any other device, and within a call that we have handled already."""
    caps: DIDEVCAPS_DX3 = DIDEVCAPS_DX3(cython.sizeof(DIDEVCAPS_DX3), 0, 0, 0, 0, 0)
    _call(0, device, GET_CAPABILITIES, 2, cython.cast(HANDLE, cython.address(caps)), 0, 0, 0)
    kind: cython.int = caps.dwDevType & 0xEF  # DirectInput 8 numbers the kinds from 0x10
    is_known: cython.bint = kind in (c.DIDEVTYPE_MOUSE, c.DIDEVTYPE_KEYBOARD)
    return kind if is_known and _callers[kind] != c.GetCurrentThreadId() else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _call(
    kind: cython.int,
    device: HANDLE,
    slot: cython.int,
    count: cython.int,
    a: HANDLE,
    b: HANDLE,
    d: HANDLE,
    e: HANDLE,
) -> HRESULT:
    """Call the device's own method with the first `count` words, of which the device is one."""
    vtable: cython.pointer[HANDLE] = cython.cast(cython.pointer[cython.pointer[HANDLE]], device)[0]
    found: cython.int = 0
    for index in range(_vtable_count):
        # Another program may have given the device a copy of the vtable.
        if _vtables[found] != vtable and _originals[index][ADD_REF] == vtable[ADD_REF]:
            found = index
    words: HANDLE[5] = [device, a, b, d, e]
    result: LONG = 0
    _callers[kind] = c.GetCurrentThreadId()
    c.call_game(_originals[found][slot], words, count, cython.address(result))
    _callers[kind] = 0
    return result
