"""This package implements DirectPlay.

Its modules are the COM objects that the game calls. The session package has the protocol, and the
transport package has the sockets. Import nothing here: the protocol must load without `_core`.
"""
