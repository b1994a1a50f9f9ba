"""Runs the README's examples with the fastcards of this interpreter, in the current folder."""

import doctest
import os
import re
import subprocess
import sysconfig
from pathlib import Path

README = Path(__file__).resolve().parents[1] / "README.md"

failed, tried = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
assert tried and not failed

commands = re.findall(r"^fastcards .*", README.read_text("utf-8"), re.MULTILINE)
assert commands
path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
for command in commands:
    subprocess.run(
        command, shell=True, env=os.environ | {"PATH": path}, stdout=subprocess.DEVNULL, check=True
    )
print(f"the README's {tried} statements and {len(commands)} commands ran")
