"""This package transforms and lights vertices."""
