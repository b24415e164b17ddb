"""The renderer process: takes one document after another from the supervisor, on standard input and output."""

import encodings
import gc
import os
import time
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from docproc_browser.native.quickjs import builds as quickjs_builds
from docproc_browser.protocol import backstop
from docproc_browser.protocol.channel import Channel, ChannelError, LimitError
from docproc_browser.protocol.job import OUT_OF_MEMORY_STATUS
from docproc_browser.protocol.progress import Progress
from docproc_browser.renderer import sandbox

if TYPE_CHECKING:
    from docproc_browser.renderer.engine.tab import Tab


# The engine's heap reserves twice the memory limit. The third share and this are for Python and the parsers.
_SPARE_ADDRESS_SPACE = 512 << 20


def main() -> None:
    try:
        _serve(Channel(partial(os.read, 0), _write_all))
    except (ChannelError, BrokenPipeError):
        os._exit(0)
    except MemoryError:
        os._exit(OUT_OF_MEMORY_STATUS)


def _serve(channel: Channel) -> None:
    gc.disable()  # all that starting makes is there to stay
    (settings, descriptor), _ = channel.receive()
    sandbox.limit_resources(3 * settings["memory_bytes"] + _SPARE_ADDRESS_SPACE)
    backstop.enable()
    progress = Progress(descriptor)
    os.close(descriptor)
    os.environ["TZ"] = "UTC0"  # otherwise pages would see the host's time zone
    time.tzset()

    quickjs_builds.wanted = settings["quickjs"]
    from docproc_browser.native.quickjs.checks import check_engine
    from docproc_browser.renderer.engine.starter import choose_starter
    from docproc_browser.renderer.engine.tab import Tab

    check_engine()
    starter = choose_starter(settings)
    gap = sandbox.confine(_load_everything)
    gc.freeze()
    gc.set_threshold(50_000)  # a page's many objects are freed by their counts; looking among them finds nothing
    gc.enable()
    channel.send([gap])
    while True:
        (job,), markup = channel.receive()
        tab = Tab(channel, progress, settings, job, markup)
        top = starter.open(tab)
        tab.load(top)
        if tab.report.frames and (job["scripts"] or job["interact"]):
            _send_report(tab, "loaded")  # so that the snapshot stands, whatever happens to this process next
            tab.act(top)
        backstop.cancel()
        progress.note(0, "")
        if tab.watchdog.fault:
            channel.send(["fault", *tab.watchdog.fault])
        else:
            _send_report(tab, "done")
        starter.close(top)
        tab.close()


def _send_report(tab: "Tab", kind: str) -> None:
    """Each frame is sent once. Its markup goes beside the JSON, which gives the sizes."""
    frames, limit = [], tab.settings["snapshot_bytes"]
    parts: list[bytes] = []
    for url, base_url, html, encoding, served_html in tab.report.frames:
        parts += html.encode(), served_html.encode()
        frames.append((url, base_url, encoding, len(parts[-2]), len(parts[-1])))
    tab.report.frames.clear()
    try:
        if sum(map(len, parts)) > limit:
            raise LimitError(f"the page that scripts built is larger than {limit >> 20} MB")
        tab.channel.send([kind, tab.report.to_message() | {"frames": frames}, tab.libraries.reused], b"".join(parts))
    except LimitError as error:
        tab.channel.send(["limit", str(error)])


def _load_everything() -> None:
    """Reads now the files that would be read when a page first needs them."""
    from pkgutil import iter_modules

    from docproc_browser.renderer import services
    from docproc_browser.renderer.css import cascade, properties

    for module in iter_modules(services.__path__, f"{services.__name__}."):
        import_module(module.name)
    for module in iter_modules(encodings.__path__, "encodings."):
        with suppress(ImportError):  # those of Windows
            import_module(module.name)
    properties.properties()
    cascade.user_agent_sheet()


def _write_all(data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[os.write(1, view) :]
