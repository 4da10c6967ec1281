"""The network link, on real TCP sockets, and the discovery of hosts by zeroconf."""
