"""Stores what a game asks of DirectDraw and Direct3D, and asks it again without the game."""
