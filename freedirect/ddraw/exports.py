"""This module implements the functions that ddraw.dll exports."""

from __future__ import annotations

import _thread

from _core import ffi, lib

from freedirect.api.com import S
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDENUM
from freedirect.api.ddraw.interfaces import IDirectDraw7
from freedirect.api.dlls import ddraw as library
from freedirect.com.factory import Factory
from freedirect.com.memory import bytes_of
from freedirect.com.objects import object_of
from freedirect.ddraw.device import hardware
from freedirect.ddraw.device.directdraw import DirectDraw
from freedirect.ddraw.interop import driver_commands
from freedirect.ddraw.wrappers import Clipper
from freedirect.desktop.gdi import gdi_objects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.api.model import Guid
    from freedirect.com.memory import Memory
    from freedirect.com.objects import ComObject
    from freedirect.ddraw.surface.surface import Surface

_CLASSES: dict[Guid, Callable[[], ComObject]] = {
    library.CLSID_DirectDraw: DirectDraw,
    library.CLSID_DirectDraw7: lambda: DirectDraw(is_version_7=True),
    library.CLSID_DirectDrawClipper: Clipper.create,
}
_PRIMARY_DRIVER = (0, ffi.new("char[]", b"Primary Display Driver"), ffi.new("char[]", b"display"))


def direct_draw_create(driver_guid: int) -> DirectDraw:
    return DirectDraw(hardware.parse_driver_type(driver_guid))


def direct_draw_create_ex(driver_guid: int, iid: CData) -> DirectDraw:
    if bytes_of(iid) != IDirectDraw7.iid.raw:
        raise DDERR.INVALIDPARAMS
    return DirectDraw(hardware.parse_driver_type(driver_guid), is_version_7=True)


def direct_draw_create_clipper(flags: int) -> Clipper:
    if flags:
        raise DDERR.INVALIDPARAMS
    return Clipper.create(is_initialized=True)


def direct_draw_enumerate_a(callback: Callable[..., int], context: int) -> None:
    callback(*_PRIMARY_DRIVER, context)


def direct_draw_enumerate_ex_a(callback: Callable[..., int], context: int, flags: int) -> None:
    """Report a single driver, as on a machine with one monitor."""
    if flags & ~(
        DDENUM.ATTACHEDSECONDARYDEVICES | DDENUM.DETACHEDSECONDARYDEVICES | DDENUM.NONDISPLAYDEVICES
    ):
        raise DDERR.INVALIDPARAMS
    callback(*_PRIMARY_DRIVER, context, 0)


def direct_draw_enumerate_w() -> None:
    """Fail as Windows does, where this Unicode version exists but is not implemented."""
    raise DDERR.UNSUPPORTED


def direct_draw_enumerate_ex_w() -> None:
    """Fail as Windows does, where this Unicode version exists but is not implemented."""
    raise DDERR.UNSUPPORTED


def d3d_parse_unknown_command(command: CData) -> int:
    return driver_commands.skip(command)


def dll_get_class_object(clsid: CData, iid: CData) -> int:
    return Factory(_CLASSES, clsid).query_or_destroy(iid)


def dll_can_unload_now() -> int:
    return S.FALSE


def get_surface_from_dc(dc: int, device_dc: Memory) -> Surface:
    device_dc.write_dword(0)
    if not (surface := object_of(lib.find_surface_with_dc(dc))):
        raise DDERR.NOTFOUND
    device_dc.write_dword(gdi_objects.screen_dc)
    return surface


# The thread id of each AcquireDDThreadLock that has not been released.
_lock_holders: list[int] = []


def acquire_dd_thread_lock() -> None:
    lib.enter_lock(lib.display_lock)
    _lock_holders.append(_thread.get_ident())


def release_dd_thread_lock() -> None:
    # Every call holds the recursive display lock, so with AcquireDDThreadLock's hold the count is
    # at least 2. It is less inside a window message or callback for which an outer call has
    # temporarily released the lock, and then the game has no hold to release.
    if _thread.get_ident() not in _lock_holders or lib.lock_recursion_count(lib.display_lock) < 2:
        raise DDERR.NOTLOCKED
    _lock_holders.remove(_thread.get_ident())
    lib.exit_lock(lib.display_lock)
