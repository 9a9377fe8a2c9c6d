# Writes the generated pages again, by the tests that keep them true.
.PHONY: pages
pages:
	REWRITE_PAGES=1 $(MAKE) run-tests ONLY='*/the_page_lists_*'
