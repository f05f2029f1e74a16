"""This package holds the plug-ins that come with freedirect. They also serve as examples."""
