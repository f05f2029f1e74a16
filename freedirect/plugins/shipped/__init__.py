"""The plug-ins that a name alone stands for. They are examples too."""
