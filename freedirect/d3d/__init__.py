"""This package implements Direct3D 1 to 7. Its COM objects are Python, and the rest is compiled."""
