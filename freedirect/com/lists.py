"""This module edits linked lists. Each operation takes constant time."""

from cython import NULL, cast, p_void, void
from cython import pointer as ptr
from cython.cimports.c_api import LinkedList, ListLink


def list_insert(
    items: ptr[LinkedList], link: ptr[ListLink], item: p_void, following: ptr[ListLink]
) -> void:
    """Insert a link that is in no list before `following`, or last if that is null."""
    link.item, link.owner, link.next = item, items, following
    link.previous = following.previous if following else items.last
    if link.previous:
        link.previous.next = link
    else:
        items.first = link
    if following:
        following.previous = link
    else:
        items.last = link
    items.count += 1


def list_append(items: ptr[LinkedList], link: ptr[ListLink], item: p_void) -> void:
    list_insert(items, link, item, NULL)


def list_remove(link: ptr[ListLink]) -> void:
    """Take a link out of its list, if it is in one."""
    items = cast(ptr[LinkedList], link.owner)
    if not items:
        return
    if link.previous:
        link.previous.next = link.next
    else:
        items.first = link.next
    if link.next:
        link.next.previous = link.previous
    else:
        items.last = link.previous
    items.count -= 1
    link.owner, link.previous, link.next = NULL, NULL, NULL
