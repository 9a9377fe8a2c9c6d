"""One line of an opcode table. isa/opcodes.h explains its columns."""
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

ALIASES = [line.split() for line in Path(__file__).with_name("aliases.txt").read_text().splitlines()
           if line.strip() and not line.startswith("#")]


def operation_of(mnemonic: str, instruction_set: str) -> str:
    for pattern, operation, *sets in ALIASES:
        match = re.fullmatch(pattern, mnemonic)
        if match and (not sets or instruction_set in sets):
            return match.expand(operation).upper()
    return mnemonic.upper()


def first_match(table: Iterable[tuple[str, str]], text: str, default: str = "") -> str:
    """The value beside the first pattern that is found in text."""
    return next((value for pattern, value in table if re.search(pattern, text)), default)


def bits(dwords: int) -> str:
    return {0: "", 1: "B32", 2: "B64"}.get(dwords, f"DWORDS({dwords})")


@dataclass
class Row:
    mnemonic: str
    operation: str
    dst: list[str] = field(default_factory=list)
    src: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    columns: dict[str, object] = field(default_factory=dict)

    def named(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.mnemonic)

    def __str__(self) -> str:
        def shapes(operands: list[str]) -> str:
            while operands and not operands[-1]:
                operands = operands[:-1]
            return "{" + ", ".join(shape or "0" for shape in operands) + "}" if operands else ""

        columns: dict[str, object] = {
            "dst": shapes(self.dst), "src": shapes(self.src), **self.columns,
            "flags": " | ".join(self.flags), "traits": " | ".join(sorted(set(self.traits)))}
        return ", ".join([f'"{self.mnemonic}"', f".op = OP_{self.operation}",
                          *(f".{name} = {value}" for name, value in columns.items() if value)])
