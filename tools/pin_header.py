"""Writes a C program that compiles only while fastcards.h offers all that a release's did."""

import itertools
import re
import subprocess
import tempfile
from pathlib import Path

from pycparser import CParser, c_ast, c_generator

# The parser needs to know only that these are names of types.
STANDARD_TYPES = "typedef int bool, size_t, uint8_t, uint16_t, uint32_t, uint64_t, int64_t;"

# Structs that have no typedef, and the fields of a struct from the comment that says so.
PRIVATE_PARTS = (r"^struct \w+ \{.*?^\};", r"/\* The rest is private.*?(?=^\})")

PROGRAM = """\
/* Made by tools/pin_release.py. It uses all that this release's fastcards.h declares. */
/* clang-format off */
#include "fastcards.h"
#include <stdio.h>

#define HOLDS(condition) _Static_assert(condition, #condition)
#define POINTS_TO(pointer, ...) _Generic(pointer, __VA_ARGS__: 1, default: 0)

{checks}

/* Taking its address makes the linker find each function. */
typedef void (*any_function)(void);
static volatile any_function functions[] = {{
{functions}
}};

int main(void) {{
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (!functions[i]) return 1;
    puts("The header holds.");
    return 0;
}}
"""


def parse(header: str) -> list[c_ast.Node]:
    """The header's public declarations, with those of its inline functions."""
    for unwanted in (*PRIVATE_PARTS, r"/\*.*?\*/", r"#ifdef __cplusplus.*?#endif", r"^#[^\n]*"):
        header = re.sub(unwanted, "", header, flags=re.DOTALL | re.MULTILINE)
    parser = CParser()
    standard_count = len(parser.parse(STANDARD_TYPES).ext)
    nodes = parser.parse(STANDARD_TYPES + header).ext[standard_count:]
    return [node.decl if isinstance(node, c_ast.FuncDef) else node for node in nodes]


def pointer_to(declared_type: c_ast.Node) -> str:
    """The C text of a pointer to the type, such as `int (*)(fc_hand hand)`."""
    return c_generator.CGenerator().visit(c_ast.PtrDecl([], declared_type))


def constant_values(names: list[str], include: Path) -> list[str]:
    """Asks the compiler for the value of each constant."""
    prints = "".join(f'printf("%lld ", (long long){name});' for name in names)
    source = f'#include "fastcards.h"\n#include <stdio.h>\nint main(void) {{ {prints} }}'
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "constants")
        command = ["cc", f"-I{include}", "-xc", "-", "-o", str(program)]
        subprocess.run(command, input=source, text=True, check=True)
        return subprocess.check_output([program], text=True).split()


def struct_conditions(name: str, fields: list[c_ast.Decl]) -> list[str]:
    """Each field keeps its type and its place in the order. Later fields may be added."""
    conditions = [
        f"POINTS_TO(&(({name} *)0)->{field.name}, {pointer_to(field.type)})" for field in fields
    ]
    for first, second in itertools.pairwise(fields):
        conditions.append(f"offsetof({name}, {first.name}) < offsetof({name}, {second.name})")
    return conditions


def header_program(include: Path) -> str:
    """The program for the fastcards.h in the folder `include`."""
    header = (include / "fastcards.h").read_text("utf-8")
    constants = re.findall(r"^#define (FC_\w+) ", header, re.MULTILINE)
    conditions, functions = [], []
    for node in parse(header):
        is_typedef = isinstance(node, c_ast.Typedef)
        declared = node.type.type if is_typedef else node.type
        if isinstance(declared, c_ast.FuncDecl):
            functions.append(node.name)
            conditions.append(f"POINTS_TO(&{node.name}, {pointer_to(declared)})")
        elif isinstance(declared, c_ast.Struct):
            conditions += struct_conditions(node.name, declared.decls)
        elif isinstance(declared, c_ast.Enum):
            constants += [member.name for member in declared.values.enumerators]
            if is_typedef:
                conditions.append(f"sizeof({node.name}) > 0")
            if declared.name:
                conditions.append(f"sizeof(enum {declared.name}) > 0")
        else:
            conditions.append(f"POINTS_TO(({node.name} *)0, {pointer_to(node.type)})")
    for name, value in zip(constants, constant_values(constants, include), strict=True):
        conditions.append(f"(long long){name} == {value}")
    return PROGRAM.format(
        checks="\n".join(f"HOLDS({condition});" for condition in conditions),
        functions="\n".join(f"    (any_function){name}," for name in functions),
    )
