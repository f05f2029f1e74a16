"""This package routes, queues, sends and receives messages."""
