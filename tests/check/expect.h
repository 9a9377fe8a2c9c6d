// Checks a text whose comments say what must be found, and fails the test on any difference.
//
// "; error missing-wait" expects that finding at its line. "; note over-wait: FIX" also expects
// that repair, with " / " between its lines.
#pragma once

#include "sim/check/check.h"

#include <criterion/criterion.h>

typedef struct {
    const char *mcpu, *text;
    const char *directives; // if not NULL, the text is the body of a kernel with these
    uint32_t wave_size;
    bool pedantic, over_waits;
    EntryKind entry;
} Example;

GPtrArray *check_program(const Program *program, const CheckOptions *options);
GPtrArray *check_example(const Example *example);
void expect_example(const Example *example);

#define EXPECT(target, ...) expect_example(&(Example){.mcpu = (target), __VA_ARGS__})

// "LINE SEVERITY RULE: MESSAGE" for each.
char *list_findings(const GPtrArray *findings);
