"""This module holds what playback and capture buffers share: their memory and their format."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.com.objects import ComObject, require
from freedirect.dsound.objects.formats import WaveFormat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData


def new_buffer_state(struct: str, sound_format: WaveFormat, size: int) -> CData:
    state = ffi.new(f"{struct} *", {"ring": {"format": sound_format.struct}})
    require(lib.allocate_samples(ffi.addressof(state.ring), size))
    return state


class BaseBuffer(ComObject):
    embeds_header = True

    @property
    def format(self) -> WaveFormat:
        return WaveFormat(self.state.ring.format)
