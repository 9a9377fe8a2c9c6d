#!/usr/bin/env python3
"""Writes the opcode tables and the list of operations from what the installed LLVM knows."""
import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import alu_rows
import memory_rows
from llvm_opcodes import GENERATIONS, Opcode, known_to_assembler, probe
from row import Row

ISA = Path(__file__).resolve().parent.parent
HEADER = "// Made by isa/generator/generate.py. Do not edit.\n"

# In the order of the tables.
SPACES = ("SOP1 SOP2 SOPK SOPC SOPP SMEM VALU VOP3P SCALED SCALED16 VOPD VINTRP VINTERP LDSDIR DS MUBUF MTBUF "
          "MIMG FLAT SCRATCH GLOBAL EXP").split()

# LLVM lets these of gfx1200 through, though the CDNA5 manual has none.
NOT_IN_CDNA5 = r"wmma_.*_16x16x16_|swmmac_.*_16x16x32_|mmac?_.*_iu4|dot2acc"


def place_of(opcode: Opcode) -> tuple[str, int]:
    """The space and the number of an opcode. VOP1, VOP2 and VOPC go by their VOP3 numbers."""
    first = {"VOPC": 0, "VOP3": 0, "VOP2": 0x100, "VOP1": 0x140 if opcode.generation == "GFX8" else 0x180}
    if opcode.encoding in first:
        return "VALU", first[opcode.encoding] + opcode.number
    if opcode.encoding == "FLAT":
        prefix = opcode.mnemonic.split("_")[0].upper()
        return prefix if prefix in SPACES else "GLOBAL", opcode.number
    if opcode.mnemonic.startswith("v_wmma_scale"):
        return "SCALED16" if "scale16" in opcode.mnemonic else "SCALED", opcode.field(87, 80)
    if opcode.mnemonic.startswith("v_mfma_scale"):
        return "SCALED", opcode.field(86, 80)
    return opcode.encoding, opcode.number


def by_place(opcodes: list[Opcode]) -> dict[tuple[str, int], list[Opcode]]:
    places = defaultdict(list)
    for opcode in opcodes:
        if not re.search("_(dpp|sdwa)", opcode.name) and opcode.encoding != "VOPD":
            places[place_of(opcode)].append(opcode)
    return places


def make_row(space: str, forms: list[Opcode], default_forms: list[Opcode]) -> Row:
    form = forms[0]
    if len({f.mnemonic for f in forms}) > 1:
        sys.exit(f"{form.set}: {sorted({f.mnemonic for f in forms})} share one opcode")
    if space.startswith("SOP"):
        return alu_rows.scalar_row(forms)
    if re.match(r"v_(s?mfmac?|s?wmmac?)_(?!ld_scale)", form.mnemonic):
        return alu_rows.matrix_row(forms)
    if space.startswith("V"):
        return alu_rows.vector_row(forms, default_forms)
    if space == "MIMG" and form.mnemonic.startswith("tensor"):
        return memory_rows.tensor_row(forms)
    if space == "EXP":
        return Row(form.mnemonic, "EXPORT")
    return {"SMEM": memory_rows.scalar_memory_row, "DS": memory_rows.lds_row, "LDSDIR": memory_rows.parameter_row,
            "MUBUF": memory_rows.buffer_row, "MTBUF": memory_rows.buffer_row,
            "MIMG": memory_rows.image_row}.get(space, memory_rows.flat_row)(forms)


def dual_halves(opcodes: list[Opcode]) -> dict[int, str]:
    """The mnemonic of each number. The two halves, and VOPD and VOPD3, number them alike."""
    halves = {}
    for opcode in opcodes:
        if opcode.encoding == "VOPD":
            x, y = (half.split()[0] for half in opcode.text.split(" :: "))
            halves[opcode.field(23, 18) if opcode.field(31, 24) == 0xcf else opcode.field(25, 22)] = x
            halves[opcode.number] = y
    return halves


def rows_of(options: argparse.Namespace, instruction_set: str, generation: str) -> Iterator[tuple[str, int, Row]]:
    def ask(features: str) -> list[Opcode]:
        found = probe(options.probe, instruction_set, generation, features)
        is_filtered = generation == "GFX6" or instruction_set == "GFX1250"
        return known_to_assembler(options.llvm_mc, found) if is_filtered else found

    opcodes = ask("")
    with_halves = ask("+real-true16") if generation == "GFX12" else opcodes  # LLVM names them only on request
    default = by_place(opcodes)
    for (space, number), forms in by_place(with_halves).items():
        yield space, number, make_row(space, forms, default.get((space, number), []))
    for number, mnemonic in dual_halves(opcodes).items():
        yield "VOPD", number, alu_rows.dual_row(mnemonic, instruction_set)


def set_expression(sets: list[str], generation: str) -> str:
    every = GENERATIONS[generation]
    if sets == every:
        return "ALL"
    runs: list[list[str]] = []
    for name in sets:
        if runs and every.index(name) == every.index(runs[-1][-1]) + 1:
            runs[-1].append(name)
        else:
            runs.append([name])
    return " | ".join(f"SETS({run[0]}, {run[-1]})" if len(run) > 1 else f"SET({run[0]})" for run in runs)


def table_of(options: argparse.Namespace, generation: str, operations: set[str]) -> str:
    places: dict[tuple[int, int], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for instruction_set in GENERATIONS[generation]:
        for space, number, row in rows_of(options, instruction_set, generation):
            if instruction_set == "GFX1250" and row.named(NOT_IN_CDNA5):
                continue
            operations.add(row.operation)
            places[SPACES.index(space), number][str(row)].append(instruction_set)
    lines = []
    for (space_index, number), rows in sorted(places.items()):
        for rank, (text, sets) in enumerate(rows.items()):
            macro = "OR_ELSE" if rank else "OPCODE"
            lines.append(f"{macro}({generation}, {SPACES[space_index]}, 0x{number:02x}, "
                         f"{set_expression(sets, generation)}, {text})\n")
    return HEADER + "".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("probe", help="the program built from probe.cpp")
    parser.add_argument("llvm_mc")
    parser.add_argument("folder", type=Path, help="where the tables are written")
    options = parser.parse_args()
    operations: set[str] = set()
    files = {generation.lower(): table_of(options, generation, operations) for generation in GENERATIONS}
    files["tables"] = HEADER + "".join(f'#include "isa/generated/{name}.inc"\n' for name in files)
    shared = set(re.findall(r"^ +OP_(\w+),", (ISA / "op.h").read_text(), re.M))
    files["operations"] = HEADER + "".join(f"OPERATION({name})\n" for name in sorted(operations - shared))
    for name, text in files.items():
        (options.folder / f"{name}.inc").write_text(text)


if __name__ == "__main__":
    main()
