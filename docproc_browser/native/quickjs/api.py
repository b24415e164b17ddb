"""The part of QuickJS's C API that the engine uses, from the build that this process has chosen."""

from typing import Any

from cffi import FFI

from docproc_browser.errors import IncompatibleBuildError
from docproc_browser.native.quickjs import builds

BUILD = builds.find_build(builds.wanted)


def open_engine(declarations: str) -> tuple[Any, Any]:
    ffi = FFI()
    ffi.cdef(declarations)
    lib = ffi.dlopen(BUILD.path)
    if missing := [name for name in dir(lib) if not hasattr(lib, name)]:
        raise IncompatibleBuildError(f"{BUILD} does not export {', '.join(missing[:3])}")
    if ffi.sizeof("void *") != 8:
        raise IncompatibleBuildError(f"{BUILD} is not a 64-bit build")
    return ffi, lib


ffi, lib = open_engine(
    """
    typedef struct { int64_t bits; int64_t tag; } Value;
    typedef struct { int flags; Value value, getter, setter; } Descriptor;
    typedef struct { void *get_own_property, *others[6]; } ExoticMethods;
    typedef struct { const char *name; void *finalizer, *gc_mark, *call; ExoticMethods *exotic; } ClassDef;
    typedef struct Frame { struct Frame *previous; Value function, *arguments; } Frame;  /* JSStackFrame's start */
    typedef struct { int version, flags; const char *filename; int line; } EvalOptions;

    intptr_t JS_NewRuntime(void);
    void JS_FreeRuntime(intptr_t);
    void JS_SetMemoryLimit(intptr_t, size_t);
    void JS_SetMaxStackSize(intptr_t, size_t);
    void JS_SetGCThreshold(intptr_t, size_t);
    size_t JS_GetGCThreshold(intptr_t);
    void JS_SetInterruptHandler(intptr_t, void *, void *);
    void JS_SetHostPromiseRejectionTracker(intptr_t, void *, void *);
    void JS_SetModuleLoaderFunc(intptr_t, void *, void *, void *);
    int JS_ExecutePendingJob(intptr_t, intptr_t *);
    uint32_t JS_NewClassID(intptr_t, uint32_t *);
    int JS_NewClass(intptr_t, uint32_t, ClassDef *);

    intptr_t JS_NewContext(intptr_t);
    int JS_AddIntrinsicDOMException(intptr_t);
    void JS_FreeContext(intptr_t);
    Value JS_GetGlobalObject(intptr_t);
    Value JS_DupValue(intptr_t, Value);
    void JS_FreeValue(intptr_t, Value);
    void js_free(intptr_t, void *);
    char *js_strdup(intptr_t, const char *);

    Value JS_NewStringLen(intptr_t, const char *, size_t);
    char *JS_ToCStringLen2(intptr_t, size_t *, Value, bool);
    void JS_FreeCString(intptr_t, char *);
    Value JS_AtomToValue(intptr_t, uint32_t);
    uint32_t JS_GetScriptOrModuleName(intptr_t, int);
    void JS_FreeAtom(intptr_t, uint32_t);
    uint32_t JS_GetClassID(Value);
    Value JS_NewNumber(intptr_t, double);
    int JS_ToFloat64(intptr_t, double *, Value);
    Value JS_NewUint8ArrayCopy(intptr_t, const char *, size_t);
    int JS_GetTypedArrayType(Value);
    char *JS_GetUint8Array(intptr_t, size_t *, Value);
    Value JS_ParseJSON(intptr_t, const char *, size_t, const char *);
    Value JS_NewObjectClass(intptr_t, int);
    Value JS_NewCFunction2(intptr_t, void *, const char *, int, int, int);
    Value JS_GetPropertyStr(intptr_t, Value, const char *);
    int JS_SetPropertyStr(intptr_t, Value, const char *, Value);
    void JS_SetIsHTMLDDA(intptr_t, Value);
    int JS_PromiseState(intptr_t, Value);
    Value JS_PromiseResult(intptr_t, Value);

    Value JS_Call(intptr_t, Value, Value, int, Value *);
    Value JS_Eval2(intptr_t, const char *, size_t, EvalOptions *);
    Value JS_EvalFunction(intptr_t, Value);
    char *JS_WriteObject(intptr_t, size_t *, Value, int);
    Value JS_ReadObject(intptr_t, const char *, size_t, int);
    Value JS_GetImportMeta(intptr_t, intptr_t);
    Value JS_GetModuleNamespace(intptr_t, intptr_t);

    Value JS_GetException(intptr_t);
    bool JS_IsUncatchableError(Value);
    void JS_ResetUncatchableError(intptr_t);
    Value JS_Throw(intptr_t, Value);
    Value JS_ThrowTypeError(intptr_t, const char *, ...);
    Value JS_ThrowRangeError(intptr_t, const char *, ...);
    Value JS_ThrowDOMException(intptr_t, const char *, const char *, ...);
    """,
)

TAG_STRING, TAG_ROPE, TAG_OBJECT, TAG_INT, TAG_BOOL, TAG_NULL, TAG_UNDEFINED = -7, -6, -1, 0, 1, 2, 3
TAG_EXCEPTION, TAG_FLOAT = 6, 8
EVAL_MODULE, EVAL_COMPILE_ONLY = 1, 1 << 5
BYTECODE, STRIP_SOURCE, STRIP_DEBUG = 1, 1 << 4, 1 << 5
WRITABLE, ACCESSOR = 1 | 2, 1 | 16  # both configurable
UINT8_ARRAY = 2
PROMISE_REJECTED = 2
