"""The text of a whole page: each frame's in the place of its element, and pop-ups' at the end."""

from collections.abc import Iterator

from docproc_browser.page.page import View
from docproc_browser.page.tree import Tree


def stretches(views: list[View], *, drop_hidden: bool = False, noscript: bool = False) -> Iterator[tuple[int, str]]:
    """Each stretch of text in reading order, with the number of the view that it is from."""
    trees = [view.tree for view in views]
    if noscript:
        trees[0] = trees[0].without_scripting
    unread = dict(enumerate(trees))
    while unread:
        yield from _read(next(iter(unread)), unread, drop_hidden)


def page_text(views: list[View], *, drop_hidden: bool = False, noscript: bool = False) -> str:
    return "\n".join(text for _, text in stretches(views, drop_hidden=drop_hidden, noscript=noscript))


def _read(number: int, unread: dict[int, Tree], drop_hidden: bool) -> Iterator[tuple[int, str]]:
    tree = unread.pop(number)
    empty = True
    for passage in tree.passages(drop_hidden):
        if isinstance(passage, str):
            found = [(number, passage)]
        else:
            found = list(_read(passage.number, unread, drop_hidden)) if passage.number in unread else []
        if found and (isinstance(passage, str) or passage.shown):
            empty = False
            yield from found
    # A frameset whose frames did not arrive has only what it offers to browsers without frames.
    if empty and tree.elements("frameset") and tree.alternatives and (text := tree.alternatives.text()):
        yield number, text
