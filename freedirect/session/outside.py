"""What the protocol's owner gives it, as subclasses of these. Compiled code calls them."""

import cython
from cython.cimports.table import HANDLE


@cython.cclass
class Surroundings:
    """The one lock, the game's events, and the time. In Python, `with` takes the lock."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def enter(self) -> cython.void:
        pass

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def leave(self) -> cython.void:
        pass

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def wake(self, event: HANDLE) -> cython.void:
        pass

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def now(self) -> cython.double:
        """In seconds."""
        return 0

    def clock(self) -> float:
        return self.now()

    def __enter__(self) -> None:
        with cython.nogil:
            self.enter()

    def __exit__(self, *error: object) -> None:
        self.leave()


@cython.cclass
class Outlet:
    """Where bytes for one address go, as a stream or as datagrams."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def put(self, data: cython.p_uchar, size: cython.int) -> cython.int:
        """How much was taken. It never waits."""
        return 0

    def write(self, data: bytes) -> int:
        return self.put(data, len(data))
