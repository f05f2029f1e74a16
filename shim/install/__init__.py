"""This package installs the bundle beside a game, and configures, checks and starts the game."""
