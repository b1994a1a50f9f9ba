"""Prints the deepest chains of C calls, and fails if one needs more stack than the docs promise.

Its argument is a folder of call graphs from GCC's -fcallgraph-info=su. They cover every backend of
the build, whether or not this processor can run it.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

MAX_CHAIN_BYTES = 42 * 1024  # as docs/c-core.md says
CHAINS_SHOWN = 3

NODE = re.compile(r'node: \{ title: "([^"]+)" label: "[^"]*\\n(\d+) bytes')
EDGE = re.compile(r'edge: \{ sourcename: "([^"]+)" targetname: "([^"]+)"')
THROUGH_POINTER = "__indirect_call"

# How the names begin of the functions that each caller reaches through a pointer
POINTER_TARGETS = {
    "fc_shuffles": ("fc_shuffles_",),
    "fc_deals": ("fc_deals_",),
    "fc_make_batch": ("fc_blocks_",),
    "fc_roll_batch": ("fc_dice_",),
    "fc_shuffle_from_ahead": ("fc_reorder_",),
}


class Chain(NamedTuple):
    size: int  # in bytes
    functions: tuple[str, ...]


class CallGraph:
    def __init__(self, text: str) -> None:
        self.frames = {name: int(size) for name, size in NODE.findall(text)}
        self.callees: dict[str, set[str]] = defaultdict(set)
        for caller, callee in EDGE.findall(text):
            if callee == THROUGH_POINTER:
                starts = POINTER_TARGETS.get(caller, ())
                self.callees[caller] |= {name for name in self.frames if name.startswith(starts)}
            else:
                self.callees[caller].add(callee)

    def deepest(self, function: str, callers: tuple[str, ...] = ()) -> Chain:
        """The deepest chain that starts at `function`. A recursive function counts once."""
        path = (*callers, function)
        chains = [self.deepest(name, path) for name in self.callees[function] if name not in path]
        rest = max(chains, default=Chain(0, ()))
        short_name = function.rpartition(":")[2]
        return Chain(self.frames.get(function, 0) + rest.size, (short_name, *rest.functions))


def main(folder: str) -> None:
    graph = CallGraph("".join(path.read_text() for path in Path(folder).rglob("*.ci")))
    chains = sorted(map(graph.deepest, graph.frames), reverse=True)
    if not chains:
        sys.exit(f"there are no call graphs in {folder}")
    for chain in chains[:CHAINS_SHOWN]:
        print(f"{chain.size:,} bytes of stack: {' > '.join(chain.functions)}")
    if chains[0].size > MAX_CHAIN_BYTES:
        sys.exit(f"the limit is {MAX_CHAIN_BYTES:,} bytes")


if __name__ == "__main__":
    main(sys.argv[1])
