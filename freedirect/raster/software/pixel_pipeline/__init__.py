"""This package textures, fogs and blends a batch of fragments, and writes them to the target."""
