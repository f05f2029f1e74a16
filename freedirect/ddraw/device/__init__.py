"""This package implements the DirectDraw object, and the display that all such objects share."""
