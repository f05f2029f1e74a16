"""This module declares the calls of DirectDraw. Blits cover 16x16 pixels."""

from benchmarks.calls import reasons
from benchmarks.calls.model import Api, Call, Family
from freedirect.api.com import IClassFactory
from freedirect.api.ddraw import interfaces as i
from freedirect.api.dlls.ddraw import DDRAW

_GET_DC = "CALL((IDirectDrawSurface *)plain, GetDC, &dc)"
_RELEASE_DC = "CALL((IDirectDrawSurface *)plain, ReleaseDC, dc)"
_SET_PRIVATE_DATA = "SetPrivateData(iid, pixels, 16, 0)"


def _create_surface(variant: str, caps: str, pixel_format: str = "NULL") -> Call:
    return Call(
        "CreateSurface(desc, (void *)&made, NULL); release_made()",
        variant,
        before=f"void *desc = describe(SIZE_OF_SPRITE, {caps}, {pixel_format})",
    )


def _presenting(code: str, variant: str = "", on: str = "primary") -> Call:
    return Call(code, variant, on, before="limit_batches()")


def _on_overlay(code: str) -> Call:
    hide = "UpdateOverlay(NULL, primary, NULL, DDOVER_HIDE, NULL)"
    return Call(code, on="show_overlay()", after=hide)


_EXPORTS = Family(
    [DDRAW],
    calls=[
        "AcquireDDThreadLock(); ReleaseDDThreadLock()",
        "D3DParseUnknownCommand(&(D3DINSTRUCTION){D3DOP_SPAN, sizeof(D3DSPAN), 1}, output)",
        "DirectDrawCreateClipper(0, &made, NULL); release_made()",
        Call(
            "GetSurfaceFromDC(dc, &made, output); release_made()", before=_GET_DC, after=_RELEASE_DC
        ),
    ],
    exempt={
        reasons.CREATES_DEVICE: "DirectDrawCreate DirectDrawCreateEx",
        reasons.ENUMERATES_HARDWARE: """DirectDrawEnumerateA DirectDrawEnumerateW
            DirectDrawEnumerateExA DirectDrawEnumerateExW""",
        reasons.LOADS_CLASS: "DllCanUnloadNow DllGetClassObject",
        reasons.UNDOCUMENTED: """CompleteCreateSysmemSurface DDGetAttachedSurfaceLcl DDInternalLock
            DDInternalUnlock DSoundHelp GetDDSurfaceLocal GetOLEThunkData RegisterSpecialCase
            SetAppCompatData""",
    },
)

_DIRECTDRAW = Family(
    i.DEVICES,
    "directdraw",
    [
        "CreateClipper(0, (void *)&made, NULL); release_made()",
        "CreatePalette(DDPCAPS_8BIT, entries[0], (void *)&made, NULL); release_made()",
        _create_surface("system memory", "SPRITE"),
        _create_surface("video memory", "DDSCAPS_OFFSCREENPLAIN | DDSCAPS_VIDEOMEMORY"),
        _create_surface("texture", "DDSCAPS_TEXTURE", "&RGB565"),
        _create_surface("mipmap chain", "MIPMAP", "&RGB565"),
        "DuplicateSurface(original, (void *)&made); release_made()",
        "EnumSurfaces(DDENUMSURFACES_DOESEXIST | DDENUMSURFACES_ALL, NULL, NULL, surface_callback)",
        "GetCaps(SIZED(DDCAPS_DX5), starting_with(second_output, sizeof(DDCAPS_DX5)))",
        "GetFourCCCodes(starting_with(second_output, 64), output)",
        # The result depends on the moment, and either one is the same work.
        Call(
            "GetScanLine(output)",
            after="if (*results == DDERR_VERTICALBLANKINPROGRESS) *results = DD_OK",
        ),
        "GetAvailableVidMem((void *)&(DDSCAPS2){DDSCAPS_VIDEOMEMORY}, output, second_output)",
        Call(
            "GetSurfaceFromDC(dc, (void *)&made); release_made()", before=_GET_DC, after=_RELEASE_DC
        ),
    ],
    exempt={
        reasons.CREATES_DEVICE: "Initialize",
        reasons.SETS_MODE: """SetCooperativeLevel SetDisplayMode RestoreDisplayMode StartModeTest
            EvaluateMode""",
        reasons.ENUMERATES_HARDWARE: "EnumDisplayModes GetDeviceIdentifier",
        reasons.WAITS_FOR_SCREEN: "WaitForVerticalBlank",
    },
)

_SURFACE = Family(
    i.SURFACES,
    "plain",
    [
        Call("AddAttachedSurface(depth); DeleteAttachedSurface(0, depth)", on="target"),
        Call("Blt(&tile, sprite, &tile, DDBLT_WAIT, NULL)", "copy"),
        Call("Blt(&tile, NULL, NULL, DDBLT_COLORFILL | DDBLT_WAIT, &fill)", "fill"),
        "BltBatch(&(DDBLTBATCH){&tile, original, &tile}, 1, 0)",
        "BltFast(8, 8, sprite, &tile, DDBLTFAST_SRCCOLORKEY | DDBLTFAST_WAIT)",
        Call("EnumAttachedSurfaces(NULL, surface_callback)", on="primary"),
        Call("EnumOverlayZOrders(DDENUMOVERLAYZ_BACKTOFRONT, 0, surface_callback)", on="primary"),
        *(
            Call(
                "GetAttachedSurface((void *)&(DDSCAPS2){DDSCAPS_BACKBUFFER}, (void *)&made); "
                "release_made()",
                variant,
                on=surface,
            )
            for variant, surface in (("", "primary"), ("none", "plain"))
        ),
        "GetBltStatus(DDGBS_ISBLTDONE)",
        Call("GetFlipStatus(DDGFS_ISFLIPDONE)", on="primary"),
        Call("GetClipper((void *)&made)", "none"),
        Call(
            "GetClipper((void *)&made); release_made()",
            before="SetClipper(clipper)",
            after="SetClipper(NULL)",
        ),
        Call("GetColorKey(DDCKEY_SRCBLT, output)", on="sprite"),
        Call("GetColorKey(DDCKEY_DESTBLT, output)", "none"),
        "GetDC(&dc); ReleaseDC(dc)",
        "GetDDInterface(&made); release_made()",
        Call("GetPalette((void *)&made); release_made()", on="primary"),
        "Initialize(directdraw, DESC)",
        "Lock(NULL, DESC, DDLOCK_WAIT, NULL); Unlock(NULL)",
        Call("Lock(NULL, DESC, DDLOCK_WAIT, NULL); Unlock(NULL)", "back buffer", on="back_buffer"),
        "PageLock(0); PageUnlock(0)",
        Call("SetClipper(i & 1 ? NULL : clipper)", on="back_buffer"),
        Call("SetClipper(i & 1 ? NULL : window_clipper)", "primary", on="primary"),
        Call("SetColorKey(DDCKEY_SRCBLT, &(DDCOLORKEY){i & 1, i & 1})", on="sprite"),
        Call("SetPalette(palettes[i & 1])", after="SetPalette(NULL)"),
        Call(
            "desc.lpSurface = pixels[i & 1]; SetSurfaceDesc((void *)&desc, 0)",
            on="new_surface(SPRITE, NULL)",
            before="DDSURFACEDESC2 desc = {desc_size, DDSD_LPSURFACE}",
        ),
        f"{_SET_PRIVATE_DATA}; FreePrivateData(iid)",
        Call("GetPrivateData(iid, output, CAPACITY)", before=_SET_PRIVATE_DATA),
        *(
            Call(code, on="texture")
            for code in ("SetPriority(i & 1)", "GetPriority(output)", "SetLOD(i & 1)")
        ),
        Call("GetLOD(output)", on="texture"),
        _presenting("BltFast(8, 8, sprite, &tile, DDBLTFAST_WAIT)", "primary"),
        _presenting("SetPalette(palettes[~i & 1])", "primary"),
        _presenting("Flip(NULL, DDFLIP_WAIT | DDFLIP_NOVSYNC)"),
        _on_overlay("AddOverlayDirtyRect(&tile)"),
        _on_overlay("GetOverlayPosition(output, second_output)"),
        _on_overlay("SetOverlayPosition(i & 1, 0)"),
        _on_overlay("UpdateOverlay(&tile, primary, &tile, DDOVER_SHOW, NULL)"),
        _on_overlay("UpdateOverlayDisplay(DDOVER_REFRESHALL)"),
        _on_overlay("UpdateOverlayZOrder(DDOVERZ_SENDTOFRONT, NULL)"),
        # A locked primary surface is watched from then on, so this call is the last.
        _presenting("Lock(&tile, DESC, DDLOCK_WAIT, NULL); Unlock(NULL)", "primary"),
    ],
)

_PALETTE = Family(
    [i.IDirectDrawPalette],
    "palettes[1]",
    [
        "GetEntries(0, 0, 256, output)",
        "Initialize(directdraw, 0, NULL)",
        "SetEntries(0, 0, 256, entries[i & 1])",
        _presenting("SetEntries(0, 0, 256, entries[~i & 1])", "primary", on="palettes[0]"),
    ],
)

_CLIPPER = Family(
    [i.IDirectDrawClipper],
    "clipper",
    [
        "GetClipList(NULL, output, CAPACITY)",
        Call("GetClipList(NULL, output, CAPACITY)", "window", on="window_clipper"),
        Call("GetHWnd(output)", on="window_clipper"),
        Call("IsClipListChanged(output)", on="window_clipper"),
        "SetClipList((void *)&clip_lists[~i & 1], 0)",
        Call("SetHWnd(0, window)", on="window_clipper"),
    ],
)

_GAMMA_CONTROL = Family(
    [i.IDirectDrawGammaControl],
    "query(primary, iid)",
    ["GetGammaRamp(0, output)", "SetGammaRamp(0, &ramps[i & 1])"],
)

_COLOUR_CONTROL = Family(
    [i.IDirectDrawColorControl],
    "query(primary, iid)",
    [
        Call(
            "controls.lBrightness = 749 + (i & 1); SetColorControls(&controls)",
            before="DDCOLORCONTROL controls = {sizeof controls, DDCOLOR_BRIGHTNESS}",
        )
    ],
)

_CLASS_FACTORY = Family(
    [IClassFactory],
    "clipper_factory()",
    ["CreateInstance(NULL, &IID_IDirectDrawClipper, &made); release_made()", "LockServer(~i & 1)"],
)

DIRECTDRAW = Api(
    "DirectDraw",
    [
        _EXPORTS,
        _CLASS_FACTORY,
        _CLIPPER,
        _DIRECTDRAW,
        _PALETTE,
        _GAMMA_CONTROL,
        _COLOUR_CONTROL,
        _SURFACE,
    ],
)
