"""This package implements Blt, BltFast and BltBatch on top of the pixel engine."""
