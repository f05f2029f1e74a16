from freedirect.session.channels cimport Head, Verdict
from freedirect.session.outside cimport Outlet

cdef enum:
    EXTENDED = 0x80
    BIG = 0x40
    DATA = 0x20
    START = 0x10
    END = 0x08
    ASK = 0x04
    ACK = 0x02
    RELIABLE = 0x01
    WHOLE = START | END

cdef enum:
    FRAME = 1400  # the most of a message that we put in one

cdef struct Frame:
    int sender, to  # indexes
    unsigned char flags, number, sequence, serial
    unsigned char *data
    int size

cdef Head head_between(int sender, int to) noexcept nogil
cdef void write_frame(Outlet outlet, Head *head, unsigned char *numbers, void *data, int size) noexcept nogil
cdef Verdict read_frame(unsigned char *data, int size, Frame *frame) noexcept nogil
