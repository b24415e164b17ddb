"""What Chromium cannot tell: the addresses that elements record, and the limits of XML."""

import pytest

from docproc_browser import Browser, Document

URL = "http://site.test/folder/page.html"


@pytest.fixture(scope="module")
def browser():
    with Browser(extractors=["text", "links"]) as opened:
        yield opened


def process(browser, markup, encoding="utf-8", content_type="text/html"):
    result = browser.process(
        Document(url=URL, content_bytes=markup.encode(encoding), content_type=f"{content_type}; charset={encoding}")
    )
    assert not result.diagnostics.script_errors
    return result


def observed(result):
    return [(link.kind, link.method, link.url) for link in result.links if link.origin == "script"]


@pytest.mark.parametrize(
    ("form", "action", "expected"),
    [
        ('action="find?old=1#part"', "submit()", ("", "http://site.test/folder/find?q=a+%26%7E*%0D%0Ab#part")),
        ("", "submit()", ("", f"{URL}?q=a+%26%7E*%0D%0Ab")),
        ('method="POST"', "action = '/save'; document.forms[0].submit()", ("POST", "http://site.test/save")),
        ('action="/a" method="post"', "go.click()", ("", "http://site.test/other?q=a+%26%7E*%0D%0Ab&go=1")),
        ('action="/new" target="_blank"', "requestSubmit()", ("", "http://site.test/new?q=a+%26%7E*%0D%0Ab")),
    ],
)
def test_a_submission_is_a_link(browser, form, action, expected):
    controls = '<textarea name=q>a &amp;~*\nb</textarea><button name=go value=1 formaction="/other" formmethod=get>'
    result = process(browser, f"<form {form}>{controls}</button></form><script>document.forms[0].{action}</script>")

    assert ("form", *expected) in observed(result)


@pytest.mark.parametrize(
    ("attribute", "query"), [("", "%FF%26%238594%3B"), ('accept-charset="unknown UTF-8"', "%D1%8F%E2%86%92")]
)
def test_a_query_is_in_the_forms_encoding(browser, attribute, query):
    markup = (
        f'<form action=/s {attribute}><input name=q value="я&rarr;"></form><script>document.forms[0].submit()</script>'
    )

    assert ("form", "", f"http://site.test/s?q={query}") in observed(process(browser, markup, "windows-1251"))


@pytest.mark.parametrize("obstacle", ['onsubmit="return false"><input name=q', "><input name=q required"])
def test_a_cancelled_or_invalid_form_is_not_submitted(browser, obstacle):
    result = process(browser, f"<form action=/s {obstacle}></form><script>document.forms[0].requestSubmit()</script>")

    assert not any("?q=" in link.url for link in result.links)


@pytest.mark.parametrize(
    ("script", "kind"),
    [
        ("new Image().src = 'wanted'", "image"),
        ("const image = document.body.appendChild(new Image()); image.src = 'wanted'; image.src = 'other'", "image"),
        ("new Audio('wanted').play()", "media"),
        ("Object.assign(document.createElement('a'), { href: 'wanted' }).click()", "navigation"),
    ],
)
def test_an_address_that_the_snapshot_lacks_is_a_link(browser, script, kind):
    result = process(browser, f"<body><script>{script}</script>")

    assert (kind, "", "http://site.test/folder/wanted") in observed(result)


def test_a_link_follows_the_base_target(browser):
    result = process(
        browser,
        "<base target=_blank><script>Object.assign(document.createElement('a'), { href: '/x' }).click()</script>",
    )

    assert ("popup", "", "http://site.test/x") in observed(result)


def test_an_image_that_is_not_fetched_loads(browser):
    result = process(
        browser, '<p><img src="absent.png" onload="this.after(\'loaded\')" onerror="this.after(\'failed\')">'
    )

    assert result.text == "loaded"


def test_images_of_an_inert_document_are_not_links(browser):
    script = "new DOMParser().parseFromString('<img>', 'text/html').images[0].src = 'inert'"

    assert observed(process(browser, f"<script>{script}</script>")) == []


def test_the_top_document_stays_despite_a_refresh(browser):
    result = process(browser, '<meta http-equiv=refresh content="0;url=next"><script>document.write("Stays")</script>')

    assert result.text == "Stays"
    assert "http://site.test/folder/next" in [link.url for link in result.links]


@pytest.mark.parametrize(
    ("prolog", "top_level", "value"),
    [
        ("", "", "<xsl:value-of select=\"document('{file}')\"/>"),
        ("", '<xsl:include href="{file}"/>', '<xsl:call-template name="secret"/>'),
        ('<!DOCTYPE xsl:stylesheet [<!ENTITY e SYSTEM "{file}">]>', "", "&e;"),
        ("", "", '<exsl:document href="{file}.out">x</exsl:document>'),
    ],
)
def test_a_stylesheet_reaches_no_file(browser, tmp_path, prolog, top_level, value):
    def stylesheet(content):
        namespaces = 'xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:exsl="http://exslt.org/common"'
        return (
            f'<xsl:stylesheet version="1.0" {namespaces} extension-element-prefixes="exsl">{content}</xsl:stylesheet>'
        )

    file = tmp_path / "private.xml"
    file.write_text(stylesheet('<xsl:template name="secret">private</xsl:template>'))
    sheet = prolog + stylesheet(f'{top_level}<xsl:template match="/"><p>{value}</p></xsl:template>')
    script = f"""
        const parse = (text) => new DOMParser().parseFromString(text, "text/xml");
        const processor = new XSLTProcessor();
        processor.importStylesheet(parse(`{sheet.replace("{file}", file.as_uri())}`));
        document.write(processor.transformToFragment(parse("<a/>"), document)?.textContent ?? "refused");
    """

    assert process(browser, f"<script>{script}</script>").text == "refused"
    assert list(tmp_path.iterdir()) == [file]


def test_ill_formed_xhtml_is_read_as_html(browser):
    markup = "<html><body><p>Served<br><script>document.write('Written')</script>"

    assert process(browser, markup, content_type="application/xhtml+xml").text.split() == ["Served", "Written"]


@pytest.mark.parametrize("element", ['<object type=text/html data="{}"></object>', '<embed type=text/html src="{}">'])
def test_an_embedded_page_joins_the_text(browser, element):
    result = process(browser, f"<p>Before</p>{element.format('data:text/html,Inside')}<p>After</p>")

    assert result.text.split() == ["Before", "Inside", "After"]


def test_served_images_are_complete_once_the_page_has_loaded(browser):
    markup = '<div><p><img src="a.png"></p></div><script>onload = () => document.body.append(document.images[0].complete)</script>'

    assert process(browser, markup).text == "true"


@pytest.mark.parametrize(
    ("module", "function", "expected"),
    [("dates-and-times", "date-time", "false"), ("math", "random", "false"), ("common", "node-set", "true")],
)
def test_a_stylesheet_has_no_clock_or_randomness(browser, module, function, expected):
    script = f"""
        const parse = (text) => new DOMParser().parseFromString(text, "text/xml");
        const processor = new XSLTProcessor();
        processor.importStylesheet(parse(`<p xsl:version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
            xmlns:e="http://exslt.org/{module}"><xsl:value-of select="function-available('e:{function}')"/></p>`));
        document.write(processor.transformToFragment(parse("<a/>"), document).textContent);
    """

    assert process(browser, f"<script>{script}</script>").text == expected
