"""This module describes the emulated adapter and monitor. It claims only what is implemented."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw import flags as f
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.versions import rules
from freedirect.api.model import Guid, all_flags
from freedirect.com.memory import Memory, address_of
from freedirect.com.objects import object_of
from freedirect.ddraw import formats
from freedirect.ddraw.device.display import display
from freedirect.desktop.timing import clock
from freedirect.state.adapter import ADAPTER
from freedirect.state.desktop import OVERLAYS, REFRESH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.ddraw.device.directdraw import DirectDraw

_DEVICE_GUID = Guid("freedirect", "5d0f2a86-7c1e-4b53-9a47-e3c8b1f6d290").raw
_WHQL_LEVEL = 1  # certified, without a date


def parse_driver_type(driver_guid: int) -> int:
    """Return the DDCREATE value for a GUID pointer, which may also be null or such a value."""
    if driver_guid <= f.DDCREATE.EMULATIONONLY:
        return driver_guid
    if Memory(driver_guid).read(16) not in (bytes(16), _DEVICE_GUID):
        raise DDERR.INVALIDDIRECTDRAWGUID
    return 0


class Hardware:
    """The part of a DirectDraw object that reports on the adapter and the monitor."""

    def __init__(self, directdraw: DirectDraw) -> None:
        self._directdraw = directdraw

    @property
    def is_present(self) -> bool:
        return bool(self._directdraw.state.has_hardware)

    def describe(self) -> None:
        """Store the capabilities that GetCaps copies."""
        state = self._directdraw.state
        state.driver_caps, state.emulation_caps = self._driver_caps()[0], self._emulation_caps()[0]
        state.driver_caps.dwSize = ffi.sizeof(state.driver_caps)

    def get_device_identifier(self, identifier: CData, flags: int, interface: Interface) -> None:
        if flags > 1:
            raise DDERR.INVALIDPARAMS
        desc = ffi.new("DDDEVICEIDENTIFIER *", (b"ddraw.dll", b"freedirect"))
        ffi.memmove(ffi.addressof(desc.guidDeviceIdentifier), _DEVICE_GUID, len(_DEVICE_GUID))
        Memory(address_of(identifier)).write(
            ffi.buffer(desc)[:] + _WHQL_LEVEL.to_bytes(4, "little") * rules(interface).whql_level
        )

    def start_mode_test(self, modes: CData | None, count: int, flags: int) -> None:
        """Test nothing, as DirectDraw does for a monitor that has no refresh rate above 60 Hz.

        A call without arguments clears the stored results, of which there are none.
        """
        if not (modes or count or flags):
            return
        if not modes or not count or flags & ~f.DDSMT.ISTESTREQUIRED:
            raise DDERR.INVALIDPARAMS
        if not flags and display.exclusive_owner is not self._directdraw:
            raise DDERR.NOEXCLUSIVEMODE
        raise DDERR.TESTFINISHED

    def evaluate_mode(self, flags: int) -> int:
        """Fail, because every mode test finishes as soon as it starts and leaves no mode."""
        if flags not in (0, f.DDEM.MODEPASSED, f.DDEM.MODEFAILED):
            raise DDERR.INVALIDPARAMS
        raise DDERR.TESTFINISHED

    def wait_for_vertical_blank(self, flags: int) -> None:
        if flags == f.DDWAITVB.BLOCKBEGINEVENT:
            raise DDERR.UNSUPPORTED
        if flags not in (f.DDWAITVB.BLOCKBEGIN, f.DDWAITVB.BLOCKEND):
            raise DDERR.INVALIDPARAMS
        deadline = lib.next_blank()
        if flags == f.DDWAITVB.BLOCKEND:
            # During a blank, wait for the end of this one, which is a period before the next one's.
            is_in_blank = clock.now() % REFRESH.PERIOD < REFRESH.BLANK_TIME
            deadline += REFRESH.BLANK_TIME - REFRESH.PERIOD * is_in_blank
        clock.wait_for_blank(deadline)

    def _emulation_caps(self) -> CData:
        return (
            ffi.new("DDCAPS_DX7 *")
            if self._directdraw.driver_type == f.DDCREATE.HARDWAREONLY
            else _blitter_caps()
        )

    def _driver_caps(self) -> CData:
        if not self.is_present:
            return ffi.new("DDCAPS_DX7 *", {"dwCaps": f.DDCAPS.NOHARDWARE})
        caps = _blitter_caps()
        caps.dwCaps |= (
            all_flags(f.DDCAPS, "OVERLAY") | f.DDCAPS._3D | f.DDCAPS.GDI | f.DDCAPS.READSCANLINE
        )
        caps.dwCaps2 = all_flags(f.DDCAPS2)
        caps.dwCKeyCaps, caps.dwFXCaps = all_flags(f.DDCKEYCAPS), all_flags(f.DDFXCAPS)
        caps.dwVidMemTotal = ADAPTER.VIDEO_MEMORY
        caps.dwMaxVisibleOverlays = OVERLAYS.MAX
        caps.dwMinOverlayStretch, caps.dwMaxOverlayStretch = 1, 1000_000  # in thousandths
        caps.ddsOldCaps.dwCaps = caps.ddsCaps.dwCaps = (
            caps.ddsCaps.dwCaps
            | f.DDSCAPS.OVERLAY
            | f.DDSCAPS.COMPLEX
            | f.DDSCAPS.FRONTBUFFER
            | f.DDSCAPS.BACKBUFFER
            | f.DDSCAPS.VIDEOMEMORY
            | f.DDSCAPS.LOCALVIDMEM
        )
        return caps


def describe_hardware(directdraw: int) -> None:
    object_of(ffi.cast("void *", directdraw)).hardware.describe()


def _blitter_caps() -> CData:
    caps = ffi.new("DDCAPS_DX7 *")
    blits = all_flags(f.DDCAPS, "BLT") | all_flags(f.DDCAPS, "CANCLIP") | f.DDCAPS.COLORKEY
    # SVB is a blit from system to video memory, VSB the reverse, and SSB within system memory.
    for transfer in ("", "SVB", "VSB", "SSB"):
        setattr(caps, f"dw{transfer}Caps", blits)
        setattr(caps, f"dw{transfer}CKeyCaps", all_flags(f.DDCKEYCAPS, "BLT"))
        setattr(caps, f"dw{transfer}FXCaps", all_flags(f.DDFXCAPS, "BLT"))
        # The sixteen raster operations that use no pattern have the numbers 0x00, 0x11, ... 0xFF.
        for rop in range(0, 256, 0x11):
            getattr(caps, f"dw{transfer}Rops")[rop // 32] |= 1 << rop % 32
    caps.dwCaps |= f.DDCAPS.PALETTE
    caps.dwPalCaps = (
        f.DDPCAPS._1BIT
        | f.DDPCAPS._2BIT
        | f.DDPCAPS._4BIT
        | f.DDPCAPS._8BIT
        | f.DDPCAPS._8BITENTRIES
        | f.DDPCAPS.ALLOW256
        | f.DDPCAPS.ALPHA
        | f.DDPCAPS.PRIMARYSURFACE
    )
    caps.dwZBufferBitDepths = f.DDBD._16 | f.DDBD._24 | f.DDBD._32
    caps.dwNumFourCCCodes = len(formats.YUV_FORMATS) + len(formats.DXT_FORMATS)
    caps.ddsOldCaps.dwCaps = caps.ddsCaps.dwCaps = (
        f.DDSCAPS.PRIMARYSURFACE
        | f.DDSCAPS.OFFSCREENPLAIN
        | f.DDSCAPS.FLIP
        | f.DDSCAPS.PALETTE
        | f.DDSCAPS.TEXTURE
        | f.DDSCAPS.MIPMAP
        | f.DDSCAPS.ZBUFFER
        | f.DDSCAPS._3DDEVICE
    )
    caps.ddsCaps.dwCaps2 = f.DDSCAPS2.CUBEMAP
    return caps
