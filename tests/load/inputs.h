// What the loader's tests share: loading a file of a folder, and compiling inputs.
#pragma once

#include "sim/load/load.h"
#include "tests/support/cli.h"

#include <criterion/criterion.h>
#include <string.h>

#define OPTIONS(...) (&(LoadOptions){__VA_ARGS__})
#define NO_OPTIONS OPTIONS(0)

// Each fails the test if the file does not load, or does.
Program *load_file(const Folder *folder, const char *name, const LoadOptions *options);
GError *refusal_of(const Folder *folder, const char *name, const LoadOptions *options);

// The text of every instruction of every function, a line each.
char *instructions_of(const Program *program);

const Function *function_named(const Program *program, const char *name);

// Writes k.hip, with the kernels ns::scale<float>, ns::scale<int> and call, which adds the device
// variable bias to twice its second argument. COMPILE_HIP compiles it.
void write_hip_source(const Folder *folder);
#define COMPILE_HIP                                                                          \
    "PATH=$(dirname \"$(realpath \"$(command -v clang-22)\")\"):$PATH; clang-22 -O2 -x hip " \
    "-nogpuinc -nogpulib -fPIC k.hip"

#define EXPECT_MENTIONS(text, part) \
    cr_expect_not_null(strstr(text, part), "'%s' lacks '%s'", text, part)

// An exit status, and a part of the message.
#define EXPECT_REFUSED(outcome, wanted, part)                                                  \
    do {                                                                                       \
        g_autoptr(Outcome) refused = outcome;                                                  \
        cr_expect_eq(refused->status, wanted, "status %d: %s", refused->status, refused->err); \
        EXPECT_MENTIONS(refused->err, part);                                                   \
    } while (0)
