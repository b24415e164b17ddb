"""Render and the extractors on the real engine."""

from docproc_browser.schemas import Status
from tests.page.support import problems, process

SERVED = "<div id=app><h1>Oak table</h1><p>Solid wood, oiled by hand.<p><a href=buy>Buy it</a></div>"
TEXT = "Oak table\nSolid wood, oiled by hand.\nBuy it"
APP = "document.getElementById('app')"


def test_an_endless_script_leaves_the_served_page():
    result = process(f"{SERVED}<script>{APP}.innerHTML = 'half'; for (;;) {{}}</script>", javascript={"timeout": 50})
    assert (result.status, problems(result), result.text) == (Status.FALLBACK, ["script_timeout", "wiped"], TEXT)


def test_a_missing_chunk_does_not_wipe_the_page():
    result = process(f"""{SERVED}<script src=chunk.js onerror="{APP}.innerHTML = 'Something went wrong'"></script>""")
    assert (result.status, problems(result), result.text) == (Status.FALLBACK, ["wiped"], TEXT)


def test_a_missing_script_makes_the_record_partial_and_noscript_count():
    result = process(f"{SERVED}<script src=gone.js></script><noscript>Call us</noscript>")
    assert (result.status, result.text) == (Status.PARTIAL, TEXT + "\nCall us")


def test_frames_join_the_text_but_leave_no_mark_in_the_html():
    result = process("a<iframe srcdoc='<a href=in>b</a>'></iframe>c", extractors="text,links,html")
    assert (result.text, result.text_parts[0].url) == ("a\nb\nc", "about:srcdoc")
    assert [(link.url, link.origin) for link in result.links] == [("http://shop.example/a/in", "markup")]
    assert "<iframe" in result.rendered_html
    assert "docproc" not in result.rendered_html


def test_in_page_scripts_give_fields_even_on_a_page_without_any():
    result = process(
        SERVED, extractors=["text", ("script", {"links": "document.querySelectorAll('a').length", "broken": "a.b"})]
    )
    assert (result.status, dict(result.fields)) == (Status.RENDERED, {"links": "1", "broken": "null"})
