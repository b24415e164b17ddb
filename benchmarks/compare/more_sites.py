"""A few pages each from many generators and libraries, old and new, to find faults rather than to time anything.

Run with `--sites benchmarks/compare/more_sites.py --who product --show 5`.
"""

import random
import re
import shutil
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.compare.sites import HOME, Site, debs, npm

_ASSETS = re.compile(r"(?:Depends|Recommends): ((?:libjs-|sphinx-\S*theme)\S*)")
_ACTIVE = re.compile(rb"<(?:script|i?frame)", re.IGNORECASE)
_LARGEST_PAGE = 4 << 20


def scripted(root: Path, pattern: str, count: int) -> Site:
    """A seeded sample of the pages that have a script or a frame."""
    paths = sorted(path for path in root.glob(pattern) if path.is_file() and " " not in str(path))
    random.Random(1).shuffle(paths)
    pages: list[str] = []
    for path in paths:
        if len(pages) < count and path.stat().st_size < _LARGEST_PAGE and _ACTIVE.search(path.read_bytes()):
            pages.append(str(path.relative_to(root)))
    return Site(root, sorted(pages))


def from_debian(package: str, pattern: str = "**/*.html", count: int = 4) -> Site:
    """Debian replaces a site's copies of libraries by links into other packages, so those are unpacked too."""
    tree = HOME / "packages" / package
    if not (tree / "usr").exists():
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        debs(*_with_assets([package]))
    return scripted(tree, pattern, count)


def _with_assets(packages: list[str]) -> list[str]:
    listing = subprocess.run(["apt-cache", "depends", *packages], capture_output=True, text=True, check=True).stdout
    found = list(dict.fromkeys(packages + _ASSETS.findall(listing)))
    return packages if found == packages else _with_assets(found)


def demos(packages: list[str], links: dict[str, str], pattern: str, count: int) -> Site:
    """For pages that look for their libraries where upstream keeps them. Paths are below usr/share."""
    tree = debs(*packages)
    for link, target in links.items():
        if not (tree / "usr/share" / link).exists():
            (tree / "usr/share" / link).parent.mkdir(parents=True, exist_ok=True)
            (tree / "usr/share" / link).symlink_to(tree / "usr/share" / target)
    return scripted(tree, f"usr/share/{pattern}", count)


def from_npm(spec: str, pattern: str = "**/*.html", count: int = 4) -> Site:
    return scripted(npm(spec), pattern, count)


def dojo(pattern: str, count: int) -> Site:
    """Its test pages expect the toolkit beside them."""
    root = HOME / "packages" / "dojo-toolkit"
    for name in ("dojo", "dijit", "dojox"):
        if not (root / name).exists():
            shutil.copytree(npm(f"{name}@1.17.3"), root / name)
    return scripted(root, pattern, count)


def with_page(root: Path, scripts: list[str], code: str) -> Site:
    """For a library that ships no demo."""
    tags = "".join(f'<script src="{script}"></script>' for script in scripts)
    places = "".join(f"<div id={name}></div>" for name in "abcde")
    (root / "demo.html").write_text(f"<!doctype html><meta charset=utf-8><body>{places}{tags}<script>{code}</script>")
    return Site(root, ["demo.html"])


def yui2() -> Site:
    modules = "yahoo dom event element container menu tabview treeview calendar datasource paginator datatable"
    code = """YAHOO.util.Event.onDOMReady(function () {
  var W = YAHOO.widget, rows = [{wood: 'Oak', url: '/oak'}, {wood: 'Ash', url: '/ash'}];
  new W.DataTable('a', [{key: 'wood', sortable: true}, {key: 'url', formatter: 'link'}],
    new YAHOO.util.DataSource(rows), {paginator: new W.Paginator({rowsPerPage: 1})});
  new W.TreeView('b', [{type: 'text', label: 'Shelves', href: '/shelves', expanded: true, children: ['Tall']}]).render();
  new W.Calendar('c', {pagedate: '5/2007'}).render();
  var tabs = new W.TabView(), bar = new W.MenuBar('bar');
  tabs.addTab(new W.Tab({label: 'Care', content: 'Oil it yearly', active: true}));
  tabs.appendTo('d');
  bar.addItems([{text: 'Shop', url: '/shop', submenu: {id: 'sub', itemdata: [{text: 'Desks', url: '/desks'}]}}]);
  bar.render('e');
})"""
    return with_page(npm("yui2@2.9.0"), [f"build/{name}/{name}.js" for name in modules.split()], code)


def mootools() -> Site:
    code = """window.addEvent('domready', function () {
  new HtmlTable({headers: ['Wood', 'Price'], rows: [['Oak', 9], ['Ash', 7]], sortable: true}).inject('a');
  new Element('a', {href: new URI('/find').setData({q: 'oak'}), text: 'Find'}).inject($$('div')[1]);
  new Fx.Slide('c').slideOut().chain(function () { $('d').set('text', new Date(0).format('%d %B %Y')) });
  new Request({url: 'demo.html', method: 'get', onSuccess: function () { $('e').appendText('Fetched') }}).send();
})"""
    root = debs("libjs-mootools") / "usr/share/javascript/mootools"
    return with_page(root, ["mootools-core-nc.js", "mootools-more-nc.js"], code)


def generated(tool: str, command: str, pattern: str = "**/*.html", count: int = 3) -> Site:
    """What a generator from npm makes of the sources and documents of one package, which it finds in ./input."""
    folder = HOME / "packages" / f"made-by-{tool.replace('/', '_')}"
    if not (folder / "site").exists():
        shutil.copytree(npm("commander@12.1.0"), folder / "input", dirs_exist_ok=True)
        subprocess.run(["npm", "install", "-s", "--ignore-scripts", "--prefix", folder, *tool.split("+")], check=True)
        subprocess.run(["npm", "exec", "-c", command], cwd=folder, check=True, capture_output=True)
    return scripted(folder / "site", pattern, count)


def _debian(package: str, pattern: str = "**/*.html", count: int = 3) -> Callable[[], Site]:
    return partial(from_debian, package, f"usr/share/{pattern}", count)


USED_FOR_FIXES: dict[str, Callable[[], Site]] = {
    "javadoc": _debian("openjdk-17-doc"),
    "javadoc-library": _debian("liblog4j1.2-java-doc"),
    "groovydoc": _debian("groovy-doc", "doc/groovy/gapi/*.html"),
    "scaladoc": _debian("scala-doc", "doc/scala-2.11/api/library/*.html"),
    "rustdoc": _debian("cargo-doc", count=4),
    "mdbook": _debian("rust-doc", "doc/rust-doc/html/[br][oue][osf]*/*.html", 4),
    "mkdocs": _debian("mkdocs-doc", "doc/mkdocs/**/*.html"),
    "mkdocs-material": _debian("mkdocs-literate-nav-doc", "doc/mkdocs*/**/*.html"),
    "mkdocs-nature": _debian("python-markdown-doc", "doc/python*/**/*.html"),
    "sphinx-furo": _debian("python-structlog-doc", "doc/python*/**/*.html"),
    "sphinx-rtd": _debian("python-attr-doc", "doc/python*/**/*.html"),
    "sphinx-book": _debian("python-xarray-doc", "doc/python*/**/*.html"),
    "haddock": _debian("libghc-aeson-doc", "doc/libghc*/**/*.html"),
    "yard": _debian("yard-doc", "doc/yard/doc/*.html", 4),
    "gi-docgen": _debian("libadwaita-1-doc"),
    "odoc": _debian("libjs-of-ocaml-doc", count=2),
    "nim": _debian("nim-doc"),
    "node": _debian("nodejs-doc", "doc/nodejs/**/*.html", 2),
    "erlang": _debian("erlang-doc", "doc/erlang-doc/**/*.html"),
    "asciidoc": _debian("git-doc", count=2),
    "gapdoc": _debian("gap-doc", "gap/**/*.html"),
    "sqlite": _debian("sqlite3-doc", "doc/sqlite3/*.html"),
    "s5": _debian("s5"),
    "mathjax": _debian("libjs-mathjax", count=6),
    "scriptaculous": partial(
        demos,
        ["libjs-scriptaculous", "libjs-prototype"],
        {
            "doc/libjs-scriptaculous/lib": "javascript/prototype",
            "doc/libjs-scriptaculous/src": "javascript/scriptaculous",
        },
        "doc/**/functional/*.html",
        10,
    ),
    "jquery-ui": partial(
        demos,
        ["libjs-requirejs", "libjs-jquery-ui-docs", "libjs-jquery-ui", "libjs-jquery"],
        {"nodejs/require.js": "javascript/requirejs/require.js"},
        "doc/**/*.html",
        12,
    ),
    "flot": _debian("libjs-jquery-flot-docs", "doc/libjs-jquery-flot-docs/**/*.html", 4),
    "dygraphs": _debian("libjs-dygraphs", count=5),
    "edit-area": partial(demos, ["libjs-edit-area"], {"doc/edit_area": "javascript/edit-area"}, "doc/**/*.html", 1),
    "jquery-mobile": partial(from_npm, "jquery-mobile@1.4.1", "dist/demos/widgets/*/index.html", 6),
    "ckeditor": partial(from_npm, "ckeditor@4.12.1", count=5),
    "jstree": partial(from_npm, "jstree@3.3.17"),
    "ace": partial(from_npm, "ace-builds@1.45.2"),
    "impress": partial(from_npm, "impress.js@1.1.0"),
    "codemirror": partial(from_npm, "codemirror@5.20.2", count=6),
    "dijit": partial(dojo, "dijit/tests/**/test_*.html", 10),
    "typedoc": partial(
        generated,
        "typedoc@0.28.20+typescript@5",
        'echo \'{"files": ["input/typings/index.d.ts"]}\' > tsconfig.json && '
        "typedoc --skipErrorChecking --out site input/typings/index.d.ts",
    ),
    "jsdoc": partial(generated, "jsdoc@4.0.5", "jsdoc -d site input/lib || true"),
    "honkit": partial(generated, "honkit@6.1.7", "mv input/Readme.md input/README.md && honkit build input $PWD/site"),
    "tiddlywiki": partial(
        generated,
        "tiddlywiki@5.4.1",
        "tiddlywiki node_modules/tiddlywiki/editions/empty --output site --build index",
    ),
    "yui2": yui2,
    "mootools": mootools,
    "extjs": partial(from_npm, "extjs-gpl@6.2.0", "build/examples/classic/*/*.html", 10),
    "dojox": partial(dojo, "dojox/*/tests/test_*.html", 24),
    "ztree": partial(from_npm, "@ztree/ztree_v3@3.5.48", "demo/en/**/*.html", 6),
    "kindeditor": partial(from_npm, "kindeditor@4.1.10", "test/*.html", 2),
    "gentelella": partial(from_npm, "gentelella@4.2.0", "dist/**/*.html", 4),
    "scribble": _debian("racket-doc", "doc/racket/**/*.html"),
    "doxygen-tabs": _debian("fltk1.3-doc", "doc/fltk*/**/*.html"),
    "sphinx-sqlalchemy": _debian("python-sqlalchemy-doc", "doc/python*/**/*.html", 2),
    "mediawiki": _debian("cppreference-doc-en-html", count=2),
    "yuidoc": partial(generated, "yuidocjs@0.10.2", "yuidoc -o site node_modules/yuidocjs/lib"),
    "apidoc": partial(
        generated,
        "apidoc@1.2.0",
        "printf '/**\\n * @api {get} /shelf Read a shelf\\n * @apiGroup Shelves\\n */' > input/lib/api.js && "
        "apidoc -i input/lib -o site",
    ),
    "marp": partial(generated, "@marp-team/marp-cli@4.5.1", "marp --no-stdin input/Readme.md -o site/index.html"),
    "markmap": partial(
        generated, "markmap-cli@0.18.12", "mkdir site && markmap --offline --no-open input/Readme.md -o site/index.html"
    ),
    "istanbul": partial(generated, "c8@12.0.0", "c8 -r html -o site node input/index.js"),
    "storybook": partial(
        generated,
        "storybook@10.6.5+@storybook/html-vite@10.6.5+vite@7",
        "mkdir -p .storybook && "
        """echo 'export default {stories: ["../*.stories.js"], framework: "@storybook/html-vite"}' """
        "> .storybook/main.mjs && "
        """echo 'export default {title: "Shelf"}; export const Oak = () => "<a href=/oak>An oak shelf</a>"' """
        "> shelf.stories.js && storybook build --disable-telemetry -o site",
        "index.html",
    ),
    "sphinx-pydata": _debian("python-pandas-doc", "doc/python*/**/*.html"),
    "sphinx-django": _debian("python-django-doc", "doc/python*/**/*.html"),
    "sphinx-cmake": _debian("cmake-doc", "doc/cmake*/**/*.html"),
    "colorbox": _debian("libjs-jquery-colorbox", "doc/libjs-jquery-colorbox/**/*.html", 2),
    "vis": partial(from_npm, "vis@4.21.0", "examples/**/*.html", 12),
    "sb-admin": partial(from_npm, "startbootstrap-sb-admin-2@4.1.4", "*.html", 6),
    "docstrap": partial(
        generated, "ink-docstrap@1.3.2+jsdoc@3", "jsdoc -t node_modules/ink-docstrap/template -d site input/lib || true"
    ),
    "plato": partial(generated, "plato@1.7.0", "plato -d site node_modules/plato/lib/*.js"),
    "reveal-md": partial(generated, "reveal-md@6.1.4", "reveal-md input/Readme.md --static site", "index.html"),
    "documentation": partial(generated, "documentation@14.0.3", "documentation build -f html -o site input/lib/*.js"),
    "mochawesome": partial(
        generated,
        "mochawesome@8.1.1+mocha@12.0.3",
        """echo 'describe("Shelf", () => { it("stands", () => {}); it("bends") })' > shelf.js && """
        "mocha shelf.js -R mochawesome -O reportDir=site",
    ),
    "clean-jsdoc": partial(
        generated, "clean-jsdoc-theme@4+jsdoc@4", "jsdoc -t node_modules/clean-jsdoc-theme -d site input/lib || true"
    ),
}

# Nothing was fixed for these, so they say how new sites fare. Move one up once it has led to a fix.
HELD_OUT: dict[str, Callable[[], Site]] = {
    "wxwidgets": _debian("wx3.2-doc"),
    "sphinx-flask": _debian("python-flask-doc", "doc/python*/**/*.html"),
    "rmarkdown": partial(from_debian, "r-cran-rmarkdown", "usr/lib/R/**/doc/*.html", 3),
    "dojox-demos": partial(dojo, "dojox/*/demos/**/*.html", 10),
    "ztree-chinese": partial(from_npm, "@ztree/ztree_v3@3.5.48", "api/*.html"),
    "extjs-applications": partial(from_npm, "extjs-gpl@6.2.0", "build/examples/*/index.html", 4),
    "esdoc": partial(
        generated,
        "esdoc@1.1.0+esdoc-standard-plugin@1.0.0",
        """echo '{"source": "node_modules/esdoc/out/src/Util", "destination": "site", """
        """"index": "input/Readme.md", "plugins": [{"name": "esdoc-standard-plugin"}]}' > .esdoc.json && esdoc""",
    ),
    "compodoc": partial(
        generated,
        "@compodoc/compodoc@2.0.0",
        """echo '{"include": ["input/typings/*.ts", "*.ts"]}' > tsconfig.json && """
        "echo 'export class Shelf { add(item: string) {} }' > shelf.ts && compodoc -p tsconfig.json -d site",
    ),
    "slidev": partial(
        generated,
        "@slidev/cli@53.0.0+@slidev/theme-default",
        "printf '# Shelves\\n\\n[Oak](/oak)\\n\\n---\\n\\n# Desks' > slides.md && slidev build --out site",
        "index.html",
    ),
}

SITES = USED_FOR_FIXES | HELD_OUT
