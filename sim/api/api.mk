# libwavesim.so. The build folder is laid out as an installation is, so either can be built against.
SONAME := libwavesim.so.0
API_FILES := lib/$(SONAME) lib/libwavesim.so lib/pkgconfig/wavesim.pc include/wavesim.h
all: $(API_FILES:%=$(BUILD)/%)

# A sanitizer's runtime belongs to the program alone.
LINK_SHARED = $(filter-out -static-lib%,$(LINK)) -shared
SANITIZERS = $(filter -fsanitize%,$(CFLAGS))

# It stays loaded, since GLib keeps pointers into it.
$(BUILD)/lib/$(SONAME): $(call objects_of,$(call sources_in,sim/api)) $(BUILD)/libwavesim.a \
		sim/api/exports.map
	@mkdir -p $(@D)
	@echo "LINK $@"
	@$(LINK_SHARED) -Wl,-soname,$(SONAME),--version-script,sim/api/exports.map,-z,nodelete \
		$(filter %.o %.a,$^) $(LIBS) -o $@

$(BUILD)/lib/libwavesim.so: | $(BUILD)/lib/$(SONAME)
	@ln -sf $(SONAME) $@

$(BUILD)/lib/pkgconfig/wavesim.pc: sim/api/wavesim.pc.in sim/model/version.h
	@mkdir -p $(@D)
	@sed 's/@VERSION@/$(VERSION)/; s/ @SANITIZERS@/$(if $(SANITIZERS), $(SANITIZERS))/' $< >$@

$(BUILD)/include/wavesim.h: sim/api/wavesim.h
	@install -D -m 644 $< $@
