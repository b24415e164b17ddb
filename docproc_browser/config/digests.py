"""Digests of settings, which are the same in every process."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import partial
from hashlib import sha256
from typing import Any

from docproc_browser.config.component import Component
from docproc_browser.config.schema import options_of
from docproc_browser.config.settings import Settings

# What the renderer obeys, wherever it runs.
ENGINE_SECTIONS = (
    "browser",
    "javascript",
    "interaction",
    "flash",
    "page",
    "resources.max_requests",
    "resources.max_total_size",
)
DIGITS = 32


def profile(settings: Settings, sections: tuple[str, ...]) -> dict[str, str]:
    """A digest of each setting in `sections` that can change a result and is not at its default."""
    found = {}
    for option in options_of(Settings):
        value = option.value_in(settings)
        if option.name.startswith(sections) and not option.about.neutral and value != option.default:
            if option.about.file:
                value = [settings.files[value]]
            # Records are passed around, and a digest would let a password be guessed.
            found[option.name] = digest_of(option.about.secret or value)
    return found


def digest_of(value: Any) -> str:
    return sha256(json.dumps(_plain(value)).encode()).hexdigest()[:DIGITS]


def _plain(value: Any) -> Any:
    """A form that is the same in every process, so without addresses or the order of sets."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, Mapping):
        value = {json.dumps(_plain(item)) for item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(json.dumps(_plain(item)) for item in value)
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, partial):
        return _plain([value.func, value.args, value.keywords])
    if is_dataclass(value) and not isinstance(value, type):
        shown = [each.name for each in fields(value) if each.init and not each.metadata.get("secret")]
        return [Component(value).name, *(_plain(getattr(value, name)) for name in shown)]
    return Component(value).name if callable(value) or " at 0x" in repr(value) else repr(value)
