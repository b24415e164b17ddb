"""Sets headers on a page's requests."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from docproc_browser.filters.base import Filter
from docproc_browser.resources.messages import Request
from docproc_browser.schemas import Document

_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_VALUE = re.compile(r"[\t\x20-\x7e]+")


@dataclass
class RequestHeaders(Filter):
    """Headers are often credentials, so they go only to the `hosts` named: exact, *.example.com, or * for all."""

    headers: Mapping[str, str] | Sequence[str] = field(repr=False, metadata={"secret": True})  # or "Name: value" lines
    hosts: Sequence[str]

    name = "request_headers"
    weight = 300

    def __post_init__(self) -> None:
        given = [self.headers] if isinstance(self.headers, str) else self.headers
        pairs = given.items() if isinstance(given, Mapping) else [line.partition(":")[::2] for line in given]
        self._headers = tuple((name.strip(), str(value).strip()) for name, value in pairs)
        for number, (name, value) in enumerate(self._headers, 1):
            if not _NAME.fullmatch(name) or not _VALUE.fullmatch(value):
                raise ValueError(f"header {number} is not one line of ASCII in the form 'Name: value'")
        self._names = {name.lower() for name, _ in self._headers}
        self._hosts = [host.lower() for host in ([self.hosts] if isinstance(self.hosts, str) else self.hosts)]
        for host in self._hosts:
            if "/" in host or (host != "*" and "*" in host.removeprefix("*.")):
                raise ValueError(f"{host!r} is not a host name, *.DOMAIN or *")

    def before_fetch(self, request: Request, document: Document) -> Request:
        host = urlsplit(request.url).hostname or ""
        if not any(host.endswith(given[1:]) if given.startswith("*") else host == given for given in self._hosts):
            return request
        others = tuple(header for header in request.headers if header[0].lower() not in self._names)
        return replace(request, headers=others + self._headers)
