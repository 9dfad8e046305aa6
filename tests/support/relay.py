import contextlib
import socket
from collections import deque


class Relay:
    """A TCP relay on loopback that can be slow or cut. It moves only when pumped.

    Each direction is one queue shared by every connection, as on a real link.
    """

    def __init__(self, port, bits_per_s=None, delay_s=0.0, host="127.0.0.1"):
        self.cut = False
        # The first went toward the host, and the second came from it.
        self.carried = [bytearray(), bytearray()]
        self.only = None  # If this is set, only that socket's bytes are kept in `carried`.
        self.everything = bytearray()
        self.pairs = []
        self.stuck = set()  # These sockets stay silent after a cut, as TCP's back-off leaves them.
        self._target = (host, port)
        self._bits_per_s, self._delay_s = bits_per_s, delay_s
        self._queues = deque(), deque()
        self._free_at = [0.0, 0.0]
        self._ended = set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setblocking(False)
        self.port = self._listener.getsockname()[1]

    def pump(self, now):
        if self.cut:
            return
        self._accept()
        for pair in self.pairs:
            for way in (0, 1):
                self._read(pair[way], pair[1 - way], way, now)
        for queue in self._queues:
            while queue and queue[0][0] <= now:
                _, sock, data = queue.popleft()
                with contextlib.suppress(OSError):
                    sock.sendall(data) if data else sock.shutdown(socket.SHUT_WR)

    def sever(self, index):
        for sock in self.pairs.pop(index):
            sock.close()

    def close(self):
        while self.pairs:
            self.sever(0)
        self._listener.close()

    def note(self, source, target, way, data):
        if not self._bits_per_s:  # A benchmark's slow link runs too long to keep its bytes.
            self.everything += data
        if source is self.only:
            self.carried[way] += data

    def _accept(self):
        with contextlib.suppress(BlockingIOError):
            near, _ = self._listener.accept()
            try:
                far = socket.create_connection(self._target)
            except OSError:
                near.close()
                return
            for sock in (near, far):
                sock.setblocking(False)
                sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.pairs.append((near, far))

    def _read(self, source, target, way, now):
        while source not in self._ended and source not in self.stuck:
            try:
                data = source.recv(1448 if self._bits_per_s else 65536)
            except BlockingIOError:
                return
            except OSError:
                data = b""
            if not data:
                self._ended.add(source)
            self.note(source, target, way, data)
            sending_s = 8 * (len(data) + 52) / self._bits_per_s if self._bits_per_s else 0
            self._free_at[way] = max(self._free_at[way], now) + sending_s
            self._queues[way].append((self._free_at[way] + self._delay_s, target, data))
