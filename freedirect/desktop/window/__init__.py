"""This package scales the game's windows, and maps virtual coordinates to real ones."""
