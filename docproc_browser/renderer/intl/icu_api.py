"""ICU's C API, reached through icu4py, whose wheels bundle the library and its data but wrap little of it.

https://unicode-org.github.io/icu-docs/apidoc/released/icu4c/
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from cffi import FFI
from icu4py import icu_version_info, messageformat

from docproc_browser.native.quickjs.binding import HostError

CACHE_SIZE = 128  # ICU objects of each kind

_DECLARATIONS = """
    typedef void *Object; typedef const char *Name; typedef const char16_t *Text; typedef char16_t *Buffer;
    typedef int *Status;

    Name u_errorName(int);
    void udata_setFileAccess(int, Status);
    int u_strToLower(Buffer, int, Text, int, Name, Status);
    int u_strToUpper(Buffer, int, Text, int, Name, Status);
    Name uenum_next(Object, int *, Status);
    void uenum_close(Object);
    Object ures_openDirect(Name, Name, Status);
    Object ures_getByKey(Object, Name, Object, Status);
    Text ures_getStringByKey(Object, Name, int *, Status);
    void ures_close(Object);

    void uloc_setDefault(Name, Status);
    Object uloc_openAvailableByType(int, Status);
    int uloc_forLanguageTag(Name, char *, int, int *, Status);
    int uloc_toLanguageTag(Name, char *, int, bool, Status);
    int uloc_addLikelySubtags(Name, char *, int, Status);
    int uloc_minimizeSubtags(Name, char *, int, Status);
    Name uloc_toUnicodeLocaleType(Name, Name);
    bool uloc_isRightToLeft(Name);

    Object ucfpos_open(Status);
    void ucfpos_close(Object);
    int ucfpos_getCategory(Object, Status);
    int ucfpos_getField(Object, Status);
    void ucfpos_getIndexes(Object, int *, int *, Status);
    Text ufmtval_getString(Object, int *, Status);
    bool ufmtval_nextPosition(Object, Object, Status);
    Object ufieldpositer_open(Status);
    void ufieldpositer_close(Object);
    int ufieldpositer_next(Object, int *, int *);

    Object unumsys_open(Name, Status);
    Object unumsys_openByName(Name, Status);
    void unumsys_close(Object);
    Object unumsys_openAvailableNames(Status);
    Name unumsys_getName(Object);
    bool unumsys_isAlgorithmic(Object);
    Object unum_open(int, Text, int, Name, Object, Status);
    void unum_setAttribute(Object, int, int);
    Object unumf_openForSkeletonAndLocale(Text, int, Name, Status);
    void unumf_close(Object);
    Object unumf_openResult(Status);
    void unumf_formatDecimal(Object, Name, int, Object, Status);
    Object unumf_resultAsValue(Object, Status);
    Object unumrf_openForSkeletonWithCollapseAndIdentityFallback(Text, int, int, int, Name, Object, Status);
    void unumrf_close(Object);
    Object unumrf_openResult(Status);
    void unumrf_formatDecimalRange(Object, Name, int, Name, int, Object, Status);
    Object unumrf_resultAsValue(Object, Status);
    int ucurr_getDefaultFractionDigits(Text, Status);
    Text ucurr_getName(Text, Name, int, bool *, int *, Status);
    Object ucurr_openISOCurrencies(unsigned, Status);
    Object uplrules_openForType(Name, int, Status);
    void uplrules_close(Object);
    Object uplrules_getKeywords(Object, Status);
    int uplrules_selectFormatted(Object, Object, Buffer, int, Status);
    int uplrules_selectForRange(Object, Object, Buffer, int, Status);

    void ucal_setDefaultTimeZone(Text, Status);
    Object ucal_open(Text, int, Name, int, Status);
    void ucal_close(Object);
    int ucal_getAttribute(Object, int);
    int ucal_getDayOfWeekType(Object, int, Status);
    void ucal_setGregorianChange(Object, double, Status);
    Object ucal_getKeywordValuesForLocale(Name, Name, bool, Status);
    Object ucal_openTimeZoneIDEnumeration(int, Name, int *, Status);
    int ucal_getCanonicalTimeZoneID(Text, int, Buffer, int, bool *, Status);
    Object udat_open(int, int, Name, Text, int, Text, int, Status);
    void udat_close(Object);
    void udat_adoptNumberFormat(Object, Object);
    Object udat_getCalendar(Object);
    int udat_toPattern(Object, bool, Buffer, int, Status);
    int udat_formatForFields(Object, double, Buffer, int, Object, Status);
    Object udatpg_open(Name, Status);
    void udatpg_close(Object);
    int udatpg_getDefaultHourCycle(Object, Status);
    int udatpg_getBestPatternWithOptions(Object, Text, int, int, Buffer, int, Status);
    int udatpg_getSkeleton(Object, Text, int, Buffer, int, Status);
    int udatpg_getFieldDisplayName(Object, int, int, Buffer, int, Status);
    Object udtitvfmt_open(Name, Text, int, Text, int, Status);
    void udtitvfmt_close(Object);
    Object udtitvfmt_openResult(Status);
    void udtitvfmt_formatToResult(Object, double, double, Object, Status);
    Object udtitvfmt_resultAsValue(Object, Status);
    Object ureldatefmt_open(Name, Object, int, int, Status);
    void ureldatefmt_close(Object);
    Object ureldatefmt_openResult(Status);
    void ureldatefmt_closeResult(Object);
    void ureldatefmt_formatToResult(Object, double, int, Object, Status);
    void ureldatefmt_formatNumericToResult(Object, double, int, Object, Status);
    Object ureldatefmt_resultAsValue(Object, Status);

    Object ulistfmt_openForType(Name, int, int, Status);
    void ulistfmt_close(Object);
    Object ulistfmt_openResult(Status);
    void ulistfmt_formatStringsToResult(Object, Text *, int *, int, Object, Status);
    Object ulistfmt_resultAsValue(Object, Status);
    Object ucol_open(Name, Status);
    void ucol_close(Object);
    int ucol_getAttribute(Object, int, Status);
    void ucol_setAttribute(Object, int, int, Status);
    int ucol_getSortKey(Object, Text, int, char *, int);
    Object ucol_getKeywordValues(Name, Status);
    Object ucol_getKeywordValuesForLocale(Name, Name, bool, Status);
    Object ubrk_open(int, Name, Text, int, Status);
    void ubrk_close(Object);
    int ubrk_next(Object);
    int ubrk_getRuleStatus(Object);
    Object uldn_openForContext(Name, int *, int, Status);
    void uldn_close(Object);
    int uldn_localeDisplayName(Object, Name, Buffer, int, Status);
    int uldn_regionDisplayName(Object, Name, Buffer, int, Status);
    int uldn_scriptDisplayName(Object, Name, Buffer, int, Status);
    int uldn_keyValueDisplayName(Object, Name, Name, Buffer, int, Status);
"""
_SUFFIX = f"_{icu_version_info[0]}"  # ICU's symbols carry its major version
_BUFFER_OVERFLOW = 15
_NO_FILES = 3

ffi: Any = FFI()
ffi.cdef(_DECLARATIONS.replace("(", f"{_SUFFIX}("))
_lib = ffi.dlopen(messageformat.__file__)  # symbols are also found in the libraries that it links
NULL = ffi.NULL
_WITH_STATUS = frozenset(re.findall(r"(\w+)\(.*Status\)", _DECLARATIONS))


class IcuError(HostError):
    def __init__(self, status: int) -> None:
        super().__init__("RangeError", f"Internal error: {string(icu.u_errorName(status))}")
        self.status = status


class _Functions:
    """ICU's functions by their documented names. They raise IcuError instead of taking a status."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        native: Callable[..., Any] = getattr(_lib, name + _SUFFIX)

        def checked(*arguments: object) -> Any:
            status = ffi.new("int *")
            result = native(*arguments, status)
            if status[0] > 0:
                raise IcuError(status[0])
            return result

        function = checked if name in _WITH_STATUS else native
        setattr(self, name, function)
        return function


icu = _Functions()


def string(pointer: Any) -> str:
    value: str | bytes = ffi.string(pointer)
    return value if isinstance(value, str) else value.decode()


def length(text: str) -> int:
    """In UTF-16 code units, as ICU and JavaScript count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def written(write: Callable[[Any, int], int], kind: str = "char16_t[]") -> str:
    """What `write(buffer, capacity)` puts into a buffer that is large enough."""
    capacity = 256
    while True:
        buffer = ffi.new(kind, capacity)
        try:
            value: str | bytes = ffi.unpack(buffer, write(buffer, capacity))
        except IcuError as error:
            if error.status != _BUFFER_OVERFLOW:
                raise
            capacity *= 4
        else:
            return value if isinstance(value, str) else value.decode()


def names_in(enumeration: Any) -> list[str]:
    """Reads and closes an enumeration."""
    names = []
    while name := icu.uenum_next(enumeration, NULL):
        names.append(string(name))
    icu.uenum_close(enumeration)
    return names


@cache
def shared_result(service: str) -> Any:
    """The one object that a service formats into; a renderer does one thing at a time."""
    return getattr(icu, f"{service}_openResult")()


# Nothing comes from the host: no data file, no locale and no time zone.
icu.udata_setFileAccess(_NO_FILES)
icu.uloc_setDefault(b"en_US")
icu.ucal_setDefaultTimeZone("UTC")
