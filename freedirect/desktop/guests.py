"""The game's other windows: children, controls and dialogs. They are scaled with the picture.

Each stays a real window, moved and enlarged, so it takes input as it always did.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.desktop import GUESTS, ROLE
from freedirect.api.win32 import DLGC, GWL, SWP, WIN32, WM, WS
from freedirect.desktop import fonts, modules, windows
from freedirect.desktop.lock import Unlocked
from freedirect.desktop.monitors import Monitor
from freedirect.desktop.windows import Area, corners
from freedirect.diagnostics import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

_DIALOG = "#32770"
_UNSCALED = (1, 1), (1, 1), (0, 0)
_TALLEST_ROW = 255
_PLACED = b"freedirect.placed"  # hooks/places.py marks the windows that the game has moved

_world = lib.world
_adopted: dict[int, Guest] = {}  # parents come before their children
_laid_out_for: tuple[Area, Area] | None = None
_laid_out_at: Area | None = None
_searched: set[int] = set()
_views: set[int] = set()  # children that a clipper names, and those that they lie in

# Children that are not drawn into the primary surface. The presenter must leave them alone.
opaque: set[int] = set()


class Guest:
    def __init__(self, window: int, parent: int, role: int, entry: CData) -> None:
        self.window, self._parent, self._role, self._entry = window, parent, role, entry
        entry.font = lib.SendMessageW(window, WM.GETFONT, 0, 0) & 0xFFFFFFFF
        kind = windows.class_of(window)
        is_dialog = not parent and kind == _DIALOG
        style = lib.GetWindowLongW(window, GWL.STYLE)
        # Windows has sized it for the desktop, and the game does not depend on its place.
        self._floats = is_dialog and style & WS.CAPTION == WS.CAPTION
        # Without a title, a popup is a part of the picture, and goes where that goes.
        self.pinned = not parent and style & WS.CAPTION != WS.CAPTION
        placed_by_windows = is_dialog and not lib.GetPropA(window, _PLACED)
        self.centred = placed_by_windows and (self._floats or bool(style & WIN32.DS_CENTER))
        # The rows of other lists follow their font.
        drawn_by_game = style & WIN32.LBS_OWNERDRAWFIXED and "listbox" in kind.lower()
        self._row = lib.SendMessageW(window, WIN32.LB_GETITEMHEIGHT, 0, 0) if drawn_by_game else 0
        entry.place = self._own_place(placed_by_windows)
        entry.zoom = _UNSCALED

    @property
    def alive(self) -> bool:
        return bool(self._entry.window == self.window)

    def scaled_font(self) -> int:
        return fonts.scaled(self._entry.font, self._even_zoom())

    def lay_out(self) -> None:
        """A child is scaled whole. Other windows keep their frame, around a scaled inside."""
        if self._parent:
            area = lib.area_to_window(self._parent, self._entry.place)
            self._take_zoom_of(self._parent)
            self._put(corners(area))
        else:
            frame = corners(lib.real_frame(self.window))
            self._put(windows.framed(self._inside(frame), frame))

    def release(self) -> None:
        self._entry.zoom = _UNSCALED
        self._put(corners(self._entry.place))

    def _put(self, area: Area) -> None:
        if self._role == ROLE.CONTROL:
            lib.SendMessageW(self.window, WM.SETFONT, self._entry.font, 0)
        if self._row:
            _, top, _, bottom = corners(lib.area_to_window(self.window, (0, 0, 0, self._row)))
            lib.SendMessageW(
                self.window, WIN32.LB_SETITEMHEIGHT, 0, min(bottom - top, _TALLEST_ROW)
            )
        flags = SWP.NOACTIVATE | SWP.NOCOPYBITS | SWP.NOZORDER
        lib.SetWindowPos(self.window, 0, *area[:2], *windows.size_of(area), flags)
        windows.repaint(self.window)

    def _inside(self, frame: Area) -> Area:
        wanted = windows.framed(corners(self._entry.place), frame, -1)
        area = corners(lib.area_to_desktop(wanted))
        self._take_zoom_of(_world.window)
        picture = corners(lib.area_to_desktop(_world.shown))
        if self._floats:
            width, height = (max(side, 1) for side in windows.size_of(wanted))
            zoom = self._even_zoom() / windows.desktop_zoom()
            room = Monitor.under(_world.window).largest_zoom((width, height), frame)
            size = [round(side * max(min(zoom, room), 1)) for side in (width, height)]
            self._entry.zoom = size, (width, height), (0, 0)
            area = (*area[:2], area[0] + size[0], area[1] + size[1])
        return windows.centred(windows.size_of(area), picture) if self.centred else area

    def _even_zoom(self) -> float:
        over, under = self._entry.zoom.over, self._entry.zoom.under
        return float(min(over.x / under.x, over.y / under.y))

    def _take_zoom_of(self, window: int) -> None:
        zoom = lib.zoom_of(window)
        self._entry.zoom = zoom.over, zoom.under, (0, 0)

    def _own_place(self, placed_by_windows: bool) -> Area:
        if placed_by_windows:  # a dialog's template counts from the inside of its owner
            area = windows.area_within(self.window, _world.window)
            return windows.moved(area, _world.shown.left, _world.shown.top)
        if not self._parent:
            return windows.area_of(self.window)
        left, top, right, bottom = windows.area_within(self.window, self._parent)
        if "combobox" in windows.class_of(self.window).lower():
            # Its height, as it was given and must be given again, is that with the list open.
            opened = ffi.new("RECT *")
            lib.SendMessageW(
                self.window, WIN32.CB_GETDROPPEDCONTROLRECT, 0, ffi.cast("LONG", opened)
            )
            bottom = max(bottom, top + opened.bottom - opened.top)
        return left, top, right, bottom


def window_appears(window: int) -> None:
    if window in _adopted and _adopted[window].alive:
        return
    parent = lib.GetAncestor(window, WIN32.GA_PARENT) if windows.is_child(window) else 0
    if not parent and not _is_popup(window):
        return
    home = lib.role_of(parent) if parent else ROLE.OWN
    if home == ROLE.CONTROL:
        return
    role = _role(window, home or ROLE.PICTURE) if parent else ROLE.OWN
    if parent and role != ROLE.PICTURE and home != ROLE.OWN:
        opaque.intersection_update([one for one in list(opaque) if windows.exists(one)])
        opaque.add(window)
    else:
        opaque.discard(window)
    if home and (entry := subclass(window, ROLE.NONE)):
        _adopted.pop(window, None)
        guest = _adopted[window] = Guest(window, parent, role, entry)
        entry.role = role
        lib.damage(window, _world.shown, False)
        guest.lay_out()
    if role != ROLE.CONTROL:
        adopt_children(window)


def adopt_children(window: int) -> None:
    for child in windows.children(window):
        window_appears(child)


def show_picture_in(named: list[int]) -> None:
    """Whatever their class. Many games draw in a static control, or in a dialog's."""
    _views.clear()
    for window in named:
        while windows.is_child(window):
            _views.add(window)
            window = lib.GetAncestor(window, WIN32.GA_PARENT)
    stage = _world.window
    if any(lib.IsChild(stage, one) and one in opaque for one in _views):
        with Unlocked():
            _release([guest for guest in _living() if lib.IsChild(stage, guest.window)])
            adopt_children(stage)


def find_controls(unscaled: list[int]) -> None:
    """In windows that are new to us. Later ones come through `window_appears`."""
    new = set(unscaled) - _searched
    _searched.intersection_update(unscaled)
    _searched.update(new)
    for window in new:
        with Unlocked():
            adopt_children(window)


def window_placed(window: int) -> None:
    _adopted[window].centred = False
    _adopted[window].lay_out()


def scaled_font(window: int) -> int:
    return _adopted[window].scaled_font()


def follow_stage() -> None:
    global _laid_out_for, _laid_out_at
    scale = corners(_world.viewport), corners(_world.shown)
    place = corners(lib.real_inside(_world.window))
    rescaled, moved = scale != _laid_out_for, place != _laid_out_at
    _laid_out_for, _laid_out_at = scale, place
    for guest in _living() if rescaled or moved else ():
        # The game's answer to one may be to close another.
        if (rescaled or guest.pinned) and lib.role_of(guest.window):
            guest.lay_out()


def release_all() -> None:
    """If the game has put a procedure on top of ours, ours stays, and passes messages on."""
    _release(_living())
    for entry in _world.guests[0 : _world.guest_count]:
        entry.role = ROLE.NONE
        if entry.window:
            get, put, ours = _procedure_access(entry.window)
            if get(entry.window, GWL.WNDPROC) == ours:
                put(entry.window, GWL.WNDPROC, entry.procedure)
                entry.window = 0


def subclass(window: int, role: int) -> CData:
    """The window's entry among the guests, or null if there is no room."""
    if not (entry := lib.guest_of(window)):
        if not lib.guest_of(0) and _world.guest_count < GUESTS.AT_ONCE:
            _world.guest_count += 1
        if not (entry := lib.guest_of(0)):
            log.write(f"The game has over {GUESTS.AT_ONCE} windows. The rest are not scaled.")
            return entry
        get, put, ours = _procedure_access(window)
        entry.window, entry.role, entry.procedure = window, ROLE.NONE, get(window, GWL.WNDPROC)
        entry.damaged = (0, 0, 0, 0)
        put(window, GWL.WNDPROC, ours)
    entry.role = role
    return entry


def _release(leaving: list[Guest]) -> None:
    for guest in leaving:
        guest.release()
    for guest in leaving:
        _adopted.pop(guest.window, None)
        if entry := lib.guest_of(guest.window):
            entry.role = ROLE.NONE


def _procedure_access(window: int) -> tuple[CData, CData, int]:
    if lib.IsWindowUnicode(window):
        return lib.GetWindowLongW, lib.SetWindowLongW, lib.window_procedure_wide_address
    return lib.GetWindowLongA, lib.SetWindowLongA, lib.window_procedure_ansi_address


def _living() -> list[Guest]:
    for window in [window for window, guest in _adopted.items() if not guest.alive]:
        del _adopted[window]
    return list(_adopted.values())


def _is_popup(window: int) -> bool:
    """Over the stage. One that the player can resize is a window in its own right."""
    resizable = lib.GetWindowLongW(window, GWL.STYLE) & WS.THICKFRAME
    shows_picture = any(
        pane.window == window for pane in lib.screen.panes[0 : lib.screen.pane_count]
    )
    known = windows.class_of(window) == _DIALOG or _has_games_class(window)
    return bool(_world.window) and known and not resizable and not shows_picture


def _role(child: int, parents_role: int) -> int:
    if child in _views and parents_role == ROLE.PICTURE:
        return ROLE.PICTURE
    if windows.class_of(child) == _DIALOG:
        return ROLE.OWN
    # Delphi and Visual Basic build their own classes on Windows' controls.
    kinds = DLGC.HASSETSEL | DLGC.BUTTON | DLGC.STATIC
    if not _has_games_class(child) or lib.SendMessageW(child, WM.GETDLGCODE, 0, 0) & kinds:
        return ROLE.CONTROL
    return parents_role


def _has_games_class(window: int) -> bool:
    return lib.GetClassLongW(window, WIN32.GCL_HMODULE) in modules.games
