"""Classification only: nothing here opens a socket."""

import pytest

from docproc_browser.config.allow_list import AllowList

NOT_PUBLIC = """127.0.0.1 127.255.0.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.7 100.64.0.1 192.0.0.100
198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1%eth0 fc00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::10.0.0.1
64:ff9b::10.0.0.1 64:ff9b:1::1 2002:7f00:1:: 2001::1"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_refused(address):
    assert not AllowList([]).has_address(address)


@pytest.mark.parametrize(
    "address", ["93.184.216.34", "172.32.0.1", "2606:2800::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"]
)
def test_public(address):
    assert AllowList([]).has_address(address)


def test_allowed_names_and_ranges():
    allowed = AllowList(["10.0.0.0/8", "[fd00::1]", "Wiki.Corp.", "*.intra.test"])
    assert all(map(allowed.has_address, ["10.9.9.9", "::ffff:10.0.0.1", "fd00::1"]))
    assert not any(map(allowed.has_address, ["192.168.0.1", "fd00::2"]))
    assert all(map(allowed.has_name, ["wiki.corp", "wiki.corp.", "a.b.intra.test"]))
    assert not any(map(allowed.has_name, ["xwiki.corp", "evilintra.test", "wiki.corp.evil.test"]))


def test_what_a_proxy_may_be_asked_for():
    assert all(map(AllowList(["wiki"]).may_have_host, ["example.org", "wiki", "93.184.216.34"]))
    assert not any(
        map(AllowList([]).may_have_host, ["localhost.", "a.localhost", "[::1]", "10.0.0.1", "db", "a.internal"])
    )


@pytest.mark.parametrize("entry", ["http://wiki/", "wiki:8080", "*", "10.0.0.0/99", ""])
def test_bad_entry(entry):
    with pytest.raises(ValueError, match="not a host name"):
        AllowList([entry])
