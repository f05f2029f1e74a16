from table cimport DWORD, RECT, Recipe, Sheet, Texture, Vertex

# How the two threads wake each other. A signal that nobody is waiting for is kept.
cdef struct Signals:
    void (*ring)() noexcept nogil
    bint (*await_ring)() noexcept nogil  # false: stop serving
    void (*answer)() noexcept nogil
    bint (*await_answer)() noexcept nogil  # false: the thread is dead

cdef enum Verb:
    AIM, GIVE_BACK, DROP, DETAIL, FILL, DRAW, FORGET

# One call, with the arguments that its verb has.
cdef struct Order:
    Verb verb
    Sheet *sheet
    Sheet *depth
    Texture *texture
    RECT area
    DWORD value, mask
    Recipe recipe
    Vertex *vertices
    int triangles

cdef enum:
    MOST_ORDERS = 128
    MOST_TRIANGLES = 2048

cdef struct Bundle:
    int order_count, triangle_count
    Order orders[MOST_ORDERS]
    Vertex vertices[3 * MOST_TRIANGLES]
