"""The renderer process: takes one document after another from the supervisor, on standard input and output."""

import gc
import os
import time
from functools import partial

from docproc_browser.engine.channel import Channel, ChannelError
from docproc_browser.errors import IncompatibleBuildError


def main() -> None:
    channel = Channel(partial(os.read, 0), _write_all)
    try:
        _serve(channel)
    except IncompatibleBuildError as error:
        channel.send(["incompatible", str(error)])
    except (ChannelError, BrokenPipeError):
        os._exit(0)


def _serve(channel: Channel) -> None:
    from docproc_browser.engine.starter import choose_starter
    from docproc_browser.engine.tab import Tab

    os.environ["TZ"] = "UTC0"  # otherwise pages would see the host's time zone
    time.tzset()
    (settings,), _ = channel.receive()
    starter = choose_starter(settings)
    gc.freeze()
    channel.send(["ready"])
    while True:
        (job,), markup = channel.receive()
        done = False
        while not done:
            tab = Tab(channel, settings, job, markup)
            top = starter.open(tab)
            report = tab.render(top)
            if done := not tab.libraries.mispredicted:
                channel.send(["done", report, tab.libraries.reused])
            starter.close(top)
            tab.close()


def _write_all(data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[os.write(1, view) :]
