"""Scripts may only improve a record: the rules that compare the rendered page with the served one."""

from docproc_browser.page.page import View
from docproc_browser.page.text import page_text

_PLACEHOLDER_LENGTH = 100  # a single line shorter than this may be a "Loading" notice
_SHORT_LINES_LENGTH = 30  # and so may several that are shorter than this together
_ERROR_LINES, _ERROR_LENGTH = 4, 250  # the most that a framework's error screen holds


def is_blanked(served: View, rendered: list[View]) -> bool:
    """Whether scripts took away all text and put no link or picture in its place."""
    if page_text(rendered) or not served.tree.text():
        return False
    return all(_addresses(view) <= _addresses(served) for view in rendered)


def _addresses(view: View) -> set[str | None]:
    elements = view.tree.elements("a area img video embed object param")
    return {node.attrs.get(name) for node in elements for name in ("href", "src", "data", "value")} - {None}


def is_wiped(served: View, rendered: list[View], *, stopped: bool) -> bool:
    """Whether most of real content gave way to much less, as when a framework fails and shows its error screen.

    Where scripts were `stopped`, even a short text is real content if its links are gone and none has come.
    """
    before, after = served.tree.text().split("\n"), page_text(rendered).split("\n")
    lost, gained = set(before) - set(after), set(after) - set(before)
    lost_length, gained_length = sum(map(len, lost)), sum(map(len, gained))
    if 2 * lost_length < sum(map(len, set(before))):
        return False
    lost_links = stopped and set().union(*map(_addresses, rendered)) < _addresses(served)
    if lost_length < (_PLACEHOLDER_LENGTH if len(lost) == 1 else _SHORT_LINES_LENGTH) and not lost_links:
        return False
    error_screen = len(gained) <= _ERROR_LINES and gained_length <= _ERROR_LENGTH
    return 4 * gained_length < lost_length or (
        error_screen and (len(gained) < len(lost) or gained_length < lost_length)
    )


def noscript_counts(served: View, result: list[View], *, failed: bool) -> bool:
    """Where scripts gave no text, and either they failed or <noscript> holds most of what the page has to say."""
    top = result[0].tree
    offers = top.elements("noscript")
    # Their markup is no shorter than its text, so most pages are spared another parse.
    if not offers or not (failed or sum(len(each.text()) for each in offers) > len(page_text(result))):
        return False
    if not set(top.text().splitlines()) <= set(served.tree.text().splitlines()):
        return False
    return failed or len(top.without_scripting.text()) > len(top.text()) + len(page_text(result))
