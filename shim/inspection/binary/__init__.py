"""This package reads a program's file, and finds its instructions, references and routines."""
