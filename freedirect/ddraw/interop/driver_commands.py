"""This module implements D3DParseUnknownCommand, which skips a driver's D3DHAL_DP2COMMAND."""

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
# Direct3D itself runs these execute buffer instructions, so a driver must return them unparsed.
_RUNTIME_OPCODES = (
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
    """Return the address of the next command, if a driver may ignore this command."""
    if command.bOpcode in _RUNTIME_OPCODES:
        raise D3DHALERR.COMMAND_UNPARSED
    size = command.bSize if command.bOpcode == D3DOP.SPAN else _OPERAND_SIZES.get(command.bOpcode)
    if size is None:
        raise E.FAIL
    length: int = ffi.sizeof(command[0]) + command.wCount * size
    return (address_of(command) + length) & 0xFFFFFFFF
