"""COM: identity, reference counts, and the one boundary between a game's calls and Python."""
