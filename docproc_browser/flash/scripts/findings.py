"""The text and addresses found so far."""

from typing import NamedTuple

from docproc_browser.flash.addresses import MAX_LENGTH
from docproc_browser.flash.limits import Budget


class Target(NamedTuple):
    url: str
    navigates: bool  # or else the movie loads it
    method: str = ""
    text: str = ""


class Findings:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.texts: dict[tuple[str, bool], None] = {}  # with whether it is HTML
        self.links: dict[Target, None] = {}

    def __len__(self) -> int:
        return len(self.texts) + len(self.links)

    def add_text(self, text: str, html: bool) -> None:
        if (text, html) not in self.texts:
            self.budget.keep(len(text) + _OVERHEAD)
            self.texts[text, html] = None

    def add_link(self, url: str, navigates: bool, method: str = "") -> None:
        target = Target(url, navigates, method)
        if len(url) <= MAX_LENGTH and target not in self.links:
            self.budget.keep(len(url) + _OVERHEAD)
            self.links[target] = None


_OVERHEAD = 16  # so that the budget bounds the number of findings too
