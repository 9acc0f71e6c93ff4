"""Every small change that mutmut's operators can make to a module of the game package."""

import re
from collections import Counter
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import NamedTuple

import libcst as cst
import libcst.matchers as m
from mutmut.mutation.mutators import mutation_operators

GAME = Path(__file__).parents[2] / "trainer" / "game"
MODULES = sorted(path.stem for path in GAME.glob("[!_]*.py"))
# A string that is wrapped in XX is already another string.
_OPERATORS = [
    (kind, operator)
    for kind, name, operator in mutation_operators
    if name not in ("string.lower", "string.upper")
]
_NEVER_RUN = m.Annotation() | m.If(test=m.Name("TYPE_CHECKING")) | m.Raise()


class Mutant(NamedTuple):
    module: str
    place: str  # a function, `Class.method`, or the name that a statement assigns to
    change: str  # the line, as `if points «< → <=» 17:`
    before: str  # the whole definition or statement
    after: str
    is_function: bool

    @property
    def name(self):
        return f"{self.module}.{self.place}: {self.change}"


def source_of(module):
    return (GAME / f"{module}.py").read_text(encoding="utf-8")


def mutants_of(module):
    tree = cst.parse_module(source_of(module))
    seen = Counter()
    for place, statement in _statements(tree.body):
        before = tree.code_for_node(statement)
        for node in _nodes(statement):
            for changed in (
                c for kind, op in _OPERATORS if isinstance(node, kind) for c in op(node)
            ):
                after = tree.code_for_node(statement.deep_replace(node, changed))
                change = _change(before, after)
                seen[place, change] += 1
                if (count := seen[place, change]) > 1:
                    change += f" ({count})"
                is_function = isinstance(statement, cst.FunctionDef)
                yield Mutant(module, place, change, before, after, is_function)


def _statements(body, owner=""):
    for statement in body:
        statement = statement.with_changes(leading_lines=())
        if isinstance(statement, cst.ClassDef):
            yield from _statements(statement.body.body, f"{statement.name.value}.")
        elif names := m.findall(statement, m.Name()):
            named = statement.name if isinstance(statement, cst.FunctionDef) else names[0]
            yield owner + named.value, statement


def _nodes(node):
    if not m.matches(node, _NEVER_RUN):
        yield node
        for child in node.children:
            yield from _nodes(child)


def _alike(old, new):
    """For how many words the two agree."""
    return sum(takewhile(bool, map(eq, old, new)))


def _change(before, after):
    old, new = (re.findall(r'"[^"\n]*"|\w+|[<>=!+-]=|//|\s+|.', text) for text in (before, after))
    start = _alike(old, new)
    end = _alike(old[start:][::-1], new[start:][::-1])
    lead = "".join(old[:start]).rpartition("\n")[2]
    rest = "".join(old[len(old) - end :]).partition("\n")[0].partition("  #")[0]
    was, now = ("".join(words[start : len(words) - end]) for words in (old, new))
    return " ".join(f"{lead}«{was} → {now}»{rest}".split())
