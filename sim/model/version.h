// The release, as --version and the reports give it.
#pragma once

#define WAVESIM_VERSION "0.1.0"
