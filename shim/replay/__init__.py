"""Turns a recording into pictures, an animation or a page."""
