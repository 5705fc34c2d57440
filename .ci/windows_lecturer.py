"""For .ci/windows: what a lecturer does in a copy of the course, with real kernels."""

import shutil
import subprocess
import sys
from pathlib import Path

import adaboost_teach as ab

ab.homework(["李明", "s002"], "第一周")
report = ab.mark("第一周", overrides={"李明": 14})
Path("成绩.csv").write_text("学号,作业\n李明,\ns002,\n", "gbk")
assert "李明,14" in report.fill("成绩.csv", id="学号", score="作业").read_text("gbk")

lesson = shutil.copy("zh/03-the-five-points.ipynb", "zh/五个点.ipynb")
before = Path(lesson).stat().st_mtime_ns
subprocess.check_call([sys.executable, "-m", "adaboost_teach.refresh", lesson])
assert Path(lesson).stat().st_mtime_ns > before

deck = ab.slides("zh/lecture-1.ipynb")
assert '<div class="player"' in deck.read_text("utf-8")
print("Homework, marking, refresh and slides work.")
