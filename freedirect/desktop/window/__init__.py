"""This package scales the game's windows, and maps the game's coordinates to the desktop's."""
