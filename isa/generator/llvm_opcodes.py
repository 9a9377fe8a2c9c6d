"""What the probe says of each machine opcode, and where that opcode lies in the encodings."""
import json
import re
import subprocess
from dataclasses import dataclass
from typing import Any

# The tables, and the instruction sets that share each, in the order of isa/instruction_set.h.
GENERATIONS = {
    "GFX6": ["GFX600", "GFX700"],
    "GFX8": ["GFX803", "GFX810", "GFX900", "GFX904", "GFX906", "GFX908", "GFX90A", "GFX942", "GFX950"],
    "GFX10": ["GFX1010", "GFX1013", "GFX1011", "GFX1030"],
    "GFX11": ["GFX1100", "GFX1150"],
    "GFX12": ["GFX1200", "GFX1250"],
}

# LLVM's opcodes that may belong to a set. From gfx8 on its disassembler has the last word.
GCN_IMAGES = "|^IMAGE_.*_V[0-9]+_V[0-9]+$"
NAME_PATTERNS = {
    "GFX600": "_(si|gfx6|gfx6_gfx7)$" + GCN_IMAGES,
    "GFX700": "_(si|ci|gfx7|gfx6_gfx7)$" + GCN_IMAGES,
    "GFX8": "_(vi|gfx8|gfx9)" + GCN_IMAGES,
    "GFX10": "_gfx10|^V_ILLEGAL",
    "GFX11": "_gfx11|^V_ILLEGAL",
    "GFX1250": "_gfx12|^V_ILLEGAL",
    "GFX12": "_gfx12($|_)|^V_ILLEGAL",
}

# Leading bits, encoding, and the opcode's fields as (high, low), most significant first.
COMMON = [
    ("101111101", "SOP1", [(15, 8)]),
    ("101111110", "SOPC", [(22, 16)]),
    ("101111111", "SOPP", [(22, 16)]),
    ("1011", "SOPK", [(27, 23)]),
    ("10", "SOP2", [(29, 23)]),
    ("0111111", "VOP1", [(16, 9)]),
    ("0111110", "VOPC", [(24, 17)]),
    ("0", "VOP2", [(30, 25)]),
]
RDNA = COMMON + [
    ("110101", "VOP3", [(25, 16)]),
    ("11001100", "VOP3P", [(22, 16)]),
    ("110110", "DS", [(25, 18)]),
    ("111110", "EXP", []),
]
RDNA3 = RDNA + [
    ("110010", "VOPD", [(21, 17)]),
    ("11001101", "VINTERP", [(22, 16)]),
    ("11001110", "LDSDIR", [(21, 20)]),
]
ENCODINGS = {
    "GFX6": COMMON + [
        ("11000", "SMEM", [(26, 22)]),
        ("110100", "VOP3", [(25, 17)]),
        ("110010", "VINTRP", [(17, 16)]),
        ("110110", "DS", [(25, 18)]),
        ("110111", "FLAT", [(24, 18)]),
        ("111000", "MUBUF", [(24, 18)]),
        ("111010", "MTBUF", [(18, 16)]),
        ("111100", "MIMG", [(24, 18)]),
        ("111110", "EXP", []),
    ],
    "GFX8": COMMON + [
        ("110000", "SMEM", [(25, 18)]),
        ("110100111", "VOP3P", [(22, 16)]),
        ("110100", "VOP3", [(25, 16)]),
        ("110101", "VINTRP", [(17, 16)]),
        ("110110", "DS", [(24, 17)]),
        ("110111", "FLAT", [(24, 18)]),
        ("111000", "MUBUF", [(24, 18)]),
        ("111010", "MTBUF", [(18, 15)]),
        ("111100", "MIMG", [(0, 0), (24, 18)]),
        ("110001", "EXP", []),
    ],
    "GFX10": RDNA + [
        ("111101", "SMEM", [(25, 18)]),
        ("110010", "VINTRP", [(17, 16)]),
        ("110111", "FLAT", [(24, 18)]),
        ("111000", "MUBUF", [(25, 18)]),
        ("111010", "MTBUF", [(53, 53), (18, 16)]),
        ("111100", "MIMG", [(0, 0), (24, 18)]),
    ],
    "GFX11": RDNA3 + [
        ("111101", "SMEM", [(25, 18)]),
        ("110111", "FLAT", [(24, 18)]),
        ("111000", "MUBUF", [(25, 18)]),
        ("111010", "MTBUF", [(18, 15)]),
        ("111100", "MIMG", [(25, 18)]),
    ],
    "GFX12": [("11001100", "VOP3P", [(23, 16)]), ("11001111", "VOPD", [(17, 12)])] + RDNA3 + [
        ("111101", "SMEM", [(20, 13)]),
        ("111011", "FLAT", [(21, 14)]),
        ("11000100001", "MTBUF", [(17, 14)]),
        ("110001", "MUBUF", [(21, 14)]),
        ("110100", "MIMG", [(21, 14)]),
        ("111001", "MIMG", [(21, 14)]),
    ],
}


@dataclass
class Operand:
    written: bool
    type: int  # LLVM's OperandType
    registers: str  # LLVM's register class; empty for an immediate
    bits: int
    tied: bool
    field: int  # the bits of the encoding that it changes

    @property
    def dwords(self) -> int:
        return (self.bits + 31) // 32


class Opcode:
    """One of LLVM's machine opcodes. Each form of an instruction, such as e32 or SDWA, is one."""

    def __init__(self, instruction_set: str, generation: str, facts: dict[str, Any]) -> None:
        self.set, self.generation = instruction_set, generation
        self.name, self.text = facts["name"], facts["text"]
        self.reads, self.writes = facts["reads"], facts["writes"]
        self.bits = little_endian(facts["bytes"])
        self.operands = [Operand(**o | {"field": little_endian(o["field"])}) for o in facts["operands"]]
        self.mnemonic, self.suffix = re.findall(r"^(.*?)(_e32|_e64|_e64_dpp|_dpp|_sdwa)?$", self.text.split()[0])[0]
        leading = f"{self.bits & 0xffffffff:032b}"
        self.encoding, fields = next((e, f) for p, e, f in ENCODINGS[generation] if leading.startswith(p))
        self.number = 0
        for high, low in fields:
            self.number = self.number << (high - low + 1) | self.field(high, low)

    def field(self, high: int, low: int) -> int:
        return self.bits >> low & (2 << high - low) - 1

    def registers_at(self, high: int, low: int) -> Operand | None:
        """The register operand that is encoded in these bits, or None."""
        mask = (2 << high) - (1 << low)
        return next((o for o in self.operands if o.registers and o.field & mask), None)

    def uses_bit(self, bit: int) -> bool:
        return any(o.field >> bit & 1 for o in self.operands)


def little_endian(hex_bytes: str) -> int:
    return int.from_bytes(bytes.fromhex(hex_bytes), "little")


def probe(program: str, instruction_set: str, generation: str, features: str = "") -> list[Opcode]:
    pattern = NAME_PATTERNS.get(instruction_set) or NAME_PATTERNS[generation]
    lines = subprocess.run([program, instruction_set.lower(), features, pattern],
                           stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return [Opcode(instruction_set, generation, json.loads(line)) for line in lines if "_pad_s_nop" not in line]


def known_to_assembler(llvm_mc: str, opcodes: list[Opcode]) -> list[Opcode]:
    """gfx6 and gfx7 have no disassembler, and that of gfx1250 also takes some opcodes of gfx1200."""
    errors = subprocess.run([llvm_mc, "-triple=amdgcn", f"-mcpu={opcodes[0].set.lower()}", "-filetype=null"],
                            input="\n".join(o.text for o in opcodes), stderr=subprocess.PIPE, text=True).stderr
    refused = {int(line) for line in re.findall(r":(\d+):\d+: error: instruction not supported", errors)}
    return [opcode for line, opcode in enumerate(opcodes, 1) if line not in refused]
