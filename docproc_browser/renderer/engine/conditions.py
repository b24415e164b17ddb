"""The conditions of Internet Explorer's conditional comments and conditional compilation."""

import re
from collections.abc import Callable

_INNERMOST = re.compile(r"\(([^()]*)\)")
_OR, _AND = re.compile(r"\|+"), re.compile("&+")


def holds(condition: str, term_holds: Callable[[str], bool]) -> bool:
    """Evaluates terms joined by !, & and |, in parentheses. `term_holds` must know "true" and "false"."""
    while found := _INNERMOST.search(condition):
        condition = f"{condition[: found.start()]}{str(holds(found[1], term_holds)).lower()}{condition[found.end() :]}"

    def factor_holds(factor: str) -> bool:
        term = factor.lstrip("! \t\r\n")
        is_negated = factor.count("!", 0, len(factor) - len(term)) % 2 == 1
        return term_holds(term.rstrip()) != is_negated

    return any(all(map(factor_holds, _AND.split(alternative))) for alternative in _OR.split(condition))
