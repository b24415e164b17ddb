"""Changes names in the table of strings with which QuickJS's bytecode begins."""

import re

# In bytecode's table of names, the byte before an entry says whether it is a string or a registered symbol.
_FIELD_ENTRY, _SYMBOL_ENTRY = re.compile(rb"\x01(.)(\$\$[A-Z_]+)", re.DOTALL), b"\x02"


def with_symbols(bytecode: bytes, symbols: dict[str, str]) -> bytes:
    """Turns these property names into the registered symbols with those keys."""

    def to_symbol(found: re.Match[bytes]) -> bytes:
        field, rest = found[2][: found[1][0] >> 1].decode(), found[2][found[1][0] >> 1 :]
        return _SYMBOL_ENTRY + name_entry(symbols[field]) + rest if field in symbols else found[0]

    return _FIELD_ENTRY.sub(to_symbol, bytecode)


def name_entry(text: str) -> bytes:
    """A string as bytecode stores it: LEB128 of twice its length, then its bytes."""
    length, head = len(text) << 1, bytearray()
    while length > 0x7F:
        head.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes((*head, length)) + text.encode()
