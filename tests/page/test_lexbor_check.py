import ctypes
import subprocess
import sys

import pytest

from docproc_browser.errors import IncompatibleBuildError
from docproc_browser.native.lexbor import api as lexbor
from docproc_browser.native.lexbor import checks, nodes
from docproc_browser.native.lexbor.checks import check_lexbor
from tests.faults import setting

STRUCTURES = [kind for kind in vars(lexbor).values() if ctypes.Structure in getattr(kind, "__bases__", ())]
SHIFTS = [
    (kind, name, distance)
    for kind in STRUCTURES
    for name, field in kind._fields_
    if not name.startswith("_")
    for distance in (-16, -8, ctypes.sizeof(field), 16, 24)
    if getattr(kind, name).offset + distance >= 0
]


@pytest.fixture(autouse=True)
def unchecked():
    check_lexbor.cache_clear()


def shifted(kind, name, distance):
    """The structure with this one field elsewhere."""
    fields = [("_gap", ctypes.c_char * (getattr(kind, name).offset + distance)), (name, dict(kind._fields_)[name])]
    other = type("Other", (ctypes.Structure,), {"_fields_": fields})
    moved = property(
        lambda self: getattr(other.from_address(ctypes.addressof(self)), name),
        lambda *_: pytest.fail("a field was written before it was checked"),
    )
    return type(kind.__name__, (kind,), {name: moved})


@pytest.mark.parametrize(("kind", "name", "distance"), SHIFTS)
def test_a_field_that_has_moved_is_refused(monkeypatch, kind, name, distance):
    monkeypatch.setattr(lexbor, kind.__name__, shifted(kind, name, distance))
    with pytest.raises(IncompatibleBuildError, match=r"the lexbor in selectolax \S+ has an unexpected"):
        check_lexbor()


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (checks, "FIRST_UNLISTED_TAG", 1 << 62),
        (lexbor, "TEXT_TAG", 3),
        (lexbor, "HTML_NAMESPACE", 1),
        (lexbor, "FIRST_STACK_SIZE", 64),
        (lexbor, "IMPOSSIBLE_BLOCK", 1 << 10),
        (nodes, "_QUIRKS_MODE", 2),
    ],
)
def test_a_number_that_has_changed_is_refused(monkeypatch, module, name, value):
    monkeypatch.setattr(module, name, value)
    with pytest.raises(IncompatibleBuildError):
        check_lexbor()


def test_a_wrong_build_ends_the_job_with_one_line(tmp_path):
    (tmp_path / "in.jsonl").write_text('{"url": "http://shop.example/", "content": "<p>x"}\n')
    program = (
        "import runpy; from tests.faults import in_renderers;"
        f"in_renderers(setattr, {setting('native.lexbor.api:TEXT_TAG', 3)!r});"
        "runpy.run_module('docproc_browser.pipelines', run_name='__main__')"
    )
    arguments = ["run", str(tmp_path / "in.jsonl"), "-o", str(tmp_path / "out.jsonl")]
    ended = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, check=False)
    (line,) = ended.stderr.splitlines()
    assert ended.returncode
    assert "has an unexpected numbering of tags" in line
