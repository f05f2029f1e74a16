"""This module declares base classes through which compiled code calls the operating system."""

import cython
from cython import double, p_uchar, void
from cython.cimports.c_api import HANDLE


@cython.cclass
class OsServices:
    """A subclass provides DirectPlay's lock, Win32 events and the clock. `with` takes the lock."""

    def acquire_lock(self) -> void:
        pass

    def release_lock(self) -> void:
        pass

    def set_event(self, event: HANDLE) -> void:
        pass

    def now(self) -> double:
        """Return the time in seconds."""
        return 0

    def clock(self) -> float:
        return self.now()

    def __enter__(self) -> None:
        with cython.nogil:
            self.acquire_lock()

    def __exit__(self, *error: object) -> None:
        self.release_lock()


@cython.cclass
class Writer:
    """A writer sends bytes to one address, as a stream or as datagrams."""

    def write_raw(self, data: p_uchar, size: cython.int) -> cython.int:
        """Write without blocking, and return the number of bytes written."""
        return 0

    def write(self, data: bytes) -> int:
        return self.write_raw(data, len(data))
