"""For .ci/windows: start run.py under Wine in this folder, and use its player in Chromium."""

import json
import os
import runpy
import shutil
import subprocess
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.install import LAB_OPTIONS, open_first_player, wait_for
from tests.helpers.web import OFFLINE

drive = Path(os.environ["WINEPREFIX"], "drive_c")
log = drive / "run.log"
line = ["wine", r"C:\python\python.exe", "run.py", *LAB_OPTIONS]
environment = os.environ | {"JUPYTER_RUNTIME_DIR": r"C:\runtime", "PYTHONPATH": ""}
pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
server = subprocess.Popen(line, env=environment, **pipes)
subprocess.Popen(["tee", log], stdin=server.stdout)
wait_for(log, "Use Control-C", server)

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
    page = browser.new_page()
    open_first_player(page, drive / "runtime")
    about = json.loads(next(drive.glob("runtime/jpserver-*.json")).read_bytes())
    page.request.post(f"{about['url']}api/shutdown?token={about['token']}")
assert server.wait(120) == 0
assert b"Installing with pip" not in log.read_bytes(), "uv failed"

longest = max(len(str(path)) for path in Path(".venv").rglob("*"))
assert longest <= runpy.run_path("run.py")["LONGEST_NAME"], f"LONGEST_NAME must be {longest}"
print("The start page's player is live.")
