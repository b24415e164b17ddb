"""The fingerprint follows the code: ours, the libraries' and the user's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import docproc_browser
from docproc_browser.software.build import SUFFIXES, build_id
from docproc_browser.software.libraries import required_versions

PACKAGE = Path(docproc_browser.__file__).parent
BUILD = "from docproc_browser.software.build import build_id; print(build_id())"
FINGERPRINT = """
from docproc_browser import Browser, Document
fingerprint = Browser(**options).fingerprint(Document())
print(fingerprint.engine, fingerprint.extraction)
"""


def output(code, folder):
    environment = os.environ | {"PYTHONPATH": str(PACKAGE.parent)}
    return subprocess.check_output([sys.executable, "-Bc", code], cwd=folder, env=environment, text=True).split()


def install(folder, name, version, *requirements):
    for earlier in folder.glob(f"{name}-*"):
        shutil.rmtree(earlier)
    (info := folder / f"{name}-{version}.dist-info").mkdir()
    (info / "METADATA").write_text("".join(f"Requires-Dist: {each}\n" for each in requirements))


def test_the_build_follows_our_files_and_not_their_place(tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / PACKAGE.name, ignore=shutil.ignore_patterns("__pycache__", "*.sh"))
    for stray in ("browser.py~", ".#browser.py", "browser.py.orig"):
        (copy / stray).touch()
    seen = output(BUILD, tmp_path)
    assert seen == [build_id()]
    assert build_id().startswith(f"{docproc_browser.__version__}+")
    for suffix in ("py", "js", "json", "css"):
        with max(copy.rglob(f"*.{suffix}")).open("a") as file:
            file.write("\n")
        seen += output(BUILD, tmp_path)
    assert len(set(seen)) == 5


def test_no_kind_of_file_is_overlooked():
    names = [name for _, _, files in os.walk(PACKAGE, followlinks=True) for name in files]
    assert {Path(name).suffix for name in names} - {*SUFFIXES} <= {".pyc", ".pyi", ".proto", ".sh", ".typed"}


@pytest.mark.parametrize(
    ("library", "counts"), [("New_Engine", True), ("its_part", True), ("apache_beam", False), ("linter", False)]
)
def test_the_build_follows_the_libraries_that_are_declared(library, counts, tmp_path):
    install(tmp_path, "docproc_browser", "1", "new-engine>=1", "apache-beam", 'linter; extra == "lint"')
    install(tmp_path, "New_Engine", "1", "its.part")
    install(tmp_path, "its_part", "1")
    before = output(BUILD, tmp_path)
    install(tmp_path, library, "2", "its.part")
    assert (output(BUILD, tmp_path) != before) == counts


def test_an_extractors_own_libraries_count_only_for_it():
    assert "trafilatura" in required_versions("main_content").keys() - required_versions().keys()


FILES = {
    "mine/__init__.py": "",
    "mine/steps.py": """
from .words import WORD
def extract(document, settings):
    import helper
    document.title = WORD + helper.MARK
class Guard:
    def polled(self, document): return document
""",
    "mine/words.py": "WORD = 'tea'",
    "helper.py": "MARK = '!'",
    "unused.py": "",
}


def test_users_modules_count_by_their_source(tmp_path):
    def fingerprint(folder, changes):
        (tmp_path / folder / "mine").mkdir(parents=True)
        for name, source in (FILES | changes).items():
            (tmp_path / folder / name).write_text(source)
        options = {"extractors": "mine.steps:extract", "filters": "mine.steps:Guard"}
        return output(f"options = {options}{FINGERPRINT}", tmp_path / folder)

    first = fingerprint("first", {})
    assert fingerprint("elsewhere", {"unused.py": "1", "mine/results.json": "1"}) == first
    assert set(fingerprint("package", {"mine/words.py": "WORD = 'rum'"})).isdisjoint(first)
    assert set(fingerprint("imported", {"helper.py": "MARK = '?'"})).isdisjoint(first)


SCRIPT = """
from dataclasses import dataclass
WORDS, calls, output = frozenset({"tea", "rum", "gin"}), [], "results"
def count(text): return sum(word in WORDS for word in text.split())
def scaled(times):
    def extract(document, settings):
        calls.append(document.url)
        document.title = str(count(document.text) * times)
    return extract
@dataclass
class Guard:
    def polled(self, document): return document if self.limit() else None
    @staticmethod
    def limit(): return 5
options = {"extractors": [scaled(2)], "filters": [Guard()]}
"""


@pytest.fixture(scope="module")
def of_the_script(tmp_path_factory):
    return output(SCRIPT + FINGERPRINT, tmp_path_factory.mktemp("script"))


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ('[], "results"', '[1], "other"\n# A comment', [False, False]),
        ('"rum"', '"ale"', [False, True]),
        ("word in WORDS", "word not in WORDS", [False, True]),
        ("scaled(2)", "scaled(3)", [False, True]),
        ("return 5", "return 6", [True, False]),
    ],
)
def test_a_scripts_code_counts_by_what_it_uses(old, new, changed, of_the_script, tmp_path):
    edited = output(SCRIPT.replace(old, new) + FINGERPRINT, tmp_path)
    assert [one != other for one, other in zip(of_the_script, edited, strict=True)] == changed


def test_a_scripts_code_is_the_same_on_a_worker(of_the_script, tmp_path):
    pickler = "from apache_beam.internal.cloudpickle import cloudpickle\n"
    output(f"{SCRIPT}{pickler}open('job', 'wb').write(cloudpickle.dumps(options))", tmp_path)
    assert (
        output(f"{pickler}options = cloudpickle.loads(open('job', 'rb').read()){FINGERPRINT}", tmp_path)
        == of_the_script
    )
