"""XML-RPC that is safe to parse and carries any text."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from inspect import signature
from typing import Any
from xml.parsers import expat
from xmlrpc.client import INVALID_METHOD_PARAMS, METHOD_NOT_FOUND, PARSE_ERROR, Fault, Marshaller, Unmarshaller

from docproc_browser.config.names import unknown

MAX_DEPTH = 200

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Stock clients write these as they are, though XML forbids them, or in the case of CR reads them as LF.
_RAW = re.compile(rb"[\x00-\x08\x0b-\x1f]|\xef\xbf[\xbe\xbf]")
_STRING = re.compile(rb"<(?:string|name)>[^<]*")


def answer(body: bytes, methods: Mapping[str, Callable[..., Any]]) -> bytes:
    """The response to a call of one of `methods`, which may raise Fault."""
    try:
        name, arguments = _parse(body)
        if name not in methods:
            raise Fault(METHOD_NOT_FOUND, unknown("method", name[:100], methods))
        try:
            signature(methods[name]).bind(*arguments)
        except TypeError as error:
            raise Fault(INVALID_METHOD_PARAMS, f"{name}: {error}") from None
        return response((methods[name](*arguments),))
    except Fault as fault:
        return response(fault)


def response(values: tuple[Any] | Fault) -> bytes:
    markup = _Writer().dumps(values).replace("\r", "&#13;")
    # Only the name of a struct's member can still hold what XML cannot.
    markup = _NOT_XML.sub("\ufffd", markup)
    return f"<?xml version='1.0'?>\n<methodResponse>\n{markup}</methodResponse>\n".encode()


def _parse(body: bytes) -> tuple[str, tuple[Any, ...]]:
    if _RAW.search(body):
        body = _STRING.sub(lambda text: _RAW.sub(_as_element, text[0]), body)
    reader = _Reader()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.CharacterDataHandler = reader.data
    parser.StartDoctypeDeclHandler = _refuse_doctype  # and with it every entity
    try:
        parser.Parse(body, True)
        return reader.getmethodname() or "", reader.close()
    except Exception as error:  # the standard library raises a different error for each malformed value
        raise Fault(PARSE_ERROR, f"not an XML-RPC call: {str(error)[:200]}") from None


def _as_element(raw: re.Match[bytes]) -> bytes:
    return b'<char code="%d"/>' % ord(raw[0].decode())


def _refuse_doctype(*declaration: object) -> None:
    raise ValueError("a DOCTYPE is not allowed")


class _Reader(Unmarshaller):
    def __init__(self) -> None:
        super().__init__(use_builtin_types=True)
        self.xml(None, False)  # type: ignore[arg-type]  # expat has already decoded the text
        self._depth = 0

    def start(self, tag: str, attrs: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ValueError(f"elements are nested more than {MAX_DEPTH} deep")
        if tag == "char":
            self.data(chr(int(attrs["code"])))
        else:
            super().start(tag, attrs)

    def end(self, tag: str) -> None:
        self._depth -= 1
        super().end(tag)


def _write_text(writer: Marshaller, value: str, write: Callable[[str], object]) -> None:
    if _NOT_XML.search(value):
        writer.dump_bytes(value.encode(errors="surrogatepass"), write)
    else:
        writer.dump_unicode(value, write)


def _write_number(writer: Marshaller, value: int | Decimal, write: Callable[[str], object]) -> None:
    widths = (("int", 31), ("i8", 63), ("biginteger", float("inf")))
    bits = (~value if value < 0 else value).bit_length() if isinstance(value, int) else None
    tag = "bigdecimal" if bits is None else next(tag for tag, most in widths if bits <= most)
    write(f"<value><{tag}>{value}</{tag}></value>\n")


class _Writer(Marshaller):
    def __init__(self) -> None:
        super().__init__(allow_none=True)
        own: dict[Any, Any] = {str: _write_text, int: _write_number, Decimal: _write_number}
        self.dispatch = self.dispatch | own
