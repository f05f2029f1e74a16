# The flags of a frame of the reliable protocol, [MC-DPL4R].
cdef enum:
    EXTENDED = 0x80  # with ACK, this marks a NACK
    BIG = 0x40  # a format with wider fields, which we do not accept
    DATA = 0x20
    START = 0x10
    END = 0x08
    REQUEST_ACK = 0x04
    ACK = 0x02
    RELIABLE = 0x01
    WHOLE = START | END  # the frame is a message's first and its last

cdef enum:
    MAX_PAYLOAD = 1400  # message bytes in each frame that we send

cdef struct Frame:
    int sender, dest  # player indexes, the short forms of player ids
    # `sequence` numbers a message's frames, and `serial` counts their transmissions.
    unsigned char flags, message_id, sequence, serial
    unsigned char *data
    int size
