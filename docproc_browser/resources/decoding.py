"""Turns markup's bytes into text as a browser does."""

from w3lib.encoding import html_to_unicode


def decode(body: bytes, content_type: str, url: str) -> tuple[str, str]:
    """The encoding and the text."""
    return html_to_unicode(content_type, body, url=url)
