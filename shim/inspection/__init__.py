"""Finds a program's DirectX calls by reading it. Nothing is run.

program, index              read the file
decoding, routines          find its code
machine, calls, lifting     sum up what one routine does, in `values`
flow, cells, graph          follow those between routines and through memory, to `things`
reach, search               choose the routines to read, and start again after a wrong guess
naming, findings            make the `report`, which `text` and `page` show
"""
