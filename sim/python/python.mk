# The Python package. Building it needs no Python. The metadata lets pytest find the plugin.
PYTHON_METADATA := wavesim-$(VERSION).dist-info
PYTHON_MODULES := $(shell cd sim/python && find wavesim -name '*.py' -o -name py.typed)
PYTHON_FILES := $(PYTHON_MODULES) $(PYTHON_METADATA)/METADATA $(PYTHON_METADATA)/entry_points.txt

.PHONY: python
all: python
python: $(PYTHON_FILES:%=$(BUILD)/python/%) $(BUILD)/python/wavesim/$(SONAME)

$(BUILD)/python/wavesim/%: sim/python/wavesim/%
	@install -D -m 644 $< $@

$(BUILD)/python/wavesim/$(SONAME): | $(BUILD)/lib/$(SONAME)
	@mkdir -p $(@D)
	@ln -sf ../../lib/$(SONAME) $@

$(BUILD)/python/$(PYTHON_METADATA)/METADATA: sim/python/METADATA.in
	@mkdir -p $(@D)
	@sed 's/@VERSION@/$(VERSION)/' $< >$@

$(BUILD)/python/$(PYTHON_METADATA)/entry_points.txt: sim/python/entry_points.txt
	@install -D -m 644 $< $@

# Where under PREFIX the system's Python looks for packages.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
PYTHON_FOLDER ?= $(shell $(PYTHON) sim/python/site_folder.py "$(PREFIX)" 2>/dev/null || \
	echo lib/python3/dist-packages)

.PHONY: install-python uninstall-python
install: install-python
install-python: all uninstall-python
	@folder="$(ROOT)/$(PYTHON_FOLDER)"; echo "Installing the Python package in $$folder"; \
	for file in $(PYTHON_FILES); do \
		install -D -m 644 "$(BUILD)/python/$$file" "$$folder/$$file" || exit; \
	done; \
	ln -sr "$(ROOT)/lib/$(SONAME)" "$$folder/wavesim/$(SONAME)"

uninstall: uninstall-python
uninstall-python:
	@folder="$(ROOT)/$(PYTHON_FOLDER)"; rm -rf "$$folder/wavesim" "$$folder"/wavesim-*.dist-info
