"""Skips commands in the buffers that Direct3D hands to a display driver (D3DHAL_DP2COMMAND)."""

from __future__ import annotations

from _core import ffi

from freedirect.api.com import E
from freedirect.api.d3d.errors import D3DHALERR
from freedirect.api.d3d.flags import D3DDP2OP, D3DOP
from freedirect.com.memory import address_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

_OPERAND_SIZES = {D3DDP2OP.VIEWPORTINFO: 16, D3DDP2OP.WINFO: 8}
# These instructions of an execute buffer are for Direct3D itself, so the driver must hand back.
_FOR_THE_RUNTIME = (
    D3DOP.MATRIXLOAD,
    D3DOP.MATRIXMULTIPLY,
    D3DOP.STATETRANSFORM,
    D3DOP.STATELIGHT,
    D3DOP.PROCESSVERTICES,
    D3DOP.TEXTURELOAD,
    D3DOP.EXIT,
    D3DOP.BRANCHFORWARD,
    D3DOP.SETSTATUS,
)


def skip(command: CData) -> int:
    """Return the address of the next command, if a driver may ignore this one."""
    if command.bOpcode in _FOR_THE_RUNTIME:
        raise D3DHALERR.COMMAND_UNPARSED
    size = command.bSize if command.bOpcode == D3DOP.SPAN else _OPERAND_SIZES.get(command.bOpcode)
    if size is None:
        raise E.FAIL
    length: int = ffi.sizeof(command[0]) + command.wCount * size
    return (address_of(command) + length) & 0xFFFFFFFF
