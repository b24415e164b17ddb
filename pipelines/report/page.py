"""Lays the figures out. The page is built as a tree, so what pages say can only ever be text in it."""

import re
from collections.abc import Sequence
from importlib.resources import files
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from docproc_browser.pipelines.report.examples import Example, Excerpt
from docproc_browser.pipelines.report.figures import SHOWN, TIME_BOUNDS, TRACKED, Figures, Ranking
from docproc_browser.pipelines.terminal import plural
from docproc_browser.version import VERSION

Rows = list[list[Element | str | int]]

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
# Control characters, and those that would reorder the text around them.
_UNFIT = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_STATUSES = {
    "rendered": "Fully rendered",
    "partial": "A dependency was missing, or a limit was reached",
    "fallback": "Scripts did harm or gave no page, so the served text stands",
    "not_a_page": "Neither a page nor a Flash file",
    "filtered": "Stopped by a filter",
    "unreadable": "Could not be read, or passed a limit",
    "failed": "A filter or an extractor raised an error, or ended its process",
    "unprocessed": "Holds no result",
}


def report_page(figures: Figures, title: str) -> bytes:
    head = _node(
        "head",
        _node("meta", charset="utf-8"),
        _node("meta", content=_POLICY, **{"http-equiv": "Content-Security-Policy"}),
        _node("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _node("title", f"Rendering report: {title}"),
        _node("style", files(__package__).joinpath("report.css").read_text("utf-8")),
    )
    body = _node(
        "main",
        _node("h1", "Rendering report ", _node("span.quiet", title)),
        _headlines(figures),
        _statuses(figures),
        _sites(figures),
        _times(figures),
        _slowest(figures),
        _ranking("missing", "Missing dependencies", ["Address", "Reason"], figures.missing),
        _ranking("errors", "Top script errors", ["Error"], figures.errors),
        _ranking("apis", "Missing APIs", ["Name"], figures.apis),
        _ranking("problems", "Problems", ["Code"], figures.problems),
        _examples(figures),
        _node("p.quiet", f"Made by docproc-browser {VERSION}."),
    )
    page = _node("html", head, _node("body", body), lang="en")
    return f"<!doctype html>{tostring(page, 'unicode', method='html')}".encode()


def _headlines(figures: Figures) -> Element:
    total = figures.total
    tiles = {
        "Records": f"{figures.statuses.total():,}",
        "Pages that gained from scripts": _percent(total.gaining, total.pages),
        "Text from scripts": _percent(total.text_gained, total.text),
        "Links from scripts": f"{total.links_gained:,}",
        "Median time a page": _time(figures.percentile(0.5)),
    }
    return _node("dl.tiles", *(_node("div", _node("dt", name), _node("dd", value)) for name, value in tiles.items()))


def _statuses(figures: Figures) -> Element:
    total = figures.statuses.total()
    rows: Rows = [
        [name, _node("td.quiet", told), count, _number(_percent(count, total)), _bar(count / total, name)]
        for name, told in _STATUSES.items()
        if (count := figures.statuses[name])
    ]
    return _section("statuses", "Statuses", _table(["Status", "Meaning", "#Records", "#Share", ""], rows))


def _sites(figures: Figures) -> Element:
    top = figures.sites.top(2 * SHOWN)
    most = max((tally.text_gained for _, tally in top), default=0) or 1
    rows: Rows = [
        [
            site,
            tally.pages,
            tally.gaining,
            tally.links_gained,
            _number(_percent(tally.text_gained, tally.text)),
            tally.text_gained,
            _bar(tally.text_gained / most),
        ]
        for (site,), tally in top
    ]
    columns = ["Site", "#Pages", "#Pages gaining", "#Links gained", "#Text from scripts", "#Characters gained", ""]
    return _section("sites", "Gain from scripts by site", _table(columns, rows), *_extent(figures.sites, len(top)))


def _times(figures: Figures) -> Element:
    used = [number for number, count in enumerate(figures.times) if count]
    if not used:
        return _section("times", "Time a page", _node("p.quiet", "None."))
    spans = (_span(*bounds) for bounds in pairwise((0, *TIME_BOUNDS)))
    labels = [*spans, f"over {_time(TIME_BOUNDS[-1])}"]
    columns = [
        _node(
            "li",
            _node("span.count", f"{figures.times[number]:,}"),
            _node("span.column", style=f"--share:{figures.times[number] / max(figures.times):.4f}"),
            _node("span.label", labels[number]),
        )
        for number in range(used[0], used[-1] + 1)
    ]
    half, most, nearly_all = (_time(figures.percentile(share)) for share in (0.5, 0.9, 0.99))
    told = f"Half of the pages took up to {half}, 90% up to {most} and 99% up to {nearly_all}."
    return _section("times", "Time a page", _node("p", told), _node("ol.histogram", *columns))


def _slowest(figures: Figures) -> Element:
    rows: Rows = [
        [
            page.url,
            _node("td.word", page.status + (f" ({page.problem})" if page.problem else "")),
            _number(_time(page.ms)),
            _bar(page.ms / (figures.slowest[0].ms or 1), page.status),
        ]
        for page in figures.slowest
    ]
    return _section("slowest", "Slowest pages", _table(["Page", "Status", "#Time", ""], rows))


def _ranking(name: str, title: str, columns: list[str], ranking: Ranking) -> Element:
    top = ranking.top()
    rows: Rows = [
        [
            _node("td", _node("code", first), _node("small", f"first on {tally.example}")),
            *(_node("td.word", word) for word in rest),
            tally.pages,
            _bar(tally.pages / top[0][1].pages),
        ]
        for (first, *rest), tally in top
    ]
    return _section(name, title, _table([*columns, "#Records", ""], rows), *_extent(ranking, len(top)))


def _extent(ranking: Ranking, shown: int) -> list[Element]:
    if not ranking.exact:
        return [_node("p.quiet", f"The top {shown} of over {TRACKED:,}. With so many, these figures may be too low.")]
    return [_node("p.quiet", f"The top {shown} of {len(ranking.tallies):,}.")] if len(ranking.tallies) > shown else []


def _examples(figures: Figures) -> Element:
    parts = [_example(example) for example in figures.examples]
    if parts:
        parts.insert(0, _node("p", "Lines that the other side lacks are marked."))
    elif figures.total.text_gained:
        parts = [_node("p.quiet", "The records do not hold the served pages, as after --drop-content.")]
    else:
        parts = [_node("p.quiet", "Scripts added no text.")]
    return _section("examples", "Served against rendered text", *parts)


def _example(example: Example) -> Element:
    heading = _node("h3", example.url, " ", _node("span.quiet", f"+{plural(example.gained, 'character')}"))
    return _node("article", heading, _side("Served", example.served, "del"), _side("Rendered", example.rendered, "ins"))


def _side(title: str, excerpt: Excerpt, mark: str) -> Element:
    lines = [_node("p", _node(mark, line) if differs else line, dir="auto") for line, differs in excerpt.lines]
    before = [_node("p.quiet", f"{plural(excerpt.before, 'line')} before")] if excerpt.before else []
    after = [_node("p.quiet", f"{plural(excerpt.after, 'more line')}")] if excerpt.after else []
    return _node("div", _node("h4", title), *before, *(lines or [_node("p.quiet", "No text")]), *after)


def _section(name: str, title: str, *parts: Element) -> Element:
    return _node("section", _node("h2", title), *parts, id=name)


def _table(columns: Sequence[str], rows: Rows) -> Element:
    """A column whose name starts with # holds numbers."""
    if not rows:
        return _node("p.quiet", "None.")
    head = _node("tr", *(_node("th.number" if name[:1] == "#" else "th", name.lstrip("#")) for name in columns))
    return _node("table", _node("thead", head), _node("tbody", *(_node("tr", *map(_cell, row)) for row in rows)))


def _cell(value: Element | str | int) -> Element:
    if isinstance(value, int):
        return _number(f"{value:,}")
    return _node("td", value) if isinstance(value, str) else value


def _number(text: str) -> Element:
    return _node("td.number", text)


def _bar(share: float, kind: str = "") -> Element:
    return _node("td.chart", _node(f"span.bar.{kind}", style=f"width:{share:.2%}") if share > 0 else "")


def _node(selector: str, *children: Element | str, **attributes: str) -> Element:
    """`selector` is a tag and its classes, such as p.quiet. The text comes before the elements."""
    tag, _, classes = selector.partition(".")
    attributes |= {"class": classes.replace(".", " ").strip()} if classes else {}
    node = Element(tag, attributes)
    node.text = _UNFIT.sub("\ufffd", "".join(child for child in children if isinstance(child, str)))
    node.extend([child for child in children if not isinstance(child, str)])
    return node


def _percent(part: int, whole: int) -> str:
    share = part / (whole or 1)
    return "< 0.1%" if 0 < share < 0.001 else "> 99.9%" if 0.999 < share < 1 else f"{share:.1%}".replace(".0%", "%")


def _span(least: int, most: int) -> str:
    return f"{least}–{most} ms" if most < 1000 else f"{least / 1000:g}–{most / 1000:g} s"


def _time(ms: float) -> str:
    return f"{ms / 1000:,.3g} s" if ms >= 999.5 else f"{ms:.0f} ms" if ms >= 10 else f"{ms:.2g} ms"
