"""This module stores a surface's private data, page lock count, priority and level of detail."""

from __future__ import annotations

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDSCAPS, DDSPD
from freedirect.com.memory import ForeignObject, bytes_of
from freedirect.state.adapter import ADAPTER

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
        self._page_locks = 0
        self._priority = 0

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
            self.get_uniqueness_value() if flags & DDSPD.VOLATILE else None,
        )

    def get_private_data(self, tag: CData, data: Memory | None, size: Memory | None) -> None:
        content, _, uniqueness = self._data[self._existing_key(tag)]
        if uniqueness not in (None, self.get_uniqueness_value()):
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

    def get_uniqueness_value(self) -> int:
        """Return the change count, but never zero, which would mean that the value is unknown."""
        return int(self._surface.state.change_count) or 1

    def change_uniqueness_value(self) -> None:
        self._surface.state.change_count = (self.get_uniqueness_value() + 1) & 0xFFFFFFFF

    def page_lock(self, flags: int) -> None:
        """Only count the lock. No hardware reads the pixels, so they may be paged out."""
        self._page_locks += self._page_lock_step(flags)

    def page_unlock(self, flags: int) -> None:
        if self._page_locks < self._page_lock_step(flags):
            raise DDERR.NOTPAGELOCKED
        self._page_locks -= self._page_lock_step(flags)

    def set_priority(self, priority: int) -> None:
        self.get_priority()  # raises unless this is a managed texture
        self._priority = priority

    def get_priority(self) -> int:
        if self._surface.caps & DDSCAPS.OFFSCREENPLAIN:
            raise DDERR.INVALIDOBJECT
        if not self._is_managed():
            raise DDERR.INVALIDPARAMS
        return self._priority

    def set_lod(self, level: int) -> None:
        self.get_lod()  # raises unless this is a managed texture
        self._surface.state.level_of_detail = min(
            level, max(self._surface.desc.dwMipMapCount, 1) - 1
        )

    def get_lod(self) -> int:
        if not self._is_managed():
            raise DDERR.INVALIDOBJECT
        return int(self._surface.state.level_of_detail)

    def _is_managed(self) -> bool:
        surface = self._surface
        return (
            bool(surface.desc.ddsCaps.dwCaps2 & ADAPTER.MANAGED_TEXTURE_CAPS)
            and surface.attachments.root is surface
        )

    def _page_lock_step(self, flags: int) -> int:
        """Check the call, and return 1 if page locks count, as they do only in system memory."""
        if flags:
            raise DDERR.INVALIDPARAMS
        self._surface.require_not_lost()
        return int(bool(self._surface.caps & DDSCAPS.SYSTEMMEMORY))

    def _existing_key(self, tag: CData) -> bytes:
        key = bytes_of(tag)
        if key not in self._data:
            raise DDERR.NOTFOUND
        return key

    def _free(self, key: bytes) -> None:
        if com_object := self._data.pop(key)[1]:
            com_object.release()
