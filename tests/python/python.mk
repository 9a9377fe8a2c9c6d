# The tests' python3: the system's, which has NumPy, with this build's package and its sanitizers.
run-tests: $(BUILD)/tests/bin/python3
$(BUILD)/tests/bin/python3: tests/python/python.sh.in
	@mkdir -p $(@D)
	@sed 's|@PYTHON@|$(shell command -v $(PYTHON))|; s|@PACKAGES@|$(abspath $(BUILD))/python|' $< | \
		sed 's|@PRELOAD@|$(SANITIZER_RUNTIME)|' >$@
	@chmod +x $@

# TRITON_PYTHON has Triton, NumPy and pytest. Without torch, some tests are skipped.
.PHONY: test-triton
test-triton: python
	$(if $(TRITON_PYTHON),,$(error Set TRITON_PYTHON to a Python that has Triton))
	PYTHONPATH=$(abspath $(BUILD))/python TRITON_CACHE_DIR=$(abspath $(BUILD))/triton-cache \
		$(TRITON_PYTHON) -B -m pytest -q -rs -p no:cacheprovider tests/python/with_triton
