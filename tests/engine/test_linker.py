import pytest

from docproc_browser.renderer.engine.linker import CORE, FIELDS, INTRINSICS, ROOT, LinkError, Platform, platform

FILES = {
    CORE: 'import { TYPE } from "./dom/fields.js";\nimport { shared } from "./core.js";\n',
    FIELDS: 'export const TYPE = Symbol.for("dom:type");\nexport const TEXT_NODE = 3;\n',
    INTRINSICS: "export const { Map, Promise } = globalThis;\nexport const { get: getProperty } = Reflect;\n",
    "core.js": "export function shared() {}\nconst hidden = 1;\n/** @global */\nexport class Node {}\n",
    "lazy.js": "export const late = 1;\n",
}


def link(text, *, in_core=False):
    """The platform with one more file, and what becomes of that file."""
    linked = Platform(FILES | {"new.js": text, CORE: FILES[CORE] + 'import "./new.js";\n' * in_core})
    return linked, linked.source(CORE if in_core else "new.js")


def partial(members, head="@partial Node"):
    return f"/** {head} */\nexport class Extra {{\n{members}\n}}\n"


def test_every_file_of_the_platform_links():
    linked = platform()
    lazy = {path.relative_to(ROOT).as_posix() for path in ROOT.rglob("*.js")} - linked._core.keys()
    assert "function startRealm" in linked.source(CORE)
    assert len(lazy) > 200
    assert all(linked.source(name).startswith("import {") for name in lazy)


def test_a_lazy_file_takes_the_core_from_one_module_and_keeps_its_line_numbers():
    text = 'import {\n  shared,\n} from "./core.js";\nimport { late } from "./lazy.js";\nnew Map();\n'
    assert link(text)[1] == (
        'import { Map, exposeInterface as $expose } from "main.js";'
        'import {\n  shared,\n} from "main.js";\nimport { late } from "lazy.js";\nnew Map();\n'
    )


def test_only_a_declaration_hides_a_built_in():
    assert "Map" in link("// Like the class Map of old.\nnew Map();\n")[1].partition(";")[0]
    assert "Map" not in link("class Map {}\n")[1].partition(";")[0]


def test_the_core_has_no_imports_and_a_class_comes_after_its_base():
    files = {
        CORE: 'import "./a.js";\n',
        "a.js": 'import { B } from "./b.js";\nexport class A {}\n',
        "b.js": 'import { A } from "./a.js";\nexport class B extends A {}\n',
    }
    core = Platform(FILES | files).source(CORE)
    assert "import" not in core
    assert core.index("class A") < core.index("class B")


def test_fields_become_names():
    uses = "a[TYPE]; a?.[TYPE]; f()[TYPE]; b = { [TYPE]: 1 }; c = [TYPE]; a[TEXT_NODE];"
    linked, source = link(f'import {{ TEXT_NODE, TYPE }} from "./dom/fields.js";\n{uses}\n')
    assert "a.$$TYPE; a?.$$TYPE; f().$$TYPE; b = { $$TYPE: 1 }; c = [TYPE]; a[TEXT_NODE];" in source
    assert linked.field_symbols() == {"$$TYPE": "dom:type"}
    assert "a[TYPE]" in link("const TYPE = 0;\na[TYPE];\n")[1]


def test_tags_fill_the_tables():
    members = (
        "  run() {}\n  // why\n  get size() {\n    return f(\n    );\n  }\n  set size(_) {}\n  static async make() {}"
    )
    linked, source = link(
        "/** For @font-face. @global URL webkitURL */\nexport class URL {}\n"
        "/** @element td\n svg:path */\nexport class Cell extends Node {}\n"
        "/** @partial Date: tabled */\nexport class Empty {}\n"
        "/** @partial Window */\nexport class Prompts {\n  alert() {}\n}\n" + partial(members, "@partial Node:\n title")
    )
    assert linked.globals == {
        "Node": (CORE, "Node", False),
        "URL": ("new.js", "URL", False),
        "webkitURL": ("new.js", "URL", False),
        "Cell": ("new.js", "Cell", False),
        "alert": ("new.js", "Prompts", True),
    }
    assert linked.elements == dict.fromkeys(["td", "svg:path"], ("new.js", "Cell"))
    assert linked.partials == {
        "Date": [["new.js", "Empty", [], ["tabled"], []]],
        "Node": [["new.js", "Extra", ["run"], ["size", "title"], ["make"]]],
    }
    assert source.endswith("$expose(URL);$expose(Cell);")


REFUSED = {
    "an import must be": [
        'import { shared as other } from "./core.js";',
        'import {shared as other} from "./core.js";',
        'import * as core from "./core.js";',
        'import core from "./core.js";',
        "import { shared } from './core.js';",
        'import { shared } from "./core.js"',
        'import { shared } from "./core.js"; // why',
        'import {\n  shared, // why\n} from "./core.js";',
        'import { shared } from "core.js";',
        'import { shared } from "./absent.js";',
        'import "./core.js" with { type: "json" };',
    ],
    "does not export": [
        'import { hidden } from "./core.js";',
        'import { TYPE } from "./core.js";',
        'import { get } from "./webidl/intrinsics.js";',
    ],
    "only declarations can be exported": [
        "const a = 1;\nexport { a };",
        "export default 1;",
        'export * from "./lazy.js";',
        'export { late } from "./lazy.js";',
        'f(import("./lazy.js"));',
        "f(import.meta.url);",
    ],
    "a tag must be": [
        "/** @global */ // why\nexport class A {}",
        "/** @global */\n// why\nexport class A {}",
        "/** @global */\n\nexport class A {}",
        "/** @global Pages look for it. */\nexport class A {}",
        "/**\n * @global\n * Pages look for it\n */\nexport class A {}",
        "/** @global @element a */\nexport class A {}",
        "/** @gobal */\nexport class A {}",
        "// @global\nexport class A {}",
        "/** @global */\nclass A {}",
        "/** @global */\nexport let a;",
        "/** @global */\nexport function* a() {}",
    ],
    "names must include": [
        "/** @global for old pages */\nexport class A {}",
        "/** @element */\nexport class A {}",
        "/** @element a */\nexport function A() {}",
        "/** @partial */\nexport class A {}",
        "/** @partial Node */\nexport const a = {};",
    ],
    "a partial extends nothing": [
        partial("  [Symbol.iterator]() {}"),
        partial("  field = 1;"),
        partial("  #own() {}"),
        partial("  constructor() {}"),
        partial("  static get size() {}"),
        partial("  static make() {}", "@partial Window"),
        "/** @partial Node */\nexport class A extends B {\n}",
        "/** @partial Node */\nexport class A { run() {} }",
    ],
    "there is no interface Nod": [partial("  run() {}", "@partial Nod")],
    "is defined by": [
        "/** @global A Node */\nexport class A {}",
        "/** @element a */\nexport class A {}\n/** @element a */\nexport class B {}",
        partial("  Node() {}", "@partial Window"),
        partial("  run() {}") + "/** @partial Node: run */\nexport class Other {}",
    ],
}


@pytest.mark.parametrize("in_core", [False, True], ids=["lazy", "core"])
@pytest.mark.parametrize(("problem", "text"), [(key, text) for key, texts in REFUSED.items() for text in texts])
def test_what_cannot_be_linked_is_refused(problem, text, in_core):
    with pytest.raises(LinkError, match=problem):
        link(text + "\n", in_core=in_core)


@pytest.mark.parametrize("text", ["function shared() {}", "var hidden;", "const { a: hidden } = b;", "class Map {}"])
def test_the_files_of_the_core_cannot_declare_one_name(text):
    with pytest.raises(LinkError, match="in the core's one scope is defined by"):
        link(text + "\n", in_core=True)


def test_a_file_of_the_core_is_not_loaded_again():
    with pytest.raises(LinkError, match="second copy"):
        Platform(FILES).source("core.js")


@pytest.mark.parametrize("mistake", ["export default 1;", "/** @global */"])
def test_a_refusal_names_the_line(mistake):
    with pytest.raises(LinkError, match=r"^web/new\.js:3: "):
        link(f"// one\n// two\n{mistake}\n")
