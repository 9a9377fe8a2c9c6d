// The manual's generated pages.
#pragma once

// The committed page must be this text. Under `make pages` it is written first.
void expect_page(const char *path, const char *text);
