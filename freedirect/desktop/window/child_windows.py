"""This module scales the game's child windows, controls and dialogs along with its image.

Each stays a real window, moved and enlarged, so its input needs no forwarding. Virtual coordinates
are those of the display mode that the game sees. The game window is the one that shows the image. A
window's role (see ROLE) says how it is scaled, its entry is its SubclassedWindow, and its frame is
its border and title bar.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import DLGC, GWL, SWP, WIN32, WM, WS
from freedirect.desktop.gdi import fonts
from freedirect.desktop.lock import Unlocked
from freedirect.desktop.window import thread_hooks, windows
from freedirect.desktop.window.monitors import Monitor
from freedirect.desktop.window.windows import Rect, rect_to_tuple
from freedirect.diagnostics import log
from freedirect.state.desktop import MODULE, ROLE, SUBCLASSED_WINDOWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

_DIALOG_CLASS = "#32770"
_UNSCALED = (1, 1), (1, 1), (0, 0)  # a Zoom: numerator, denominator and offset
_MAX_ROW_HEIGHT = 255
# The key is a part of the class name. The value has the owner-drawn style, the messages that get
# and set a row's height, and the rows to ask for. Row -1 is a combo box's selection field.
_OWNER_DRAWN = {
    "listbox": (WIN32.LBS_OWNERDRAWFIXED, WIN32.LB_GETITEMHEIGHT, WIN32.LB_SETITEMHEIGHT, [0]),
    "combobox": (WIN32.CBS_OWNERDRAWFIXED, WIN32.CB_GETITEMHEIGHT, WIN32.CB_SETITEMHEIGHT, [0, -1]),
}
# `hook_set_window_pos` sets this property on each window that the game has moved.
_MOVED_PROPERTY = b"freedirect.placed"

_scaled_windows: dict[int, ScaledWindow] = {}  # parents come before their children
_layout_scale: tuple[Rect, Rect] | None = None  # the viewport and visible rectangle last laid out
_layout_client_rect: Rect | None = None
_scanned: set[int] = set()  # unscaled windows whose children we have found
_clipper_windows: set[int] = set()  # children that a DirectDraw clipper names, and their ancestors

# The presenter must not draw over these children, which are not part of the primary surface.
opaque_children: set[int] = set()


class ScaledWindow:
    def __init__(self, window: int, parent: int, role: int, entry: CData) -> None:
        self.window, self._parent, self._role, self._entry = window, parent, role, entry
        entry.font = windows.send_message(window, WM.GETFONT) & 0xFFFFFFFF
        class_name = windows.class_name(window)
        is_dialog = not parent and class_name == _DIALOG_CLASS
        style = lib.GetWindowLongW(window, GWL.STYLE)
        self._is_resizable = bool(style & WS.THICKFRAME)
        # Windows sizes a titled dialog for the desktop, and the game does not care where it is.
        self._is_titled_dialog = is_dialog and style & WS.CAPTION == WS.CAPTION
        # A popup without a title is part of the game's image, and moves with the game window.
        self.moves_with_game_window = not parent and style & WS.CAPTION != WS.CAPTION
        placed_by_windows = is_dialog and not lib.GetPropA(window, _MOVED_PROPERTY)
        self.is_centred = placed_by_windows and (
            self._is_titled_dialog or bool(style & WIN32.DS_CENTER)
        )
        # In lists that are not owner-drawn, the height of a row follows the font.
        self._row_heights = [
            (set_height, index, windows.send_message(window, get_height, index))
            for name, (flag, get_height, set_height, indices) in _OWNER_DRAWN.items()
            if style & flag and name in class_name.lower()
            for index in indices
        ]
        self._real_size: tuple[int, int] | None = None  # the real size that we last gave the window
        self._region_zoom = _UNSCALED
        entry.virtual_rect = self._initial_virtual_rect(placed_by_windows)
        entry.zoom = _UNSCALED

    @property
    def is_alive(self) -> bool:
        return bool(self._entry.window == self.window)

    def scaled_font(self) -> int:
        return fonts.scale_font(self._entry.font, self._uniform_zoom())

    def lay_out(self) -> None:
        """Move and size the real window for the current scale.

        A child is scaled whole. A top-level window keeps its frame, around a scaled client area.
        """
        if self._parent:
            rect = lib.client_rect_to_real(self._parent, self._entry.virtual_rect)
            self._copy_zoom_from(self._parent)
            self._set_real_rect(rect_to_tuple(rect))
        else:
            frame = rect_to_tuple(lib.real_frame_thickness(self.window))
            self._set_real_rect(windows.add_frame(self._lay_out_client_area(frame), frame))

    def track_resize(self) -> None:
        """Update the virtual rectangle if the player has resized the window by its frame."""
        if (
            windows.rect_size(windows.window_rect(self.window)) == self._real_size
            or not self._real_size
        ):
            return
        if not lib.IsIconic(self.window) and self._is_resizable:
            self._real_size = windows.rect_size(windows.window_rect(self.window))
            zoom, (width, height) = self._entry.zoom, windows.client_size(self.window)
            left, top, right, bottom = rect_to_tuple(lib.real_frame_thickness(self.window))
            rect = self._entry.virtual_rect
            rect.right = rect.left + left + width * zoom.denominator.x // zoom.numerator.x + right
            rect.bottom = rect.top + top + height * zoom.denominator.y // zoom.numerator.y + bottom

    def unscale(self) -> None:
        self._entry.zoom = _UNSCALED
        self._set_real_rect(rect_to_tuple(self._entry.virtual_rect))

    def _set_real_rect(self, rect: Rect) -> None:
        if self._role == ROLE.CONTROL:
            windows.send_message(self.window, WM.SETFONT, self._entry.font, 0)
        for message, index, height in self._row_heights:
            _, top, _, bottom = rect_to_tuple(
                lib.client_rect_to_real(self.window, (0, 0, 0, height))
            )
            windows.send_message(self.window, message, index, min(bottom - top, _MAX_ROW_HEIGHT))
        # The move is asynchronous, because the window's thread may be busy or suspended.
        flags = SWP.NOACTIVATE | SWP.NOCOPYBITS | SWP.NOZORDER | SWP.ASYNCWINDOWPOS
        self._real_size = windows.rect_size(rect)
        lib.SetWindowPos(self.window, 0, *rect[:2], *self._real_size, flags)
        zoom = self._entry.zoom
        old_zoom, self._region_zoom = (
            self._region_zoom,
            (
                (zoom.numerator.x, zoom.numerator.y),
                (zoom.denominator.x, zoom.denominator.y),
                (0, 0),
            ),
        )
        if old_zoom != self._region_zoom:
            lib.scale_window_region(self.window, old_zoom)
        windows.repaint(self.window)

    def _lay_out_client_area(self, frame: Rect) -> Rect:
        virtual_rect = windows.add_frame(rect_to_tuple(self._entry.virtual_rect), frame, -1)
        rect = rect_to_tuple(lib.screen_rect_to_real(virtual_rect))
        self._copy_zoom_from(lib.game_window.handle)
        viewport = rect_to_tuple(lib.screen_rect_to_real(lib.game_window.visible_rect))
        if self._is_titled_dialog:
            width, height = (max(side, 1) for side in windows.rect_size(virtual_rect))
            zoom = self._uniform_zoom() / windows.dpi_scale()
            max_zoom = Monitor.from_window(lib.game_window.handle).max_zoom_to_fit(
                (width, height), frame
            )
            size = [round(side * max(min(zoom, max_zoom), 1)) for side in (width, height)]
            self._entry.zoom = size, (width, height), (0, 0)
            rect = (*rect[:2], rect[0] + size[0], rect[1] + size[1])
        return windows.centre_in(windows.rect_size(rect), viewport) if self.is_centred else rect

    def _uniform_zoom(self) -> float:
        real, virtual = self._entry.zoom.numerator, self._entry.zoom.denominator
        return float(min(real.x / virtual.x, real.y / virtual.y))

    def _copy_zoom_from(self, window: int) -> None:
        zoom = lib.window_zoom(window)
        self._entry.zoom = zoom.numerator, zoom.denominator, (0, 0)

    def _initial_virtual_rect(self, placed_by_windows: bool) -> Rect:
        if placed_by_windows:  # a dialog template is relative to its owner's client area
            rect = windows.window_rect_relative_to(self.window, lib.game_window.handle)
            return windows.offset_rect(
                rect, lib.game_window.visible_rect.left, lib.game_window.visible_rect.top
            )
        if not self._parent:
            return windows.window_rect(self.window)
        left, top, right, bottom = windows.window_rect_relative_to(self.window, self._parent)
        if "combobox" in windows.class_name(self.window).lower():
            # SetWindowPos takes a combo box's height with the list dropped down.
            dropped = ffi.new("RECT *")
            windows.send_message(
                self.window, WIN32.CB_GETDROPPEDCONTROLRECT, 0, int(ffi.cast("LONG", dropped))
            )
            bottom = max(bottom, top + dropped.bottom - dropped.top)
        return left, top, right, bottom


def on_window_shown(window: int) -> None:
    if window in _scaled_windows and _scaled_windows[window].is_alive:
        return
    parent = lib.GetAncestor(window, WIN32.GA_PARENT) if windows.is_child(window) else 0
    if not parent and not _is_scalable_popup(window):
        return
    parent_role = lib.scaling_role(parent) if parent else ROLE.DIALOG
    if parent_role == ROLE.CONTROL:
        return
    role = _choose_child_role(window, parent_role or ROLE.IN_PRIMARY) if parent else ROLE.DIALOG
    if role == ROLE.CONTROL and parent_role == ROLE.IN_PRIMARY and _is_transparent(window, parent):
        opaque_children.discard(window)
        if entry := subclass(window, ROLE.UNSCALED):
            entry.is_transparent = True
        return
    if parent and role != ROLE.IN_PRIMARY and parent_role != ROLE.DIALOG:
        opaque_children.intersection_update(
            [child for child in list(opaque_children) if windows.exists(child)]
        )
        opaque_children.add(window)
    else:
        opaque_children.discard(window)
    if parent_role and (entry := subclass(window, ROLE.UNSCALED)):
        _scaled_windows.pop(window, None)
        scaled = _scaled_windows[window] = ScaledWindow(window, parent, role, entry)
        entry.role = role
        lib.add_update_rect(window, lib.game_window.visible_rect, False)
        scaled.lay_out()
    if role != ROLE.CONTROL:
        scale_children(window)


def scale_children(window: int) -> None:
    for child in windows.children(window):
        on_window_shown(child)


def set_clipper_windows(clipper_windows: list[int]) -> None:
    """Treat the windows that clippers name as part of the primary surface, whatever their class.

    Many games draw in a static control, or in a control of a dialog.
    """
    _clipper_windows.clear()
    for window in clipper_windows:
        while windows.is_child(window):
            _clipper_windows.add(window)
            window = lib.GetAncestor(window, WIN32.GA_PARENT)
    game_window = lib.game_window.handle
    if any(
        lib.IsChild(game_window, window) and window in opaque_children
        for window in _clipper_windows
    ):
        with Unlocked():
            _unscale([child for child in _live_windows() if lib.IsChild(game_window, child.window)])
            scale_children(game_window)


def scan_unscaled_windows(unscaled: list[int]) -> None:
    """Find the children of each window that has newly begun to show the primary surface.

    Children that are shown later arrive through `on_window_shown`.
    """
    new = set(unscaled) - _scanned
    _scanned.intersection_update(unscaled)
    _scanned.update(new)
    for window in new:
        windows.move_onto_screen(windows.root_window(window))
        with Unlocked():
            scale_children(window)


def on_game_moved_window(window: int) -> None:
    _scaled_windows[window].is_centred = False
    _scaled_windows[window].lay_out()


def on_window_resized(window: int) -> None:
    _scaled_windows[window].track_resize()


def hook_set_parent(window: int, parent: int) -> int:
    """Rescale a window for its new parent. Movie players reparent their window into the game's."""
    _unscale(
        [
            other
            for other in _live_windows()
            if other.window == window or lib.IsChild(window, other.window)
        ]
    )
    old_parent: int = lib.SetParent(window, parent)
    if (
        old_parent
        and (lib.game_window.handle or lib.output_windows.count)
        and window != lib.game_window.handle
    ):
        thread_hooks.install_hooks_for_window(window)
        subclass(window, ROLE.UNSCALED)
        if lib.IsWindowVisible(window):
            on_window_shown(window)
    return old_parent


def subclass_top_level_windows() -> None:
    """Subclass the game's existing top-level windows, so that we notice when they are shown."""
    for window in windows.top_level_windows():
        if not lib.find_subclassed_window(window) and (
            lib.has_game_defined_class(window) or windows.class_name(window) == _DIALOG_CLASS
        ):
            thread_hooks.install_hooks_for_window(window)
            subclass(window, ROLE.UNSCALED)


def scaled_font(window: int) -> int:
    return _scaled_windows[window].scaled_font()


def follow_game_window() -> None:
    global _layout_scale, _layout_client_rect
    scale = rect_to_tuple(lib.game_window.viewport), rect_to_tuple(lib.game_window.visible_rect)
    client = rect_to_tuple(lib.real_client_rect(lib.game_window.handle))
    has_rescaled, has_moved = scale != _layout_scale, client != _layout_client_rect
    _layout_scale, _layout_client_rect = scale, client
    for scaled in _live_windows() if has_rescaled or has_moved else ():
        # Laying out one window sends messages, on which the game may close another.
        if (has_rescaled or scaled.moves_with_game_window) and lib.scaling_role(scaled.window):
            scaled.lay_out()


def restore_all() -> None:
    """Undo the scaling and subclassing of every window.

    If the game has put a window procedure in front of ours, ours stays and passes messages on.
    """
    _unscale(_live_windows())
    for entry in lib.subclassed.windows[0 : lib.subclassed.count]:
        entry.role, entry.is_transparent = ROLE.UNSCALED, False
        if entry.window:
            get_long, set_long, our_procedure = _procedure_functions(entry.window)
            if get_long(entry.window, GWL.WNDPROC) == our_procedure:
                set_long(entry.window, GWL.WNDPROC, entry.procedure)
                entry.window = 0


def subclass(window: int, role: int) -> CData:
    """Subclass the window and set its role. Return its entry, or null if the table is full."""
    if entry := lib.subclass_window(window):
        entry.role = role
    else:
        log.write(f"The game has over {SUBCLASSED_WINDOWS.MAX} windows. The rest are not scaled.")
    return entry


def _unscale(scaled_windows: list[ScaledWindow]) -> None:
    for scaled in scaled_windows:
        scaled.unscale()
    for scaled in scaled_windows:
        _scaled_windows.pop(scaled.window, None)
        if entry := lib.find_subclassed_window(scaled.window):
            entry.role = ROLE.UNSCALED


def _procedure_functions(window: int) -> tuple[CData, CData, int]:
    """Return GetWindowLong, SetWindowLong and our window procedure, for ANSI or Unicode."""
    if lib.IsWindowUnicode(window):
        return lib.GetWindowLongW, lib.SetWindowLongW, lib.window_procedure_wide_address
    return lib.GetWindowLongA, lib.SetWindowLongA, lib.window_procedure_ansi_address


def _live_windows() -> list[ScaledWindow]:
    for window in [window for window, scaled in _scaled_windows.items() if not scaled.is_alive]:
        del _scaled_windows[window]
    return list(_scaled_windows.values())


def _is_scalable_popup(window: int) -> bool:
    """Return whether this top-level window is to be scaled over the game window.

    A resizable system dialog is not, because it lays itself out in real pixels.
    """
    is_output_window = any(
        output.window == window for output in lib.output_windows.items[0 : lib.output_windows.count]
    )
    if not lib.game_window.handle or is_output_window:
        return False
    if windows.class_name(window) != _DIALOG_CLASS:
        return bool(lib.has_game_defined_class(window))
    get_long, _, _ = _procedure_functions(window)
    has_game_procedure = (
        lib.module_kind_at(get_long(window, WIN32.DWL_DLGPROC)) & MODULE.GAME_WINDOWS
    )
    return bool(has_game_procedure) or not lib.GetWindowLongW(window, GWL.STYLE) & WS.THICKFRAME


def _is_transparent(control: int, parent: int) -> bool:
    """Return whether the control takes no input, and lets its parent show through."""
    style, class_name = lib.GetWindowLongW(control, GWL.STYLE), windows.class_name(control).lower()
    if lib.GetWindowLongW(parent, GWL.STYLE) & WS.CLIPCHILDREN:
        return False
    if class_name == "button":
        return bool(style & WIN32.BS_TYPEMASK == WIN32.BS_GROUPBOX)
    if class_name != "static" or style & WIN32.SS_NOTIFY:
        return False
    dc = lib.CreateCompatibleDC(0)
    brush = windows.send_message(parent, WM.CTLCOLORSTATIC, dc, control) & 0xFFFFFFFF
    lib.DeleteDC(dc)
    return bool(brush == lib.GetStockObject(WIN32.NULL_BRUSH))


def _choose_child_role(child: int, parent_role: int) -> int:
    if child in _clipper_windows and parent_role == ROLE.IN_PRIMARY:
        return ROLE.IN_PRIMARY
    if windows.class_name(child) == _DIALOG_CLASS:
        return ROLE.DIALOG
    # Delphi and Visual Basic derive their own classes from Windows' controls.
    control_codes = DLGC.HASSETSEL | DLGC.BUTTON | DLGC.STATIC
    if (
        not lib.has_game_defined_class(child)
        or windows.send_message(child, WM.GETDLGCODE, 0, 0) & control_codes
    ):
        return ROLE.CONTROL
    return parent_role
