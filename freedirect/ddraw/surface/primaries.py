"""This module keeps the screen in step with the visible primary surfaces.

A game and its video library may each have a primary surface, on the same screen.
"""

from cython import NULL, bint, cast, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import HANDLE, DirectDrawState, SurfaceState
from cython.cimports.freedirect.com.lists import list_insert, list_remove
from cython.cimports.freedirect.ddraw.palette_entries import palette_show
from cython.cimports.freedirect.ddraw.surface.memory import release_memory, set_surface_memory
from cython.cimports.freedirect.ddraw.surface.overlay_images import publish_overlays
from cython.cimports.freedirect.desktop.present.screen_image import (
    clear_screen_image,
    set_screen_image,
)


def set_primary_of(directdraw: ptr[DirectDrawState], surface: ptr[SurfaceState]) -> void:
    """Set the object's primary surface, which may be null."""
    release_memory(directdraw.gdi_memory)
    directdraw.primary, directdraw.gdi_memory = surface, surface.memory if surface else NULL
    if surface:
        surface.memory.ref_count += 1


def show_primary(self: ptr[SurfaceState]) -> void:
    """Show a primary surface. Other threads may run meanwhile, so this must be a last step."""
    primaries = addr(c.shared_display.primaries)
    if not primaries.count:
        clear_screen_image()  # it may be the memory on which GDI has drawn
    is_exclusive: bint = self.directdraw == c.shared_display.exclusive_owner
    list_insert(primaries, addr(self.primary_link), self, primaries.first if is_exclusive else NULL)
    self.is_visible_primary = True
    show_palette_of(self)
    update_screen_memory()
    publish_overlays()
    c.on_primaries_changed(True)


def hide_primary(self: ptr[SurfaceState]) -> void:
    list_remove(addr(self.primary_link))
    self.is_visible_primary = False
    if self.palette:
        self.palette.on_screen = False
    update_screen_palette()
    update_screen_memory()
    publish_overlays()
    c.on_primaries_changed(False)


def update_screen_memory() -> void:
    """Give the first primary's memory to the other primaries and to the presenter."""
    link = c.shared_display.primaries.first
    if not link:
        clear_screen_image()
        return
    first = cast(ptr[SurfaceState], link.item)
    set_screen_image(first.image, first.bounds, first.gdi_format)
    while link.next:
        link = link.next
        other = cast(ptr[SurfaceState], link.item)
        other.bounds = first.bounds
        set_surface_memory(other, first.memory)


def show_palette_of(primary: ptr[SurfaceState]) -> void:
    """Show the primary's palette. Without a palette, the screen keeps its previous colours."""
    update_screen_palette()
    if primary.palette:
        palette_show(primary.palette)


def update_screen_palette() -> void:
    c.palettes.has_directdraw_palette, c.palettes.primary = False, NULL
    link = c.shared_display.primaries.first
    while link:
        palette = cast(ptr[SurfaceState], link.item).palette
        if palette:
            palette.on_screen = c.palettes.has_directdraw_palette = True
            if not link.previous:
                c.palettes.primary = palette.entries
        link = link.next


def note_clipper_window(primary: ptr[SurfaceState], previous: HANDLE) -> void:
    """Have the output windows chosen again, unless the change of window cannot affect them.

    Games remove and set their clipper in each frame, and editors move it between their windows.
    """
    window: HANDLE = primary.clipper.window if primary.clipper else 0
    is_known: bint = not window
    for index in range(c.OUTPUT_WINDOWS_MAX):
        is_known |= c.shared_display.clipper_windows[index] == window
    own: HANDLE = primary.directdraw.window  # it shows a primary whose clipper names no window
    both_stay: bint = previous != 0 and window != 0 and not c.game_window.is_exclusive
    if not is_known or not (both_stay or (previous or own) == (window or own)):
        c.on_clipper_window_changed()
