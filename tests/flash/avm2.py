"""Assembles a class of ActionScript 3 from listings: instructions apart by semicolons or lines, labels as `name:`."""

import re
import shlex

from tests.flash.swf import string, swf, tag, u32

# The opcode, and its operands: a name, a string, a number, a byte, a jump or a method.
_INSTRUCTIONS = {
    "add": (0xA0, ""),
    "callproperty": (0x46, "nu"),
    "callpropvoid": (0x4F, "nu"),
    "coerce": (0x80, "n"),
    "constructprop": (0x4A, "nu"),
    "constructsuper": (0x49, "u"),
    "debugline": (0xF0, "u"),
    "dup": (0x2A, ""),
    "findprop": (0x5D, "n"),
    "getlex": (0x60, "n"),
    "getlocal": (0x62, "u"),
    "getproperty": (0x66, "n"),
    "getscopeobject": (0x65, "b"),
    "getslot": (0x6C, "u"),
    "hasnext2": (0x32, "uu"),
    "iflt": (0x15, "j"),
    "ifstrictne": (0x1A, "j"),
    "iftrue": (0x11, "j"),
    "inclocal": (0xC2, "u"),
    "initproperty": (0x68, "n"),
    "jump": (0x10, "j"),
    "label": (0x09, ""),
    "lookupswitch": (0x1B, "w"),
    "newactivation": (0x57, ""),
    "newarray": (0x56, "u"),
    "newfunction": (0x40, "m"),
    "newobject": (0x55, "u"),
    "nextvalue": (0x23, ""),
    "pushbyte": (0x24, "b"),
    "pushscope": (0x30, ""),
    "pushstring": (0x2C, "s"),
    "returnvalue": (0x48, ""),
    "setlocal": (0x63, "u"),
    "setproperty": (0x61, "n"),
    "setslot": (0x6D, "u"),
    "this": (0xD0, ""),
}


def u30(*values):
    return b"".join(bytes([value]) if value < 128 else bytes([value & 127 | 128]) + u30(value >> 7) for value in values)


def _counted(items, implied=0):
    return u30(len(items) + implied) + b"".join(items)


def movie(*tags, **members):
    return swf(tag(69, u32(8)), *tags, do_abc(**members), version=10)


def do_abc(constructor="", constants=None, closures=None, names=("Main", "MovieClip"), **methods):
    """`names` are the class's and its base's. Methods take two parameters, and have one activation slot, `captured`.

    `[]` is a name taken from the stack.
    """
    assembler = _Assembler({"Main": constructor, "static": "", "script": "", **methods, **(closures or {})})
    index, name = assembler.methods.index, assembler.name
    traits = [u30(name(key.replace("set_", "")), 3 if "set_" in key else 1, 0, index(key)) for key in methods]
    static = [u30(name(key), 6, 0, 0, assembler.string(value), 1) for key, value in (constants or {}).items()]
    instance = u30(*map(name, names), 0, 0, 0) + _counted(traits)
    script = u30(2) + _counted([u30(name(names[0]), 4, 1, 0)])
    activation = _counted([u30(name("captured"), 0, 1, 0, 0)])
    bodies = [u30(number, 9, 9, 0, 9, len(code)) + code + u30(0) + activation for number, code in assembler.bodies()]
    multinames = [b"\x1b\x01" if text == "[]" else u30(7, 1, assembler.string(text)) for text in assembler.names]
    strings = [u30(len(text.encode())) + text.encode() for text in assembler.strings]
    pools = u30(0, 0, 0) + _counted(strings, 1) + u30(2, 0x16, 0) + u30(2, 1, 1) + _counted(multinames, 1)
    signatures = _counted([u30(2, 0, 0, 0, 0, 0)] * len(bodies))
    classes = _counted([instance]) + u30(1) + _counted(static)
    parts = pools, signatures, u30(0), classes, _counted([script]), _counted(bodies)
    return tag(82, u32(1), string(""), b"\x10\0\x2e\0", *parts)


class _Assembler:
    def __init__(self, listings):
        self.listings = listings
        self.methods = list(listings)
        self.strings, self.names = [], []

    def string(self, text):
        return self._intern(self.strings, text)

    def name(self, text):
        return self._intern(self.names, text)

    def _intern(self, pool, text):
        if text not in pool:
            pool.append(text)
        return pool.index(text) + 1

    def bodies(self):
        for number, listing in enumerate(self.listings.values()):
            lines = [shlex.split(line) for line in re.split("[;\n]", f"this; pushscope; {listing}") if line.strip()]
            labels = {}
            self._code(lines, labels)  # the first pass finds the labels
            yield number, self._code(lines, labels) + b"\x47"

    def _code(self, lines, labels):
        code = b""
        for mnemonic, *operands in lines:
            if mnemonic.endswith(":"):
                labels[mnemonic[:-1]] = len(code)
                continue
            opcode, kinds = _INSTRUCTIONS[mnemonic]
            origin = len(code) + (0 if kinds == "w" else 4)
            code += bytes([opcode])
            if kinds in ("j", "w"):
                first, *cases = ((labels.get(name, 0) - origin).to_bytes(3, "little", signed=True) for name in operands)
                code += first + (_counted(cases, -1) if cases else b"")
                continue
            for kind, operand in zip(kinds, operands, strict=True):
                code += u30({"n": self.name, "s": self.string, "m": self.methods.index}.get(kind, int)(operand))
        return code
