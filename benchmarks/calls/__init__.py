"""This package times every slot of the API table, on freedirect and on Wine's DLLs."""
