# `make opcode-tables` rewrites isa/generated/. It needs llvm-22-dev, a C++ compiler and Python.
# `make check-opcode-tables` installs those, and fails if the tables would change.
LLVM_CONFIG ?= llvm-config-22
GENERATE = python3 -B isa/generator/generate.py $(BUILD)/isa/probe $$($(LLVM_CONFIG) --bindir)/llvm-mc

$(BUILD)/isa/probe: isa/generator/probe.cpp
	@mkdir -p $(@D)
	$(CXX) $$($(LLVM_CONFIG) --cxxflags) $< $$($(LLVM_CONFIG) --ldflags --libs) -o $@

.PHONY: opcode-tables check-opcode-tables
opcode-tables: $(BUILD)/isa/probe
	$(GENERATE) isa/generated

check-opcode-tables:
	$(call install_packages,llvm-22-dev g++ python3)
	@$(AGAIN) $(BUILD)/isa/probe
	@rm -rf $(BUILD)/isa/regenerated && mkdir $(BUILD)/isa/regenerated
	@$(GENERATE) $(BUILD)/isa/regenerated
	@diff -ru isa/generated $(BUILD)/isa/regenerated
