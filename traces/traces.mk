# `make traces` records the samples again, and `make pictures` draws the manual's pictures from them.
SAMPLE = $(BUILD)/wavesim run -o /dev/null
PICTURE = $(BUILD)/wavesim view

.PHONY: traces pictures
traces: all
	$(SAMPLE) kernels/matmul/gfx900.json --trace-cus 0-1 --trace traces/matmul.wtrace
	$(SAMPLE) kernels/pipeline/gfx942.json --trace traces/pipeline.wtrace
	$(SAMPLE) kernels/transpose/gfx900.json --warmup 1 --trace traces/transpose.wtrace

pictures: traces
	$(PICTURE) traces/matmul.wtrace --select 1@14000 --range 12400:16000 --screenshot docs/images/timeline.png
