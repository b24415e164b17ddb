"""ICU's C API, reached through icu4py, whose wheels bundle the library and its data but wrap little of it.

https://unicode-org.github.io/icu-docs/apidoc/released/icu4c/
"""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from cffi import FFI
from icu4py import icu_version_info, messageformat

from docproc_browser.native.quickjs.binding import HostError

CACHE_SIZE = 128  # ICU objects of each kind

_TYPES = """
    typedef void *Object, *Owned, *Names; typedef int *Status;
    typedef const char *Name; typedef const char16_t *Text; typedef char *Chars; typedef char16_t *Buffer;
"""
_DECLARATIONS = """
    Name u_errorName(int);
    void udata_setFileAccess(int, Status);
    int u_strToLower(Buffer, int, Text, int, Name, Status);
    int u_strToUpper(Buffer, int, Text, int, Name, Status);
    Name uenum_next(Object, int *, Status);
    void uenum_close(Object);
    Owned ures_openDirect(Name, Name, Status);
    Owned ures_getByKey(Object, Name, Object, Status);
    Text ures_getStringByKey(Object, Name, int *, Status);

    void uloc_setDefault(Name, Status);
    Names uloc_openAvailableByType(int, Status);
    int uloc_forLanguageTag(Name, Chars, int, int *, Status);
    int uloc_toLanguageTag(Name, Chars, int, bool, Status);
    int uloc_addLikelySubtags(Name, Chars, int, Status);
    int uloc_minimizeSubtags(Name, Chars, int, Status);
    Name uloc_toUnicodeLocaleType(Name, Name);
    bool uloc_isRightToLeft(Name);

    Owned ucfpos_open(Status);
    int ucfpos_getCategory(Object, Status);
    int ucfpos_getField(Object, Status);
    void ucfpos_getIndexes(Object, int *, int *, Status);
    Text ufmtval_getString(Object, int *, Status);
    bool ufmtval_nextPosition(Object, Object, Status);
    Owned ufieldpositer_open(Status);
    int ufieldpositer_next(Object, int *, int *);

    Owned unumsys_open(Name, Status);
    Owned unumsys_openByName(Name, Status);
    Names unumsys_openAvailableNames(Status);
    Name unumsys_getName(Object);
    bool unumsys_isAlgorithmic(Object);
    Object unum_open(int, Text, int, Name, Object, Status);
    void unum_setAttribute(Object, int, int);
    Owned unumf_openForSkeletonAndLocale(Text, int, Name, Status);
    void unumf_formatDecimal(Object, Name, int, Object, Status);
    Owned unumrf_openForSkeletonWithCollapseAndIdentityFallback(Text, int, int, int, Name, Object, Status);
    void unumrf_formatDecimalRange(Object, Name, int, Name, int, Object, Status);
    int ucurr_getDefaultFractionDigits(Text, Status);
    Text ucurr_getName(Text, Name, int, bool *, int *, Status);
    Names ucurr_openISOCurrencies(unsigned, Status);
    Owned uplrules_openForType(Name, int, Status);
    Names uplrules_getKeywords(Object, Status);
    int uplrules_selectFormatted(Object, Object, Buffer, int, Status);
    int uplrules_selectForRange(Object, Object, Buffer, int, Status);

    void ucal_setDefaultTimeZone(Text, Status);
    Owned ucal_open(Text, int, Name, int, Status);
    int ucal_getAttribute(Object, int);
    int ucal_getDayOfWeekType(Object, int, Status);
    void ucal_setGregorianChange(Object, double, Status);
    Names ucal_getKeywordValuesForLocale(Name, Name, bool, Status);
    Names ucal_openTimeZoneIDEnumeration(int, Name, int *, Status);
    int ucal_getCanonicalTimeZoneID(Text, int, Buffer, int, bool *, Status);
    Owned udat_open(int, int, Name, Text, int, Text, int, Status);
    void udat_adoptNumberFormat(Object, Object);
    Object udat_getCalendar(Object);
    int udat_toPattern(Object, bool, Buffer, int, Status);
    int udat_formatForFields(Object, double, Buffer, int, Object, Status);
    Owned udatpg_open(Name, Status);
    int udatpg_getDefaultHourCycle(Object, Status);
    int udatpg_getBestPatternWithOptions(Object, Text, int, int, Buffer, int, Status);
    int udatpg_getSkeleton(Object, Text, int, Buffer, int, Status);
    int udatpg_getFieldDisplayName(Object, int, int, Buffer, int, Status);
    Owned udtitvfmt_open(Name, Text, int, Text, int, Status);
    void udtitvfmt_formatToResult(Object, double, double, Object, Status);
    Owned ureldatefmt_open(Name, Object, int, int, Status);
    void ureldatefmt_closeResult(Object);
    void ureldatefmt_formatToResult(Object, double, int, Object, Status);
    void ureldatefmt_formatNumericToResult(Object, double, int, Object, Status);

    Owned ulistfmt_openForType(Name, int, int, Status);
    void ulistfmt_formatStringsToResult(Object, Text *, int *, int, Object, Status);
    Owned ucol_open(Name, Status);
    int ucol_getAttribute(Object, int, Status);
    void ucol_setAttribute(Object, int, int, Status);
    int ucol_getSortKey(Object, Text, int, char *, int);
    Names ucol_getKeywordValues(Name, Status);
    Names ucol_getKeywordValuesForLocale(Name, Name, bool, Status);
    Owned ubrk_open(int, Name, Text, int, Status);
    int ubrk_next(Object);
    int ubrk_getRuleStatus(Object);
    Owned uldn_openForContext(Name, int *, int, Status);
    int uldn_localeDisplayName(Object, Name, Buffer, int, Status);
    int uldn_regionDisplayName(Object, Name, Buffer, int, Status);
    int uldn_scriptDisplayName(Object, Name, Buffer, int, Status);
    int uldn_keyValueDisplayName(Object, Name, Name, Buffer, int, Status);
"""
for _service in set(re.findall(r"Owned (\w+)_", _DECLARATIONS)):
    _DECLARATIONS += f"void {_service}_close(Object);"
for _service in ("unumf", "unumrf", "udtitvfmt", "ureldatefmt", "ulistfmt"):
    _DECLARATIONS += f"Object {_service}_openResult(Status); Object {_service}_resultAsValue(Object, Status);"
_SUFFIX = f"_{icu_version_info[0]}"  # ICU's symbols carry its major version
_BUFFER_OVERFLOW = 15
_NO_FILES = 3

ffi: Any = FFI()
ffi.cdef(_TYPES + _DECLARATIONS.replace("(", f"{_SUFFIX}("))
_lib = ffi.dlopen(messageformat.__file__)  # symbols are also found in the libraries that it links
NULL = ffi.NULL


class IcuError(HostError):
    def __init__(self, status: int) -> None:
        super().__init__("RangeError", f"Internal error: {string(icu.u_errorName(status))}")
        self.status = status


class _Functions:
    """ICU's functions by their documented names, with its conventions handled as their declarations say.

    A `Status` is left out, and raises IcuError. A `Buffer` or `Chars` and its capacity are left out, and what is
    written there is returned. `Names` come as a list. What is `Owned` is closed when Python drops it.
    """

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function: Callable[..., Any] = getattr(_lib, name + _SUFFIX)
        ((result, parameters),) = re.findall(rf"(\w+) {name}\((.*?)\)", _DECLARATIONS)
        for index, parameter in reversed(list(enumerate(parameters.split(", ")))):
            if parameter == "Status":
                function = partial(_checked, function)
            elif parameter in ("Buffer", "Chars"):
                function = partial(_written, function, index, "char[]" if parameter == "Chars" else "char16_t[]")
        if result == "Names":
            function = partial(_names, function)
        elif result == "Owned":
            function = partial(_owned, function, getattr(self, f"{name.partition('_')[0]}_close"))
        setattr(self, name, function)
        return function


icu = _Functions()


def string(pointer: Any) -> str:
    value: str | bytes = ffi.string(pointer)
    return value if isinstance(value, str) else value.decode()


def length(text: str) -> int:
    """In UTF-16 code units, as ICU and JavaScript count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _checked(function: Callable[..., Any], *arguments: object) -> Any:
    status = ffi.new("int *")
    result = function(*arguments, status)
    if status[0] > 0:
        raise IcuError(status[0])
    return result


def _written(function: Callable[..., int], index: int, kind: str, *arguments: object, capacity: int = 256) -> str:
    buffer = ffi.new(kind, capacity)
    try:
        value: str | bytes = ffi.unpack(buffer, function(*arguments[:index], buffer, capacity, *arguments[index:]))
    except IcuError as error:
        if error.status != _BUFFER_OVERFLOW:
            raise
        return _written(function, index, kind, *arguments, capacity=capacity * 4)
    return value if isinstance(value, str) else value.decode()


def _names(function: Callable[..., Any], *arguments: object) -> list[str]:
    enumeration = _owned(function, icu.uenum_close, *arguments)
    return [string(name) for name in iter(partial(icu.uenum_next, enumeration, NULL), NULL)]


def _owned(function: Callable[..., Any], close: Callable[..., None], *arguments: object) -> Any:
    return ffi.gc(function(*arguments), close)


@cache
def shared_result(service: str) -> Any:
    """The one object that a service formats into; a renderer does one thing at a time."""
    return getattr(icu, f"{service}_openResult")()


# Nothing comes from the host: no data file, no locale and no time zone.
icu.udata_setFileAccess(_NO_FILES)
icu.uloc_setDefault(b"en_US")
icu.ucal_setDefaultTimeZone("UTC")
