"""This package holds debugging tools. They are loaded only if a setting asks for them."""
