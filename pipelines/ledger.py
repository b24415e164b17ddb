"""What an output folder remembers of its run, so that the same command can finish it and no other can mix with it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from docproc_browser.errors import UserError
from docproc_browser.pipelines import storage
from docproc_browser.pipelines.formats.splits import Cut
from docproc_browser.pipelines.sinks import Sink
from docproc_browser.pipelines.summary import Summary

_MANIFEST = "run.json"


@dataclass(frozen=True)
class Ledger:
    output: str

    @property
    def folder(self) -> str:
        return f"{self.output}/{storage.BOOKKEEPING}"

    def begin(self, identity: Mapping[str, str], cut: Cut, sink: Sink, overwrite: bool) -> Cut:
        """Starts a run, or takes up one of the same `identity`. Returns how its input is cut, which must not change."""
        if not overwrite and _MANIFEST in storage.sizes_in(self.folder):
            stored = json.loads(storage.read_bytes(f"{self.folder}/{_MANIFEST}"))
            changed = [name for name, value in identity.items() if stored["identity"].get(name) != value]
            if not changed:
                return Cut(*stored["cut"])
            if self.finished():
                raise UserError(
                    f"{self.output} holds the output of a run with other {' and '.join(changed)};"
                    " add --overwrite to replace it, or use another folder"
                )
            overwrite = True  # that run got nothing done
        sink.claim(overwrite)
        storage.remove(self.folder)
        self.write(_MANIFEST, json.dumps({"identity": identity, "cut": [cut.parts, cut.least]}, indent=2).encode())
        return cut

    def finish(self, shard: str, summary: Summary) -> None:
        self.write(f"{shard}.done", summary.to_json())

    def finished(self) -> set[str]:
        return {name.removesuffix(".done") for name in storage.sizes_in(self.folder) if name.endswith(".done")}

    def forget(self, shard: str) -> None:
        storage.remove(f"{self.folder}/{shard}.done")

    def summary(self) -> Summary:
        total = Summary()
        for shard in sorted(self.finished()):
            total.merge(Summary.from_json(storage.read_bytes(f"{self.folder}/{shard}.done")))
        return total

    def write(self, name: str, data: bytes) -> None:
        with storage.create_atomically(f"{self.folder}/{name}", f"{self.folder}/unfinished") as stream:
            stream.write(data)
