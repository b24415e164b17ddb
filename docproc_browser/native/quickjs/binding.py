"""A small binding to QuickJS: runtimes, realms, calls in both directions and bytecode."""

import re
import resource
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from itertools import dropwhile, islice
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import orjson

from docproc_browser.native.quickjs import api, internals
from docproc_browser.native.quickjs.api import ffi, lib
from docproc_browser.native.quickjs.builds import STEPS_PER_POLL

# Half of the process's stack, up to what allows about as many nested calls as Chromium does.
STACK_BYTES = min(16 << 20, resource.getrlimit(resource.RLIMIT_STACK)[0] % (1 << 64) // 2)
FIRST_COLLECTION_BYTES = 32 << 20  # most documents end before this, and so are never collected

_FRAMES_SEARCHED = 100
_COLLECTS, _NEVER = api.BUILD.traits.collects_cycles, 1 << 62
_UNCHECKED = b"\xff" * api.BUILD.traits.checksum_bytes
_UNDEFINED, _NULL, _EXCEPTION = (0, api.TAG_UNDEFINED), (0, api.TAG_NULL), (0, api.TAG_EXCEPTION)
_SURROGATE = re.compile("[\ud800-\udfff]")
_size, _double, _job_context = ffi.new("size_t *"), ffi.new("double *"), ffi.new("intptr_t *")


class Value(NamedTuple):
    """A reference to a JavaScript object. As a host function's argument it lasts for that call only."""

    bits: int
    tag: int


class ThrownError(Exception):
    """A JavaScript exception is pending. Leaving a host function with this passes it on to the caller."""


class HostError(Exception):
    """Thrown into the page as a TypeError, a RangeError, or the DOMException of that name."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


class Embedder(Protocol):
    def call(self, context: "Context", arguments: list[Any]) -> object: ...
    def charge_for(self, service: str, size: int, calls: int) -> None: ...
    def begin_callback(self) -> bool: ...
    def end_callback(self, context: "Context", threw: bool, runs_microtasks: bool) -> bool:
        """Whether an exception goes on to the caller."""

    def should_interrupt(self) -> bool: ...
    def ran_out_of_memory(self) -> None: ...
    def find_global(self, context: "Context", name: str) -> Value | None:
        """A property descriptor, as the result of the last call into `context`."""

    def track_rejection(self, context: "Context", promise: Value, reason: object, handled: bool) -> None: ...
    def resolve_module(self, context: "Context", referrer: str, specifier: str) -> str: ...
    def load_module(self, context: "Context", name: str) -> Value: ...


class Runtime:
    """One heap with any number of realms. A process has one at a time."""

    current: ClassVar["Runtime"]

    def __init__(self, embedder: Embedder, memory_bytes: int) -> None:
        Runtime.current = self
        self.embedder = embedder
        self.contexts: dict[int, Context] = {}
        self.finders: dict[int, Context] = {}
        self.bytes_copied = 0  # between Python and JavaScript
        self._scratch: Context | None = None
        self.pointer = pointer = lib.JS_NewRuntime()
        self._most_bytes = memory_bytes * 3 // 2  # see has_outgrown_memory
        lib.JS_SetMemoryLimit(pointer, self._most_bytes)
        lib.JS_SetMaxStackSize(pointer, STACK_BYTES)
        lib.JS_SetGCThreshold(pointer, min(FIRST_COLLECTION_BYTES, memory_bytes // 4) if _COLLECTS else _NEVER)
        lib.JS_SetInterruptHandler(pointer, _should_interrupt, ffi.NULL)
        lib.JS_SetHostPromiseRejectionTracker(pointer, _track_rejection, ffi.NULL)
        lib.JS_SetModuleLoaderFunc(pointer, _resolve_module, _load_module, ffi.NULL)
        self.finder_class = lib.JS_NewClassID(pointer, ffi.new("uint32_t *"))
        lib.JS_NewClass(pointer, self.finder_class, _FINDER_CLASS)

    def has_outgrown_memory(self) -> bool:
        """Whether a collection has left more than the limit in use. A page can catch an error, but cannot hide this.

        The engine collects next at half as much again as the last collection left, so never after such a one.
        Without collections, all that is allocated counts as in use.
        """
        if not _COLLECTS:
            return internals.allocated_bytes(self.pointer) > self._most_bytes * 2 // 3
        return bool(lib.JS_GetGCThreshold(self.pointer) > self._most_bytes)

    def poll_after(self, steps: int) -> bool:
        """Has every realm call `should_interrupt` after so many steps. Returns whether one has just done so."""
        has_polled = False
        for context in self.contexts.values():
            has_polled = has_polled or context.countdown[0] == STEPS_PER_POLL
            context.countdown[0] = steps
        return has_polled

    def is_in_page_code(self) -> bool:
        """Whether the innermost function, built-ins aside, is the page's."""
        for level, frame in enumerate(internals.frames(self.pointer)):
            if internals.is_interpreted(frame):
                return bool(self._address_at(level))
        return False

    def running_script(self) -> str:
        """The address of the innermost of the page's functions that is running."""
        levels = islice(enumerate(internals.frames(self.pointer)), _FRAMES_SEARCHED)
        return next(filter(None, (self._address_at(level) for level, _ in levels)), "")

    def callers_of(self, function: Value) -> Iterator[Value]:
        """The functions below its innermost call, the nearest first."""
        frames = islice(self._frames_from(function), 1, None)
        return (Value(frame.function.bits, frame.function.tag) for frame in frames)

    def arguments_of(self, function: Value) -> list[Value] | None:
        """Those of its innermost call, if it is running."""
        frame = next(self._frames_from(function), None)
        return None if frame is None else [Value(item.bits, item.tag) for item in internals.arguments_of(frame)]

    def _frames_from(self, function: Value) -> Iterator[Any]:
        frames = internals.frames(self.pointer)
        return dropwhile(lambda frame: (frame.function.bits, frame.function.tag) != function, frames)

    def _address_at(self, level: int) -> str:
        """Empty for built-ins and the platform's functions, whose files have no name or, for debugging, a path."""
        context = next(iter(self.contexts.values()))
        atom = lib.JS_GetScriptOrModuleName(context.pointer, level)
        if not atom:
            return ""
        name = str(context._take(lib.JS_AtomToValue(context.pointer, atom)))
        lib.JS_FreeAtom(context.pointer, atom)
        return "" if ":" not in name and name.endswith(".js") else name

    def run_jobs(self) -> "Context | None":
        """A microtask checkpoint, up to a job that throws. Returns that job's realm, with the exception pending."""
        while True:
            for _ in range(1000):
                outcome = lib.JS_ExecutePendingJob(self.pointer, _job_context)
                if outcome <= 0:
                    return self.contexts[_job_context[0]] if outcome else None
            if self.embedder.should_interrupt():  # a job costs far more than the one step that it may count as
                return None

    def compile_apart(self, source: str, name: str, keep_lines: bool) -> bytes:
        """A module's bytecode, compiled in a realm that runs nothing. Without source, its functions look native."""
        self._scratch = self._scratch or Context(self)
        strip = api.STRIP_SOURCE | (0 if keep_lines else api.STRIP_DEBUG)
        return self._scratch.write(self._scratch.compile(source, name, 1, module=True), strip)

    def close(self) -> None:
        for context in self.contexts.values():
            for value in context.kept:
                lib.JS_FreeValue(context.pointer, value)
        for pointer in self.contexts:
            lib.JS_FreeContext(pointer)
        lib.JS_FreeRuntime(self.pointer)
        self.forget()

    def forget(self) -> None:
        """Breaks the cycles, so that Python frees the document's objects now."""
        for context in self.contexts.values():
            context.__dict__.clear()
        self.__dict__.clear()


class Context:
    """A realm. Every object that it hands to Python is kept until the runtime closes."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.pointer: int = lib.JS_NewContext(runtime.pointer)
        if not self.pointer:
            raise HostError("RangeError", "out of memory")
        first = next(iter(runtime.contexts), None)
        if first and api.BUILD.traits.omits_dom_exception:
            lib.JS_AddIntrinsicDOMException(self.pointer)
        if first and api.BUILD.traits.seeds_hashes_by_realm:
            internals.hash_seed(self.pointer)[0] = internals.hash_seed(first)[0]
        self.countdown = internals.countdown(self.pointer)
        self.kept: list[Value] = []
        runtime.contexts[self.pointer] = self

    def copy_with(self, embedder: Embedder) -> Self:
        """This runtime's only realm anew, for use after the heap has been put back to where it stands now."""
        context = copy(self)
        runtime = Runtime.current = context.runtime = copy(self.runtime)
        runtime.embedder = embedder
        runtime.contexts = {self.pointer: context}
        runtime.finders = dict.fromkeys(runtime.finders, context)
        context.kept = []
        return context

    def global_object(self) -> Any:
        return self._take(lib.JS_GetGlobalObject(self.pointer))

    def host_function(self) -> Any:
        """The function through which JavaScript reaches `Embedder.call`."""
        return self._take(lib.JS_NewCFunction2(self.pointer, _call_host, b"host", 1, 0, 0))

    def callback_function(self) -> Any:
        """`enter(run, a, b, c, runsMicrotasks)` calls `run(a, b, c)` between the embedder's two notices."""
        return self._take(lib.JS_NewCFunction2(self.pointer, _enter, b"enter", 5, 0, 0))

    @contextmanager
    def uncounted(self) -> Iterator[None]:
        """For a few steps of our own that are taken or not depending on what is cached."""
        steps, self.countdown[0] = self.countdown[0], STEPS_PER_POLL
        try:
            yield
        finally:
            self.countdown[0] = steps

    def global_finder(self) -> Any:
        """A prototype that asks `Embedder.find_global`. Unlike a Proxy, it lets unknown names throw."""
        finder = self._take(lib.JS_NewObjectClass(self.pointer, self.runtime.finder_class))
        self.runtime.finders[finder.bits] = self
        return finder

    def get(self, target: Value, name: str) -> Any:
        return self._take(lib.JS_GetPropertyStr(self.pointer, target, name.encode()))

    def set(self, target: Value, name: str, value: object) -> None:
        if lib.JS_SetPropertyStr(self.pointer, target, name.encode(), self.to_javascript(value)) < 0:
            raise ThrownError

    def call(self, function: Value, *arguments: object) -> Any:
        values = [self.to_javascript(argument) for argument in arguments]
        result = lib.JS_Call(self.pointer, function, _UNDEFINED, len(values), values)
        for value in values:
            lib.JS_FreeValue(self.pointer, value)
        return self._take(result)

    def compile(self, source: str, name: str, line: int, module: bool) -> Value:
        """Code for `run`, which must follow unless it is a module."""
        filename, data = ffi.new("char[]", name.encode()), source.encode()
        flags = api.EVAL_COMPILE_ONLY | (api.EVAL_MODULE if module else 0)
        options = ffi.new("EvalOptions *", (1, flags, filename, line))
        return _checked(lib.JS_Eval2(self.pointer, data, len(data), options))

    def write(self, code: Value, strip: int = 0) -> bytes:
        buffer = lib.JS_WriteObject(self.pointer, _size, code, api.BYTECODE | strip)
        if not buffer:
            raise ThrownError
        ffi.memmove(buffer + 1, _UNCHECKED, len(_UNCHECKED))  # bytecode.py changes names in it
        bytecode: bytes = ffi.unpack(buffer, _size[0])
        lib.js_free(self.pointer, buffer)
        return bytecode

    def read(self, bytecode: bytes) -> Value:
        """Code for `run`. The engine trusts bytecode, so it must come from this process's `write`."""
        return _checked(lib.JS_ReadObject(self.pointer, bytecode, len(bytecode), api.BYTECODE))

    def run(self, code: Value, keep_result: bool = False) -> Any:
        result = lib.JS_EvalFunction(self.pointer, code)
        if keep_result:
            return self._take(result)
        return lib.JS_FreeValue(self.pointer, _checked(result))

    def run_module(self, module: Value) -> Any:
        """Evaluates a module, and returns the promise of its end."""
        return self._take(lib.JS_EvalFunction(self.pointer, lib.JS_DupValue(self.pointer, module)))

    def import_now(self, module: Value) -> Any:
        """Evaluates a module without top-level await, and returns its exports."""
        promise = self.run_module(module)
        if lib.JS_PromiseState(self.pointer, promise) == api.PROMISE_REJECTED:
            lib.JS_Throw(self.pointer, lib.JS_PromiseResult(self.pointer, promise))
            raise ThrownError
        return self._take(lib.JS_GetModuleNamespace(self.pointer, module.bits))

    def import_meta(self, module: Value) -> Any:
        return self._take(lib.JS_GetImportMeta(self.pointer, module.bits))

    def take_exception(self) -> Any:
        lib.JS_ResetUncatchableError(self.pointer)
        return self._take(lib.JS_GetException(self.pointer))

    def describe_exception(self) -> str | None:
        """Takes the pending exception as text. None for a lack of memory, where the engine may throw only null."""
        try:
            error = self.take_exception()
            message = self.get(error, "message") if isinstance(error, Value) else error
        except ThrownError:
            self.take_exception()
            return "its message cannot be read"
        return None if error is None or message == "out of memory" else str(message)

    def has_uncatchable_exception(self) -> bool:
        """An interruption or, in newer builds, any of the engine's internal errors, such as a lack of memory."""
        error = lib.JS_GetException(self.pointer)
        is_uncatchable: bool = lib.JS_IsUncatchableError(error)
        lib.JS_Throw(self.pointer, error)
        return is_uncatchable

    def keep(self, value: Value) -> Any:
        return self._take(lib.JS_DupValue(self.pointer, value))

    def mark_as_document_all(self, value: Value) -> None:
        lib.JS_SetIsHTMLDDA(self.pointer, value)

    def to_python(self, value: Any) -> Any:
        """Primitives and Uint8Arrays are copied; other objects are borrowed."""
        tag = value.tag
        if api.TAG_STRING <= tag <= api.TAG_ROPE:
            buffer = lib.JS_ToCStringLen2(self.pointer, _size, value, False)
            if not buffer:
                raise ThrownError
            data = ffi.unpack(buffer, _size[0])
            self.runtime.bytes_copied += len(data)
            lib.JS_FreeCString(self.pointer, buffer)
            try:
                return data.decode()
            except UnicodeDecodeError:
                return _SURROGATE.sub("\ufffd", data.decode(errors="surrogatepass"))
        if tag == api.TAG_INT:
            return ((value.bits & 0xFFFFFFFF) ^ 0x80000000) - 0x80000000
        if tag == api.TAG_BOOL:
            return bool(value.bits & 1)
        if tag in (api.TAG_NULL, api.TAG_UNDEFINED):
            return None
        if tag == api.TAG_FLOAT:
            lib.JS_ToFloat64(self.pointer, _double, value)
            return int(_double[0]) if _double[0].is_integer() else _double[0]
        if lib.JS_GetTypedArrayType(value) == api.UINT8_ARRAY:
            buffer = lib.JS_GetUint8Array(self.pointer, _size, value)
            data = ffi.unpack(buffer, _size[0]) if buffer else b""
            self.runtime.bytes_copied += len(data)
            return data
        return Value(value.bits, tag)

    def to_javascript(self, value: object) -> Any:
        """A new reference. Lists and dicts travel as JSON, which the engine reads natively."""
        if value is None:
            return _NULL
        if isinstance(value, str):
            data = value.encode()
            self.runtime.bytes_copied += len(data)
            return lib.JS_NewStringLen(self.pointer, data, len(data))
        if isinstance(value, bool):
            return value, api.TAG_BOOL
        if isinstance(value, Value):
            return lib.JS_DupValue(self.pointer, value)
        if isinstance(value, int | float):
            return lib.JS_NewNumber(self.pointer, value)
        if isinstance(value, bytes):
            self.runtime.bytes_copied += len(value)
            return lib.JS_NewUint8ArrayCopy(self.pointer, value, len(value))
        data = orjson.dumps(value)
        self.runtime.bytes_copied += len(data)
        return lib.JS_ParseJSON(self.pointer, data, len(data), b"")

    def throw(self, error: HostError) -> None:
        message = ffi.new("char[]", str(error).encode())
        if error.name == "TypeError":
            lib.JS_ThrowTypeError(self.pointer, b"%s", message)
        elif error.name == "RangeError":
            lib.JS_ThrowRangeError(self.pointer, b"%s", message)
        else:
            lib.JS_ThrowDOMException(self.pointer, error.name.encode(), b"%s", message)

    def _take(self, raw: Any) -> Any:
        if raw.tag == api.TAG_EXCEPTION:
            raise ThrownError
        result = self.to_python(raw)
        if isinstance(result, Value):
            self.kept.append(result)
        elif raw.tag < 0:
            lib.JS_FreeValue(self.pointer, raw)
        return result


def _checked(raw: Any) -> Value:
    if raw.tag == api.TAG_EXCEPTION:
        raise ThrownError
    return Value(raw.bits, raw.tag)


def _on_call(pointer: int, _this: object, count: int, values: Any) -> Any:
    runtime = Runtime.current
    context = runtime.contexts[pointer]
    try:
        before = runtime.bytes_copied
        arguments = [context.to_python(values[index]) for index in range(count)]
        runtime.embedder.charge_for(arguments[0], runtime.bytes_copied - before, 1)
        result = runtime.embedder.call(context, arguments)
        before = runtime.bytes_copied
        value = context.to_javascript(result)
        if runtime.bytes_copied != before:
            runtime.embedder.charge_for(arguments[0], runtime.bytes_copied - before, 0)
        return value
    except HostError as error:
        context.throw(error)
    except MemoryError:
        runtime.embedder.ran_out_of_memory()
        context.throw(HostError("RangeError", "out of memory"))
    except ThrownError:
        pass
    return _EXCEPTION


def _on_enter(pointer: int, _this: object, _count: int, values: Any) -> Any:
    runtime = Runtime.current
    if not runtime.embedder.begin_callback():
        return _UNDEFINED
    result = lib.JS_Call(pointer, values[0], _UNDEFINED, 3, values + 1)
    threw = result.tag == api.TAG_EXCEPTION
    goes_on = runtime.embedder.end_callback(runtime.contexts[pointer], threw, values[4].bits & 1)
    return _UNDEFINED if threw and not goes_on else result


def _on_missing_global(pointer: int, descriptor: Any, finder: Any, atom: int) -> int:
    runtime = Runtime.current
    context = runtime.finders[finder.bits]  # the script that asks may be another frame's
    try:
        name = context._take(lib.JS_AtomToValue(pointer, atom))
        found = None if isinstance(name, Value) else runtime.embedder.find_global(context, name)
    except ThrownError:
        return -1
    if found is None:
        return 0
    if descriptor:
        value, getter, setter = (lib.JS_GetPropertyStr(pointer, found, key) for key in (b"value", b"get", b"set"))
        descriptor[0] = (api.ACCESSOR if getter.tag == api.TAG_OBJECT else api.WRITABLE, value, getter, setter)
    lib.JS_FreeValue(pointer, context.kept.pop())  # `found`: a loop may ask for a name a million times
    return 1


def _on_rejection(pointer: int, promise: Any, reason: Any, handled: bool, _opaque: object) -> None:
    runtime = Runtime.current
    context = runtime.contexts[pointer]
    try:
        runtime.embedder.track_rejection(context, context.to_python(promise), context.to_python(reason), handled)
    except ThrownError:
        context.take_exception()


def _on_resolve(pointer: int, referrer: Any, specifier: Any, _opaque: object) -> Any:
    runtime = Runtime.current
    if runtime._scratch and pointer == runtime._scratch.pointer:
        return lib.js_strdup(pointer, referrer)  # compiling resolves imports; a module can always find itself
    names = (ffi.string(name).decode(errors="replace") for name in (referrer, specifier))
    return lib.js_strdup(pointer, runtime.embedder.resolve_module(runtime.contexts[pointer], *names).encode())


def _on_load(pointer: int, name: Any, _opaque: object) -> int:
    runtime = Runtime.current
    try:
        return runtime.embedder.load_module(runtime.contexts[pointer], ffi.string(name).decode()).bits
    except ThrownError:
        return 0


_call_host = ffi.callback("Value(intptr_t, Value, int, Value *)", _on_call, error=_UNDEFINED)
_enter = ffi.callback("Value(intptr_t, Value, int, Value *)", _on_enter, error=_UNDEFINED)
_should_interrupt = ffi.callback("int(void *, void *)", lambda *_: Runtime.current.embedder.should_interrupt())
_track_rejection = ffi.callback("void(intptr_t, Value, Value, bool, void *)", _on_rejection)
_resolve_module = ffi.callback("char *(intptr_t, char *, char *, void *)", _on_resolve)
_load_module = ffi.callback("intptr_t(intptr_t, char *, void *)", _on_load)
_find_global = ffi.callback("int(intptr_t, Descriptor *, Value, uint32_t)", _on_missing_global)
_FINDER_NAME, _FINDER_METHODS = ffi.new("char[]", b"WindowProperties"), ffi.new("ExoticMethods *", [_find_global])
_FINDER_CLASS = ffi.new("ClassDef *", {"name": _FINDER_NAME, "exotic": _FINDER_METHODS})
