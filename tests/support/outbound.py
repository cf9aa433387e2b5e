"""A stand-in on loopback for a push or chat service, and a trap for any other connection.

    def test_a_post(stand_in, transactional_db):       # posts are made in threads
        address = stand_in.url("/api/webhooks/1/token")  # which the settings now allow
        stand_in.answer(429, {"Retry-After": "2"})       # the next answer; then 201 again
        deliver_all()
        assert stand_in.received[0].json["content"] == "..."

`new_stand_in()` gives a second service. After `stand_in.hang()` it takes posts and answers none
until `stand_in.release()`. With `no_network`, a lookup or a connection fails the test.
"""

import json
import socket
import ssl
import subprocess
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest


@dataclass
class ReceivedPost:
    path: str
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class StandInHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        service.received.append(ReceivedPost(self.path, self.headers, body))
        service.answering.wait()
        status, headers, chunks = service.answers.popleft() if service.answers else (201, {}, [])
        try:
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in chunks:
                self.wfile.write(chunk)
        except ConnectionError:
            pass  # the sender has stopped listening

    do_GET = do_POST  # as a redirect that was followed would come

    def log_message(self, *args):
        pass


class ServiceStandIn(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), StandInHandler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.received, self.answers, self.answering = [], deque(), Event()
        self.release()
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def url(self, path="/hook"):
        return self.origin + path

    def answer(self, status, headers=None, body=b""):
        """The body is bytes, or an iterator of them."""
        self.answers.append((status, headers or {}, [body] if isinstance(body, bytes) else body))

    def turn_to_https(self, folder):
        """Returns the file of its certificate, which nobody has signed."""
        key, certificate = folder / "key.pem", folder / "certificate.pem"
        make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=stand-in"
        options = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
        subprocess.run([*make.split(), *options], check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.origin = self.origin.replace("http:", "https:")
        return certificate

    def hang(self):
        self.answering.clear()

    def release(self):
        self.answering.set()

    def close(self):
        self.release()
        self.shutdown()
        self.server_close()


@pytest.fixture
def new_stand_in(settings):
    started = []

    def start():
        started.append(ServiceStandIn())
        settings.HYBORIA_SEND_TO = [*settings.HYBORIA_SEND_TO, started[-1].origin]
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def stand_in(new_stand_in):
    return new_stand_in()


@pytest.fixture
def no_network(monkeypatch):
    """Attempts are also noted, since the code under test may swallow the error."""
    attempts = []

    def refuse(*args, **kwargs):
        attempts.append(args)
        raise AssertionError(f"The network was used: {args}")

    for name in ("getaddrinfo", "gethostbyname", "gethostbyname_ex", "create_connection"):
        monkeypatch.setattr(socket, name, refuse)
    for name in ("connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, name, refuse)
    yield attempts
    assert not attempts, "The network was used"


def post_in_a_thread(*arguments):
    """As the site does. Once a browser has started, this thread's event loop is Playwright's."""
    from hyboria.outbound.posting import post

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(post, *arguments).result()


def deliver_all():
    """Make rounds, and wait for their posts, until nothing more is due."""
    from hyboria.deliveries import COURIERS
    from hyboria.outbound.rounds import make_round

    for _ in range(100):
        threads = make_round(COURIERS)
        if not threads:
            return
        for thread in threads:
            thread.join()
    raise AssertionError("Posts are still due after 100 rounds.")
