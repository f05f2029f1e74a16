"""The rarer ways to send, and the methods that ask about the queues."""

from __future__ import annotations

from freedirect.api.dplay import structs
from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPMESSAGEQUEUE, DPSEND
from freedirect.com.memory import Memory
from freedirect.dplay import forms, layout
from freedirect.session.queues import Sending

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.api.model import Interface
    from freedirect.dplay.connection import Connection
    from freedirect.session.traffic import Traffic


class Messaging:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._numbers = 0

    def _traffic(self) -> Traffic:
        if not (session := self._connection.station().session):
            raise DPERR.INVALIDPLAYER
        return session.traffic

    def send_ex(
        self,
        sender: int,
        to: int,
        flags: int,
        data: int,
        size: int,
        priority: int,
        timeout: int,
        context: int,
        number: int,
    ) -> int:
        traffic, session = self._traffic(), self._connection.session()
        is_async = flags & DPSEND.ASYNC
        if flags & DPSEND.NOSENDCOMPLETEMSG and not is_async:
            raise DPERR.INVALIDPARAMS
        if priority > DPSEND.MAX_PRIORITY:
            raise DPERR.INVALIDPRIORITY
        if (priority or timeout) and not session.is_reliable:
            raise DPERR.UNSUPPORTED
        sending = Sending(sender, to, size)
        sending.priority = priority
        if timeout:
            sending.deadline = session.clock() + timeout / 1000
        if is_async:
            sending.number = self._numbers = self._numbers % 0xFFFFFFFF + 1
            traffic.report_when_done(sending, flags, timeout, context)
            if number:
                Memory(number).write_dword(sending.number)
        error = self._connection.send(sender, to, flags, data, size, sending)
        return error or (DPERR.PENDING.code if is_async else 0)

    def send_chat_message(
        self, through: Interface, sender: int, to: int, flags: int, chat: int
    ) -> None:
        traffic = self._traffic()
        text = layout.read_text(
            layout.read_struct(structs.DPCHAT, chat).lpszMessage, through.is_ansi
        )
        if text is None:
            raise DPERR.INVALIDPARAMS
        traffic.chat(sender, to, text, flags & DPSEND.GUARANTEED)

    def get_message_count(self, player: int) -> int:
        inbox = self._connection.station().inbox
        if not player:
            return inbox.length
        count = inbox.count(player)
        if not count:  # a player that has been destroyed may still have some
            self._connection.roster().player(player)
        return count

    def get_message_queue(self, sender: int, to: int, flags: int, messages: int, size: int) -> None:
        station, roster = self._connection.station(), self._connection.roster()
        if flags not in (0, DPMESSAGEQUEUE.SEND, DPMESSAGEQUEUE.RECEIVE):
            raise DPERR.INVALIDFLAGS
        is_receiving = flags == DPMESSAGEQUEUE.RECEIVE
        near, far = (to, sender) if is_receiving else (sender, to)
        if far:
            roster.player(far)
        if near and not roster.player(near).is_local:
            raise DPERR.INVALIDPLAYER

        def matches(from_id: int, to_id: int) -> bool:
            return sender in (0, from_id) and to in (0, to_id)

        if is_receiving:
            # Windows counts a system message at its size in Unicode.
            sizes = [
                len(one if isinstance(one, bytes) else forms.system_message(one, False).at(0))
                for from_id, to_id, one in station.inbox.letters()
                if matches(from_id, to_id)
            ]
        else:
            unsent = station.session.traffic.unsent() if station.session else []
            sizes = [one.size for one in unsent if matches(one.sender, one.to)]
        for address, value in ((messages, len(sizes)), (size, sum(sizes))):
            if address:
                Memory(address).write_dword(value)

    def cancel_message(self, number: int, flags: int) -> None:
        traffic = self._cancelling(flags)
        if number and all(one.number != number for one in traffic.unsent()):
            raise DPERR.UNKNOWNMESSAGE
        _cancel(traffic, lambda one: number in (0, one.number))

    def cancel_priority(self, least: int, most: int, flags: int) -> None:
        traffic = self._cancelling(flags)
        if not least <= most <= DPSEND.MAX_PRIORITY:
            raise DPERR.INVALIDPRIORITY
        _cancel(traffic, lambda one: least <= one.priority <= most)

    def _cancelling(self, flags: int) -> Traffic:
        session = self._connection.station().session
        if flags:
            raise DPERR.INVALIDFLAGS
        if not session or not session.is_reliable:
            raise DPERR.UNSUPPORTED
        return session.traffic


def _cancel(traffic: Traffic, chosen: Callable[[Sending], bool]) -> None:
    """One without a number was synchronous, and the game takes it as sent."""
    if not traffic.cancel(lambda one: bool(one.number) and chosen(one)):
        raise DPERR.CANCELFAILED
