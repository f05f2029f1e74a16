"""This package executes one routine symbolically, and summarises its calls, stores and results."""
