"""This package turns a game's vertices into pixels. Each sub-package is a renderer."""
