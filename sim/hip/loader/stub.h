#pragma once

// 0 if the library's name has no number.
__attribute__((visibility("default"))) void wavesim_hip_built_for(int rocm_major);
