"""This package has the filters with which the presenter scales a frame."""
