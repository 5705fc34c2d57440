"""A built site, served on loopback, and a browser that can reach nothing else."""

import base64
import gzip
import re
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 800}}
# With these options, Chromium can reach only this machine.
OFFLINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
GZIP_IN_BASE64 = re.compile(rb"H4sIA[A-Za-z0-9+/]+=*")


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def served(folder):
    """Serve the folder's parent, and give the folder's address."""
    with Server(("127.0.0.1", 0), partial(Quiet, directory=folder.parent)) as server:
        serve = partial(server.serve_forever, poll_interval=0.02)  # shutdown waits that long
        threading.Thread(target=serve, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{quote(folder.name)}/"
        finally:
            server.shutdown()


@contextmanager
def visitor(browser, base, **device):
    """Give a new page. Any error, missing file or request beyond the site fails the test."""
    faults = []

    def check_request(request):
        if not request.url.startswith((base, "data:", "blob:")):
            faults.append(request.url)

    def check_response(response):
        if response.status >= 400:
            faults.append(response.url)

    with browser.new_context(base_url=base, **device) as context:
        page = context.new_page()
        context.on("request", check_request)
        page.on("response", check_response)
        page.on("pageerror", lambda error: faults.append(error))
        yield page
        assert faults == []


def visit(page, name):
    """Go to a page of the site, and wait until each of its players has drawn."""
    page.goto(f"{name}.html")
    page.wait_for_function(
        "[...document.querySelectorAll('[data-player]')].every(box => box.querySelector('svg'))"
    )


def unpacked(content):
    """A file's bytes, with each gzip that it holds in base64 written out."""
    return GZIP_IN_BASE64.sub(
        lambda found: unpacked(gzip.decompress(base64.b64decode(found[0]))), content
    )


def everything_in(site):
    """Each published file, and all that is packed inside one, but for the page's Python."""
    for path in (path for path in site.rglob("*") if path.is_file()):
        if path.suffix in (".zip", ".whl"):
            with zipfile.ZipFile(path) as archive:
                yield from ((name, archive.read(name)) for name in archive.namelist())
        content = path.read_bytes()
        yield path.name, content if path.parent.name == "python" else unpacked(content)
