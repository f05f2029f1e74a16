"""Triangles, from a game's vertices to pixels. Each folder here is a renderer."""
