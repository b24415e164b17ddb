"""Files that real tools wrote, from the set in `shared/flash` beside the checkout."""

import json
from pathlib import Path

import pytest

from tests.flash.swf import read

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "flash"
if not FOLDER.is_dir():
    pytest.skip("shared/flash is not beside the checkout", allow_module_level=True)
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_file_gives_what_is_expected(name):
    expected, movie = EXPECTED[name], read((FOLDER / name).read_bytes())
    metadata = movie.metadata
    assert movie.problems == []
    for field in ("version", "compression", "width", "height", "frame_rate", "frame_count"):
        assert getattr(metadata, field) == expected[field]
    for text in expected["text"]:
        assert any(text in line for line in movie.lines), text
    assert {link.url for link in movie.links} | set(metadata.javascript) >= set(expected["links"])
    assert set(metadata.frame_labels) >= set(expected.get("frame_labels", ()))
    assert set(metadata.scenes) >= set(expected.get("scenes", ()))
    for field, value in expected.get("xmp", {}).items():
        assert getattr(metadata.xmp, field) == value


def test_a_menu_built_from_a_tree_of_objects_gives_its_pages_and_nothing_else():
    movie = read((FOLDER / "nutch_navigation_bar.swf").read_bytes())
    pages = {link.url for link in movie.links if link.navigates}
    assert {"/go/gnav_products", "/go/gnavtray_flashmx_home", "/go/gnav_support"} <= pages
    assert all(page.startswith(("/go/", "http://labs.macromedia.com")) and "%20" not in page for page in pages)


def test_commands_to_the_host_are_not_links():
    assert read((FOLDER / "clip_action_fscommand.swf").read_bytes()).links == []
