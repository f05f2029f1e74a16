"""This package turns triangles into spans, tests their depth, and interpolates fragments."""
