"""This package draws and clears, and prepares the targets and textures for that."""
