"""Announces and browses by multicast DNS. All of it blocks, and its import is slow."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from itertools import islice
from threading import Event

import zeroconf
from zeroconf import DNSOutgoing, DNSPointer, DNSQuestion, IPVersion, ServiceInfo, Zeroconf

from ....core.events import Discovered, OpenHost
from . import addresses

SERVICE = "_palmtop._tcp.local."
LIFETIME = 8  # Seconds without an answer, after which a host counts as gone.

_LOOK_SECONDS = 0.25
_LOOKS_PER_QUERY = 8  # So a host stays listed though two answers in a row are lost.
_MOST_SERVICES = 1024
_QUERY, _TYPE_PTR, _CLASS_IN = 0, 12, 1  # DNS's own numbers.


def announce(app_id: str, name: str, port: int, stop: Event) -> None:
    """Answers for this host until `stop` is set, and then says goodbye."""
    if not (own := [str(interface.ip) for interface in addresses.ipv4_interfaces()]):
        return
    # A random label needs no probing for a clash, and does not give the computer's name away.
    label = secrets.token_hex(8)
    service = ServiceInfo(
        SERVICE,
        f"{label}.{SERVICE}",
        port=port,
        properties={"app": app_id, "name": name},
        server=f"{label}.local.",
        parsed_addresses=own,
    )
    # If the system allows no multicast, a typed address still works.
    with suppress(OSError, zeroconf.Error), Zeroconf(own) as responder:
        responder.register_service(service, ttl=LIFETIME, cooperating_responders=True)
        stop.wait()


def browse(app_id: str, report: Callable[[Discovered], None], stop: Event) -> None:
    """Reports the app's open hosts again and again, until `stop` is set.

    Zeroconf's own browser would keep a host that vanished without a goodbye for 19 minutes.
    """
    if not (own := addresses.ipv4_interfaces()):
        return
    query = DNSOutgoing(_QUERY)
    query.add_question(DNSQuestion(SERVICE, _TYPE_PTR, _CLASS_IN))
    with suppress(OSError, zeroconf.Error), Zeroconf([str(one.ip) for one in own]) as client:
        while True:
            client.send(query)
            for _look in range(_LOOKS_PER_QUERY):
                if stop.wait(_LOOK_SECONDS):
                    return
                report(_open_hosts(client, app_id, own))


def _open_hosts(client: Zeroconf, app_id: str, own: Sequence[IPv4Interface]) -> Discovered:
    hosts = []
    for pointer in islice(reversed(client.cache.entries_with_name(SERVICE)), _MOST_SERVICES):
        with suppress(zeroconf.BadTypeInNameException):
            if isinstance(pointer, DNSPointer):
                service = ServiceInfo(SERVICE, pointer.alias)
                if service.load_from_cache(client) and (host := _as_host(service, app_id, own)):
                    hosts.append(host)
    return Discovered.of(hosts)


def _as_host(service: ServiceInfo, app_id: str, own: Sequence[IPv4Interface]) -> OpenHost | None:
    fields = service.decoded_properties
    offered = [IPv4Address(ip) for ip in service.parsed_addresses(IPVersion.V4Only)]
    address, name = addresses.nearest(offered, own), fields.get("name")
    if fields.get("app") != app_id or not (address and service.port):
        return None
    return OpenHost(name or "", f"{address}:{service.port}")
