"""This package is the compiled part of playback and capture, which never takes the GIL."""
