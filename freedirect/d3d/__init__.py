"""Direct3D. Python keeps its objects; compiled modules hold its state, and draw."""
