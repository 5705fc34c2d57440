"""A built site, served on loopback, and a browser that can reach nothing else."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 800}}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def served(folder):
    with Server(("127.0.0.1", 0), partial(Quiet, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{quote(folder.name)}/"
        finally:
            server.shutdown()


@contextmanager
def visitor(browser, base, **device):
    """Any error, missing file or request beyond the site fails the test."""
    with browser.new_context(base_url=base, **device) as context:
        page, faults = context.new_page(), []

        def refuse(route):
            faults.append(route.request.url)
            route.abort()

        context.route(lambda url: not url.startswith((base, "data:", "blob:")), refuse)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("response", lambda reply: reply.status >= 400 and faults.append(reply.url))
        yield page
        assert faults == []


def visit(page, name):
    page.goto(f"{name}.html")
    page.wait_for_function(
        "[...document.querySelectorAll('[data-player]')].every(box => box.querySelector('svg'))"
    )
