.PHONY: not-executed
not-executed:
	REWRITE_PAGES=1 $(MAKE) run-tests ONLY='exec_code/*'
