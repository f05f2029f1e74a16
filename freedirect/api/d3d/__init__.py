"""Direct3D 1 to 7, which live in ddraw.dll."""
