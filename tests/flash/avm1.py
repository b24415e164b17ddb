"""Compiles ActionScript 1, spelled in Python's syntax, into the shapes that the authoring tool gave it.

`new(Class, ...)` constructs, `eval(name)` reads a variable, and in a function `x: var = ...` declares one.
"""

import ast
import struct
import textwrap

from tests.flash.swf import do_action, string, u16

_OPERATORS = {
    ast.Add: b"\x47",
    ast.Sub: b"\x0b",
    ast.Lt: b"\x48",
    ast.Gt: b"\x67",
    ast.Eq: b"\x49",
    ast.NotEq: b"\x49\x12",
}
_URL_FLAGS = {"getURL": 0x00, "loadMovie": 0x40, "loadVariables": 0xC0, "loadMovieNum": 0x00}
POP, NOT, GET_VARIABLE, SET_VARIABLE, STRING_ADD = b"\x17", b"\x12", b"\x1c", b"\x1d", b"\x21"
CALL_FRAME = b"\x9e\0\0"


def action(code, *parts):
    data = b"".join(parts)
    return bytes([code]) + u16(len(data)) + data


def get_url(url, window=""):
    return action(0x83, string(url), string(window))


def get_url_2(flags=0):
    return action(0x9A, bytes([flags]))


def push(*texts):
    return action(0x96, *(b"\0" + string(text) for text in texts))


def jump(offset, code=0x99):
    return action(code, struct.pack("<h", offset))


def compiled(source, registers=True):
    compiler = _Compiler(registers)
    code = compiler.block(ast.parse(textwrap.dedent(source)).body)
    return action(0x88, u16(len(compiler.pool)), *map(string, compiler.pool)) + code


def script(source, registers=True):
    return do_action(compiled(source, registers))


class _Compiler:
    def __init__(self, use_registers):
        self.use_registers = use_registers
        self.pool = []
        self.registers = {}

    def block(self, statements):
        return b"".join(map(self.statement, statements))

    def statement(self, node):
        match node:
            case ast.Expr(ast.Call(ast.Name(name), [url, *rest])) if name in _URL_FLAGS:
                window = self.value(rest[0]) if rest else self.constant("")
                post = 2 if len(rest) > 1 and rest[1].value == "POST" else 0
                return self.value(url) + window + get_url_2(_URL_FLAGS[name] | post)
            case ast.Expr(value):
                return self.value(value) + POP
            case ast.Assign([target], value):
                return self.assign(target, self.value(value))
            case ast.AugAssign(target, operator, value):
                return self.assign(target, self.value(ast.BinOp(target, operator, value)))
            case ast.AnnAssign(ast.Name(name), _, value):
                return self.constant(name) + self.value(value) + b"\x3c"
            case ast.Return(value):
                return self.value(value) + b"\x3e"
            case ast.FunctionDef(name, parameters, body):
                return self.function(name, parameters, body)
            case ast.If(test, body, otherwise):
                tail = self.block(otherwise)
                head = self.block(body) + (jump(len(tail)) if tail else b"")
                return self.value(test) + NOT + jump(len(head), 0x9D) + head + tail
            case ast.While(test, body):
                return self.loop(self.value(test) + NOT, self.block(body))
            case ast.For(target, holder, body):
                test = action(0x87, b"\0") + action(0x96, b"\x02") + b"\x49"
                body = self.assign(target, action(0x96, b"\x04\0")) + self.block(body)
                return self.value(holder) + b"\x55" + self.loop(test, body)
            case ast.With([item], body):
                body = self.block(body)
                return self.value(item.context_expr) + action(0x94, u16(len(body))) + body
        raise NotImplementedError(ast.dump(node))

    def loop(self, leaves, body):
        code = leaves + jump(len(body) + 5, 0x9D) + body
        return code + jump(-len(code) - 5)

    def assign(self, target, value):
        if not isinstance(target, ast.Name):
            return self.member(target) + value + b"\x4f"
        if target.id in self.registers:
            return value + action(0x87, bytes([self.registers[target.id]])) + POP
        return self.constant(target.id) + value + SET_VARIABLE

    def member(self, node):
        key = self.constant(node.attr) if isinstance(node, ast.Attribute) else self.value(node.slice)
        return self.value(node.value) + key

    def function(self, name, parameters, statements):
        names, outer = [parameter.arg for parameter in parameters.args], self.registers
        # Parameters that an inner function may capture stay variables.
        nested = any(isinstance(node, ast.Lambda) for statement in statements for node in ast.walk(statement))
        held = ["this", "_root", *([] if nested else names)]
        self.registers = {name: number for number, name in enumerate(held, 1)} if self.use_registers else {}
        registers, body = self.registers, self.block(statements)
        self.registers = outer
        if not self.use_registers:
            return action(0x9B, string(name), u16(len(names)), *map(string, names), u16(len(body))) + body
        declared = [bytes([registers.get(name, 0)]) + string(name) for name in names]
        return action(0x8E, string(name), u16(len(names)), b"\x10", u16(0x69), *declared, u16(len(body))) + body

    def constant(self, value):
        if isinstance(value, bool):
            return action(0x96, bytes([5, value]))
        if isinstance(value, int):
            return action(0x96, b"\x07", struct.pack("<i", value))
        if value is None:
            return action(0x96, b"\x03")
        if value not in self.pool:
            self.pool.append(value)
        index = self.pool.index(value)
        return action(0x96, bytes([8, index]) if index < 256 else b"\x09" + u16(index))

    def arguments(self, nodes):
        return b"".join(map(self.value, reversed(nodes))) + self.constant(len(nodes))

    def value(self, node):
        match node:
            case ast.Constant(value):
                return self.constant(value)
            case ast.Name(name) if name in self.registers:
                return action(0x96, bytes([4, self.registers[name]]))
            case ast.Name(name):
                return self.constant(name) + GET_VARIABLE
            case ast.Attribute() | ast.Subscript():
                return self.member(node) + b"\x4e"
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                return self.value(left) + self.value(right) + _OPERATORS[type(operator)]
            case ast.List(items):
                return self.arguments(items) + b"\x42"
            case ast.Dict(keys, values):
                pairs = (self.value(key) + self.value(value) for key, value in zip(keys, values, strict=True))
                return b"".join(pairs) + self.constant(len(keys)) + b"\x43"
            case ast.Lambda(parameters, body):
                return self.function("", parameters, [ast.Expr(body)])
            case ast.Call(ast.Name("eval"), [name]):
                return self.value(name) + GET_VARIABLE
            case ast.Call(ast.Name("new"), [ast.Name(name), *arguments]):
                return self.arguments(arguments) + self.constant(name) + b"\x40"
            case ast.Call(ast.Name(name), arguments):
                return self.arguments(arguments) + self.constant(name) + b"\x3d"
            case ast.Call(method, arguments):
                return self.arguments(arguments) + self.member(method) + b"\x52"
        raise NotImplementedError(ast.dump(node))
