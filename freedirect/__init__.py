"""DirectX, as it runs inside a game's process."""

__version__ = "0.1.0"
