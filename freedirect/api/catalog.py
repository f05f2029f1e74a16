"""This module lists the DLLs, interfaces and slots. The generated C code uses the same indices.

A slot is one DLL export or one vtable entry.
"""

from freedirect.api import dlls

LIBRARIES = list(dlls.libraries())
DLLS = tuple(library.file_name for library in LIBRARIES)
INTERFACES = [interface for library in LIBRARIES for interface in library.interfaces]
SLOTS = [slot for library in LIBRARIES for slot in library.slots]
