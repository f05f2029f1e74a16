"""This package finds and joins sessions, and tracks their machines, players and groups."""
