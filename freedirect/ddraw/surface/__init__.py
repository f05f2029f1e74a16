"""This package implements the methods of DirectDraw surfaces, apart from blits and DCs."""
