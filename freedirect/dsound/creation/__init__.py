"""This package creates and destroys sound buffers and their memory, in compiled code."""
