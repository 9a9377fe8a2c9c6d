$(BUILD)/bench-viewer: $(call objects_of,tests/bench/viewer.c tests/support/traces.c) \
		$(filter-out %/main.o,$(VIEW_OBJECTS)) $(BUILD)/libwavesim.a
	@echo "LINK $@"
	@$(LINK) $^ $(LIBS) $(VIEW_LIBS) -o $@

.PHONY: bench-viewer
bench-viewer: $(BUILD)/bench-viewer
	@$< $(BUILD)/bench.wtrace
