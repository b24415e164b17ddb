"""Which addresses a page may make the worker connect to."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

_HOST_NAME = re.compile(r"(\*\.)?[\w-]+(\.[\w-]+)*")
_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Older versions of ipaddress count the first as global. The second is Azure's host agent, which serves secrets.
_NOT_PUBLIC = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            return is_public(IPv4Address(address.packed[-4:]))
        if inner := address.ipv4_mapped or address.sixtofour:
            return is_public(inner)
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in block for block in _NOT_PUBLIC)


class AllowList:
    """The public internet, and the names and ranges that the user adds."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._names = []
        self._ranges = []
        for entry in entries:
            try:
                self._ranges.append(ip_network(entry.strip("[]"), strict=False))
            except ValueError:
                if not _HOST_NAME.fullmatch(entry.rstrip(".")):
                    raise ValueError(f"{entry!r} is not a host name, *.DOMAIN, address or range") from None
                self._names.append(entry.rstrip(".").encode("idna").decode().lower())

    def has_name(self, host: str) -> bool:
        host = host.rstrip(".")
        return any(host.endswith(name[1:]) if name.startswith("*") else host == name for name in self._names)

    def has_address(self, text: str) -> bool:
        address = ip_address(text)
        address = getattr(address, "ipv4_mapped", None) or address
        return is_public(address) or any(address in block for block in self._ranges)

    def may_have_host(self, host: str) -> bool:
        """As far as can be told without resolving it, which is all that can be done when a proxy connects for us."""
        try:
            return self.has_address(host.strip("[]"))
        except ValueError:
            name = host.rstrip(".")
            if self.has_name(name):
                return True
            if name == "localhost" or name.endswith(".localhost"):
                return self.has_address("127.0.0.1")
            return "." in name and not name.endswith((".internal", ".local"))
