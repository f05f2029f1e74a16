"""DirectPlay's protocol: [MC-DPL4CS] and [MC-DPL4R]. It knows nothing of COM or sockets.

Nothing here waits. A `Station` is told what has arrived and that time has passed, and writes to a
`Transport`. Its owner holds one lock around all of that.

The game's own messages take a compiled way, without the GIL: `intake`, `carrier`, `inbox`,
`channels`, `window` and `frames`. They hand whatever is rare to Python, and a `memo` keeps its
decisions.
"""
