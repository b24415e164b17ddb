"""URL-like strings in scripts, comments, data attributes and text."""

import re
from collections.abc import Iterator

from docproc_browser.page.tree import Tree

_ABSOLUTE = re.compile(r"""(?<![\w.@/-])(?:https?://|www\.)[\w-][^\s"'`<>\\]*""", re.IGNORECASE)
_QUOTED = re.compile(r"""(?=(["'`])([\w./~%?#=&+,:@!-]{2,2000})\1)""")
_MODULE_CONTEXT = re.compile(r"(?:\b(?:require|import|define|resolve)\s*\(\s*\[?|\b(?:from|import))\s*$")
_EXTENSIONS = (
    "s?html?|xhtml|php[3-7]?|aspx?|jspx?|cfm|cgi|pdf|docx?|xlsx?|pptx?|rtf|csv|txt|xml|json|rss|zip|gz|swf|"
    "m?js|css|png|jpe?g|gif|svg|webp|avif|ico|mp[34]|webm|flv"
)
_FILE = re.compile(rf"(?![.#]\w)[^?#:,@]*[\w~%-]\.(?:{_EXTENSIONS})(?:[?#].*)?", re.IGNORECASE)
_PATH = re.compile(r"(?:\.{0,2}/[A-Za-z_~][\w~%-]+|//[\w-]+\.[a-z]{2})[^:]*|[\w./-]+\?\w+=.*")
_NOT_A_LINK = re.compile(
    r"(?:application|audio|font|image|message|model|multipart|text|video)/[\w+-]+(?:\.[\w+-]+){2,}$"  # vendors' types
    r"|/[^/]+/(?:g[imsuy]*|i[gmsuy]*)$"  # regular expressions
    r"|https?://(?:www\.w3\.org/(?:\d{4}|XML|TR/[^/]+/DTD)/|schema\.org|schemas\.|purl\.org/dc/|ns\.adobe\.com/)"
    r"|.*(?:\$\{|\{\{|%[sd]\b)"  # templates
    r"|(?:this|window|document|module|exports|jquery|node|vue|next)\.\w+$",  # property paths and products
    re.IGNORECASE,
)
_CLOSERS = {")": "(", "]": "[", "}": "{"}


def guesses(tree: Tree) -> Iterator[str]:
    code = [script.text().replace("\\/", "/") for script in tree.elements("script")] + tree.comments()
    for element in tree.html.css("*"):
        for name, value in element.attributes.items():
            if value and name.startswith("on"):
                code.append(value)
            elif value and (name.startswith("data-") or name == "value"):
                code.append(f'"{value}"')
            elif value and name == "href" and value.lstrip().lower().startswith("javascript:"):
                code.append(value)
    source = "\n".join(code)
    for candidate in (*_quoted(source), *_absolute(source), *_absolute(tree.text())):
        if not _NOT_A_LINK.match(candidate):
            yield candidate


def _absolute(text: str) -> Iterator[str]:
    for address in _ABSOLUTE.findall(text):
        address = address[:2000].rstrip(".,;:!?")
        while (opener := _CLOSERS.get(address[-1])) and address.count(opener) < address.count(address[-1]):
            address = address[:-1].rstrip(".,;:!?")
        yield address if address[0] in "hH" else f"http://{address}"


def _quoted(source: str) -> Iterator[str]:
    for string in _QUOTED.finditer(source):
        text, start = string[2], string.start()
        if (_FILE.fullmatch(text) or _PATH.fullmatch(text)) and not text.lower().startswith("www."):
            before = source[max(start - 20, 0) : start]
            # After "+", a string is only the tail of an address.
            if not _MODULE_CONTEXT.search(before) and not before.rstrip().endswith("+"):
                yield text
