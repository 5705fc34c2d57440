"""The programs that the website's builder runs."""

import locale
import sys

import pytest

from website import tools


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_programs_error_is_read_on_a_chinese_windows(monkeypatch, encoding):
    monkeypatch.setattr(locale, "getencoding", lambda: "cp936")
    fail = f"import os; os.write(2, {'拒绝访问'.encode(encoding)}); os._exit(1)"
    with pytest.raises(tools.CannotBuild, match="failed:\n拒绝访问"):
        tools._run(sys.executable, "-c", fail)
