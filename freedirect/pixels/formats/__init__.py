"""This package converts pixels between RGB, indexed, YUV and DXT formats."""
