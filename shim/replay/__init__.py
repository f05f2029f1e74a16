"""This package turns a recording into images, an animation or a web page."""
