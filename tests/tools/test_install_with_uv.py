"""What uv is told of pip's settings. Nothing is installed: the commands are only recorded."""

import os
import re
import subprocess
import sys
from collections import defaultdict

import pytest

configuration = pytest.importorskip("pip._internal.configuration")
MIRROR = "https://name:secret@mirror.test/simple"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Run the installer under these settings alone. Return uv's words and environment."""
    import install_with_uv

    def run(settings, **variables):
        calls = []
        file = tmp_path / "pip.conf"
        file.write_text(settings)
        files = defaultdict(list, {configuration.kinds.USER: [str(file)]})
        monkeypatch.setattr(configuration, "get_configuration_files", lambda: files)
        monkeypatch.setattr(
            subprocess, "call", lambda line, env=None: calls.append((line, env))
        )
        monkeypatch.setattr(sys, "argv", ["install_with_uv.py", "-e", "."])
        for name in [name for name in os.environ if name.startswith("PIP_")]:
            monkeypatch.delenv(name)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        with pytest.raises(SystemExit) as stop:
            install_with_uv.main()
        return stop.value.code or calls[-1]

    return run


@pytest.mark.parametrize(
    ("settings", "variables"),
    [
        (f"[global]\nindex-url = {MIRROR}", {}),
        (f"[global]\nindex_url = {MIRROR}\nquiet = 1", {}),
        (f"[install]\nindex-url = {MIRROR}\n[global]\nindex-url = https://other.test", {}),
        (f"[global]\nindex-url = {MIRROR}\n[download]\nindex-url = https://other.test", {}),
        ("[install]\nindex-url = https://other.test", {"PIP_INDEX_URL": MIRROR}),
        (f"[global]\nindex-url = {MIRROR}", {"UV_INDEX": "https://other.test"}),
    ],
)
def test_uv_gets_the_mirror_that_pip_would_use_and_no_other(install, settings, variables):
    words, environment = install(settings, **variables)
    indexes = [value for name, value in environment.items() if re.match("UV_.*INDEX", name)]
    assert indexes == [MIRROR, ""] and "--no-config" in words and ".test" not in str(words)


def test_the_way_to_the_mirror_is_passed_on(install):
    settings = """[global]
extra-index-url = http://a.test/simple
    http://b.test/simple
trusted-host = a.test b.test:8080
cert = campus.pem
proxy = http://proxy.test:3128
timeout = 120
"""
    words, environment = install(settings, NO_PROXY="*", HTTPS_PROXY="http://other.test")
    assert environment["UV_EXTRA_INDEX_URL"] == "http://a.test/simple http://b.test/simple"
    assert environment["HTTPS_PROXY"] == environment["http_proxy"] == "http://proxy.test:3128"
    assert environment["UV_HTTP_TIMEOUT"] == "120" and "NO_PROXY" not in environment
    hosts = ["--allow-insecure-host=a.test", "--allow-insecure-host=b.test:8080"]
    assert words[-5:] == [*hosts, "--cert=campus.pem", "-e", "."]


def test_a_folder_of_wheels_needs_no_index(install):
    words, environment = install("[install]\nno-index = yes", PIP_FIND_LINKS="wheels")
    assert {"--no-index", "--find-links=wheels"} <= set(words)
    assert "UV_INDEX_URL" not in environment


def test_a_setting_that_uv_is_not_told_leaves_the_work_to_pip(install):
    assert "client-cert" in install("[global]\nclient-cert = mine.pem")
