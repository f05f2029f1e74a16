"""This module declares DirectSound's structs."""

from freedirect.api.com import D3DVECTOR, DWORD, GUID, HANDLE, LONG
from freedirect.api.dsound import flags
from freedirect.api.model import Array, Pointer, Struct, Type, UncheckedStruct


def _dwords(names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), DWORD)


DSCAPS = Struct(
    "DSCAPS",
    **_dwords(
        """dwSize dwFlags dwMinSecondarySampleRate dwMaxSecondarySampleRate dwPrimaryBuffers
        dwMaxHwMixingAllBuffers dwMaxHwMixingStaticBuffers dwMaxHwMixingStreamingBuffers
        dwFreeHwMixingAllBuffers dwFreeHwMixingStaticBuffers dwFreeHwMixingStreamingBuffers
        dwMaxHw3DAllBuffers dwMaxHw3DStaticBuffers dwMaxHw3DStreamingBuffers
        dwFreeHw3DAllBuffers dwFreeHw3DStaticBuffers dwFreeHw3DStreamingBuffers
        dwTotalHwMemBytes dwFreeHwMemBytes dwMaxContigFreeHwMemBytes
        dwUnlockTransferRateHwBuffers dwPlayCpuOverheadSwBuffers dwReserved1 dwReserved2"""
    ),
)
DSBCAPS = Struct(
    "DSBCAPS", **_dwords("dwSize dwFlags dwBufferBytes dwUnlockTransferRate dwPlayCpuOverhead")
)
DSCCAPS = Struct("DSCCAPS", **_dwords("dwSize dwFlags dwFormats dwChannels"))
DSCBCAPS = Struct("DSCBCAPS", **_dwords("dwSize dwFlags dwBufferBytes dwReserved"))

_DESCRIPTION = _dwords("dwSize dwFlags dwBufferBytes dwReserved lpwfxFormat")
_PLAYBACK_DESCRIPTION: dict[str, Type] = {**_DESCRIPTION, "dwFlags": flags.DSBCAPS}
DSBUFFERDESC1 = Struct("DSBUFFERDESC1", **_PLAYBACK_DESCRIPTION)
DSBUFFERDESC = Struct("DSBUFFERDESC", **_PLAYBACK_DESCRIPTION, guid3DAlgorithm=GUID)
DSCBUFFERDESC1 = Struct("DSCBUFFERDESC1", **_DESCRIPTION)
DSCBUFFERDESC = Struct("DSCBUFFERDESC", **_DESCRIPTION, dwFXCount=DWORD, lpDSCFXDesc=Pointer())

DSBPOSITIONNOTIFY = Struct("DSBPOSITIONNOTIFY", dwOffset=DWORD, hEventNotify=HANDLE)

DSEFFECTDESC = Struct(
    "DSEFFECTDESC",
    dwSize=DWORD,
    dwFlags=DWORD,
    guidDSFXClass=GUID,
    **_dwords("dwReserved1 dwReserved2"),
)

# This is DMO_MEDIA_TYPE, with its GUIDs as bytes.
MediaType = UncheckedStruct(
    "MediaType",
    major_type=Array("char", 16),
    subtype=Array("char", 16),
    **_dwords("fixed_size compressed sample_size"),
    format_type=Array("char", 16),
    unknown=HANDLE,
    format_size=DWORD,
    format=Pointer(),
)

DS3DBUFFER = Struct(
    "DS3DBUFFER",
    dwSize=DWORD,
    vPosition=D3DVECTOR,
    vVelocity=D3DVECTOR,
    dwInsideConeAngle=DWORD,
    dwOutsideConeAngle=DWORD,
    vConeOrientation=D3DVECTOR,
    lConeOutsideVolume=LONG,
    flMinDistance="float",
    flMaxDistance="float",
    dwMode=DWORD,
)
DS3DLISTENER = Struct(
    "DS3DLISTENER",
    dwSize=DWORD,
    vPosition=D3DVECTOR,
    vVelocity=D3DVECTOR,
    vOrientFront=D3DVECTOR,
    vOrientTop=D3DVECTOR,
    flDistanceFactor="float",
    flRolloffFactor="float",
    flDopplerFactor="float",
)

# These are the structs of the device properties. The wide variants have the same layouts.
DEVICE_DESCRIPTION = Struct(
    "DSPROPERTY_DIRECTSOUNDDEVICE_DESCRIPTION_A_DATA",
    Type=DWORD,
    DataFlow=DWORD,
    DeviceId=GUID,
    Description=Pointer(),
    Module=Pointer(),
    Interface=Pointer(),
    WaveDeviceId=DWORD,
)
OLD_DEVICE_DESCRIPTION = Struct(
    "DSPROPERTY_DIRECTSOUNDDEVICE_DESCRIPTION_1_DATA",
    DeviceId=GUID,
    DescriptionA=Array("char", 256),
    DescriptionW=Array("wchar_t", 256),
    ModuleA=Array("char", 260),
    ModuleW=Array("wchar_t", 260),
    **_dwords("Type DataFlow WaveDeviceId Devnode"),
)
DEVICE_MAPPING = Struct(
    "DSPROPERTY_DIRECTSOUNDDEVICE_WAVEDEVICEMAPPING_A_DATA",
    DeviceName=Pointer(),
    DataFlow=DWORD,
    DeviceId=GUID,
)
DEVICE_ENUMERATION = Struct(
    "DSPROPERTY_DIRECTSOUNDDEVICE_ENUMERATE_A_DATA", Callback=HANDLE, Context=HANDLE
)
