"""This package records DirectDraw and Direct3D calls, and replays them without the game."""
