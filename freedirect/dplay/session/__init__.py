"""This package implements DirectPlay's protocol: [MC-DPL4CS] and [MC-DPL4R].

Nothing here uses COM or sockets, or blocks. The owner of a `Node` gives the node arriving data and
timer ticks, and the node writes to a `Transport`. The owner holds one lock around all such calls.

Two kinds of message travel between machines. A command belongs to the protocol, begins with "play",
and is handled in Python. A game message carries the game's own data, and passes through the
compiled modules of the delivery package without the GIL.

A peer is another machine in the session, a guest is any member but the host, and a non-member is a
machine that has not joined.
"""
