"""The functions that ddraw.dll exports."""

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDCREATE
from freedirect.com.memory import Memory
from freedirect.ddraw.clipper import Clipper
from freedirect.ddraw.directdraw import DirectDraw


def direct_draw_create(device: int) -> DirectDraw:
    """There is one device. Games name it by null, by a selector, or by a GUID of zeros."""
    if device > DDCREATE.EMULATIONONLY and any(Memory(device).read(16)):
        raise DDERR.INVALIDDIRECTDRAWGUID
    return DirectDraw()


def direct_draw_create_clipper(flags: int) -> Clipper:
    if flags:
        raise DDERR.INVALIDPARAMS
    return Clipper()
