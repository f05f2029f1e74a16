"""This module gets, sets and copies a surface's four colour keys."""

from cython import NULL, inline, int, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DDCOLORKEY, DDSURFACEDESC2, DWORD, HRESULT, SurfaceState
from cython.cimports.freedirect.ddraw.surface.overlay_images import publish_overlays


def surface_get_color_key(self: ptr[SurfaceState], flags: DWORD, key: ptr[DDCOLORKEY]) -> HRESULT:
    key_flag: DWORD = _desc_flag(flags)
    if not key_flag or not key:
        return c.DDERR_INVALIDPARAMS
    if not self.desc.dwFlags & key_flag:
        return c.DDERR_NOCOLORKEY
    key[0] = key_member(addr(self.desc), key_flag)[0]
    return 0


def surface_set_color_key(
    self: ptr[SurfaceState], flags: DWORD, new_key: ptr[DDCOLORKEY], version: int
) -> HRESULT:
    """Set or remove a key. Without DDCKEY_COLORSPACE, ignore the high value: games omit it."""
    key: DDCOLORKEY = new_key[0] if new_key else DDCOLORKEY(0, 0)
    if (
        self.desc.ddsCaps.dwCaps2 & c.DDSCAPS2_MIPMAPSUBLEVEL
        and not c.adapter.versions[version].colour_key_per_level
    ):
        return c.DDERR_NOTONMIPMAPSUBLEVEL
    key_flag: DWORD = _desc_flag(flags)
    if not key_flag:
        return c.DDERR_INVALIDPARAMS
    if not flags & c.DDCKEY_COLORSPACE:
        key.dwColorSpaceHighValue = key.dwColorSpaceLowValue
    if key.dwColorSpaceLowValue > key.dwColorSpaceHighValue:
        return c.DDERR_NOCOLORKEYHW
    self.desc.dwFlags = self.desc.dwFlags & ~key_flag | (key_flag if new_key else 0)
    # A removed destination key keeps its value, because the old interfaces' Blt still uses it.
    if new_key != NULL or key_flag != c.DDSD_CKDESTBLT:
        key_member(addr(self.desc), key_flag)[0] = key
    if key_flag in (c.DDSD_CKDESTOVERLAY, c.DDSD_CKSRCOVERLAY):
        publish_overlays()
    return 0


def copy_keys(desc: ptr[DDSURFACEDESC2], source: ptr[DDSURFACEDESC2]) -> void:
    """Copy each key as a single colour: no flag marks a range, and games omit the high value."""
    for index in range(4):
        key_flag: DWORD = c.DDSD_CKDESTOVERLAY << index  # the four flags are consecutive bits
        if source.dwFlags & key_flag:
            low: DWORD = key_member(source, key_flag).dwColorSpaceLowValue
            key_member(desc, key_flag)[0] = DDCOLORKEY(low, low)
            desc.dwFlags |= key_flag


@inline
def _desc_flag(flags: DWORD) -> DWORD:
    """Return the DDSD flag that corresponds to DDCKEY flags, or 0 if they are invalid."""
    flags &= ~c.DDCKEY_COLORSPACE
    if flags in (c.DDCKEY_SRCBLT, c.DDCKEY_DESTBLT):
        return c.DDSD_CKSRCBLT if flags == c.DDCKEY_SRCBLT else c.DDSD_CKDESTBLT
    if flags in (c.DDCKEY_SRCOVERLAY, c.DDCKEY_DESTOVERLAY):
        return c.DDSD_CKSRCOVERLAY if flags == c.DDCKEY_SRCOVERLAY else c.DDSD_CKDESTOVERLAY
    return 0


def key_member(desc: ptr[DDSURFACEDESC2], key_flag: DWORD) -> ptr[DDCOLORKEY]:
    if key_flag in (c.DDSD_CKSRCBLT, c.DDSD_CKDESTBLT):
        return addr(desc.ddckCKSrcBlt) if key_flag == c.DDSD_CKSRCBLT else addr(desc.ddckCKDestBlt)
    return (
        addr(desc.ddckCKSrcOverlay)
        if key_flag == c.DDSD_CKSRCOVERLAY
        else addr(desc.ddckCKDestOverlay)
    )
