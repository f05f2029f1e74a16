"""This module builds a buffer's effect chain from the system's or a game's media objects (DMOs)."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSFXR
from freedirect.api.model import ComError
from freedirect.com.memory import ForeignObject, Memory, bytes_of
from freedirect.state.dsound import EFFECTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.dsound.objects.formats import WaveFormat

_CLSCTX_INPROC_SERVER = 1
_SET_INPUT_TYPE, _SET_OUTPUT_TYPE = 8, 9  # vtable slots of IMediaObject
_IID_MEDIA_OBJECT = bytes.fromhex("580fadd8 9454 0241 97c5ec798e59bcf4")
_IID_MEDIA_OBJECT_IN_PLACE = bytes.fromhex("d09a1b65 c70f a94a 9538d89931010741")
_MEDIATYPE_AUDIO = bytes.fromhex("61756473 0000 1000 800000aa00389b71")
_FORMAT_WAVE_FORMAT_EX = bytes.fromhex("819f5805 56c3 ce11 bf0100aa0055595a")


class Effect:
    def __init__(self, clsid: bytes, sound_format: WaveFormat) -> None:
        self.clsid = ffi.from_buffer("GUID *", clsid)
        out = ffi.new("UINT_PTR *")
        if code := lib.CoCreateInstance(clsid, 0, _CLSCTX_INPROC_SERVER, _IID_MEDIA_OBJECT, out):
            raise ComError(code)
        self.media_object = ForeignObject(out[0])
        try:
            wave_format = ffi.new("char[]", sound_format.data)
            media_type = ffi.new(
                "MediaType *",
                (
                    _MEDIATYPE_AUDIO,
                    sound_format.subtype,
                    True,  # bFixedSizeSamples
                    False,  # bTemporalCompression
                    sound_format.frame_size,
                    _FORMAT_WAVE_FORMAT_EX,
                    0,  # pUnk
                    len(sound_format.data),
                    wave_format,
                ),
            )
            for slot in (_SET_INPUT_TYPE, _SET_OUTPUT_TYPE):
                self.media_object.call_checked(slot, 0, media_type, 0)
            self.in_place = ForeignObject(
                self.media_object.query_interface(_IID_MEDIA_OBJECT_IN_PLACE)
            )
        except ComError:
            self.media_object.release()
            raise

    def close(self) -> None:
        self.in_place.release()
        self.media_object.release()


class EffectChain:
    def __init__(self, state: CData) -> None:
        self._state = state
        self._effects: list[Effect] = []
        self._keep_alive: tuple[CData, ...] = ()

    def clear(self) -> None:
        """Remove all effects. The buffer must be stopped."""
        self._state.effect_count = 0
        self._state.voice.sound.samples = self._state.ring.samples
        self._keep_alive = ()
        while self._effects:
            self._effects.pop().close()

    def build(self, count: int, descriptions: int, sound_format: WaveFormat, results: int) -> None:
        if count > EFFECTS.MAX:
            raise DSERR.INVALIDPARAM
        descs = ffi.from_buffer(
            "DSEFFECTDESC[]", Memory(descriptions).read(count * ffi.sizeof("DSEFFECTDESC"))
        )
        failures = []
        for index in range(count):
            try:
                self._effects.append(
                    Effect(bytes_of(ffi.addressof(descs[index].guidDSFXClass)), sound_format)
                )
            except ComError as error:
                failures.append((index, error))
        if failures:
            self.clear()
        else:
            self._connect()
        codes = [DSFXR.PRESENT if failures else DSFXR.LOCSOFTWARE] * count
        for index, _ in failures:
            codes[index] = DSFXR.UNKNOWN
        if results:
            Memory(results).write(ffi.buffer(ffi.new("DWORD[]", codes))[:])
        if failures:
            raise failures[0][1]

    def _connect(self) -> None:
        """Give the effects to the mixer. They work on a copy, and leave the game's samples."""
        processed = ffi.new("BYTE[]", self._state.ring.size)
        pointers = ffi.new(
            "Effect[]",
            [
                (one.clsid[0], one.media_object.address, one.in_place.address)
                for one in self._effects
            ],
        )
        self._keep_alive = processed, pointers
        self._state.voice.sound.samples = processed
        self._state.effects, self._state.effect_count = pointers, len(pointers)
