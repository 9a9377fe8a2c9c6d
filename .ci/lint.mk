# The checks of the code itself.
ALL_SOURCES = $(call sources_in,isa sim viz tests)
FORMATTED = $(shell find isa sim viz tests -name '*.[ch]')

.PHONY: format lint type-check
format:
	clang-format-22 -i $(FORMATTED)

lint:
	$(call install_packages,$(TEST_PACKAGES) clang-format-22 clang-tidy-22)
	@$(AGAIN) all
	@clang-format-22 --dry-run --Werror $(FORMATTED)
	@sh .ci/check-includes
	@printf '%s\n' $(ALL_SOURCES) | \
		xargs -P $(JOBS) -I FILE clang-tidy-22 --quiet FILE -- $(LANGUAGE) $(INCLUDES)

# Both compilers' strict warnings, as errors.
type-check: all
	@for compiler in gcc clang-22; do \
		printf '%s\n' $(ALL_SOURCES) | xargs -P $(JOBS) -n 16 \
			$$compiler $(LANGUAGE) $(INCLUDES) $(WARNINGS) -Werror -fsyntax-only || exit 1; \
	done
