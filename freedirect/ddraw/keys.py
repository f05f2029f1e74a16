"""A surface's four colour keys."""

import cython
from cython.cimports import table as c
from cython.cimports.table import DDCOLORKEY, DDSURFACEDESC2, DWORD, HRESULT, SurfaceState


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surface_get_color_key(
    self: cython.pointer[SurfaceState], flags: DWORD, key: cython.pointer[DDCOLORKEY]
) -> HRESULT:
    which: DWORD = _named(flags)
    if not which or not key:
        return c.DDERR_INVALIDPARAMS
    if not self.desc.dwFlags & which:
        return c.DDERR_NOCOLORKEY
    key[0] = _member(cython.address(self.desc), which)[0]
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surface_set_color_key(
    self: cython.pointer[SurfaceState],
    flags: DWORD,
    given: cython.pointer[DDCOLORKEY],
    version: cython.int,
) -> HRESULT:
    """Without DDCKEY_COLORSPACE, games leave the upper value unset."""
    key: DDCOLORKEY = given[0] if given else DDCOLORKEY(0, 0)
    if (
        self.desc.ddsCaps.dwCaps2 & c.DDSCAPS2_MIPMAPSUBLEVEL
        and not c.card.versions[version].key_per_level
    ):
        return c.DDERR_NOTONMIPMAPSUBLEVEL
    which: DWORD = _named(flags)
    if not which:
        return c.DDERR_INVALIDPARAMS
    if not flags & c.DDCKEY_COLORSPACE:
        key.dwColorSpaceHighValue = key.dwColorSpaceLowValue
    if key.dwColorSpaceLowValue > key.dwColorSpaceHighValue:
        return c.DDERR_NOCOLORKEYHW
    self.desc.dwFlags = self.desc.dwFlags & ~which | (which if given else 0)
    # A destination key that is taken away lingers, and the old interfaces' Blt still uses it.
    if given != cython.NULL or which != c.DDSD_CKDESTBLT:
        _member(cython.address(self.desc), which)[0] = key
    if which in (c.DDSD_CKDESTOVERLAY, c.DDSD_CKSRCOVERLAY):
        c.overlay_key_changed()
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def copy_keys(
    desc: cython.pointer[DDSURFACEDESC2], given: cython.pointer[DDSURFACEDESC2]
) -> cython.void:
    """No flag here says that a key is a range, and games leave its upper value unset."""
    for index in range(4):
        which: DWORD = c.DDSD_CKDESTOVERLAY << index
        if given.dwFlags & which:
            low: DWORD = _member(given, which).dwColorSpaceLowValue
            _member(desc, which)[0] = DDCOLORKEY(low, low)
            desc.dwFlags |= which


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _named(flags: DWORD) -> DWORD:
    """The DDSD flag for DDCKEY ones, or 0."""
    flags &= ~c.DDCKEY_COLORSPACE
    if flags in (c.DDCKEY_SRCBLT, c.DDCKEY_DESTBLT):
        return c.DDSD_CKSRCBLT if flags == c.DDCKEY_SRCBLT else c.DDSD_CKDESTBLT
    if flags in (c.DDCKEY_SRCOVERLAY, c.DDCKEY_DESTOVERLAY):
        return c.DDSD_CKSRCOVERLAY if flags == c.DDCKEY_SRCOVERLAY else c.DDSD_CKDESTOVERLAY
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _member(desc: cython.pointer[DDSURFACEDESC2], which: DWORD) -> cython.pointer[DDCOLORKEY]:
    if which in (c.DDSD_CKSRCBLT, c.DDSD_CKDESTBLT):
        return (
            cython.address(desc.ddckCKSrcBlt)
            if which == c.DDSD_CKSRCBLT
            else cython.address(desc.ddckCKDestBlt)
        )
    return (
        cython.address(desc.ddckCKSrcOverlay)
        if which == c.DDSD_CKSRCOVERLAY
        else cython.address(desc.ddckCKDestOverlay)
    )
