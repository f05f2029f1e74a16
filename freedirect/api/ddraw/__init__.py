"""This package is DirectDraw's part of the API table."""
