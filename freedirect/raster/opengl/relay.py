"""Takes calls from the game's threads to the one that has the context.

There the driver has stack enough, and disturbs no context of the game's. Fills and triangles gather
in one bundle while the other is carried out. The other calls wait for their answer.
"""

import cython
from cython.cimports.freedirect.raster.opengl import drawing, textures
from cython.cimports.freedirect.raster.renderer import Renderer
from cython.cimports.libc.string import memcpy
from cython.cimports.table import DWORD, HANDLE, RECT, Plane, Recipe, Sheet, Texture, Vertex

_renderer = cython.declare(Renderer)
_signals = cython.declare(Signals)
_bundles = cython.declare(Bundle[2])
_gathering = cython.declare(cython.pointer[Bundle], cython.address(_bundles[0]))
_sent = cython.declare(cython.pointer[Bundle], cython.address(_bundles[1]))
_awaited = cython.declare(cython.bint, False)
# At exit, Windows ends the thread before the game's last calls.
_dead = cython.declare(cython.bint, False)

# Answers.
_aimed = cython.declare(cython.bint)
_finest = cython.declare(Plane)


def renderer(signals: tuple[int, ...]) -> int:
    """Takes the addresses of the functions of `Signals`, and returns that of the `Renderer`."""
    global _renderer
    _take(signals)
    _renderer = Renderer(_aim, _give_back, _drop, _detail, _fill, _draw, _forget)
    return cython.cast(HANDLE, cython.address(_renderer))


def serve(signals: tuple[int, ...]) -> None:
    """For the thread that has the context."""
    _take(signals)
    with cython.nogil:
        while _signals.await_ring():
            for index in range(_sent.order_count):
                _carry_out(cython.address(_sent.orders[index]))
            _signals.answer()


def _take(signals: tuple[int, ...]) -> None:
    for index in range(cython.sizeof(Signals) // cython.sizeof(HANDLE)):
        cython.cast(cython.pointer[HANDLE], cython.address(_signals))[index] = signals[index]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _carry_out(order: cython.pointer[Order]) -> cython.void:
    global _aimed, _finest
    if order.verb == AIM:
        _aimed = drawing.aim(order.sheet, order.depth)
    elif order.verb == GIVE_BACK:
        drawing.give_back(order.sheet)
    elif order.verb == DROP:
        drawing.drop(order.sheet)
    elif order.verb == DETAIL:
        _finest = drawing.detail(order.sheet)
    elif order.verb == FILL:
        drawing.fill(order.sheet, order.area, order.value, order.mask)
    elif order.verb == DRAW:
        drawing.draw(cython.address(order.recipe), order.vertices, order.triangles)
    else:
        textures.forget(order.texture)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _aim(colour: cython.pointer[Sheet], depth: cython.pointer[Sheet]) -> cython.bint:
    _order(AIM, colour).depth = depth
    return _finish() and _aimed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _give_back(sheet: cython.pointer[Sheet]) -> cython.void:
    _order(GIVE_BACK, sheet)
    _finish()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _drop(sheet: cython.pointer[Sheet]) -> cython.void:
    _order(DROP, sheet)
    _finish()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _detail(sheet: cython.pointer[Sheet]) -> Plane:
    _order(DETAIL, sheet)
    return _finest if _finish() else Plane(cython.NULL, 0, 0, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fill(sheet: cython.pointer[Sheet], area: RECT, value: DWORD, mask: DWORD) -> cython.void:
    order = _order(FILL, sheet)
    order.area, order.value, order.mask = area, value, mask


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw(
    recipe: cython.pointer[Recipe], vertices: cython.pointer[Vertex], triangles: cython.int
) -> cython.void:
    while triangles:
        count: cython.int = min(triangles, cython.cast(cython.int, MOST_TRIANGLES))
        if _gathering.triangle_count + count > MOST_TRIANGLES:
            _send()
        order = _order(DRAW, cython.NULL)
        order.recipe, order.triangles = recipe[0], count
        order.vertices = cython.address(_gathering.vertices[3 * _gathering.triangle_count])
        memcpy(order.vertices, vertices, 3 * count * cython.sizeof(Vertex))
        _gathering.triangle_count += count
        vertices += 3 * count
        triangles -= count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _forget(texture: cython.pointer[Texture]) -> cython.void:
    _order(FORGET, cython.NULL).texture = texture
    _finish()
    texture.kept = cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _order(verb: Verb, sheet: cython.pointer[Sheet]) -> cython.pointer[Order]:
    if _gathering.order_count == MOST_ORDERS:
        _send()
    order = cython.address(_gathering.orders[_gathering.order_count])
    _gathering.order_count += 1
    order.verb, order.sheet = verb, sheet
    return order


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _send() -> cython.void:
    global _gathering, _sent, _awaited
    _await()
    _gathering, _sent = _sent, _gathering
    _gathering.order_count = _gathering.triangle_count = 0
    _awaited = True
    _signals.ring()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _await() -> cython.void:
    global _awaited, _dead
    if _awaited and not _dead:
        _dead = not _signals.await_answer()
    _awaited = False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _finish() -> cython.bint:
    _send()
    _await()
    return not _dead
