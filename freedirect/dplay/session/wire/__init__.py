"""This package encodes and decodes the protocol's packets."""
