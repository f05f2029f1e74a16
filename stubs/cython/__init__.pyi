# This stub describes Cython's pure-Python mode to mypy. shim/generate/stubs.py writes the rest.
from collections.abc import Iterator
from typing import Annotated, Any, Generic, Self, TypeAlias, TypeVar
from typing import cast as cast

_T = TypeVar("_T")

# C converts freely between numbers, and Cython checks those conversions itself.
bint: Any
char: Any
const: Any
double: Any
float: Any
int: Any
longlong: Any
short: Any
size_t: Any
uchar: Any
uint: Any
ulonglong: Any
ushort: Any
void: Any
p_char: Any
p_const_char: Any
p_double: Any
p_float: Any
p_int: Any
p_short: Any
p_uchar: Any
p_ulonglong: Any
p_void: Any

# A pointer has the members of what it points to.
pointer: TypeAlias = Annotated[_T, "pointer"]
volatile: TypeAlias = Annotated[_T, "volatile"]

class _ArrayMaker(type):
    def __getitem__(cls: _T, length: Any) -> _T: ...

class Struct(metaclass=_ArrayMaker):
    """A struct, a pointer to structs, or an array of structs."""

    def __init__(self, *values: Any, **named: Any) -> None: ...
    def __getitem__(self, index: Any) -> Self: ...
    def __setitem__(self, index: Any, value: Any) -> None: ...
    def __iter__(self) -> Iterator[Self]: ...
    def __add__(self, count: Any) -> Self: ...
    def __sub__(self, other: Any) -> Any: ...
    def __lt__(self, other: Any) -> bool: ...
    def __le__(self, other: Any) -> bool: ...

class Member(Generic[_T]):
    """A member that is a struct. cffi also takes a tuple for it."""

    def __get__(self, struct: object, kind: type) -> _T: ...
    def __set__(self, struct: object, value: _T | tuple[Any, ...]) -> None: ...

NULL: Any
gil: Any
nogil: Any

def address(value: _T) -> _T: ...
def declare(kind: type[_T], value: Any = ..., visibility: str = ...) -> _T: ...
def sizeof(kind: object) -> Any: ...
def ccall(function: _T) -> _T: ...
def cclass(kind: _T) -> _T: ...
def cfunc(function: _T) -> _T: ...
def exceptval(*, check: bool) -> Any: ...
def inline(function: _T) -> _T: ...
def with_gil(function: _T) -> _T: ...
