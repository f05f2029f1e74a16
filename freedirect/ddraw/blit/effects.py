"""This module validates Blt's flags and DDBLTFX, and translates them for the pixel engine."""

from cython import NULL, bint, cast, inline, int, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DDBLTFX, DWORD, HRESULT, Effects, SurfaceState
from cython.cimports.freedirect.ddraw.blit.effects import make_key, override_key, surface_key


def read_effects(
    effects: ptr[Effects],
    dest: ptr[SurfaceState],
    source: ptr[SurfaceState],
    flags: DWORD,
    fx: ptr[DDBLTFX],
    version: int,
) -> HRESULT:
    """Fill in `effects`.

    As on Windows, ignore the alpha and depth-test flags, which no driver implemented.
    """
    fill_flags: DWORD = flags & (c.DDBLT_COLORFILL | c.DDBLT_DEPTHFILL)
    overrides: DWORD = c.DDBLT_KEYSRCOVERRIDE | c.DDBLT_KEYDESTOVERRIDE
    if flags & c.DDBLT_DDROPS:
        return c.DDERR_NORASTEROPHW
    needs_fx: DWORD = fill_flags | overrides | c.DDBLT_DDFX | c.DDBLT_ROP | c.DDBLT_ROTATIONANGLE
    if flags & needs_fx and (not fx or fx.dwSize != sizeof(DDBLTFX)):
        return c.DDERR_INVALIDPARAMS

    if fill_flags:
        is_depth: bint = dest.image.format.kind == c.KIND_DEPTH
        if source != NULL or flags & c.DDBLT_ROP or is_depth != (fill_flags == c.DDBLT_DEPTHFILL):
            return c.DDERR_INVALIDPARAMS
    elif flags & c.DDBLT_ROP:
        rop3: int = fx.dwROP >> 16 & 0xFF
        # A ROP3 is a truth table whose bit `4 * pattern + 2 * source + dest` is the result.
        effects.rop = rop3 & 15
        if rop3 >> 4 != effects.rop:
            return c.DDERR_NORASTEROPHW  # the raster operation uses a pattern
        if not source and effects.rop >> 2 != effects.rop & 3:
            return c.DDERR_INVALIDPARAMS  # the raster operation uses a source
    elif not source:
        return c.DDERR_INVALIDPARAMS
    if source:
        _read_mirror_and_rotation(effects, flags, fx)

    if flags & c.DDBLT_KEYSRC:
        if not source or flags & c.DDBLT_KEYSRCOVERRIDE:
            return c.DDERR_INVALIDPARAMS
        effects.source_key = surface_key(source, c.DDSD_CKSRCBLT)
        if not effects.source_key.mask:
            return c.DDERR_INVALIDPARAMS
    elif flags & c.DDBLT_KEYSRCOVERRIDE and source:
        effects.source_key = override_key(fx.ddckSrcColorkey, source)
    if flags & c.DDBLT_KEYDEST:
        if flags & c.DDBLT_KEYDESTOVERRIDE:
            return c.DDERR_INVALIDPARAMS
        effects.dest_key = surface_key(dest, c.DDSD_CKDESTBLT)
        if not effects.dest_key.mask:
            return c.DDERR_INVALIDPARAMS
        if version < 4 and source and _ever_had_dest_key(source):
            # The old interfaces take the destination's key from the source surface.
            effects.dest_key = make_key(source.desc.ddckCKDestBlt, dest)
    elif flags & c.DDBLT_KEYDESTOVERRIDE:
        effects.dest_key = override_key(fx.ddckDestColorkey, dest)
    return 0


@inline
def _ever_had_dest_key(surface: ptr[SurfaceState]) -> bint:
    return (
        surface.desc.dwFlags & c.DDSD_CKDESTBLT | surface.desc.ddckCKDestBlt.dwColorSpaceLowValue
    ) != 0


@inline
def _read_mirror_and_rotation(effects: ptr[Effects], flags: DWORD, fx: ptr[DDBLTFX]) -> void:
    angle: int = cast(int, fx.dwRotationAngle) % 36000 if flags & c.DDBLT_ROTATIONANGLE else 0
    if flags & c.DDBLT_DDFX:
        effects.mirror_x = fx.dwDDFX & c.DDBLTFX_MIRRORLEFTRIGHT != 0
        effects.mirror_y = fx.dwDDFX & c.DDBLTFX_MIRRORUPDOWN != 0
        angle += 9000 if fx.dwDDFX & c.DDBLTFX_ROTATE90 else 0
        angle += 18000 if fx.dwDDFX & c.DDBLTFX_ROTATE180 else 0
        angle += 27000 if fx.dwDDFX & c.DDBLTFX_ROTATE270 else 0
    effects.angle = (angle + 36000) % 36000
