// Where in the program's source a HIP call stands, from the host code's debug information.
// Each address is looked up once. The caller holds the runtime's lock.
#pragma once

#include "sim/model/finding.h"

// The return address itself, or if that is in a wrapper from HIP's headers, one further out.
const void *call_site_outside_headers(const void *return_address);

Site call_site_of(const void *address);
const char *call_site_binary(const void *address);

// "main.hip:12", or without debug lines "my_test+0x1a2b".
const char *call_site_text(const void *address);
