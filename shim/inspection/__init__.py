"""Finds a program's DirectX calls by reading it. Nothing is run.

`program` and `index` read the file; `decoding` and `routines` find its code; `machine`, `calls`
and `lifting` sum up what one routine does with its values; `flow` follows those values between
routines; `naming` and `findings` make the `report`; `text` and `page` show it.
"""
