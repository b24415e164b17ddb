"""A script must not be able to tell which nodes have been built."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from docproc_browser.renderer.services.tree import MAX_FRAGMENT_BYTES
from tests.engine.support import page

SELECTORS = [
    ".a",
    ".b",
    ".c",
    "#x",
    "em",
    "div > .a",
    ".a .b",
    ".a + .b",
    "span:nth-child(2)",
    ".c:empty",
    ".c em",
    "*",
]
# Each acts on `one` and `other`, two elements that searches have found.
STEPS = [
    "note(one.nextSibling?.nodeName)",
    "note(one.previousElementSibling?.outerHTML)",
    "note(one.parentNode?.textContent)",
    "note(one.parentNode?.innerHTML)",
    "note(one.compareDocumentPosition(other) & 31 & (one.isConnected && other.isConnected ? 31 : 24))",
    "note(one.isConnected)",
    "note(one.parentNode?.querySelectorAll?.('.a i').length)",
    "note(one.querySelectorAll('.b').length)",
    "note(one.getElementsByTagName('em').length)",
    "note(document.getElementById('x')?.outerHTML)",
    "note(one.cloneNode(true).outerHTML)",
    "one.className = 'b'",
    "one.id = 'x'",
    "one.append('added')",
    "one.remove()",
    "one.parentNode?.remove?.()",
    "one.append(other)",
    "one.parentNode?.append(other.parentNode)",
    "one.before(other)",
    "one.innerHTML = FRAGMENT",
    "one.attachShadow({ mode: 'open' }).innerHTML = FRAGMENT",
    "one.insertAdjacentHTML('afterend', FRAGMENT)",
    "document.implementation.createHTMLDocument('').body.append(one.parentNode)",
]
PROGRAM = """
const notes = [], note = (value) => notes.push(value), found = [];
function buildAll(node) {
  for (let child = node.firstChild; child; child = child.nextSibling) buildAll(child);
  if (node.shadowRoot) buildAll(node.shadowRoot);
}
function pick(selector, index) {
  if (EAGER) [document, ...found].forEach(buildAll);
  const all = document.querySelectorAll('#root ' + selector);
  note(all.length);
  if (all.length) found.push(all[index %% all.length]);
  return found.at(-1 - (index > 5 && found.length > 2) * 2) ?? document.createElement('p');
}
for (const [step, first, second, index] of [%s]) {
  try { step(pick(first, index), pick(second, index + 1)); } catch (error) { note(error.name); }
}
if (EAGER) buildAll(document);
document.title = JSON.stringify(notes);
"""


def element(children):
    attributes = st.sampled_from(["", "", " class=a", " class=b", " class='a c'", " id=x"])
    parts = st.tuples(st.sampled_from(["div", "span", "em"]), attributes, st.lists(children, max_size=4))
    return parts.map(lambda part: f"<{part[0]}{part[1]}>{''.join(part[2])}</{part[0]}>")


nodes = st.recursive(
    st.sampled_from(["text ", "a &lt; b", "<!--c-->", "<br>", "<slot></slot>", "<i class=c></i>"]), element
)
trees = st.lists(element(nodes), min_size=2, max_size=4).map("".join)
selectors = st.sampled_from(SELECTORS)
steps = st.lists(st.tuples(st.sampled_from(STEPS), selectors, selectors, st.integers(0, 7)), min_size=1, max_size=6)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(trees, trees, steps)
def test_a_partly_built_tree_behaves_as_a_whole_one(browser, served, fragment, steps):
    listed = ",".join(f"[(one, other) => {{ {code} }}, {a!r}, {b!r}, {index}]" for code, a, b, index in steps)
    fragment = json.dumps(fragment + " " * 1000).replace("<", "\\x3c")

    def outcome(eager):
        script = f"const EAGER = {eager}, FRAGMENT = {fragment};{PROGRAM % listed}"
        result = browser.process(page(f"<!doctype html><p>Kept<div id=root>{served}</div><script>{script}</script>"))
        assert not result.diagnostics.script_errors
        tree = LexborHTMLParser(result.rendered_html)
        tree.strip_tags(["script"])
        return json.loads(result.title), tree.html

    assert outcome("false") == outcome("true")


def test_elements_deep_in_a_large_fragment_act_as_in_a_small_one(browser):
    inner = (
        "<div><p><script>note('script ran')<\\/script><style>u { display: none }</style><u>u</u>"
        "<img src=a.png onload='note(`image`)'><template><b>inert</b></template><form name=named></form></div>"
    )
    result = browser.process(
        page(f"""<body><div id=a></div><div id=b></div><script>
        const note = (text) => document.title += text + ';', padding = ' '.repeat(2000);
        customElements.define('x-y', class extends HTMLElement {{ connectedCallback() {{ note('custom') }} }});
        a.innerHTML = "{inner}" + padding;
        b.innerHTML = '<div><p><x-y></x-y></div>' + padding;
        note(document.named.localName);
        note(getComputedStyle(a.querySelector('u')).display);
        note(a.querySelector('template').content.textContent);
        document.body.append(a.querySelector('script'));
        </script>""")
    )
    assert result.title == "custom;form;none;inert;image;"


def test_a_page_can_set_more_markup_than_stays_native(browser):
    rounds = 3 * MAX_FRAGMENT_BYTES // 100_000
    result = browser.process(
        page(f"""<div id=a></div><script>
        for (let i = 1; i <= {rounds}; i++) a.innerHTML = `<p><b>round ${{i}}</b>` + ' '.repeat(100000);
        document.title = document.querySelectorAll('b').length;
        </script>""")
    )
    assert (result.title, result.text) == ("1", f"round {rounds}")


def test_a_slot_deep_in_a_large_shadow_tree_shows_what_is_assigned(browser):
    result = browser.process(
        page("""<div id=host>light</div><script>
        host.attachShadow({ mode: 'open' }).innerHTML = '<div><p>before <slot>fallback</slot></div>' + ' '.repeat(2000);
        </script>""")
    )
    assert result.text == "before light"


def test_a_very_deep_sparse_tree_can_be_removed(browser):
    result = browser.process(
        page("""<p>Text<div id=box></div><script>
        box.innerHTML = '<span>'.repeat(30000) + '<b></b>';
        const deepest = box.querySelector('b');
        box.remove();
        document.title = deepest.isConnected;
        </script>""")
    )
    assert (result.title, list(result.diagnostics.script_errors)) == ("false", [])
