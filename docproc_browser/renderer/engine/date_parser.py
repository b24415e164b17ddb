"""Date.parse as Chromium does it. The standard defines one format, and pages rely on how the rest are guessed.

The page's time zone is UTC. https://tc39.es/ecma262/#sec-date.parse
"""

import math
import re
from collections import deque
from datetime import date

_MAX_LENGTH = 1000
_MAX_MILLISECONDS = 8.64e15
_DAYS_IN_400_YEARS = 146_097
_EPOCH = date(1970, 1, 1).toordinal()

# As much of YYYY-MM-DD as there is, with a hyphen after it.
_ISO_DATE = re.compile(r"(\d{4}|[+-]\d{6})(?!\d)(?:-(0[1-9]|1[0-2])(?!\d)(?:-([0-2]\d|3[01])(?!\d)|-)?|-)?")
_ISO_TIME = re.compile(r"T(\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?(?:Z|([+-])([01]\d|2[0-3]):?([0-5]\d))?", re.IGNORECASE)
_TOKEN = re.compile(r"[0-9]+|\s+|[^\0-@\s]+|.", re.DOTALL)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ZONES = {"z": 0, "ut": 0, "utc": 0, "gmt": 0, "edt": -4, "est": -5, "cdt": -5, "cst": -6}
_ZONES |= {"mdt": -6, "mst": -7, "pdt": -7, "pst": -8}


def parse_date(text: str) -> float:
    """Milliseconds since 1970, or NaN."""
    if len(text) > _MAX_LENGTH:
        return math.nan
    iso = _ISO_DATE.match(text)
    numbers = [int(part) for part in iso.groups() if part] if iso else []
    rest = text[iso.end() :] if iso else text
    try:
        if iso and (not rest or re.match("[Tt](?![A-Za-z])", rest)):
            return _parse_iso(numbers, rest)
        return _Guesser(numbers, rest).read()
    except ValueError:
        return math.nan


def _parse_iso(numbers: list[int], rest: str) -> float:
    found = _ISO_TIME.fullmatch(rest or "T00:00")
    if not found:
        raise ValueError
    hour, minute, second, fraction, sign, zone_hours, zone_minutes = found.groups("0")
    offset = (int(zone_hours) * 60 + int(zone_minutes)) * (-1 if sign == "-" else 1)
    year, month, day = [*numbers, 1, 1][:3]
    return _combine(year, month, day, [int(hour), int(minute), int(second), _milliseconds(fraction)], offset)


def _milliseconds(fraction: str) -> int:
    return int(fraction[:3].ljust(3, "0"))


def _combine(year: int, month: int, day: int, clock: list[int], offset_minutes: int) -> float:
    hour, minute, second, millisecond = clock = [*clock, 0, 0, 0, 0][:4]
    if not (1 <= month <= 12 and 1 <= day <= 31):
        raise ValueError
    if (hour > 23 or minute > 59 or second > 59 or millisecond > 999) and clock != [24, 0, 0, 0]:
        raise ValueError
    cycles, year = divmod(year, 400)  # datetime knows fewer years
    days = date(400 + year, month, 1).toordinal() + (cycles - 1) * _DAYS_IN_400_YEARS + day - 1 - _EPOCH
    time = (((days * 24 + hour) * 60 + minute - offset_minutes) * 60 + second) * 1000 + millisecond
    return time if abs(time) <= _MAX_MILLISECONDS else math.nan


def _tokenize(text: str) -> deque[str]:
    """A comment in parentheses, which may nest, is one token."""
    tokens: deque[str] = deque()
    depth = 0
    for token in _TOKEN.findall(text.lower()):
        if depth == 0:
            tokens.append(token)
        depth = max(0, depth + (token == "(") - (token == ")"))
    return tokens


class _Guesser:
    """Sorts numbers into the day, the clock and the zone by what stands around them."""

    def __init__(self, numbers: list[int], text: str) -> None:
        self._tokens = _tokenize(text)
        self._day = numbers
        self._has_number = bool(numbers)
        self._month = 0
        self._clock: list[int] = []
        self._half_day: int | None = None
        self._sign = 1
        self._zone: list[int] = []  # hours, then minutes

    def read(self) -> float:
        while self._tokens:
            token = self._tokens.popleft()
            if _is_number(token):
                self._read_number(int(token))
            elif token[0] >= "A" and not token.isspace():
                self._read_word(token)
            elif token in "+-" and (self._clock or self._zone == [0, 0]):
                self._read_offset(token)
            elif token in "+-)" and self._has_number:
                raise ValueError
        if self._half_day is not None:
            if self._clock[0] > 12:
                raise ValueError
            self._clock[0] = self._clock[0] % 12 + self._half_day
        hours, minutes = [*self._zone, 0, 0][:2]
        return _combine(*self._year_month_day(), self._clock, self._sign * (hours * 60 + minutes))

    def _year_month_day(self) -> tuple[int, int, int]:
        if not 1 <= len(self._day) <= 3:
            raise ValueError
        first, second, third = [*self._day, 1, 1][:3]
        if 1 <= first <= 31:
            year, month, day = (second, self._month, first) if self._month else (third, first, second)
        else:
            year, month, day = (first, self._month, second) if self._month else (first, second, third)
        return year + (2000 if 0 <= year < 50 else 1900 if 50 <= year < 100 else 0), month, day

    def _peek(self) -> str:
        return self._tokens[0] if self._tokens else ""

    def _skip(self, token: str) -> bool:
        return self._peek() == token and bool(self._tokens.popleft())

    def _read_number(self, number: int) -> None:
        self._has_number = True
        clock = self._clock
        continues_clock = 0 < len(clock) < 4 and number < (1000 if len(clock) == 3 else 60)
        if self._skip(":"):
            clock += [number, 0] if not clock and self._skip(":") else [number]
            self._skip(".")
            if len(clock) > 4:
                raise ValueError
        elif self._skip(".") and continues_clock:
            if not _is_number(self._peek()):
                raise ValueError
            clock[:] = [*clock, number, _milliseconds(self._tokens.popleft()), 0][:4]
        elif len(self._zone) == 1 and number < 60:
            self._zone.append(number)
        elif continues_clock:
            clock[:] = [*clock, number, 0, 0][:4]
            if self._peek().strip() not in ("", "z", "+", "-"):
                raise ValueError
        else:
            self._day.append(number)
            self._skip("-")

    def _read_word(self, word: str) -> None:
        if word in ("am", "pm") and self._clock:
            self._half_day = 12 if word == "pm" else 0
        elif word[:3] in _MONTHS:
            self._month = _MONTHS.index(word[:3]) + 1
            self._skip("-")
        elif word in _ZONES and self._has_number:
            self._sign, self._zone = -1, [-_ZONES[word], 0]
        elif self._has_number or _is_number(self._peek()):  # only leading words, such as a weekday, are passed over
            raise ValueError

    def _read_offset(self, sign: str) -> None:
        self._sign = -1 if sign == "-" else 1
        self._has_number = True
        digits = self._tokens.popleft() if _is_number(self._peek()) else ""
        if self._peek() == ":":
            self._zone = [int(digits or 0)]
        elif 1 <= len(digits) <= 4:
            self._zone = [int(digits), 0] if len(digits) <= 2 else [*divmod(int(digits), 100)]
        else:
            raise ValueError


def _is_number(token: str) -> bool:
    return token.isascii() and token.isdigit()
