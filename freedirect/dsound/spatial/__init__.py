"""This package implements 3D sound: its parameters, and the gains and pitch that they give."""
