"""This package builds the DLLs and the bundle, and verifies the result."""
