"""This package writes the log and the call trace."""
