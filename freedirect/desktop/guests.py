"""The game's other windows: children, controls and dialogs. They are scaled with the picture.

Each stays a real window, moved and enlarged, so it takes input as it always did.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.desktop import GUESTS, MODULE, ROLE
from freedirect.api.win32 import DLGC, GWL, SWP, WIN32, WM, WS
from freedirect.desktop import fonts, threads, windows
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
# By a part of the class's name: the style of a control whose rows the game draws, the messages that
# get and set their height, and the rows to ask for. Row -1 is a combo box's own field.
_OWNER_DRAWN = {
    "listbox": (WIN32.LBS_OWNERDRAWFIXED, WIN32.LB_GETITEMHEIGHT, WIN32.LB_SETITEMHEIGHT, [0]),
    "combobox": (WIN32.CBS_OWNERDRAWFIXED, WIN32.CB_GETITEMHEIGHT, WIN32.CB_SETITEMHEIGHT, [0, -1]),
}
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
        entry.font = windows.send(window, WM.GETFONT) & 0xFFFFFFFF
        kind = windows.class_of(window)
        is_dialog = not parent and kind == _DIALOG
        style = lib.GetWindowLongW(window, GWL.STYLE)
        self._is_resizable = bool(style & WS.THICKFRAME)
        # Windows has sized it for the desktop, and the game does not depend on its place.
        self._floats = is_dialog and style & WS.CAPTION == WS.CAPTION
        # Without a title, a popup is a part of the picture, and goes where that goes.
        self.pinned = not parent and style & WS.CAPTION != WS.CAPTION
        placed_by_windows = is_dialog and not lib.GetPropA(window, _PLACED)
        self.centred = placed_by_windows and (self._floats or bool(style & WIN32.DS_CENTER))
        # The rows of other lists follow their font.
        self._rows = [
            (put, index, windows.send(window, get, index))
            for name, (flag, get, put, indices) in _OWNER_DRAWN.items()
            if style & flag and name in kind.lower()
            for index in indices
        ]
        self._size: tuple[int, int] | None = None  # the real one that we have last given it
        self._shaped_for = _UNSCALED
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

    def follow_size(self) -> None:
        """The player may have resized the window by its frame."""
        if windows.size_of(windows.area_of(self.window)) == self._size or not self._size:
            return
        if not lib.IsIconic(self.window) and self._is_resizable:
            self._size = windows.size_of(windows.area_of(self.window))
            zoom, (width, height) = self._entry.zoom, windows.client_size(self.window)
            left, top, right, bottom = corners(lib.real_frame(self.window))
            place = self._entry.place
            place.right = place.left + left + width * zoom.under.x // zoom.over.x + right
            place.bottom = place.top + top + height * zoom.under.y // zoom.over.y + bottom

    def release(self) -> None:
        self._entry.zoom = _UNSCALED
        self._put(corners(self._entry.place))

    def _put(self, area: Area) -> None:
        if self._role == ROLE.CONTROL:
            windows.send(self.window, WM.SETFONT, self._entry.font, 0)
        for message, index, height in self._rows:
            _, top, _, bottom = corners(lib.area_to_window(self.window, (0, 0, 0, height)))
            windows.send(self.window, message, index, min(bottom - top, _TALLEST_ROW))
        # Another thread may be busy, or suspended.
        flags = SWP.NOACTIVATE | SWP.NOCOPYBITS | SWP.NOZORDER | SWP.ASYNCWINDOWPOS
        self._size = windows.size_of(area)
        lib.SetWindowPos(self.window, 0, *area[:2], *self._size, flags)
        zoom = self._entry.zoom
        before, self._shaped_for = (
            self._shaped_for,
            ((zoom.over.x, zoom.over.y), (zoom.under.x, zoom.under.y), (0, 0)),
        )
        if before != self._shaped_for:
            lib.scale_window_region(self.window, before)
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
            windows.send(
                self.window, WIN32.CB_GETDROPPEDCONTROLRECT, 0, int(ffi.cast("LONG", opened))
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
    if role == ROLE.CONTROL and home == ROLE.PICTURE and _is_transparent(window, parent):
        opaque.discard(window)
        if entry := subclass(window, ROLE.NONE):
            entry.is_printed = True
        return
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
        windows.bring_onto_a_monitor(windows.root_of(window))
        with Unlocked():
            adopt_children(window)


def window_placed(window: int) -> None:
    _adopted[window].centred = False
    _adopted[window].lay_out()


def window_resized(window: int) -> None:
    _adopted[window].follow_size()


def hook_set_parent(window: int, parent: int) -> int:
    """A movie player makes its window first, and then puts it into the game's."""
    _release([one for one in _living() if one.window == window or lib.IsChild(window, one.window)])
    before: int = lib.SetParent(window, parent)
    if before and (_world.window or lib.screen.pane_count) and window != _world.window:
        threads.watch_window(window)
        subclass(window, ROLE.NONE)
        if lib.IsWindowVisible(window):
            window_appears(window)
    return before


def watch_top_windows() -> None:
    """Prepare the windows that the game has already, so that we see them when they appear."""
    for window in windows.of_game():
        if not lib.guest_of(window) and (
            lib.has_games_class(window) or windows.class_of(window) == _DIALOG
        ):
            threads.watch_window(window)
            subclass(window, ROLE.NONE)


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
        entry.role, entry.is_printed = ROLE.NONE, False
        if entry.window:
            get, put, ours = _procedure_access(entry.window)
            if get(entry.window, GWL.WNDPROC) == ours:
                put(entry.window, GWL.WNDPROC, entry.procedure)
                entry.window = 0


def subclass(window: int, role: int) -> CData:
    """The window's entry among the guests, or null if there is no room."""
    if entry := lib.subclass_window(window):
        entry.role = role
    else:
        log.write(f"The game has over {GUESTS.AT_ONCE} windows. The rest are not scaled.")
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
    """Over the stage. A resizable dialog of the system's lays itself out in real pixels."""
    shows_picture = any(
        pane.window == window for pane in lib.screen.panes[0 : lib.screen.pane_count]
    )
    if not _world.window or shows_picture:
        return False
    if windows.class_of(window) != _DIALOG:
        return bool(lib.has_games_class(window))
    get, _, _ = _procedure_access(window)
    is_games = lib.module_kind(get(window, WIN32.DWL_DLGPROC)) & MODULE.GAME_WINDOWS
    return bool(is_games) or not lib.GetWindowLongW(window, GWL.STYLE) & WS.THICKFRAME


def _is_transparent(control: int, parent: int) -> bool:
    """Return whether it takes no input, and shows its parent's pixels between its own."""
    style, kind = lib.GetWindowLongW(control, GWL.STYLE), windows.class_of(control).lower()
    if lib.GetWindowLongW(parent, GWL.STYLE) & WS.CLIPCHILDREN:
        return False
    if kind == "button":
        return bool(style & WIN32.BS_TYPEMASK == WIN32.BS_GROUPBOX)
    if kind != "static" or style & WIN32.SS_NOTIFY:
        return False
    dc = lib.CreateCompatibleDC(0)
    brush = windows.send(parent, WM.CTLCOLORSTATIC, dc, control) & 0xFFFFFFFF
    lib.DeleteDC(dc)
    return bool(brush == lib.GetStockObject(WIN32.NULL_BRUSH))


def _role(child: int, parents_role: int) -> int:
    if child in _views and parents_role == ROLE.PICTURE:
        return ROLE.PICTURE
    if windows.class_of(child) == _DIALOG:
        return ROLE.OWN
    # Delphi and Visual Basic build their own classes on Windows' controls.
    kinds = DLGC.HASSETSEL | DLGC.BUTTON | DLGC.STATIC
    if not lib.has_games_class(child) or windows.send(child, WM.GETDLGCODE, 0, 0) & kinds:
        return ROLE.CONTROL
    return parents_role
