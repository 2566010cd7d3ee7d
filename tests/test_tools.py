"""Benchmarks, the fault run and the like run only when named, so a rename can break them unseen."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
# A script for `red7 shell`, which reads a database as it loads.
SCRIPT = ROOT / "tests/faults/stored.py"


def test_every_tool_can_be_imported():
    paths = set(ROOT.glob("tests/**/*.py")) - set(ROOT.glob("tests/**/test_*.py")) - {SCRIPT}
    names = sorted(".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths)
    assert "tests.installed" in names
    # In a process of its own, as some of them set Django up anew.
    code = f"import django; django.setup(); import {', '.join(names)}"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
