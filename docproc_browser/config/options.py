"""Makes settings from keyword arguments and plain dicts."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from functools import cache
from typing import Any

from docproc_browser.config.names import unknown
from docproc_browser.config.schema import options_of, with_values
from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError

_CHAIN_FIELDS = ("extractors", "filters", "filter_order")
_EVALUATION, _TERMINATION = ("browser", "evaluation_timeout"), ("browser", "terminate_timeout")
_CLOCK_FACTOR = 8


def make_settings(
    settings: Settings | Mapping[str, Any] | None = None,
    /,
    *,
    config: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Settings:
    """`settings`, changed by the XML file `config`, then by `options`.

    An option is named like its flag (`allow_popups=True`) or by its section (`javascript={"timeout": 100}`).
    """
    if isinstance(settings, Mapping):
        settings = make_settings(**settings)
    values: dict[tuple[str, ...], Any] = {}
    if config is not None:
        from docproc_browser.config.xml_reader import read_config

        values = read_config(os.fspath(config))
    values.update(_values(options, ""))
    settings = settings or Settings()
    if ("files",) in values:
        values["files",] = {**settings.files, **values["files",]}
    if values.get(_EVALUATION, 0) > settings.browser.evaluation_timeout:  # the clock stays well above the work
        values.setdefault(_TERMINATION, max(settings.browser.terminate_timeout, values[_EVALUATION] * _CLOCK_FACTOR))
    return with_values(settings, values) if values else settings


def _values(options: Mapping[str, Any], prefix: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    known = _options_by_name()
    for key, value in options.items():
        name = prefix + str(key).replace("-", "_")
        is_section = any(other.startswith(f"{name}.") for other in known)
        if name in _CHAIN_FIELDS:
            if value is not None:
                yield (name,), value
        elif is_section and isinstance(value, Mapping):
            yield from _values(value, f"{name}.")
        elif is_section and is_dataclass(value):
            yield tuple(name.split(".")), value
        elif name in known:
            yield known[name].path, known[name].convert(value, name)
        elif is_section:
            raise UserError(f"{name} is a section: give it a dict of settings")
        else:
            raise UserError(unknown("setting", name, [*known, *_CHAIN_FIELDS, "config"]))


@cache
def _options_by_name() -> dict[str, Any]:
    options = options_of(Settings)
    last_names = [option.path[-1] for option in options]
    return {
        **{option.path[-1]: option for option in options if last_names.count(option.path[-1]) == 1},
        **{option.flag[2:].replace("-", "_"): option for option in options},
        **{option.name: option for option in options},
    }
