"""This package implements COM: interface pointers, reference counts, and dispatch to Python."""
