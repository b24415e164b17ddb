"""The renderer process: takes one record after another from the supervisor, on standard input and output."""

import encodings
import gc
import logging
import os
import time
from contextlib import suppress
from dataclasses import fields
from functools import partial
from importlib import import_module
from typing import Any

from docproc_browser.config.settings import Settings
from docproc_browser.extractors.registry import EXTRACTORS
from docproc_browser.native.lexbor.checks import check_lexbor
from docproc_browser.protocol import backstop
from docproc_browser.protocol.channel import Channel, ChannelError
from docproc_browser.protocol.job import EXTRACTING, OUT_OF_MEMORY_STATUS, PARSING, Job
from docproc_browser.protocol.progress import Progress
from docproc_browser.record.outcome import describe, keep_result
from docproc_browser.renderer import sandbox
from docproc_browser.renderer.dependencies import Dependencies
from docproc_browser.renderer.engine.engine import Engine, ReplayError
from docproc_browser.renderer.render import render
from docproc_browser.schemas import Document

# The engine's heap reserves twice the memory limit. The third share and these are for Python and the parsers.
_SPARE_MB, _TREE_MB_A_PAGE_MB = 512, 40


def main() -> None:
    try:
        _serve(Channel(partial(os.read, 0), _write_all))
    except (ChannelError, BrokenPipeError):
        os._exit(0)
    except MemoryError:
        os._exit(OUT_OF_MEMORY_STATUS)


def _serve(channel: Channel) -> None:
    (descriptor, sections, files, starts_engine), _ = channel.receive()
    kinds: dict[str, Any] = {each.name: each.default_factory for each in fields(Settings)}
    settings = Settings(**{name: kinds[name](**values) for name, values in sections.items()}, files=files)
    megabytes = 3 * settings.browser.memory_limit + _SPARE_MB + _TREE_MB_A_PAGE_MB * settings.page.max_size
    sandbox.limit_resources(megabytes << 20)
    backstop.enable()
    progress = Progress(descriptor)
    os.close(descriptor)
    os.environ["TZ"] = "UTC0"  # otherwise pages would see the host's time zone
    time.tzset()
    log = logging.getLogger("docproc_browser")
    log.setLevel(logging.INFO)
    log.addHandler(_Forwarder(channel))
    log.propagate = False
    check_lexbor()
    engine = Engine(settings, progress)
    if starts_engine:
        engine.start()
    gap = sandbox.confine(partial(_load_everything, engine))
    gc.freeze()
    gc.set_threshold(50_000)  # a page's many objects are freed by their counts; looking among them finds nothing
    gc.enable()
    channel.send([gap])
    while True:
        (job, opening), record = channel.receive()
        document = Document.FromString(record)
        del record
        try:
            _work(document, Job(**job), settings, engine, Dependencies(channel, opening), progress)
            channel.post(["done", engine.libraries_reused], document.SerializeToString())
        except ReplayError as error:
            channel.post(["fault", *error.fault])
        except (ChannelError, BrokenPipeError, MemoryError):
            raise
        except Exception as error:
            channel.send(["error", describe(error, document.url)])
            os._exit(1)
        progress.note("")
        channel.flush()


def _work(
    document: Document, job: Job, settings: Settings, engine: Engine, dependencies: Dependencies, progress: Progress
) -> None:
    engine.libraries_reused = 0
    if job.renders:
        progress.note(PARSING)
        render(document, job, settings, engine, dependencies)
    progress.note(EXTRACTING)
    for name, parameters in job.extractors:
        EXTRACTORS[name].run(document, settings, parameters)
    keep_result(document, with_snapshot=job.returns_snapshot)


class _Forwarder(logging.Handler):
    def __init__(self, channel: Channel) -> None:
        super().__init__()
        self._channel = channel

    def emit(self, record: logging.LogRecord) -> None:
        self._channel.post(["log"], record.getMessage().encode(errors="replace"))


def _load_everything(engine: Engine) -> None:
    """Reads now the files that would be read when a page first needs them."""
    from pkgutil import walk_packages

    from docproc_browser.extractors.main_content import load_everything
    from docproc_browser.renderer.css import cascade, properties

    engine.start()
    for name in ("renderer", "extractors", "flash", "page", "resources"):
        package = import_module(f"docproc_browser.{name}")
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for module in walk_packages(encodings.__path__, "encodings."):
        with suppress(ImportError):  # those of Windows
            import_module(module.name)
    properties.properties()
    cascade.user_agent_sheet()
    load_everything()


def _write_all(data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[os.write(1, view) :]
