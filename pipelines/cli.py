"""The docproc-browser command.

Each module in commands/ is a command. Its docstring's first line is its summary, and it has `add_arguments(parser)` and
`main(args, extra) -> int`. Only one that sets TAKES_BEAM_OPTIONS is given arguments that its parser does not know.
"""

import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

from docproc_browser.errors import UserError
from docproc_browser.pipelines import commands
from docproc_browser.pipelines.arguments import Parser, refuse_argument
from docproc_browser.pipelines.startup import PROGRAM, start_logging
from docproc_browser.record.tracebacks import hide_credentials, log_in_full
from docproc_browser.version import VERSION


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # pages hold characters that a terminal may lack
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        print(f"{PROGRAM}: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as in `| head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        log_in_full(error, "the error")
        mistake = isinstance(error, UserError | OSError)
        message = str(error) if mistake else f"{type(error).__name__}: {error} (--verbose shows where)"
        print(f"{PROGRAM}: {hide_credentials(' '.join(message.splitlines()))}", file=sys.stderr)
        return 2 if mistake else 1


def _run(argv: list[str]) -> int:
    parser = Parser(PROGRAM, description="Gives document records what a browser would have seen.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {VERSION}")
    choices = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in argv[:1] if argv and argv[0] in names else names:
        module = import_module(f"{commands.__name__}.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        command = choices.add_parser(name, help=summary, description=module.__doc__, allow_abbrev=False)
        command.set_defaults(module=module, parser=command)
        if argv[:1] == [name]:
            command.add_argument("-v", "--verbose", action="store_true", help="log each step, and errors in full")
            module.add_arguments(command)
    args, extra = parser.parse_known_args(argv)
    if extra and not getattr(args.module, "TAKES_BEAM_OPTIONS", False):
        refuse_argument(extra[0], args.parser)
    start_logging(args.verbose)
    return int(args.module.main(args, extra))
