"""What a process has used, as Linux accounts for it."""

import os
import re
from pathlib import Path


def processor_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid, measure="VmRSS"):
    """Resident now, or with "VmHWM" at the most."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{measure}:\s*(\d+)", status)[1]) * 1024 / 1e6
