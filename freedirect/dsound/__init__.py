"""DirectSound: a file for each COM class or part of one."""
