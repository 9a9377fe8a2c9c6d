# `make bench` prints the figures of docs/performance.md.
BENCH_PACKAGES := clang-22 lld-22 oclgrind pocl-opencl-icd python3-numpy python3-pyopencl

.PHONY: bench bench-simulator bench-launches
bench:
	$(call install_packages,$(DEMO_PACKAGES) $(BENCH_PACKAGES))
	@$(AGAIN) all
	@$(MAKE) --no-print-directory -j1 bench-simulator bench-launches bench-viewer

# Debian's own Python, since that is the one that sees Debian's packages.
bench-simulator: all
	@/usr/bin/python3 -B -u tests/bench/simulator.py $(abspath $(BUILD)/wavesim)

$(BUILD)/bench-launches: $(BUILD)/tests/bench/launches.o $(BUILD)/libwavesim.a
	@echo "LINK $@"
	@$(LINK) $^ $(LIBS) -o $@

bench-launches: $(BUILD)/bench-launches
	@$<
