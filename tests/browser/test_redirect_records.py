from docproc_browser import Browser


def test_a_redirect_without_a_body_gives_its_link():
    record = {"url": "http://a.test/old", "http_status": 301, "headers": {"Location": "/new"}}
    with Browser() as browser:
        result = browser.process(record)
    assert (result["status"], [link["url"] for link in result["links"]]) == ("not_a_page", ["http://a.test/new"])
