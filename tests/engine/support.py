import json

from docproc_browser import Document


def page(markup, url="http://site.test/page.html", **fields):
    return Document(url=url, content=markup, **fields)


def problems(document):
    return [problem.code for problem in document.diagnostics.problems]


def field(document, name):
    return json.loads(document.fields[name])
