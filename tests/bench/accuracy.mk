# `make accuracy` prints the error table of docs/timing.md. PROBES='issue latency' runs some.
.PHONY: accuracy
accuracy: all
	@python3 -B tests/bench/accuracy.py $(BUILD)/wavesim $(PROBES)
