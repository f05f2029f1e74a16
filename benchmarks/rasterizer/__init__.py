"""This package times the software renderer natively, beside Mesa's llvmpipe."""
