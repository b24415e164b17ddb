"""Settings of the renderer."""

from dataclasses import dataclass
from typing import Literal

from docproc_browser.config.field import setting


@dataclass(frozen=True)
class BrowserSettings:
    type: Literal["Mozilla", "InternetExplorer"] = setting("Mozilla", "the browser that pages see")
    allow_popups: bool = setting(False, "load and extract the windows that pages open", flag="--allow-popups")
    cross_origin_frames: bool = setting(
        False, "add the text and links of other sites' frames to the record", flag="--cross-origin-frames"
    )
    drop_hidden_text: bool = setting(False, "leave out text that CSS hides", flag="--drop-hidden-text")
    evaluation_timeout: float = setting(
        30.0,
        "seconds of work for one document, and of its downloads",
        flag="--evaluation-timeout",
        minimum=0.01,
    )
    terminate_timeout: float = setting(
        240.0,
        "real seconds after which a document's renderer is killed",
        flag="--terminate-timeout",
        minimum=0.01,
    )
    memory_limit: int = setting(512, "MB that one document's scripts may use", flag="--memory-limit", minimum=16)
    warm_start: bool = setting(
        True, "start each document from a saved copy of an untouched runtime, where the system allows", neutral=True
    )
    max_frames: int = setting(64, "frames and pop-ups in one document", minimum=0)
    max_frame_depth: int = setting(8, "frames within frames", minimum=0)


@dataclass(frozen=True)
class JavaScriptSettings:
    engine: Literal["newest", "quickjs-ng", "dukpy"] = setting(
        "newest", "the package whose build of QuickJS runs scripts"
    )
    timeout: int = setting(10_000, "ms of work for one script, handler or timer", minimum=1)
    virtual_time: int = setting(10_000, "ms of the page's own clock after which it counts as settled", minimum=0)
    script_preprocessor: str | None = setting(None, "a JavaScript file that rewrites each script", file=True)
    page_preprocessor: str | None = setting(
        None, "a JavaScript file run in every frame before parsing", xml="pagePreProcessor", file=True
    )


@dataclass(frozen=True)
class InteractionSettings:
    max_actions: int = setting(300, "simulated actions on one document", minimum=0)
    max_depth: int = setting(3, "rounds of actions on what earlier actions created", minimum=1)
    timeout: int = setting(2000, "ms of work for all actions on one document", minimum=1)
