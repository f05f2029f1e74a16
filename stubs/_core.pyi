# The cffi module inside freedirect-core.dll. shim/generate/embedding.py makes it from the table.
from typing import Any, TypeAlias

CData: TypeAlias = Any
ffi: Any
lib: Any
