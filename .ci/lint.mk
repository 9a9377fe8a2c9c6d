# The checks of the code itself.
ALL_SOURCES = $(call sources_in,isa sim viz tests)
FORMATTED = $(shell find isa sim viz tests -name '*.[ch]' -o -name '*.[ch]pp' -o -path 'tests/hip/*.hip')
PYTHON_SOURCES = $(shell find isa kernels sim tests -name '*.py')
SHELL_SOURCES = $(shell grep -rlE '^#!/bin/(ba)?sh' .ci docs kernels sim tests traces --exclude='*.[ch]' --exclude='*.md')

.PHONY: format lint type-check
format:
	@clang-format-22 -i $(FORMATTED)

lint:
	$(call install_packages,$(TEST_PACKAGES) clang-format-22 clang-tidy-22 libclang-rt-22-dev \
		flake8 shellcheck)
	@$(AGAIN) all
	@clang-format-22 --dry-run --Werror $(FORMATTED)
	@sh .ci/check-includes
	@sh .ci/check-cycles $(LIBRARY_OBJECTS) $(call objects_of,$(CLI_SOURCES)) $(VIEW_OBJECTS)
	@sh .ci/check-cycles $(HIP_OBJECTS)
	@flake8 --max-line-length 120 $(PYTHON_SOURCES)
	@shellcheck $(SHELL_SOURCES)
	@printf '%s\n' $(ALL_SOURCES) | \
		xargs -P $(JOBS) -I FILE clang-tidy-22 --quiet FILE -- $(LANGUAGE) $(INCLUDES)

# Strict warnings as errors, from both compilers and for AArch64.
type-check:
	$(call install_packages,$(TEST_PACKAGES) mypy python3-numpy libc6-dev-arm64-cross)
	@$(AGAIN) all
	@for compiler in gcc clang-22; do \
		printf '%s\n' $(ALL_SOURCES) | xargs -P $(JOBS) -n 16 \
			$$compiler $(LANGUAGE) $(INCLUDES) $(WARNINGS) -Werror -fsyntax-only || exit 1; \
	done
	@printf '%s\n' $(call sources_in,isa sim) | xargs -P $(JOBS) -n 16 \
		clang-22 --target=aarch64-linux-gnu -isystem /usr/aarch64-linux-gnu/include \
		$(LANGUAGE) $(INCLUDES) $(WARNINGS) -Werror -fsyntax-only
	@mypy --cache-dir $(BUILD)/mypy --config-file .ci/mypy.ini $(PYTHON_SOURCES)
