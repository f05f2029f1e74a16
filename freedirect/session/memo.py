"""Lets compiled code ask Python a question once, and then find the answer without the GIL."""

import cython
from cython.cimports import table as c
from cython.cimports.libc.string import memset
from cython.cimports.table import DWORD

from freedirect.api.model import ComError
from freedirect.session.wire import Refused


@cython.cclass
class Memo:
    def __init__(self, ask: object) -> None:
        """It takes three numbers. A refusal is not remembered."""
        self._ask = ask
        self._values: list[object] = []
        self._forgotten: list[object] = []

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def get(self, first: DWORD, second: DWORD, third: DWORD) -> cython.p_void:
        """An object that lives until the next `sweep`; or null, with the reason in `error`."""
        answer = _place(self, first, second, third)
        return answer.value if answer.value else _learn(self, first, second, third)

    def forget(self) -> None:
        if self._values:
            self._forgotten += self._values
            self._values = []
            memset(self._answers, 0, cython.sizeof(self._answers))

    def sweep(self) -> None:
        """Only when no compiled code is at work with an answer."""
        self._forgotten.clear()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _place(memo: Memo, first: DWORD, second: DWORD, third: DWORD) -> cython.pointer[Answer]:
    """The answer, or else where it would go. Half of the places are always free."""
    place: DWORD = ((first * 31 + second) * 31 + third) * cython.cast(DWORD, 0x61C88647) >> 24
    while True:
        answer = cython.address(memo._answers[place % PLACES])
        is_same: cython.bint = (
            answer.first == first and answer.second == second and answer.third == third
        )
        if is_same or not answer.value:
            return answer
        place += 1


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _learn(memo: Memo, first: DWORD, second: DWORD, third: DWORD) -> cython.p_void:
    memo.error = c.DPERR_GENERIC
    try:
        value = memo._ask(first, second, third)
    except ComError as error:
        memo.error = error.code
        return cython.NULL
    except Refused:
        return cython.NULL
    if len(memo._values) >= PLACES // 2:
        memo.forget()
    memo._values.append(value)
    _place(memo, first, second, third)[0] = Answer(
        first, second, third, cython.cast(cython.p_void, value)
    )
    return cython.cast(cython.p_void, value)
