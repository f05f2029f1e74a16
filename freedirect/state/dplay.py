"""This module declares what DirectPlay's objects share with their compiled methods."""

from freedirect.api.model import InternalStruct, Pointer

# `connection` points to a Python `Connection`, which the DirectPlay object keeps alive.
PlayState = InternalStruct("PlayState", connection=Pointer())
