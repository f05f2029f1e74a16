"""This package declares Direct3D 1 to 7, which are part of ddraw.dll."""
