"""What the last release offered still works, and what any release pickled still opens.

tools/pin_release.py made the records in data/. Names, choices and optional parameters may be added.
Any other change must be listed here, and have its upgrade step in CHANGELOG.md.
"""

import base64
import inspect
import json
import pickle
import subprocess

import pytest
import surface
from helpers import DATA, ROOT

RELEASES = sorted(DATA.glob("release-*"))
LAST_RELEASE = RELEASES[-1]

CHANGED = set()


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def read(path):
    return json.loads(path.read_text("utf-8"))


def unpickle(text):
    return pickle.loads(base64.b64decode(text))


def name_of(parameter):
    return parameter.partition("=")[0]


def still_accepts(old, new):
    """Whether a parameter is as it was, or has only gained a default."""
    return old in (new, name_of(new))


def signature_breaks(old, new):
    """Yields each way in which a call that fitted the `old` parameters may not fit the `new`."""

    def positional(groups):
        return groups.get("positional-only", []) + groups.get("positional or keyword", [])

    def by_keyword(groups):
        return groups.get("positional or keyword", []) + groups.get("keyword-only", [])

    for index, parameter in enumerate(positional(old)):
        if index >= len(positional(new)) or not still_accepts(parameter, positional(new)[index]):
            yield f"no longer takes {parameter} in position {index}"
    for parameter in by_keyword(old):
        if not any(still_accepts(parameter, other) for other in by_keyword(new)):
            yield f"no longer takes {parameter} by keyword"
    for kind in ("variadic positional", "variadic keyword"):
        if kind in old and kind not in new:
            yield f"no longer takes {kind} arguments"
    for parameter in positional(new) + by_keyword(new):
        if "=" not in parameter and parameter not in positional(old) + by_keyword(old):
            yield f"now requires {parameter}"


def api_breaks(old, new):
    """Yields each way in which today's entry for a name offers less than the release's."""
    for key in ("kind", "value"):
        if old.get(key) != new.get(key):
            yield f"had the {key} {old.get(key)}, and now has {new.get(key)}"
    for base in old.get("bases", []):
        if base not in new.get("bases", []):
            yield f"no longer derives from {base}"
    if old.get("settable") and new.get("settable") is False:
        yield "can no longer be set"
    if "parameters" in old:
        yield from signature_breaks(old["parameters"], new.get("parameters", {}))


def flag_breaks(old, new):
    """Yields each way in which today's entry for a flag accepts less than the release's."""
    for key in ("nargs", "default"):
        if old.get(key) != new.get(key):
            yield f"had the {key} {old.get(key)}, and now has {new.get(key)}"
    if new.get("required") and not old.get("required"):
        yield "is now required"
    if new.get("choices"):
        for choice in old["choices"] or ["every value"]:
            if choice not in new["choices"]:
                yield f"no longer takes {choice}"


def all_breaks(pinned, today, breaks):
    pinned = {name: entry for name, entry in pinned.items() if name not in CHANGED}
    found = [f"{name} is gone" for name in pinned if name not in today]
    for name in pinned:
        if name in today:
            found += [f"{name} {problem}" for problem in breaks(pinned[name], today[name])]
    return found


@pytest.mark.once
def test_the_first_release_is_pinned():
    assert RELEASES[0].name == "release-1.0"


@pytest.mark.once
def test_names_and_signatures():
    assert all_breaks(read(LAST_RELEASE / "api.json"), surface.describe_api(), api_breaks) == []


@pytest.mark.once
def test_commands_flags_and_choices():
    pinned = read(LAST_RELEASE / "command-line.json")
    today = surface.describe_commands(surface.command_line_parser())
    assert all_breaks(pinned, today, flag_breaks) == []

    added = [name for name in today if name not in pinned and today[name].get("required")]
    assert [name for name in added if " ".join(name.split()[:2]) in pinned] == []


@pytest.mark.once
@pytest.mark.slow
def test_the_c_header_with_its_compile_line(tmp_path):
    program = (LAST_RELEASE / "header.c").read_text("utf-8")
    command = (LAST_RELEASE / "compile-line.txt").read_text("utf-8")
    (tmp_path / "csrc").symlink_to(ROOT / "csrc")
    (tmp_path / "deal.c").write_text(program, "utf-8")
    result = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "The header holds.\n"), result.stderr


@pytest.mark.once
def test_pickled_classes_and_functions_load_as_todays(release):
    for path, text in read(release / "pickled-definitions.json").items():
        assert inspect.unwrap(unpickle(text)) == inspect.unwrap(surface.evaluate(path)), path


@pytest.mark.parametrize("audit", [False, pytest.param(True, marks=pytest.mark.once)])
def test_pickled_instances_answer_as_they_did(release, audit):
    """Those of fastcards.audit use no backend and are slow to import, so they run once."""
    for expression, record in read(release / "pickled-instances.json").items():
        if expression.startswith("fc.audit.") != audit:
            continue
        instance = unpickle(record["pickle"])
        if record["class"]:
            assert type(instance) is surface.evaluate(record["class"]), expression
        answer = surface.evaluate(record["question"], it=instance)
        expected = record["answer"]
        deals_by_seed = isinstance(instance, surface.evaluate("fc.Dealer | fc.bridge.Script"))
        if deals_by_seed and release.name.startswith("release-1."):
            # Their seeded deals changed in 2.0, so they must answer as if they were made today.
            expected = repr(surface.evaluate(record["question"], it=surface.evaluate(expression)))
        assert repr(answer) == expected, expression
