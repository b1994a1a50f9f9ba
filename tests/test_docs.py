"""Every example in the manual runs, and the reference names all that is public."""

import doctest
import os
import re
import subprocess
import sysconfig

import pytest
from helpers import ROOT

import fastcards as fc

pytestmark = pytest.mark.once

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
TEXTS = {name: path.read_text("utf-8") for name, path in PAGES.items()}


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", TEXTS[name], re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "pycon")])
def test_python_examples(name):
    failed, tried = doctest.testfile(str(PAGES[name]), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "console")])
def test_shell_examples(name, tmp_path):
    (tmp_path / "csrc").symlink_to(ROOT / "csrc")
    (tmp_path / "deal.c").write_text("".join(blocks(name, "c")))
    env = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    for step in "".join(blocks(name, "console")).split("$ ")[1:]:
        command, _, shown = step.partition("\n")
        output = subprocess.check_output(command, shell=True, cwd=tmp_path, env=env, text=True)
        assert doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS), output


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    targets = re.findall(r"\]\(([^)#]+)[^)]*\)", TEXTS[name])
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []


def test_the_reference_names_all_that_is_public():
    modules = [fc, fc.audit, fc.blackjack, fc.bridge, fc.bulk, fc.combos, fc.poker]
    public = {name: getattr(module, name) for module in modules for name in module.__all__}
    names = set(public)
    for value in public.values():
        if isinstance(value, type) and not issubclass(value, (Exception, int, tuple, fc.DeckType)):
            names |= {name for name in dir(value) if not name.startswith("_")}
    assert names - set(re.findall(r"\w+", TEXTS["api.md"])) == set()
