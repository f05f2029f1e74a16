"""This module encodes a call's arguments to record: objects as numbers, and memory as blobs."""

from __future__ import annotations

from _core import ffi

from freedirect.com.memory import address_of, read_zero_padded
from freedirect.com.objects import find_com_object
from freedirect.recording import calls
from freedirect.recording.file import MAX_BLOB_SIZE
from freedirect.recording.journal import Journal
from freedirect.state.recording import RECORDING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from freedirect.tools.watch import Call


class BlobTooLargeError(Exception):
    pass


def encode_argument(journal: Journal, info: calls.MethodInfo, call: Call, name: str) -> int:
    if name in info.object_params:
        return journal.number(call.object(name))
    value = call.arguments[name]  # of a real address, only the fact that there is one is kept
    return min(value, RECORDING.LOWEST_ADDRESS) if name in info.pointer_params else value


def copy_blobs(info: calls.MethodInfo, call: Call) -> Iterator[bytes]:
    for name, size_of in info.sizes.items():
        if (address := call.arguments[name]) >= RECORDING.LOWEST_ADDRESS:
            size = size_of(call, read_zero_padded(address, calls.HEADER_SIZE))
            yield (data := _copy_blob(address, size))
            if info.has_streams(name):
                strided = ffi.from_buffer("D3DDRAWPRIMITIVESTRIDEDDATA *", data)
                for stream, size in calls.strided_streams(call, strided):
                    yield _copy_blob(address_of(stream.lpvData), size) if stream.lpvData else b""


def register_output(journal: Journal, info: calls.MethodInfo, call: Call) -> int:
    """Return the output to record: a new object's number, or a value such as a Direct3D handle."""
    if call.failed or not (info.out and info.is_replayed):
        return 0
    value = call.read_output(info.out)
    created = find_com_object(value)
    return value if info.returns_handle or not created else journal.register(created)


def _copy_blob(address: int, size: int) -> bytes:
    if size > MAX_BLOB_SIZE:
        raise BlobTooLargeError
    return read_zero_padded(address, size)
