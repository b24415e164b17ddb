"""Reads a whole movie: its metadata, text and links."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from docproc_browser.config.sections.flash import FlashSettings
from docproc_browser.flash import addresses, markup
from docproc_browser.flash.container import COMPRESSIONS
from docproc_browser.flash.layout import texts_in_order
from docproc_browser.flash.limits import MAX_NESTED_MOVIES, MAX_NESTING, Budget, LimitError
from docproc_browser.flash.model import Definitions
from docproc_browser.flash.reader import FIRST_UNICODE_VERSION
from docproc_browser.flash.scripts.findings import Findings, Target
from docproc_browser.flash.scripts.follow import follow_scripts
from docproc_browser.flash.scripts.values import HOLE
from docproc_browser.flash.tags import read_tags
from docproc_browser.schemas.flash_pb2 import Flash

_UNDECODED = re.compile("[\udc80-\udcff][\x01-\x7f\udc80-\udcff]*")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff]")
_MAX_FLASH_VARS = 1000
_ENCODING_SAMPLE_SIZE = 1 << 16


@dataclass
class Movie:
    metadata: Flash
    lines: list[str] = field(default_factory=list)
    links: list[Target] = field(default_factory=list)  # as written, not resolved
    problems: list[tuple[str, str]] = field(default_factory=list)  # code and message


def read_movie(data: bytes, settings: FlashSettings, url: str = "", flash_vars: str = "") -> Movie:
    """All that can be read of bytes for which `is_swf` holds. Damage and limits are reported, never raised."""
    query = url.partition("#")[0].partition("?")[2]
    variables = dict(parse_qsl(f"{query}&{flash_vars}")[:_MAX_FLASH_VARS])
    reading = _Reading(Budget(settings), url)
    metadata = reading.read(memoryview(data), variables, 0)
    metadata.javascript.extend(reading.javascript)
    lines = [line for block in reading.blocks for line in block]
    return Movie(metadata, lines, list(reading.links.values()), reading.budget.problems)


class _Reading:
    """Gathers the results of a movie and of those nested in it."""

    def __init__(self, budget: Budget, url: str) -> None:
        self.budget = budget
        self.url = url
        self.blocks: dict[tuple[str, ...], None] = {}  # a button has its label once for each state
        self.links: dict[tuple[str, bool], Target] = {}
        self.javascript: dict[str, None] = {}

    def read(self, data: memoryview, variables: dict[str, str], depth: int) -> Flash:
        budget = self.budget
        movie = Definitions(data[3], Flash(version=data[3], compression=COMPRESSIONS[bytes(data[:3])]))
        findings = Findings(budget)
        # What was read before a limit is still worth the later steps.
        self._within_limits(lambda: read_tags(data, movie, budget))
        if budget.settings.text or budget.settings.links:
            self._within_limits(lambda: self._find_static(movie, findings))
            self._within_limits(lambda: follow_scripts(movie, findings, self.url, variables))
        decode = self._decoder(movie, findings)
        _complete_metadata(movie, decode)
        self._within_limits(lambda: self._add(findings, decode))
        for nested in movie.nested:
            budget.movies -= 1
            if depth == MAX_NESTING or budget.movies < 0:
                budget.limited(f"movies are nested more than {MAX_NESTING} deep, or more than {MAX_NESTED_MOVIES}")
                break
            self.read(nested, {}, depth + 1)
        return movie.metadata

    def _within_limits(self, step: Callable[[], None]) -> None:
        try:
            step()
        except LimitError as error:
            self.budget.limited(str(error), error.code)

    def _find_static(self, movie: Definitions, findings: Findings) -> None:
        for url in movie.imports:
            findings.add_link(url, navigates=False)
        for text in texts_in_order(movie, self.budget):
            findings.add_text(text.text, text.html)

    def _decoder(self, movie: Definitions, findings: Findings) -> Callable[[str], str]:
        """Decodes what is in the encoding of the author's system, which only a Japanese font declares."""
        if movie.version >= FIRST_UNICODE_VERSION:
            return str
        strings: Iterable[str] = [
            *(text for text, _html in findings.texts),
            *(target.url for target in findings.links),
            *(name for names in movie.names.values() for name in names),
            *(font.name for font in movie.fonts.values()),
        ]
        sample = "\n".join(string for string in strings if _UNDECODED.search(string))[:_ENCODING_SAMPLE_SIZE]
        if not sample:
            return str
        from docproc_browser.resources.decoding import decode

        declared = "text/plain; charset=shift_jis" if any(font.shift_jis for font in movie.fonts.values()) else ""
        encoding, _ = decode(sample.replace("<", " ").encode("utf-8", "surrogateescape"), declared, self.url)
        return lambda text: _UNDECODED.sub(
            lambda run: run[0].encode("ascii", "surrogateescape").decode(encoding, "replace"), text
        )

    def _add(self, findings: Findings, decode: Callable[[str], str]) -> None:
        for target in findings.links:
            self._add_link(target._replace(url=decode(target.url)))
        for text, html in findings.texts:
            text = decode(text)
            if html:
                for url, navigates, label in markup.references_in(text):
                    self._add_link(Target(url, navigates, text=label.replace(HOLE, "")))
                text = markup.text_of(text)
            lines = (" ".join(_CONTROLS.sub("", line).split()) for line in text.replace(HOLE, " ").splitlines())
            self.blocks[tuple(filter(None, lines))] = None

    def _add_link(self, target: Target) -> None:
        url = target.url.strip()
        if addresses.is_javascript(url):
            self._within_limits(lambda: self._add_javascript(url, target.text))
            return
        url = addresses.passed_to_script(url) or url
        if HOLE in url and not target.navigates:
            # What is only known at run time in the query of a load is nearly always there to defeat caches.
            path, _, query = url.partition("?")
            query = "&".join(parameter for parameter in query.split("&") if HOLE not in parameter)
            url = f"{path}?{query}" if query else path
        if HOLE not in url and addresses.is_link(url):
            self.links.setdefault((url, target.navigates), target._replace(url=url))

    def _add_javascript(self, script: str, text: str) -> None:
        self.budget.check_time()
        if HOLE not in script:
            self.javascript[script] = None
        for url in addresses.opened_by(script):
            self._add_link(Target(url, True, text=text))


def _complete_metadata(movie: Definitions, decode: Callable[[str], str]) -> None:
    metadata = movie.metadata
    for font in movie.fonts.values():
        movie.add_name("fonts", font.name)
    for name, values in movie.names.items():
        getattr(metadata, name).extend(map(decode, values))
    if movie.abc or "actionscript3" in metadata.attributes:
        metadata.actionscript_version = 3
    elif any(symbol.startswith("__Packages.") for symbol in metadata.symbols):  # how classes are exported
        metadata.actionscript_version = 2
    elif any(script.code.strip(b"\0") for script in movie.scripts):
        metadata.actionscript_version = 1
