"""This module implements SendEx, chat, and the methods that query or cancel queued messages."""

from __future__ import annotations

from freedirect.api.dplay import structs
from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPMESSAGEQUEUE, DPSEND
from freedirect.com.memory import Memory
from freedirect.dplay import conversion, marshalling
from freedirect.dplay.session.delivery.queues import PendingSend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.api.model import Interface
    from freedirect.dplay.connection import Connection
    from freedirect.dplay.session.delivery.router import Router


class Messaging:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._last_message_id = 0

    def _router(self) -> Router:
        if not (session := self._connection.node().session):
            raise DPERR.INVALIDPLAYER
        return session.router

    def send_ex(
        self,
        sender: int,
        dest: int,
        flags: int,
        data: int,
        size: int,
        priority: int,
        timeout: int,
        context: int,
        message_id: int,
    ) -> int:
        router, session = self._router(), self._connection.session()
        is_async = flags & DPSEND.ASYNC
        if flags & DPSEND.NOSENDCOMPLETEMSG and not is_async:
            raise DPERR.INVALIDPARAMS
        if priority > DPSEND.MAX_PRIORITY:
            raise DPERR.INVALIDPRIORITY
        if (priority or timeout) and not session.uses_reliable_links:
            raise DPERR.UNSUPPORTED
        pending = PendingSend(sender, dest, size)
        pending.priority = priority
        if timeout:
            pending.deadline = session.clock() + timeout / 1000
        if is_async:
            pending.message_id = self._last_message_id = self._last_message_id % 0xFFFFFFFF + 1
            router.notify_when_done(pending, flags, timeout, context)
            if message_id:
                Memory(message_id).write_dword(pending.message_id)
        error = self._connection.send(sender, dest, flags, data, size, pending)
        return error or (DPERR.PENDING.code if is_async else 0)

    def send_chat_message(
        self, interface: Interface, sender: int, dest: int, flags: int, chat: int
    ) -> None:
        router = self._router()
        text = marshalling.read_text(
            marshalling.read_struct(structs.DPCHAT, chat).lpszMessage, interface.is_ansi
        )
        if text is None:
            raise DPERR.INVALIDPARAMS
        router.send_chat(sender, dest, text, flags & DPSEND.GUARANTEED)

    def get_message_count(self, player: int) -> int:
        inbox = self._connection.node().inbox
        if not player:
            return inbox.length
        count = inbox.count(player)
        if not count:  # a destroyed player may still have messages, so check the id only now
            self._connection.roster().player(player)
        return count

    def get_message_queue(
        self, sender: int, dest: int, flags: int, count_pointer: int, size_pointer: int
    ) -> None:
        node, roster = self._connection.node(), self._connection.roster()
        if flags not in (0, DPMESSAGEQUEUE.SEND, DPMESSAGEQUEUE.RECEIVE):
            raise DPERR.INVALIDFLAGS
        is_receiving = flags == DPMESSAGEQUEUE.RECEIVE
        local_id, other_id = (dest, sender) if is_receiving else (sender, dest)
        if other_id:
            roster.player(other_id)  # raises if the id is invalid
        if local_id and not roster.player(local_id).is_local:
            raise DPERR.INVALIDPLAYER

        def matches(from_id: int, to_id: int) -> bool:
            return sender in (0, from_id) and dest in (0, to_id)

        if is_receiving:
            # Windows counts a system message at its size in Unicode.
            sizes = [
                len(
                    content
                    if isinstance(content, bytes)
                    else conversion.system_message_struct(content, False).to_bytes_at(0)
                )
                for from_id, to_id, content in node.inbox.items()
                if matches(from_id, to_id)
            ]
        else:
            unsent = node.session.router.unsent() if node.session else []
            sizes = [pending.size for pending in unsent if matches(pending.sender, pending.dest)]
        for address, value in ((count_pointer, len(sizes)), (size_pointer, sum(sizes))):
            if address:
                Memory(address).write_dword(value)

    def cancel_message(self, message_id: int, flags: int) -> None:
        router = self._router_for_cancel(flags)
        if message_id and all(pending.message_id != message_id for pending in router.unsent()):
            raise DPERR.UNKNOWNMESSAGE
        _cancel(router, lambda pending: message_id in (0, pending.message_id))

    def cancel_priority(self, min_priority: int, max_priority: int, flags: int) -> None:
        router = self._router_for_cancel(flags)
        if not min_priority <= max_priority <= DPSEND.MAX_PRIORITY:
            raise DPERR.INVALIDPRIORITY
        _cancel(router, lambda pending: min_priority <= pending.priority <= max_priority)

    def _router_for_cancel(self, flags: int) -> Router:
        session = self._connection.node().session
        if flags:
            raise DPERR.INVALIDFLAGS
        if not session or not session.uses_reliable_links:
            raise DPERR.UNSUPPORTED
        return session.router


def _cancel(router: Router, predicate: Callable[[PendingSend], bool]) -> None:
    """Cancel matching sends. A send without an id was synchronous, and counts as sent."""
    if not router.cancel(lambda pending: bool(pending.message_id) and predicate(pending)):
        raise DPERR.CANCELFAILED
