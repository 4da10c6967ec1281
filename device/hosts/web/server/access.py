"""Which requests are meant for this server, and whose they are."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import web
from yarl import URL

# Nobody can register a name under these, and so no other site can point one at this server.
_PRIVATE_DOMAINS = (
    *(".local", ".localhost", ".home.arpa", ".internal"),
    *(".lan", ".home", ".test", ".example"),
)
_IPV6_HOUSEHOLD_BITS = 64


def parse_address(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text.strip())
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


class Access:
    def __init__(self, public_url: str | None) -> None:
        """`public_url` is the page's address at a proxy on this computer, if there is one."""
        self._public = URL(public_url) if public_url else None

    def is_own_name(self, request: web.BaseRequest) -> bool:
        """Another site could give its own name this server's address, which is DNS rebinding."""
        if (url := _url(f"http://{request.headers.get('Host', '')}")) is None:
            return False
        name = (url.host or "").lower().removesuffix(".")
        with suppress(ValueError):
            return bool(ip_address(name))
        is_public = self._public is not None and name == self._public.host
        return is_public or "." not in name or name.endswith(_PRIVATE_DOMAINS)

    def is_own_page(self, request: web.BaseRequest) -> bool:
        """A browser always names the page that opens a WebSocket. A desktop has no page."""
        if "Origin" not in request.headers:
            return True
        if (origin := _url(request.headers["Origin"])) is None:
            return False
        if self._public and origin.host == self._public.host:
            return _site(origin) == _site(self._public)
        own = _url(f"{origin.scheme}://{request.host}")
        return own is not None and _site(origin) == _site(own)

    def is_proxy(self, address: str) -> bool:
        return self._public is not None and parse_address(address).is_loopback

    def address_of(self, request: web.BaseRequest) -> str:
        """The proxy adds the last address of X-Forwarded-For. A visitor can forge the others."""
        peer = request.remote or ""
        if self.is_proxy(peer):
            forwarded = ",".join(request.headers.getall("X-Forwarded-For", ()))
            with suppress(ValueError):
                address = parse_address(forwarded.rpartition(",")[2])
                # A household has a whole IPv6 network, and may use any address in it.
                bits = _IPV6_HOUSEHOLD_BITS if address.version == 6 else address.max_prefixlen
                return str(ip_network((address.packed, bits), strict=False))
        return str(parse_address(peer))

    def file_name(self, request: web.BaseRequest) -> str:
        """The proxy may or may not have taken the public path off."""
        folder = self._public.path if self._public else "/"
        return request.path.removeprefix(folder).removeprefix("/")


def _url(text: str) -> URL | None:
    with suppress(ValueError):
        if (url := URL(text)).host and url.port:
            return url
    return None


def _site(url: URL) -> tuple[object, ...]:
    return url.scheme, url.host, url.port
