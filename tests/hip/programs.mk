# The HIP programs that the tests run, built as users build theirs.
HIP_TEST_PROGRAMS := $(patsubst tests/hip/programs/%.hip,$(BUILD)/tests/hip/%, \
	$(wildcard tests/hip/programs/*.hip))
HIP_TEST_TARGETS := gfx90a gfx1030
run-tests: $(HIP_TEST_PROGRAMS) $(BUILD)/tests/bin/hipcc

# The tests' hipcc. A sanitizer's runtime must come before the C library; hipcc puts libm first.
$(BUILD)/tests/bin/hipcc:
	@mkdir -p $(@D)
	@printf '#!/bin/sh\nexec %s %s "$$@"\n' "$$(command -v hipcc)" \
		'$(SANITIZER_RUNTIME:%=-Wl,--no-as-needed,%)' >$@
	@chmod +x $@

$(HIP_TEST_PROGRAMS): $(BUILD)/tests/hip/%: tests/hip/programs/%.hip tests/hip/programs/scenario.h \
		| $(BUILD)/tests/bin/hipcc
	@mkdir -p $(@D)
	@echo "HIPCC $<"
	@$| $(HIP_TEST_TARGETS:%=--offload-arch=%) -std=c++17 -O1 -gline-tables-only \
		-Wno-unused-result $(HIP_TEST_FLAGS) $< -o $@ -pthread

# It chooses its own libamdhip64.
$(BUILD)/tests/hip/newer_rocm: HIP_TEST_FLAGS := -Wl,--as-needed
