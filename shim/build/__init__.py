"""This package builds and verifies the bundle: the DLLs and runtime that go beside a game."""
