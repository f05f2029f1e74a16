"""This package looks after the game's process: its files, its threads and its exit."""
