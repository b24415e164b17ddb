"""Tells addresses from the other things that movies pass as one."""

import re

_NOT_A_LINK = re.compile(r"(fscommand|print|printasbitmap|asfunction|event|vbscript|lingo|about|data):|#?$", re.I)
_ADDRESS = re.compile(
    r"(?:(?:https?|ftp|rtmp[a-z]*)://[^\s/]|mailto:\S|\.{0,2}/\w)[^\s<>]*+"
    r"|[^\s<>?#:,;()]+\.(?:[sxp]?html?|php\d?|aspx?|jsp|cfm|cgi|pl|do|pdf|docx?|zip|swf|xml|txt|css|json"
    r"|jpe?g|gif|png|mp[34]|flv|f4v|mov)(?:[?#][^\s<>]*+)?"
    r"|[\w-]++/(?:[\w-]++/)*+",
    re.I,
)
_SCRIPT_ANCHOR = re.compile(r"(?:event:|asfunction:[^,]*+,)\s*+(.*)", re.I)
_LITERAL = r"""(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
_ARGUMENT = re.compile(
    r"(?P<opener>\b(?:open|location\.assign|location\.replace)\s*+\(|\blocation(?:\.href)?\s*+=(?!=))?"
    rf"\s?(?P<before>\+\s?)?(?P<literals>{_LITERAL}(?:\s?\+\s?{_LITERAL})*+)(?P<after>\s?\+)?"
)
MAX_LENGTH = 4096


def is_link(target: str) -> bool:
    """False for commands to the player or its host, and for empty targets."""
    return not _NOT_A_LINK.match(target)


def is_javascript(target: str) -> bool:
    return target[:11].lower() == "javascript:"


def looks_like_address(text: str) -> bool:
    """For strings whose use is not known."""
    return len(text) <= MAX_LENGTH and bool(_ADDRESS.fullmatch(text))


def passed_to_script(target: str) -> str:
    """The address that an anchor hands to the movie's own script, or ""."""
    match = _SCRIPT_ANCHOR.fullmatch(target)
    return match[1] if match and looks_like_address(match[1]) else ""


def opened_by(script: str) -> list[str]:
    """The addresses that a javascript: target gives to window.open or location, or to a function of the page."""
    addresses = []
    for match in _ARGUMENT.finditer(" ".join(script[:MAX_LENGTH].split())):
        text = "".join(literal[1:-1] for literal in re.findall(_LITERAL, match["literals"]))
        text = re.sub(r"\\(.)", r"\1", text).strip()
        if not match["before"] and not match["after"] and (match["opener"] or looks_like_address(text)):
            addresses.append(text)
    return [address for address in addresses if is_link(address) and not is_javascript(address)]
