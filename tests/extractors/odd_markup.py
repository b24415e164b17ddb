"""Varied pages, odd things to put in them, and the places where those can go."""

import re

from tests.flash.avm1 import script
from tests.flash.swf import edit_text, swf

HTML, XHTML, SVG = "text/html", "application/xhtml+xml", "image/svg+xml"

_HEAD = """<head><title>Tea shop</title><base href="/shop/"/><meta name="description" content="Green tea"/>\
<meta property="og:image" content="og.png"/><link rel="canonical" href="tea"/><link rel="stylesheet" href="/s.css"/>\
<style>.gone { display: none } h1 { background: url(h.png) }</style>\
<script type="application/ld+json">{"name": "Green tea"}</script></head>"""
_ARTICLE = """<h1>Green tea</h1><a href="one">One</a><a href="two">Two <b>more</b></a>\
<a href="logo"><span><img src="l.png" data-src="big.png" alt="Our logo"/></span></a><p class="gone">Sold out</p>\
<table><tbody><tr><td class="price">3 euros</td><td>a<br/>cup</td></tr></tbody></table><pre>a  b</pre>\
<form action="find"><textarea name="q">Any wish</textarea><button>Find it</button></form>\
<object type="application/x-shockwave-flash"><param name="movie" value="/m.swf"/><embed src="/m.swf"/></object>"""
_DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"><title>A map</title>\
<style>g { fill: url(p.svg) }</style><a xlink:href="north"><text>Far north</text></a><image href="m.png"/>{}</svg>"""
_MENU = """<div id="menu"><ul><li><span class="more">More teas</span></li></ul></div><div id="late"></div>\
<script>document.getElementById("late").innerHTML = "\\x3cp>\\x3c!---->Late\\x3c?x y?>\\x3cb>news\\x3c/b>\\x3c/p>";
document.addEventListener("click", function (event) { if (event.target.matches(".more")) window.open("/more") })</script>"""
_XHTML = '<html xmlns="http://www.w3.org/1999/xhtml" lang="en">{}<body>{}</body></html>'

PAGES = {
    "plain": (HTML, f'<!DOCTYPE html><html lang="en">{_HEAD}<body>{_ARTICLE}{_DRAWING.replace("{}", "")}</body>'),
    "scripted": (
        HTML,
        f'<!DOCTYPE html><body><a href="a">One</a><a href="b">Two</a>{_MENU}<iframe src="/f.html"></iframe></body>',
    ),
    "noscript": (
        HTML,
        '<!DOCTYPE html><body><script src="/absent.js"></script><noscript><p>No scripts</p><a href="plain">'
        '<img src="p.png" alt="Plain"/></a><embed src="/m.swf"/></noscript></body>',
    ),
    "frameset": (
        HTML,
        '<!DOCTYPE html><frameset><frame src="/f.html"/><noframes><a href="flat">No frames</a></noframes></frameset>',
    ),
    "xhtml": (XHTML, _XHTML.format(_HEAD, _ARTICLE)),
    "scripted xhtml": (XHTML, _XHTML.format("<head><title>Tea shop</title></head>", _MENU.replace("\\x3c?x y?>", ""))),
    "svg": (SVG, _DRAWING.replace("{}", "")),
    "scripted svg": (SVG, _DRAWING.replace("{}", '<script>var near = 1; fetch("/s.css")</script>')),
}
# The type and body of what the pages load.
FILES = {
    "/f.html": (HTML, b"<!-- a --><p>In a <?b c?>frame</p><a href=framed><!-- d --><img alt=Framed></a>"),
    "/s.css": ("text/css", b"p { background: url(sheet.png) }"),
    "/m.swf": ("application/x-shockwave-flash", swf(edit_text(1, "Our cups"), script('getURL("cups.html")'))),
}

# These change nothing that a visitor sees or can follow.
INERT = ["<!---->", "<!-- a note -->", "<!--[-->" * 12, "<!--<b>é</b>-->", "<?pi?>", "<?php echo 1 ?>", "<![CDATA[]]>"]
INERT += ["<template><!-- a --></template>"]
INERT_IN_HTML = ["<!DOCTYPE html>", "<!DOCTYPE>", "<!>", "<!-->", "<!--\0-->", "<?>", '<?xml version="1.0"?>', "</ >"]
INERT_IN_XML = ["<?pi a > b?>", "<!--> a -->", "<!--</title></script></style></textarea>-->"]
INERT_ATTRIBUTES = ['x=""', 'é="ü"', 'xml:space="default"', 'xmlns:o="urn:o" o:p="q"', f'x="{"y" * 20_000}"']
INERT_ATTRIBUTES_IN_HTML = ["x", "x x=1 X=2", 'a\0b="\0"', "@click.x=y :a=b [c]=d", "\"'=1", "2=3", "<", "n" * 5000]

ELEMENTS = [
    "<![CDATA[a <b> c]]>",
    "<svg></svg>",
    "<svg><!-- a --><?b c?><a><text>t</text></a><use/><metadata>m</metadata></svg>",
    "<svg><title/><base/><script/><style/><link/><form/><object><param/></object><frameset/><template/></svg>",
    "<svg><foreignObject><p><a href=''><!-- a --></a></p></foreignObject></svg>",
    "<math href='m'><mi>x</mi><!-- a --><annotation-xml encoding='text/html'><a href='n'></a></annotation-xml></math>",
    "<math><title/><iframe/><textarea/><noscript/><a href='o'/></math>",
    "<template></template>",
    "<template><!-- a --><a href='t'>t</a><template><?b c?><td>u</td></template></template>",
    "<div><template shadowrootmode='open'><!-- a --><slot></slot></template><?b c?></div>",
    "<x-y is=''><o:p xmlns:o='urn:o'>o</o:p></x-y>",
]
_NAMES = (
    "href xlink:href src srcset data-src rel type language name property http-equiv content value data code codebase "
    "classid action method style ping background alt title aria-label lang xml:lang id class onclick hidden "
    "data-docproc-frame data-docproc-hidden"
)
_VALUES = ["", '=""', '="\0"', '=" "', '="0"', '="//["', '="%\ud7ff\uffff#"', f'="{"9" * 70_000}"']
ATTRIBUTES = [" ".join(name + value for name in _NAMES.split()) for value in _VALUES[:-1]]
ATTRIBUTES += [name + value for name in _NAMES.split() for value in _VALUES]

_BETWEEN_NODES = re.compile(r"<[^<>]*>|(?<=\w) (?=\w)")
_START_TAG = re.compile(r"<(\w+)[^<>]*?(?=/?>)")
_RAW_TEXT = re.compile(r"<(title|script|style|textarea|iframe)\b[^>]*(>.*?<)/\1>", re.DOTALL)


def node_places(markup, *, in_raw_text):
    """Before and after each tag, and between words; optionally also where HTML reads markup as text."""
    found = _BETWEEN_NODES.finditer(markup)
    places = {place for each in found for place in each.span() if each[0] != " " or place == each.end()}
    raw = [range(each.start(2) + 1, each.end(2)) for each in _RAW_TEXT.finditer(markup) if not in_raw_text]
    return sorted(place for place in places if not any(place in span for span in raw))


def attribute_places(markup, *, first):
    """In each start tag. Of two attributes with one name, the first counts."""
    return [tag.end(1 if first else 0) for tag in _START_TAG.finditer(markup)]


def inserted(markup, places, piece):
    return piece.join(markup[start:end] for start, end in zip([0, *places], [*places, None], strict=True))
