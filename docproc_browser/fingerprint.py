"""Digests of what a result depends on, so that an unchanged record need not be processed again."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from functools import partial
from hashlib import sha256
from typing import Any

from docproc_browser.chain import Chain
from docproc_browser.config.component import Component
from docproc_browser.config.schema import options_of
from docproc_browser.config.settings import Settings
from docproc_browser.filters.chain import NamedFilter, defines
from docproc_browser.schemas import Document, Fingerprint
from docproc_browser.version import VERSION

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
_EXTRACTION_SECTIONS = ("extraction", "flash")
_RENDERING_HOOKS = ("polled", "fetched", "parsed", "before_fetch", "after_fetch", "before_parse", "after_parse")
_EXTRACTION_HOOKS = ("extracted", "before_extractor", "after_extractor")
_DIGITS = 32


def content_digest(document: Document) -> str:
    """Covers what was served, and neither the user's own fields nor where the record was read."""
    kind = document.WhichOneof("body")
    headers = [(header.name, header.value) for header in document.headers]
    head = ascii((document.url, kind, document.content_type, document.fetch_time, document.http_status, headers))
    digest = sha256(head.encode())
    digest.update(document.content.encode() if kind == "content" else document.content_bytes)
    return digest.hexdigest()[:_DIGITS]


def profile(settings: Settings, sections: tuple[str, ...]) -> dict[str, str]:
    """A digest of each setting in `sections` that can change a result and is not at its default."""
    found = {}
    for option in options_of(Settings):
        value = option.value_in(settings)
        if option.name.startswith(sections) and not option.about.neutral and value != option.default:
            if option.about.file:
                value = [settings.files[name] for name in (value if option.many else [value])]
            # Records are passed around, and a digest would let a password be guessed.
            found[option.name] = _digest(option.about.secret or value)
    return found


def settings_fingerprint(chain: Chain, engine_profile: Mapping[str, str], engine_version: str = VERSION) -> Fingerprint:
    """All but the content. `rendering` is parts joined by "+": the settings, then each thing done in the live page."""
    settings = chain.settings
    obeyed = dict(engine_profile)
    interaction = {name: obeyed.pop(name) for name in list(obeyed) if name.startswith("interaction.")}
    parts = [_digest([obeyed, profile(settings, ("resources",)), _filters(chain, _RENDERING_HOOKS)])]
    if chain.interact:
        parts.append(_digest(["interaction", interaction]))
    parts += map(_digest, chain.scripts)
    steps = [_identify(step.function, step.component) for step in chain.extractors]
    extraction = _digest([steps, profile(settings, _EXTRACTION_SECTIONS), _filters(chain, _EXTRACTION_HOOKS)])
    return Fingerprint(rendering="+".join(parts), extraction=extraction, engine=engine_version)


def snapshot_serves(stored: Fingerprint, wanted: Fingerprint) -> bool:
    """Whether a snapshot made under `stored` holds all that one made under `wanted` would."""
    same_input = stored.content == wanted.content and stored.engine == wanted.engine
    return same_input and set(wanted.rendering.split("+")) <= set(stored.rendering.split("+"))


def _filters(chain: Chain, hooks: Iterable[str]) -> list[Any]:
    def matters(member: NamedFilter) -> bool:
        return not getattr(member.filter, "neutral", False) and any(defines(member.filter, hook) for hook in hooks)

    return [_identify(each.filter, each.component) for each in chain.filters.members if matters(each)]


def _identify(code: Any, component: Component) -> Any:
    """Code is known by its name, its parameters and any `version` attribute."""
    return [code or component.name, getattr(code, "version", None), {} if is_dataclass(code) else component.parameters]


def _digest(value: Any) -> str:
    return sha256(json.dumps(_plain(value)).encode()).hexdigest()[:_DIGITS]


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
