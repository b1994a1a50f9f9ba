"""Describes what the imported fastcards offers, as plain JSON data.

tools/pin_release.py saves this description of a release, and test_releases.py compares it with
today's. Nothing here names a private module, so it works on any release.
"""

import argparse
import contextlib
import dataclasses
import enum
import importlib
import inspect
import pkgutil
import runpy
from unittest import mock

import fastcards as fc

# Special methods that serve construction, pickling or Python itself, and are not operators.
NOT_OPERATORS = {
    "__annotate_func__",
    "__delattr__",
    "__getnewargs__",
    "__getstate__",
    "__init__",
    "__init_subclass__",
    "__new__",
    "__reduce__",
    "__reduce_ex__",
    "__setattr__",
    "__setstate__",
    "__subclasshook__",
}


def evaluate(expression, **names):
    """The value of an expression such as "fc.Deck.draw"."""
    return eval(expression, {"fc": fc, **names})


def public_objects():
    """Everything in the `__all__` of a public module, by a path such as "fc.poker.equity"."""
    modules = {"fc": fc}
    for module in pkgutil.iter_modules(fc.__path__):
        if not module.name.startswith("_"):
            modules[f"fc.{module.name}"] = importlib.import_module(f"fastcards.{module.name}")
    return {
        f"{path}.{name}": getattr(module, name)
        for path, module in modules.items()
        for name in module.__all__
    }


def public_members(cls):
    """A class's methods, attributes and operators, but for those of built-ins and of Enum."""
    members = {}
    for base in reversed(cls.__mro__):
        if base.__module__ not in ("builtins", "enum", "typing"):
            members.update(vars(base))

    def is_public(name):
        if name.startswith("__"):
            return name not in NOT_OPERATORS and callable(getattr(cls, name, None))
        return not name.startswith("_")

    return {name: members[name] for name in sorted(members) if is_public(name)}


def describe_parameters(function):
    """Each parameter, written as in "rng=None" and grouped by the way that it can be passed."""
    groups = {}
    for parameter in inspect.signature(function).parameters.values():
        if parameter.name.startswith("_"):
            continue
        text = parameter.name
        if parameter.default is not parameter.empty:
            text += f"={parameter.default!r}"
        groups.setdefault(parameter.kind.description, []).append(text)
    return groups


def describe_member(cls, name, member):
    if name.startswith("__"):
        return {"kind": "operator"}
    if isinstance(member, property):
        return {"kind": "attribute", "settable": member.fset is not None}
    if callable(getattr(cls, name, None)):
        return {"kind": "function", "parameters": describe_parameters(getattr(cls, name))}
    return {"kind": "attribute"}


def describe_class(path, cls, public_paths):
    """The entries for a class and for each of its members."""
    bases = []
    for base in cls.__mro__[1:-1]:
        if base in public_paths:
            bases.append(public_paths[base])
        elif base.__module__ in ("builtins", "collections.abc", "enum"):
            bases.append(f"{base.__module__}.{base.__name__}")
    entries = {path: {"kind": "class", "bases": bases}}

    is_plain_error = issubclass(cls, Exception) and not inspect.isfunction(cls.__init__)
    if not issubclass(cls, enum.Enum) and not is_plain_error:
        entries[path]["parameters"] = describe_parameters(cls)

    for name, member in public_members(cls).items():
        entries[f"{path}.{name}"] = describe_member(cls, name, member)
    if dataclasses.is_dataclass(cls):
        for field in dataclasses.fields(cls):
            if not field.name.startswith("_"):
                entries[f"{path}.{field.name}"] = {"kind": "attribute"}
    if issubclass(cls, enum.Enum):
        for name, member in cls.__members__.items():
            entries[f"{path}.{name}"] = {"kind": "constant", "value": repr(member.value)}
    return entries


def describe_api():
    """An entry for each public name, by its path."""
    objects = public_objects()
    class_paths = {value: path for path, value in objects.items() if isinstance(value, type)}
    entries = {}
    for path, value in objects.items():
        if isinstance(value, type):
            entries.update(describe_class(path, value, class_paths))
        elif callable(value):
            entries[path] = {"kind": "function", "parameters": describe_parameters(value)}
        else:
            entries[path] = {"kind": "constant", "value": repr(value)}
    return entries


def command_line_parser():
    """The parser of `python -m fastcards`, caught as it is about to read the arguments."""
    stop = mock.patch.object(
        argparse.ArgumentParser, "parse_args", autospec=True, side_effect=SystemExit
    )
    with stop as parse_args, contextlib.suppress(SystemExit):
        runpy.run_module("fastcards", run_name="__main__")
    return parse_args.call_args.args[0]


def describe_commands(parser, command="fastcards"):
    """An entry for each command, flag and positional argument, such as "fastcards deal --seed"."""
    entries = {command: {}}
    position = 0
    for action in parser._actions:
        if action.nargs == argparse.PARSER:
            for name, subparser in action.choices.items():
                entries.update(describe_commands(subparser, f"{command} {name}"))
            continue
        names = action.option_strings
        if not names:
            position += 1
            names = [f"<argument {position}>"]
        for name in names:
            entries[f"{command} {name}"] = {
                "nargs": action.nargs,
                "default": repr(action.default),
                "required": action.required,
                "choices": action.choices and list(action.choices),
            }
    return entries
