"""Do what `pip install ARGUMENTS` does, several times as fast. run.py runs this in .venv.

uv reads none of pip's settings, and many students reach packages only through a mirror that is
set there. So they are passed on. If this fails, run.py gives the work to pip itself.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from optparse import Values

# pip's own reading of its files and variables. `pip config list` does not say which one wins,
# and prints nothing at all under the setting `quiet`.
from pip._internal.commands import create_command

PASSED_ON = {
    *("index-url", "extra-index-url", "no-index", "find-links", "constraint"),
    *("trusted-host", "cert", "proxy", "timeout", "default-timeout", "no-cache-dir"),
}
# These change neither what is installed nor where it comes from.
HARMLESS = {
    *("disable-pip-version-check", "root-user-action", "require-virtualenv", "cache-dir"),
    *("break-system-packages", "retries", "quiet", "verbose", "progress-bar", "no-color"),
}
UV = [sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable]
LIKE_PIP = [
    "--no-config",
    "--system-certs",
    "--index-strategy=unsafe-best-match",  # the best version in any of the indexes
    "--link-mode=copy",  # OneDrive's folders refuse hard links
]


def options_for_uv(pip: Values) -> Iterator[str]:
    yield from (f"--find-links={place}" for place in pip.find_links)
    yield from (f"--constraints={file}" for file in pip.constraints)
    yield from (f"--allow-insecure-host={host}" for host in pip.trusted_hosts)
    if pip.no_index:
        yield "--no-index"
    if pip.cert:
        yield f"--cert={pip.cert}"
    if not pip.cache_dir:
        yield "--no-cache"


def environment_for_uv(pip: Values) -> dict[str, str]:
    """An address may hold a password, so it goes here and not on the command line."""
    # uv's own variables could name another index, and NO_PROXY a way round pip's proxy.
    dropped = ("UV_", "NO_PROXY") if pip.proxy else "UV_"
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.upper().startswith(dropped)
    }
    environment["UV_HTTP_TIMEOUT"] = str(max(round(pip.timeout), 30))
    if not pip.no_index:
        environment["UV_INDEX_URL"] = pip.index_url
        environment["UV_EXTRA_INDEX_URL"] = " ".join(pip.extra_index_urls)
    if pip.proxy:
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            environment[name] = pip.proxy
            environment[name.upper()] = pip.proxy
    return environment


def main() -> None:
    parser = create_command("install").parser
    pip, _ = parser.parse_args([])
    settings = {name for name, _ in parser._get_ordered_configuration_items()}
    if others := sorted(settings - PASSED_ON - HARMLESS):
        sys.exit(f"Only pip can follow your settings for {', '.join(others)}.")
    if subprocess.call([sys.executable, "-m", "pip", "install", "--quiet", "uv>=0.14"]):
        sys.exit("pip could not fetch uv.")
    line = [*UV, *LIKE_PIP, *options_for_uv(pip), *sys.argv[1:]]
    sys.exit(subprocess.call(line, env=environment_for_uv(pip)))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:  # run.py says what to do
        sys.exit(1)
