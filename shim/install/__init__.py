"""This package installs the built files beside a game, and configures, checks and starts it."""
