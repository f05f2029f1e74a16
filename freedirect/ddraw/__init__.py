"""This package implements DirectDraw: COM classes in Python, and their hot methods compiled."""
