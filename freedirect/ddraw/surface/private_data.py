"""This module stores a surface's private data."""

from __future__ import annotations

from _core import lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDSPD
from freedirect.com.memory import ForeignObject, bytes_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.com.memory import Memory
    from freedirect.ddraw.surface.surface import Surface


class PrivateData:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        # For each tag: the bytes, the COM object that they point to (if any), and the uniqueness
        # value at which volatile data was set.
        self._data: dict[bytes, tuple[bytes, ForeignObject | None, int | None]] = {}

    def close(self) -> None:
        while self._data:
            self._free(next(iter(self._data)))

    def set_private_data(self, tag: CData, data: Memory, size: int, flags: int) -> None:
        is_object = flags & DDSPD.IUNKNOWNPOINTER
        if flags & ~(DDSPD.IUNKNOWNPOINTER | DDSPD.VOLATILE) or (is_object and size != 4):
            raise DDERR.INVALIDPARAMS
        content = data.address.to_bytes(4, "little") if is_object else data.read(size)
        com_object = ForeignObject(data.address) if is_object else None
        key = bytes_of(tag)
        if key in self._data:
            self._free(key)
        self._data[key] = (
            content,
            com_object,
            lib.uniqueness_value(self._surface.state) if flags & DDSPD.VOLATILE else None,
        )

    def get_private_data(self, tag: CData, data: Memory | None, size: Memory | None) -> None:
        content, _, uniqueness = self._data[self._existing_key(tag)]
        if uniqueness not in (None, lib.uniqueness_value(self._surface.state)):
            raise DDERR.EXPIRED
        if size and size.read_dword() < len(content):
            size.write_dword(len(content))
            raise DDERR.MOREDATA
        if not size or not data:
            raise DDERR.INVALIDPARAMS
        data.write(content)
        size.write_dword(len(content))

    def free_private_data(self, tag: CData) -> None:
        self._free(self._existing_key(tag))

    def _existing_key(self, tag: CData) -> bytes:
        key = bytes_of(tag)
        if key not in self._data:
            raise DDERR.NOTFOUND
        return key

    def _free(self, key: bytes) -> None:
        if com_object := self._data.pop(key)[1]:
            com_object.release()
