"""This package stores a device's states, and turns them into the renderer's pipeline state."""
