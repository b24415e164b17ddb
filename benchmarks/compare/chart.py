"""Sums up a comparison as ratios to Lightpanda's cheaper mode, and draws them."""

from typing import NamedTuple

ROW, LEFT, PIXELS_A_MS, TOP = 44, 90, 9, 36
COLOURS = {"docproc-browser": "#1f6feb", "Lightpanda": "#9aa4af"}


class Race(NamedTuple):
    corpus: str
    ours: float
    peer: float


def races(rows: list[dict]) -> list[Race]:
    found = []
    for corpus in dict.fromkeys(row["corpus"] for row in rows):
        costs = {row["who"]: row["cpu_ms_per_page"] for row in rows if row["corpus"] == corpus}
        peers = [cost for who, cost in costs.items() if who.startswith("lightpanda")]
        if "product" in costs and peers and corpus != "quirks":  # which is too small to time
            found.append(Race(corpus, costs["product"], min(peers)))
    return found


def as_svg(results: list[Race]) -> str:
    width = LEFT + round(PIXELS_A_MS * max(max(race.ours, race.peer) for race in results)) + 110
    parts = [f'<rect width="{width}" height="100%" fill="white"/>', '<text x="8" y="20">CPU ms a page</text>']
    for place, (name, colour) in enumerate(COLOURS.items()):
        x = 130 + 150 * place
        parts.append(f'<rect x="{x}" y="9" width="12" height="12" fill="{colour}"/>')
        parts.append(f'<text x="{x + 17}" y="20">{name}</text>')
    for number, race in enumerate(results):
        y = TOP + ROW * number
        parts.append(f'<text x="8" y="{y + 21}">{race.corpus}</text>')
        labels = (f"{race.ours:g} ({race.ours / race.peer:.2f}x)", f"{race.peer:g}")
        for offset, cost, colour, label in zip((0, 17), race[1:], COLOURS.values(), labels, strict=True):
            length = round(cost * PIXELS_A_MS)
            parts.append(f'<rect x="{LEFT}" y="{y + offset}" width="{length}" height="15" fill="{colour}"/>')
            parts.append(f'<text x="{LEFT + length + 6}" y="{y + offset + 12}">{label}</text>')
    size = f'width="{width}" height="{TOP + ROW * len(results)}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    return "\n".join([start, *parts, "</svg>\n"])
