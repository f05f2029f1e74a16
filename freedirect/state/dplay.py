"""This module declares what DirectPlay's objects share with their compiled methods."""

from freedirect.api.model import OwnStruct, Pointer

# Compiled methods reach the `Connection` through this struct. The DirectPlay object keeps it alive.
PlayState = OwnStruct("PlayState", connection=Pointer())
