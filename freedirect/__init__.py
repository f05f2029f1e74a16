"""This package implements DirectX, and runs inside a game's process."""

__version__ = "0.1.0"
