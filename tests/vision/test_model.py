import hashlib
import http.server
import threading

import pytest

from shadowbox.errors import ShadowboxError
from shadowbox.vision.model import Download, load_model

MODEL = bytes(range(256)) * 1000


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(MODEL)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("SHADOWBOX_MODEL")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.body = 0, 200, MODEL
        url = f"http://127.0.0.1:{server.server_port}/model"
        server.download = Download(url, len(MODEL), hashlib.sha256(MODEL).hexdigest())
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()


def test_it_downloads_once_with_progress_and_mends_a_damaged_cache(server, user_folder):
    shares = []
    assert load_model("", shares.append, server.download) == MODEL
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1) and len(shares) > 2
    assert load_model("", shares.append, server.download) == MODEL
    assert server.requests == 1
    [cached] = (user_folder / "cache").iterdir()
    cached.write_bytes(MODEL[:10])
    assert load_model("", shares.append, server.download) == cached.read_bytes() == MODEL


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [(200, MODEL[:1000], "was cut off"), (200, MODEL[::-1], "corrupt"), (404, b"", "Not Found")],
    ids=["short", "corrupt", "missing"],
)
def test_a_bad_download_says_so_and_leaves_nothing(server, user_folder, status, body, words):
    server.status, server.body = status, body
    with pytest.raises(ShadowboxError, match=f"{words}.*SHADOWBOX_MODEL"):
        load_model("", lambda share: None, server.download)
    assert not user_folder.exists()


def test_a_named_copy_is_used_and_checked(server, tmp_path, monkeypatch):
    (good := tmp_path / "good").write_bytes(MODEL)
    (bad := tmp_path / "bad").write_bytes(MODEL[1:])
    assert load_model(str(good), print, server.download) == MODEL
    with pytest.raises(ShadowboxError, match=r"damaged.*config\.toml"):
        load_model(str(bad), print, server.download)
    monkeypatch.setenv("SHADOWBOX_MODEL", str(tmp_path / "gone"))
    with pytest.raises(ShadowboxError, match=r"gone.*Correct SHADOWBOX_MODEL"):
        load_model(str(good), print, server.download)
    assert server.requests == 0
