# The device files are built into the library, each as {"name", "text"}.
DEVICE_FILES := $(sort $(wildcard sim/load/devices/*.json))

$(BUILD)/sim/load/device.o: $(BUILD)/device_files.inc

$(BUILD)/device_files.inc: $(DEVICE_FILES) sim/load/devices
	@mkdir -p $(@D)
	@for file in $(DEVICE_FILES); do \
		echo "{\"$$(basename $$file .json)\","; \
		sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' $$file; \
		echo "},"; \
	done > $@
