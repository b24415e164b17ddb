import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docproc_browser.config.options import make_settings
from docproc_browser.extractors.text import extract_text
from tests.page.support import URL, process, record


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<h1>One</h1>two<div><div> three\n\t four </div></div>five<br><br>six", "One\ntwo\nthree four\nfive\nsix"),
        ("un<b>br</b><i>oken</i><!-- x --> <span>word</span>", "unbroken word"),
        ("<table><caption>T<tr><th>a<th> b <tr><td>1<td><td>3</table>end", "T\na\tb\n1\t\t3\nend"),
        ("a<pre>\n  if x:\n\n    <b>y</b><br>z\n</pre>b", "a\n  if x:\n\n    y\nz\nb"),
        ("<pre><div>a</div><div>  b</div></pre>", "a\n  b"),
        ("<select><option>S<option>M</select><button>Add</button><button>Buy</button>", "S\nM\nAdd Buy"),
        ("<a href=1>Home</a><a href=2>About</a>.", "Home About."),
        ("<p>10&nbsp;kg<p>&nbsp;<p>x", "10\xa0kg\nx"),
        ("<title>t</title>a<style>s</style><template>t</template><iframe>i</iframe><script type=x>s</script>b", "ab"),
        ("<svg><title>icon</title><style>s</style><text>1</text><text>2</text></svg>", "1\n2"),
        ("<p hidden>kept<details><summary>Q</summary>A</details>", "kept\nQ\nA"),
        ("a\0b&#0;(<textarea>\0[</textarea>", "ab\ufffd(\n\ufffd["),
        ("<frameset><noframes><body><p>No frames here</noframes></frameset>", "No frames here"),
        ("<p data-docproc-frame=0>a<embed data-docproc-frame=0><embed data-docproc-frame=²>", "a"),
    ],
)
def test_text(markup, text):
    document = record(markup)
    extract_text(document, make_settings())
    assert document.text == text


def test_title():
    assert process("<svg><title>icon</title></svg><title> A\n &amp; B </title><title>second</title>").title == "A & B"
    assert process("<svg><title>icon</title></svg>").title == ""


TAGS = st.sampled_from(["p", "b", "pre", "li", "br", "button", "a", "div"])


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(TAGS, st.booleans(), st.text("bcns()[]<>#1; \n", max_size=4))))
def test_no_character_is_lost_or_made_up(parts):
    document = record("".join(f"<{'/' * closes}{tag}>{html.escape(text)}" for tag, closes, text in parts))
    extract_text(document, make_settings())
    assert "".join(document.text.split()) == "".join("".join(text for *_, text in parts).split())


def framed(*markups, **options):
    document = record("")
    for number, markup in enumerate(markups):
        document.snapshot.frames.add(url=f"{URL}?{number}", html=markup)
    extract_text(document, make_settings(**options))
    return document


def frame(number, more=""):
    return f'<iframe data-docproc-frame="{number}" {more}></iframe>'


def test_frames_stand_in_their_places_and_pop_ups_come_last():
    result = framed(f"😀 top{frame(1)}end", f"a{frame(2)}<pre>b</pre>c{frame(0)}", "inner", "pop-up")
    assert result.text == "😀 top\na\ninner\nb\nc\nend\npop-up"
    parts = [(part.url[-1], result.text[part.start : part.end]) for part in result.text_parts]
    assert parts == [("1", "a"), ("2", "inner"), ("1", "b\nc"), ("3", "pop-up")]


def test_hidden_text_is_dropped_on_request():
    hidden = 'data-docproc-hidden=""'
    page = f"a<div {hidden}>b<pre {hidden}>c</pre>d</div>e{frame(1, hidden)}"
    assert framed(page, "framed").text == "a\nb\nc\nd\ne\nframed"
    assert framed(page, "framed", drop_hidden_text=True).text == "a\ne"
    assert framed(f"<html {hidden}>a", drop_hidden_text=True).text == ""
