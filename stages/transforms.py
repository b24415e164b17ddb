"""Enrich, and the parts of it for chains made by hand."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import apache_beam as beam

from docproc_browser.browser.chain import Chain, check_order, resolve_extractor
from docproc_browser.config.component import Component
from docproc_browser.config.options import make_settings
from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError
from docproc_browser.extractors.registry import INTERACTION, SCRIPT, SNAPSHOT
from docproc_browser.record.dicts import DEFAULT_NAMES, FieldNames
from docproc_browser.stages.dofns import EnrichFn, ExtractFn, FinishFn, RenderFn, StepFn
from docproc_browser.stages.elements import output_type
from docproc_browser.stages.lineage import Source, upstream
from docproc_browser.stages.worker import SharedBrowser, documents_in_flight

GivenSettings = Settings | Mapping[str, Any] | None


class Enrich(beam.PTransform):
    """Renders each record and runs the whole chain of extractors on it. Gives one record for each, of the same kind.

    `options` change `settings`: `config="file.xml"`, `extractors=[...]`, `filters=[...]`, or any setting by its flag's
    name, such as `network=True`. `in_flight` is how many documents a worker handles at once.
    """

    _fn: type[StepFn] = EnrichFn

    def __init__(
        self,
        settings: GivenSettings = None,
        *,
        url_field: str = "url",
        content_field: str = "content",
        in_flight: int | None = None,
        **options: Any,
    ) -> None:
        super().__init__()
        if in_flight is not None and (not isinstance(in_flight, int) or in_flight < 1):
            raise UserError(f"in_flight must be a whole number above 0, not {in_flight!r}")
        self.chain = Chain(make_settings(settings, **options))
        self._names = FieldNames(url_field, content_field)
        self._in_flight = in_flight

    def expand(self, records: beam.PCollection[Any]) -> beam.PCollection[Any]:
        steps = _steps_since_loading(records)
        if steps and isinstance(steps[0], ExtractFn):
            raise UserError(f"{type(self).__name__} must come before the extractor {steps[0].extractor.name}")
        settings = _with_inputs(self.chain.settings, records)
        step = self._fn(SharedBrowser(settings), self._names, documents_in_flight(settings, self._in_flight))
        return _apply(records, step)


class Render(Enrich):
    """Loads each page, and attaches the snapshot that the extractors after it read. They take its settings.

    What needs the live page is done here: `interact` simulates a visitor's actions (by default, as the settings' chain
    says), and `scripts` gives JavaScript by field name for ExtractScriptValues.
    """

    _fn = RenderFn

    def __init__(
        self,
        settings: GivenSettings = None,
        *,
        interact: bool | None = None,
        scripts: Mapping[str, str] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(settings, **options)
        chain = self.chain
        sources = {**dict(chain.scripts), **(scripts or {})}
        live = {INTERACTION: chain.interact if interact is None else interact, SNAPSHOT: chain.keeps_snapshot}
        extractors = ["links", *(name for name in live if live[name]), *([(SCRIPT, sources)] if sources else [])]
        self.chain = Chain(make_settings(chain.settings, extractors=extractors))


class _AfterRender(beam.PTransform):
    """Takes its settings and field names from the step before it, unless it is given its own."""

    def __init__(self, settings: GivenSettings = None, url_field: str | None = None, content_field: str | None = None):
        super().__init__()
        self._settings = None if settings is None else make_settings(settings)
        self._url_field, self._content_field = url_field, content_field

    def _context(self, steps: list[StepFn]) -> tuple[SharedBrowser, FieldNames]:
        names = steps[-1].names if steps else DEFAULT_NAMES
        names = FieldNames(self._url_field or names.url, self._content_field or names.content)
        if steps and self._settings is None:
            return steps[-1].shared, names
        return SharedBrowser(self._settings or Settings()), names


class Extract(_AfterRender):
    """Any extractor: ours by name, or a user's function, import path or entry point, with its `parameters`."""

    def __init__(
        self,
        extractor: Any,
        *,
        settings: GivenSettings = None,
        url_field: str | None = None,
        content_field: str | None = None,
        **parameters: Any,
    ) -> None:
        given = Component.of(extractor)
        self._component = Component(given.target, {**given.parameters, **parameters})
        self._extractor = None if given.target == SCRIPT and not parameters else resolve_extractor(self._component)
        if self._extractor and self._extractor.built_in and not self._extractor.built_in.path:
            raise UserError(f"{given.name} is done by Render: name it in Render's `extractors`")
        super().__init__(settings, url_field, content_field)

    def default_label(self) -> str:
        return f"Extract({self._component.name})"

    def expand(self, records: beam.PCollection[Any]) -> beam.PCollection[Any]:
        steps = _steps_since_loading(records)
        loading = Chain(steps[0].shared.settings) if steps and not isinstance(steps[0], ExtractFn) else None
        extractor = self._extractor
        if self._component.target == SCRIPT and (loading or not extractor):
            scripts = dict(loading.scripts if loading else ())
            if not scripts or not self._component.parameters.items() <= scripts.items():
                raise UserError("scripts run in the live page: give them to Render(scripts=...)")
            extractor = extractor or resolve_extractor((SCRIPT, scripts))
        assert extractor is not None
        step = ExtractFn(*self._context(steps), extractor)
        earlier = [each.extractor for each in steps if isinstance(each, ExtractFn)]
        if loading and isinstance(steps[0], EnrichFn):
            earlier = [*loading.extractors, *earlier]
        finished = any(isinstance(each, EnrichFn | FinishFn) for each in steps)
        if finished and step.needs_snapshot and not (loading and loading.keeps_snapshot):
            raise UserError(f"the extractor {extractor.name} must come before Finish, or be in Enrich's chain")
        # Stored records may hold what an extractor requires, so without Render only the order can be judged.
        chain = [*earlier, extractor]
        check_order(chain if loading else [replace(each, requires=()) for each in chain])
        return _apply(records, step)


class Finish(_AfterRender):
    """Ends a chain made by hand: calls the `extracted` filters, drops the snapshot and counts the results."""

    def expand(self, records: beam.PCollection[Any]) -> beam.PCollection[Any]:
        return _apply(records, FinishFn(*self._context(_steps_since_loading(records))))


def _apply(records: beam.PCollection[Any], step: StepFn) -> beam.PCollection[Any]:
    return records | beam.ParDo(step).with_output_types(output_type(records.element_type, step.names))


def _steps_since_loading(records: beam.PCollection[Any]) -> list[StepFn]:
    """In order, from the last Render or Enrich if there is one."""
    steps: list[StepFn] = []
    for step in upstream(records):
        if isinstance(step, StepFn):
            steps.insert(0, step)
            if isinstance(step, RenderFn | EnrichFn):
                break
    return steps


def _with_inputs(settings: Settings, records: beam.PCollection[Any]) -> Settings:
    """Lets pages find their dependencies in the files that they were read from."""
    source = next((step for step in upstream(records) if isinstance(step, Source)), None)
    if source is None or settings.resources.index:
        return settings
    return make_settings(settings, index=source.index_with(settings.resources.archives))
