"""Send and Receive. They take the GIL only for a system message, or for a route that is new."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.session.carrier import Carrier
from cython.cimports.freedirect.session.channels import Message
from cython.cimports.freedirect.session.inbox import Inbox, Letter
from cython.cimports.freedirect.session.outside import Surroundings
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.table import DWORD, HANDLE, HRESULT, PlayState

from freedirect.com import dispatch
from freedirect.dplay import forms


@cython.cclass
class Windows(Surroundings):
    _ticks_a_second: int64_t

    def __init__(self) -> None:
        c.QueryPerformanceFrequency(cython.address(self._ticks_a_second))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def enter(self) -> cython.void:
        """Each of the game's calls holds this lock too."""
        c.enter_lock(c.play_lock)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def leave(self) -> cython.void:
        c.exit_lock(c.play_lock)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def wake(self, event: HANDLE) -> cython.void:
        c.SetEvent(event)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def now(self) -> cython.double:
        ticks: int64_t = 0
        c.QueryPerformanceCounter(cython.address(ticks))
        return cython.cast(cython.double, ticks) / self._ticks_a_second


@cython.cclass
class Terminal:
    """What compiled code knows of a `Connection`."""

    is_initialized = cython.declare(cython.bint, visibility="public")
    _carrier: Carrier

    def __init__(self, carrier: Carrier) -> None:
        self._carrier, self.is_initialized = carrier, False

    def send(
        self, sender: DWORD, to: DWORD, flags: DWORD, data: HANDLE, size: DWORD, sending: object
    ) -> int:
        return _send(self, sender, to, flags, data, size, cython.cast(cython.p_void, sending))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _reaches(address: HANDLE, size: DWORD, to_write: cython.bint) -> cython.bint:
    """We probe, since a fault half way would leave the queues in disorder."""
    return address != 0 and size >> 31 == 0 and c.can_access(address, size, to_write) != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _readiness(terminal: Terminal) -> HRESULT:
    if c.RtlDllShutdownInProgress():  # a thread that has died may have held the GIL
        return c.DPERR_GENERIC
    return 0 if terminal.is_initialized else c.DPERR_UNINITIALIZED


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _send(
    terminal: Terminal,
    sender: DWORD,
    to: DWORD,
    flags: DWORD,
    data: HANDLE,
    size: DWORD,
    sending: cython.p_void,
) -> HRESULT:
    result = _readiness(terminal)
    if result:
        return result
    if terminal._carrier.traffic is None:
        return c.DPERR_INVALIDPLAYER
    is_secure: cython.bint = flags & (c.DPSEND_SIGNED | c.DPSEND_ENCRYPTED)
    if not size or is_secure or not _reaches(data, size, False):
        return c.DPERR_INVALIDPARAMS
    is_guaranteed: cython.bint = flags & c.DPSEND_GUARANTEED
    message = Message(
        sender, to, 0, cython.cast(cython.p_uchar, data), size, is_guaranteed, sending
    )
    return terminal._carrier.send(cython.address(message))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def play_send(
    play: cython.pointer[PlayState],
    sender: DWORD,
    to: DWORD,
    flags: DWORD,
    data: HANDLE,
    size: DWORD,
) -> HRESULT:
    return _send(cython.cast(Terminal, play.connection), sender, to, flags, data, size, cython.NULL)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _give(
    data: cython.p_uchar, length: DWORD, buffer: HANDLE, size: cython.pointer[DWORD]
) -> HRESULT:
    room: DWORD = size[0] if buffer else 0
    size[0] = length
    if length > room:
        return c.DPERR_BUFFERTOOSMALL
    if not _reaches(buffer, length, True):
        return c.DPERR_INVALIDPARAMS
    memcpy(cython.cast(cython.p_void, buffer), data, length)
    return 0


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _give_notice(
    inbox: Inbox,
    letter: cython.pointer[Letter],
    ansi_version: cython.int,
    buffer: HANDLE,
    size: cython.pointer[DWORD],
) -> HRESULT:
    try:
        form = forms.system_message(inbox.content_of(letter), ansi_version > 0, ansi_version == 1)
        data: bytes = form.at(buffer)
    except Exception as error:
        return dispatch.code_of(error, "IDirectPlay::Receive")
    return _give(data, len(data), buffer, size)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _receive(
    terminal: Terminal,
    sender_at: HANDLE,
    to_at: HANDLE,
    flags: DWORD,
    buffer: HANDLE,
    size_at: HANDLE,
    ansi_version: cython.int,
) -> HRESULT:
    """The version is zero for Unicode."""
    result = _readiness(terminal)
    if result:
        return result
    if not (
        _reaches(sender_at, 4, True) and _reaches(to_at, 4, True) and _reaches(size_at, 4, True)
    ):
        return c.DPERR_INVALIDPARAMS
    sender, to, size = (
        cython.cast(cython.pointer[DWORD], sender_at),
        cython.cast(cython.pointer[DWORD], to_at),
        cython.cast(cython.pointer[DWORD], size_at),
    )
    if buffer and size[0] >> 31:
        return c.DPERR_INVALIDPARAMS
    letter = terminal._carrier.inbox.find(
        sender if flags & c.DPRECEIVE_FROMPLAYER else cython.NULL,
        to if flags & c.DPRECEIVE_TOPLAYER else cython.NULL,
    )
    if not letter:
        return c.DPERR_NOMESSAGES
    if letter.is_notice:
        result = _give_notice(terminal._carrier.inbox, letter, ansi_version, buffer, size)
    else:
        result = _give(letter.data, letter.size, buffer, size)
    if result:
        return result
    sender[0], to[0] = letter.sender, letter.to
    if not flags & c.DPRECEIVE_PEEK:
        terminal._carrier.inbox.remove(letter)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def play_receive(
    play: cython.pointer[PlayState],
    sender: HANDLE,
    to: HANDLE,
    flags: DWORD,
    buffer: HANDLE,
    size: HANDLE,
) -> HRESULT:
    return _receive(cython.cast(Terminal, play.connection), sender, to, flags, buffer, size, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def play_receive_ansi(
    play: cython.pointer[PlayState],
    sender: HANDLE,
    to: HANDLE,
    flags: DWORD,
    buffer: HANDLE,
    size: HANDLE,
    version: cython.int,
) -> HRESULT:
    return _receive(
        cython.cast(Terminal, play.connection), sender, to, flags, buffer, size, version
    )
