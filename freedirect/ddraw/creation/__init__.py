"""This package validates descriptions of surfaces, and creates and destroys the surfaces."""
