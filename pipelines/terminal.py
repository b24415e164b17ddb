"""Text for people."""

from unicodedata import category


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """Pages choose much of what we print, so control characters are spelled out and cannot steer the terminal."""
    if text.isprintable():
        return text
    return "".join(ascii(each)[1:-1] if category(each) in ("Cc", "Cs") and each != "\t" else each for each in text)
