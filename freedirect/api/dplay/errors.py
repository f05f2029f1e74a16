"""This module declares DirectPlay's error codes."""

from freedirect.api.model import Code, Constants


def _code(number: int) -> Code:
    return Code(0x88770000 + number)


class DPERR(Constants):
    ACCESSDENIED = _code(10)
    ALREADYINITIALIZED = _code(5)
    BUFFERTOOSMALL = _code(30)
    BUSY = _code(270)
    CANCELFAILED = _code(380)
    CANCELLED = _code(410)
    CANTADDPLAYER = _code(40)
    CANTCREATEGROUP = _code(50)
    CANTCREATEPLAYER = _code(60)
    CONNECTIONLOST = _code(360)
    GENERIC = Code(0x80004005)
    INVALIDFLAGS = _code(120)
    INVALIDGROUP = _code(155)
    INVALIDOBJECT = _code(130)
    INVALIDPARAMS = Code(0x80070057)
    INVALIDPASSWORD = _code(340)
    INVALIDPLAYER = _code(150)
    INVALIDPRIORITY = _code(390)
    NOCONNECTION = _code(170)
    NOMESSAGES = _code(190)
    NONEWPLAYERS = _code(330)
    NOSESSIONS = _code(220)
    NOTLOBBIED = _code(1070)
    OUTOFMEMORY = Code(0x8007000E)
    PENDING = Code(0x8000000A)
    SENDTOOBIG = _code(230)
    TIMEOUT = _code(240)
    UNAVAILABLE = _code(250)
    UNINITIALIZED = _code(320)
    UNKNOWNMESSAGE = _code(370)
    UNSUPPORTED = Code(0x80004001)
