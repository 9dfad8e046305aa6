"""Run inside a namespace: copies every TCP packet on eth0 to a file, until it is killed."""

import socket
import sys
from pathlib import Path

EVERY_PROTOCOL, IPV4, TCP = 3, b"\x08\x00", 6

with (
    socket.socket(socket.AF_PACKET, socket.SOCK_RAW) as tap,
    Path(sys.argv[1]).open("wb", buffering=0) as capture,
):
    tap.bind(("eth0", EVERY_PROTOCOL))
    print('{"event": "capturing"}', flush=True)
    while packet := tap.recv(1 << 17):
        if packet[12:14] == IPV4 and packet[23] == TCP:
            capture.write(packet)
