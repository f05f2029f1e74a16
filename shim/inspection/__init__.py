"""This package finds a program's DirectX calls by static analysis, without running it.

`binary` reads the file and finds its routines. `symbolic` summarises what each routine does.
`dataflow` follows interface pointers between routines and through memory. `naming` and `findings`
then fill in the `report`, which `text` and `page` format.
"""
