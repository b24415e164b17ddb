"""Digests of what a result depends on, so that an unchanged record need not be processed again."""

from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from docproc_browser.browser.chain import Chain
from docproc_browser.config.component import Component
from docproc_browser.config.digests import DIGITS, digest_of, profile
from docproc_browser.filters.chain import NamedFilter, defines
from docproc_browser.schemas import Diagnostics, Document, Fingerprint
from docproc_browser.software.build import build_id
from docproc_browser.software.libraries import required_versions
from docproc_browser.software.plugins import describe_code

if TYPE_CHECKING:
    from docproc_browser.network.resources import Resources
    from docproc_browser.protocol.job import Identity

_EXTRACTION_SECTIONS = ("extraction", "flash")
_RENDERING_HOOKS = ("polled", "fetched", "parsed", "before_fetch", "after_fetch", "before_parse", "after_parse")
_EXTRACTION_HOOKS = ("extracted", "before_extractor", "after_extractor")


def content_digest(document: Document) -> str:
    """Covers what was served, and neither the user's own fields nor where the record was read."""
    kind = document.WhichOneof("body")
    headers = [(header.name, header.value) for header in document.headers]
    head = ascii((document.url, kind, document.content_type, document.fetch_time, document.http_status, headers))
    digest = sha256(head.encode())
    digest.update(document.content.encode() if kind == "content" else document.content_bytes)
    return digest.hexdigest()[:DIGITS]


def settings_digests(chain: Chain, engine_profile: Mapping[str, str]) -> tuple[str, str]:
    """Of rendering and of extraction. The first is parts joined by "+": the settings, then each live page's step."""
    parts = [_rendering_settings(chain, engine_profile, with_paths=False)]
    if chain.interact:
        interaction = {name: value for name, value in engine_profile.items() if name.startswith("interaction.")}
        parts.append(digest_of(["interaction", interaction]))
    parts += map(digest_of, chain.scripts)
    steps = [_identify(step.function, step.component) for step in chain.extractors]
    filters = [_identify(each.filter, each.component) for each in _filters(chain, _EXTRACTION_HOOKS)]
    return "+".join(parts), digest_of([steps, profile(chain.settings, _EXTRACTION_SECTIONS), filters])


def code_digests(chain: Chain, engine_build: str) -> tuple[str, str]:
    """Of the code that renders, which begins with the engine's build, and of the code that extracts."""
    around = [code for each in _filters(chain, _RENDERING_HOOKS) if (code := describe_code(each.filter))]
    if engine_build != build_id():  # a service's client finds the dependencies
        around.append([build_id()])
    # An extractor that needs a library of its own has an extra of the same name.
    steps = [
        (step.function and describe_code(step.function), required_versions(step.name)) for step in chain.extractors
    ]
    filters = [describe_code(each.filter) for each in _filters(chain, _EXTRACTION_HOOKS)]
    return engine_build + (f".{digest_of(around)[:16]}" if around else ""), digest_of([build_id(), steps, filters])


class Fingerprinter:
    """The fingerprints that one chain gives, with one renderer and one set of archives."""

    def __init__(self, chain: Chain, engine: "Identity", resources: "Resources") -> None:
        self._rendering, extraction = settings_digests(chain, engine.profile)
        self._engine, extracting_code = code_digests(chain, engine.build)
        self._extraction = digest_of([extraction, extracting_code])
        self._with_paths = _rendering_settings(chain, engine.profile, with_paths=True)
        self._archives = {*resources.archive_digests(), *engine.archives}
        self._is_archived = resources.is_archived

    def of(self, document: Document) -> Fingerprint:
        return Fingerprint(
            content=content_digest(document),
            rendering=self._rendering,
            extraction=self._extraction,
            engine=self._engine,
            archives=self._archives_for(document.diagnostics) or None,
        )

    def snapshot_serves(self, document: Document) -> bool:
        """Whether the record's snapshot, whatever code made it, is of this content and holds all that is asked for."""
        stored = document.fingerprint
        rendering = stored.rendering.replace(self._with_paths, self._rendering.partition("+")[0])
        return stored.content == content_digest(document) and covers(rendering, self._rendering)

    def names_new_archives(self, document: Document) -> bool:
        """Whether the settings name archives that the record's result, which lacked something, was not made with."""
        stored, wanted = document.fingerprint, self._archives_for(document.diagnostics)
        return self._with_paths not in stored.rendering and not covers(stored.archives, wanted)

    def _archives_for(self, diagnostics: Diagnostics) -> str:
        """Nothing for a result that lacked nothing, which is the same whatever else the archives hold."""
        missing = [each for each in diagnostics.missing_dependencies if each.reason != "blacklisted"]
        if not missing and not any(problem.code == "fetch_failed" for problem in diagnostics.problems):
            return ""
        # The digests leave out earlier outputs among the input, but one of those may hold what another lacked.
        found = [each.url for each in missing if each.reason == "not_found" and self._is_archived(each.url)]
        return "+".join(sorted(self._archives) + [digest_of(found)[:16]] * bool(found))


def covers(stored: str, wanted: str) -> bool:
    """Of two lists of digests joined by "+", whether the first holds all of the second."""
    return set(wanted.split("+")) <= {"", *stored.split("+")}


def _rendering_settings(chain: Chain, engine_profile: Mapping[str, str], *, with_paths: bool) -> str:
    """Stored snapshots serve only while this stays the same. Those of 0.1.0 have the archives' paths in it."""
    obeyed = {name: value for name, value in engine_profile.items() if not name.startswith("interaction.")}
    resources = profile(chain.settings, ("resources",))
    if not with_paths:
        resources.pop("resources.archives", None)
    filters = [_identify(each.filter, each.component) for each in _filters(chain, _RENDERING_HOOKS)]
    return digest_of([obeyed, resources, filters])


def _filters(chain: Chain, hooks: Iterable[str]) -> list[NamedFilter]:
    def matters(member: NamedFilter) -> bool:
        return not getattr(member.filter, "neutral", False) and any(defines(member.filter, hook) for hook in hooks)

    return list(filter(matters, chain.filters.members))


def _identify(code: Any, component: Component) -> Any:
    """Its name, its parameters and any `version` attribute."""
    return [code or component.name, getattr(code, "version", None), {} if is_dataclass(code) else component.parameters]
