"""Reads Blt's flags and DDBLTFX: checks them, and says what the pixel engine must do."""

import cython
from cython.cimports import table as c
from cython.cimports.table import DDBLTFX, DDCOLORKEY, DWORD, HRESULT, Effects, Key, SurfaceState


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def read_effects(
    effects: cython.pointer[Effects],
    target: cython.pointer[SurfaceState],
    source: cython.pointer[SurfaceState],
    flags: DWORD,
    extras: cython.pointer[DDBLTFX],
    version: cython.int,
) -> HRESULT:
    """The alpha and depth-test flags, which no driver ever had, are ignored as on Windows."""
    fills: DWORD = flags & (c.DDBLT_COLORFILL | c.DDBLT_DEPTHFILL)
    overrides: DWORD = c.DDBLT_KEYSRCOVERRIDE | c.DDBLT_KEYDESTOVERRIDE
    if flags & c.DDBLT_DDROPS:
        return c.DDERR_NORASTEROPHW
    needs_extras: DWORD = fills | overrides | c.DDBLT_DDFX | c.DDBLT_ROP | c.DDBLT_ROTATIONANGLE
    if flags & needs_extras and (not extras or extras.dwSize != cython.sizeof(DDBLTFX)):
        return c.DDERR_INVALIDPARAMS

    if fills:
        is_depth: cython.bint = target.image.format.kind == c.KIND_DEPTH
        if source != cython.NULL or flags & c.DDBLT_ROP or is_depth != (fills == c.DDBLT_DEPTHFILL):
            return c.DDERR_INVALIDPARAMS
    elif flags & c.DDBLT_ROP:
        table: cython.int = extras.dwROP >> 16 & 0xFF
        effects.rop = table & 15
        if table >> 4 != effects.rop:
            return c.DDERR_NORASTEROPHW  # it uses a pattern
        if not source and effects.rop >> 2 != effects.rop & 3:
            return c.DDERR_INVALIDPARAMS
    elif not source:
        return c.DDERR_INVALIDPARAMS
    if source:
        _read_turns(effects, flags, extras)

    if flags & c.DDBLT_KEYSRC:
        if not source or flags & c.DDBLT_KEYSRCOVERRIDE:
            return c.DDERR_INVALIDPARAMS
        effects.source_key = surface_key(source, c.DDSD_CKSRCBLT)
        if not effects.source_key.mask:
            return c.DDERR_INVALIDPARAMS
    elif flags & c.DDBLT_KEYSRCOVERRIDE and source:
        effects.source_key = _override(extras.ddckSrcColorkey, source)
    if flags & c.DDBLT_KEYDEST:
        if flags & c.DDBLT_KEYDESTOVERRIDE:
            return c.DDERR_INVALIDPARAMS
        effects.target_key = surface_key(target, c.DDSD_CKDESTBLT)
        if not effects.target_key.mask:
            return c.DDERR_INVALIDPARAMS
        if version < 4 and source and _ever_had_target_key(source):
            # The old interfaces take the destination's key from the source surface.
            effects.target_key = key_of(source.desc.ddckCKDestBlt, target)
    elif flags & c.DDBLT_KEYDESTOVERRIDE:
        effects.target_key = _override(extras.ddckDestColorkey, target)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _ever_had_target_key(surface: cython.pointer[SurfaceState]) -> cython.bint:
    return (
        surface.desc.dwFlags & c.DDSD_CKDESTBLT | surface.desc.ddckCKDestBlt.dwColorSpaceLowValue
    ) != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _override(given: DDCOLORKEY, surface: cython.pointer[SurfaceState]) -> Key:
    """No flag says that an override is a range, and games leave its upper value unset."""
    given.dwColorSpaceHighValue = given.dwColorSpaceLowValue
    return key_of(given, surface)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _read_turns(
    effects: cython.pointer[Effects], flags: DWORD, extras: cython.pointer[DDBLTFX]
) -> cython.void:
    angle: cython.int = (
        cython.cast(cython.int, extras.dwRotationAngle) % 36000
        if flags & c.DDBLT_ROTATIONANGLE
        else 0
    )
    if flags & c.DDBLT_DDFX:
        effects.mirror_x = extras.dwDDFX & c.DDBLTFX_MIRRORLEFTRIGHT != 0
        effects.mirror_y = extras.dwDDFX & c.DDBLTFX_MIRRORUPDOWN != 0
        angle += 9000 if extras.dwDDFX & c.DDBLTFX_ROTATE90 else 0
        angle += 18000 if extras.dwDDFX & c.DDBLTFX_ROTATE180 else 0
        angle += 27000 if extras.dwDDFX & c.DDBLTFX_ROTATE270 else 0
    effects.angle = (angle + 36000) % 36000
