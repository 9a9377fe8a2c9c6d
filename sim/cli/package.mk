# Installing and packaging. docs/install.md describes the targets.
PREFIX ?= /usr/local
PACKAGE_FOLDER ?= $(BUILD)
VERSION := $(shell sed -n 's/.*WAVESIM_VERSION "\(.*\)"/\1/p' sim/model/version.h)
ROOT = $(DESTDIR)$(PREFIX)
DISTRIBUTED = $(wildcard Makefile README.md LICENSE .ci .clang-format .clang-tidy .gitignore \
	pyproject.toml docs isa kernels sim tests traces viz)

# Copies the files under $(1) into the folder $(2), with modes that do not depend on the umask.
install_tree = find $(1) -type f ! -name '*.mk' ! -name '*.sh' \
	-exec sh -c 'for file; do install -D -m 644 "$$file" "$$0/$$file" || exit; done' "$(2)" {} +

$(BUILD)/wavesim.1: sim/cli/man-page.sh $(BUILD)/wavesim
	sh $^ >$@.new && mv $@.new $@

.PHONY: install uninstall dist deb
install: all $(BUILD)/wavesim.1
	install -D -m 755 -t "$(ROOT)/bin" $(PROGRAMS)
	install -D -m 644 -t "$(ROOT)/include" $(BUILD)/include/wavesim.h
	install -D -m 644 -t "$(ROOT)/lib" $(BUILD)/lib/$(SONAME)
	ln -sf $(SONAME) "$(ROOT)/lib/libwavesim.so"
	install -D -m 644 -t "$(ROOT)/lib/pkgconfig" $(BUILD)/lib/pkgconfig/wavesim.pc
	install -D -m 644 -t "$(ROOT)/share/man/man1" $(BUILD)/wavesim.1
	@$(call install_tree,$(wildcard README.md LICENSE docs),$(ROOT)/share/doc/wavesim)
	@$(call install_tree,$(wildcard kernels traces),$(ROOT)/share/wavesim)

uninstall:
	rm -f "$(ROOT)/bin/wavesim" "$(ROOT)/bin/wavesim-view" "$(ROOT)/share/man/man1/wavesim.1"
	rm -f $(API_FILES:%="$(ROOT)/%")
	rm -rf "$(ROOT)/share/doc/wavesim" "$(ROOT)/share/wavesim"

dist:
	@mkdir -p $(PACKAGE_FOLDER)
	tar --create --gzip --sort=name --owner=0 --group=0 --exclude=__pycache__ \
		--transform 's|^|wavesim-$(VERSION)/|' \
		--file $(PACKAGE_FOLDER)/wavesim-$(VERSION).tar.gz $(DISTRIBUTED)

DEBIAN_STAGE = $(PACKAGE_FOLDER)/debian-package
deb:
	$(call install_packages,$(DEMO_PACKAGES) dpkg-dev)
	rm -rf $(DEBIAN_STAGE)
	@$(AGAIN) install DESTDIR=$(DEBIAN_STAGE)/debian/wavesim PREFIX=/usr \
		PYTHON_FOLDER=lib/python3/dist-packages
	sh sim/cli/debian-package.sh $(DEBIAN_STAGE) $(VERSION) $(abspath $(PACKAGE_FOLDER))
