"""Every example in the manual runs, and the reference describes all that is public."""

import doctest
import inspect
import os
import re
import subprocess
import sysconfig
from enum import Enum

import pytest
from helpers import ROOT

import fastcards as fc

pytestmark = pytest.mark.once

PATHS = [ROOT / "README.md", ROOT / "examples/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PAGES = {path.relative_to(ROOT).as_posix(): path for path in PATHS}
TEXTS = {name: path.read_text("utf-8") for name, path in PAGES.items()}

# The pages, under docs/, that describe each public module
REFERENCE = {
    fc: [
        "api.md",
        "api/cards.md",
        "api/compiled.md",
        "api/order.md",
        "api/piles.md",
        "api/random.md",
        "api/dealer.md",
        "api/redeal.md",
    ],
    fc.audit: ["api/audit.md"],
    fc.blackjack: ["api/blackjack.md"],
    fc.bridge: ["api/bridge.md", "api/double-dummy.md", "api/scripts.md"],
    fc.bulk: ["api/bulk.md", "api/redeal.md"],
    fc.combos: ["api/combos.md"],
    fc.poker: [
        "api/poker.md",
        "api/poker-ranges.md",
        "api/poker-equity.md",
        "api/poker-holdings.md",
    ],
    fc.conditions: ["api/conditions.md"],
}
if fc.backend() != "python":
    REFERENCE[fc.jit] = ["api/compiled.md"]


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", TEXTS[name], re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "pycon")])
def test_python_examples(name):
    failed, tried = doctest.testfile(str(PAGES[name]), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "console")])
@pytest.mark.slow
def test_shell_examples(name, tmp_path):
    (tmp_path / "csrc").symlink_to(ROOT / "csrc")
    (tmp_path / "deal.c").write_text("".join(blocks(name, "c")))
    env = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    for step in "".join(blocks(name, "console")).split("$ ")[1:]:
        command, _, shown = step.partition("\n")
        output = subprocess.check_output(command, shell=True, cwd=tmp_path, env=env, text=True)
        assert doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS), output


def prose(path):
    """A page without its code blocks."""
    return re.sub(r"^```.*?^```", "", path.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(path):
    """The anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.+)$", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(path):
    """The file and the anchor, which may be empty, of each of a page's links within the project."""
    without_code = re.sub(r"`[^`]*`", "", prose(path))
    for link in re.findall(r"\]\(([^)]+)\)", without_code):
        if "://" not in link:
            file, _, anchor = link.partition("#")
            yield (path.parent / file).resolve() if file else path, anchor


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for target, anchor in links(PAGES[name]):
        assert target.exists()
        if anchor and target.suffix == ".md":
            assert anchor in anchors(target), target


def test_the_reference_lists_all_its_pages():
    linked = {target for target, _ in links(PAGES["docs/api.md"])}
    assert {path.resolve() for path in ROOT.glob("docs/api/*.md")} - linked == set()


def test_the_index_lists_every_example():
    linked = {target for target, _ in links(PAGES["examples/README.md"])}
    assert {path.resolve() for path in ROOT.glob("examples/*.py")} == linked


def code_in_reference(module):
    """Each piece of text between backticks on the pages that describe a module."""
    text = "".join(prose(PAGES[f"docs/{page}"]) for page in REFERENCE[module])
    return re.findall(r"`([^`]+)`", text)


def public_members(module):
    """The name and value of all that a module exports, and of the attributes of its classes."""
    for name in module.__all__:
        value = getattr(module, name)
        yield name, value
        if not isinstance(value, type):
            continue
        for base in value.__mro__:
            if base.__module__.partition(".")[0] != "fastcards":
                continue
            fields = dict.fromkeys(inspect.get_annotations(base))
            for attribute in fields | dict(vars(base)):
                member = getattr(value, attribute, None)
                if not attribute.startswith("_") and not isinstance(member, Enum):
                    yield attribute, member


@pytest.mark.parametrize("module", REFERENCE, ids=lambda module: module.__name__)
def test_the_reference_names_all_that_is_public(module):
    documented = set(re.findall(r"\w+", " ".join(code_in_reference(module))))
    assert {name for name, _ in public_members(module)} - documented == set()


def is_called_by_users(value):
    """Functions, methods and classes, except for errors, enums and the records that we return."""
    if not isinstance(value, type):
        return inspect.isfunction(value) or inspect.ismethod(value)
    records = (
        fc.conditions.Measure,
        fc.conditions.HandOf,
        fc.audit.Finding,
        fc.audit.Report,
        fc.blackjack.Total,
        fc.poker.Equity,
        fc.poker.HandEquities,
    )
    return not issubclass(value, (Exception, Enum, *records))


def signature_as_written(name, function):
    """Such as `peek(count=1)`, without annotations or `self`."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    written = name + str(inspect.Signature(parameters))
    written = written.replace(repr(fc.blackjack.Rules()), "Rules()")
    return written.replace("'", '"').replace(repr(fc.blackjack.HI_LO), "HI_LO")


@pytest.mark.parametrize("module", REFERENCE, ids=lambda module: module.__name__)
def test_the_reference_gives_every_signature(module):
    documented = set()
    for code in code_in_reference(module):
        without_owner = re.sub(r"^\w*\.", "", code)  # Deck.stacked(...) and .peek(...)
        documented.add(re.sub(r"(?<=\d)_(?=\d)", "", without_owner))  # 100_000
    actual = {
        signature_as_written(name, value)
        for name, value in public_members(module)
        if is_called_by_users(value) and value is not fc.Card  # Card is shown as two calls.
    }
    assert actual - documented == set()
