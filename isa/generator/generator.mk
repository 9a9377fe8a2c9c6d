# `make opcode-tables` rewrites isa/generated/. It needs llvm-22-dev, a C++ compiler and Python.
LLVM_CONFIG ?= llvm-config-22

$(BUILD)/isa/probe: isa/generator/probe.cpp
	@mkdir -p $(@D)
	$(CXX) $$($(LLVM_CONFIG) --cxxflags) $< $$($(LLVM_CONFIG) --ldflags --libs) -o $@

.PHONY: opcode-tables
opcode-tables: $(BUILD)/isa/probe
	python3 -B isa/generator/generate.py $< $$($(LLVM_CONFIG) --bindir)/llvm-mc
