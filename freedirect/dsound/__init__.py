"""This package implements DirectSound's COM interfaces on top of the mixer."""
