"""This module tells the presenter which memory holds the screen's pixels."""

from cython import NULL, void
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, RECT, Image
from cython.cimports.freedirect.desktop.gdi.redirection import close_primary_dcs
from cython.cimports.freedirect.desktop.present.dirty_rects import mark_all_dirty
from cython.cimports.freedirect.desktop.present.high_res import free_high_res
from cython.cimports.freedirect.desktop.present.movie import drop_movie


def set_screen_image(image: Image, bounds: RECT, gdi_format: DWORD) -> void:
    drop_movie()
    c.primary.image, c.primary.bounds, c.primary.gdi_format = image, bounds, gdi_format
    mark_all_dirty()


def clear_screen_image() -> void:
    c.primary.image.plane.pixels = NULL
    c.primary.needs_polling = c.primary.is_locked = False
    drop_movie()
    saved_fpu_mode: DWORD = c.mask_fp_exceptions()  # GDI uses floating point
    close_primary_dcs()
    c.restore_fp_mode(saved_fpu_mode)
    free_high_res()
    c.output_windows.windowless_dirty = RECT(0, 0, 0, 0)
