"""This module declares DirectSound's error codes."""

from freedirect.api.model import Code, Constants, UncheckedConstants


class DSERR(Constants):
    ALLOCATED = Code(0x8878000A)
    ALREADYINITIALIZED = Code(0x88780082)
    BADFORMAT = Code(0x88780064)
    BUFFERLOST = Code(0x88780096)
    CONTROLUNAVAIL = Code(0x8878001E)
    FXUNAVAILABLE = Code(0x887800DC)
    INVALIDCALL = Code(0x88780032)
    INVALIDPARAM = Code(0x80070057)
    NOAGGREGATION = Code(0x80040110)
    NODRIVER = Code(0x88780078)
    OBJECTNOTFOUND = Code(0x88781161)
    OUTOFMEMORY = Code(0x8007000E)
    PRIOLEVELNEEDED = Code(0x88780046)
    UNINITIALIZED = Code(0x887800AA)


class E_PROP(UncheckedConstants):
    """This code comes from DirectShow's headers, not DirectSound's."""

    ID_UNSUPPORTED = Code(0x80070490)
