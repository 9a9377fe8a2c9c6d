# What `wavesim exec` puts under a program, in lib/wavesim/.
HIP_BUILD := $(BUILD)/lib/wavesim
HIP_OBJECTS := $(call objects_of,$(filter-out sim/hip/loader/%,$(HIP_SOURCES)))
HIP_STUBS := libamdhip64.so libamdhip64.so.5 libamdhip64.so.6 libamdhip64.so.7
HIP_FILES := libwavesim-audit.so libwavesim-hip.so $(HIP_STUBS)
all: $(HIP_FILES:%=$(HIP_BUILD)/%)

.PHONY: install-hip uninstall-hip
install: install-hip
install-hip: all
	install -D -m 644 -t "$(ROOT)/lib/wavesim" $(HIP_FILES:%=$(HIP_BUILD)/%)

uninstall: uninstall-hip
uninstall-hip:
	rm -rf "$(ROOT)/lib/wavesim"

$(HIP_BUILD)/libwavesim-hip.so: $(HIP_OBJECTS) $(BUILD)/libwavesim.a
	@mkdir -p $(@D)
	@echo "LINK $@"
	@$(LINK_SHARED) -Wl,-soname,$(@F),--exclude-libs,ALL,-Bsymbolic,-z,nodelete $^ $(LIBS) -o $@

# A program does not start if a version that it names is missing. The calls themselves have none,
# which the loader takes for any.
$(BUILD)/hip-versions.map:
	@mkdir -p $(@D)
	@for major in 4 5 6 7; do for minor in $$(seq 0 31); do echo "hip_$$major.$$minor {};"; done; done >$@

$(HIP_STUBS:%=$(HIP_BUILD)/%): sim/hip/loader/stub.c $(BUILD)/hip-versions.map \
		| $(HIP_BUILD)/libwavesim-hip.so
	@echo "LINK $@"
	@$(CC) $(LANGUAGE) -I. $(LDFLAGS:-static-lib%=) -shared $< \
		$(patsubst .%,-DROCM_MAJOR=%,$(filter-out .so,$(suffix $@))) $| \
		-Wl,-soname,$(@F),--version-script,$(BUILD)/hip-versions.map,-rpath,'$$ORIGIN' -o $@

$(HIP_BUILD)/libwavesim-audit.so: sim/hip/loader/audit.c sim/hip/loader/audit.h
	@mkdir -p $(@D)
	@echo "LINK $@"
	@$(CC) -I. -D_GNU_SOURCE -O1 -fPIC -ffreestanding -fno-stack-protector -nostdlib -shared $< -o $@
