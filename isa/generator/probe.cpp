// Prints, as one JSON object a line, what LLVM knows of each machine opcode of one processor.
//
// LLVM installs no operand names, so an operand is known by the bits that it changes in the
// encoding.
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCFixup.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Regex.h>

#include <llvm/ADT/StringExtras.h>

#include <set>

extern "C" void LLVMInitializeAMDGPUTargetInfo();
extern "C" void LLVMInitializeAMDGPUTargetMC();
extern "C" void LLVMInitializeAMDGPUDisassembler();

using namespace llvm;

using Bytes = SmallString<32>;

class Probe
{
  public:
    Probe(const Target &target, const Triple &triple, StringRef processor, StringRef features)
        : registers(target.createMCRegInfo(triple)),
          syntax(target.createMCAsmInfo(*registers, triple, MCTargetOptions())),
          opcodes(target.createMCInstrInfo()),
          subtarget(target.createMCSubtargetInfo(triple, processor, features)),
          context(triple, syntax.get(), registers.get(), subtarget.get()),
          emitter(target.createMCCodeEmitter(*opcodes, context)),
          printer(target.createMCInstPrinter(triple, 0, *syntax, *opcodes, *registers))
    {
        if (subtarget->checkFeatures("+gfx8-insts"))
            disassembler.reset(target.createMCDisassembler(*subtarget, context));
    }

    // Of the opcodes whose names match, those that the processor's disassembler gives back.
    void print_opcodes(const Regex &names)
    {
        std::set<unsigned> seen;
        for (unsigned opcode = 0; opcode < opcodes->getNumOpcodes(); opcode++) {
            if (opcodes->get(opcode).isPseudo() || !names.match(opcodes->getName(opcode)))
                continue;
            MCInst inst = plain_instruction(opcode);
            if (disassembler && !disassemble(encode(inst), inst))
                continue;
            if (seen.insert(inst.getOpcode()).second)
                outs() << describe(inst) << '\n';
        }
    }

  private:
    const MCRegisterClass *register_class(const MCOperandInfo &operand) const
    {
        int id = opcodes->getOpRegClassID(operand,
                                          subtarget->getHwMode(MCSubtargetInfo::HwMode_RegInfo));
        return id < 0 ? nullptr : &registers->getRegClass(id);
    }

    MCInst plain_instruction(unsigned opcode) const
    {
        MCInst inst;
        inst.setOpcode(opcode);
        for (const MCOperandInfo &operand : opcodes->get(opcode).operands()) {
            const MCRegisterClass *choices = register_class(operand);
            inst.addOperand(choices ? MCOperand::createReg(choices->getRegister(0))
                                    : MCOperand::createImm(0));
        }
        return inst;
    }

    Bytes encode(const MCInst &inst) const
    {
        Bytes bytes;
        SmallVector<MCFixup> fixups;
        emitter->encodeInstruction(inst, bytes, fixups, *subtarget);
        return bytes;
    }

    bool disassemble(const Bytes &bytes, MCInst &inst) const
    {
        uint64_t size;
        inst = MCInst();
        return disassembler->getInstruction(inst, size, arrayRefFromStringRef(bytes), 0, nulls()) ==
               MCDisassembler::Success;
    }

    // The bits of the encoding that other values of one operand change.
    std::string field_of(const MCInst &inst, unsigned index) const
    {
        const MCRegisterClass *choices =
            register_class(opcodes->get(inst.getOpcode()).operands()[index]);
        const Bytes plain = encode(inst);
        std::string changed(plain.size(), 0);
        for (unsigned bit = 0; bit < 8; bit++) {
            MCInst other = inst;
            other.getOperand(index) = choices ? MCOperand::createReg(choices->getRegister(
                                                    ((2U << bit) - 1) % choices->getNumRegs()))
                                              : MCOperand::createImm(1 << bit);
            const Bytes bytes = encode(other);
            for (size_t i = 0; i < std::min(plain.size(), bytes.size()); i++)
                changed[i] |= plain[i] ^ bytes[i];
        }
        return toHex(changed);
    }

    json::Array register_names(ArrayRef<MCPhysReg> list) const
    {
        json::Array names;
        for (MCPhysReg reg : list)
            names.push_back(registers->getName(reg));
        return names;
    }

    json::Value describe(const MCInst &example) const
    {
        const MCInstrDesc &description = opcodes->get(example.getOpcode());
        const MCInst inst = plain_instruction(example.getOpcode());
        json::Array operands;
        for (unsigned i = 0; i < description.getNumOperands(); i++) {
            const MCOperandInfo &operand = description.operands()[i];
            const MCRegisterClass *choices = register_class(operand);
            operands.push_back(json::Object{
                {"written", i < description.getNumDefs()},
                {"type", operand.OperandType},
                {"registers", choices ? registers->getRegClassName(choices) : ""},
                {"bits", choices ? choices->getSizeInBits() : 0},
                {"tied", description.getOperandConstraint(i, MCOI::TIED_TO) >= 0},
                {"field", field_of(inst, i)},
            });
        }
        std::string text;
        raw_string_ostream stream(text);
        printer->printInst(&inst, 0, "", *subtarget, stream);
        return json::Object{
            {"name", opcodes->getName(inst.getOpcode())},
            {"text", StringRef(text).trim().str()},
            {"bytes", toHex(encode(inst))},
            {"reads", register_names(description.implicit_uses())},
            {"writes", register_names(description.implicit_defs())},
            {"operands", std::move(operands)},
        };
    }

    std::unique_ptr<MCRegisterInfo> registers;
    std::unique_ptr<MCAsmInfo> syntax;
    std::unique_ptr<MCInstrInfo> opcodes;
    std::unique_ptr<MCSubtargetInfo> subtarget;
    MCContext context;
    std::unique_ptr<MCCodeEmitter> emitter;
    std::unique_ptr<MCInstPrinter> printer;
    std::unique_ptr<MCDisassembler> disassembler;
};

int main(int argc, char **argv)
{
    if (argc != 4) {
        errs() << "usage: probe PROCESSOR FEATURES OPCODE_NAME_PATTERN\n";
        return 2;
    }
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
    const Triple triple("amdgcn-amd-amdhsa");
    std::string error;
    const Target *target = TargetRegistry::lookupTarget(triple, error);
    if (!target) {
        errs() << error << '\n';
        return 1;
    }
    Probe(*target, triple, argv[1], argv[2]).print_opcodes(Regex(argv[3]));
}
