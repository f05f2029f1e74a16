"""This package shows the virtual screen in the game's windows, on the presenter thread."""
