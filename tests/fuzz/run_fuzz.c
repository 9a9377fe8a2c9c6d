// Any code runs to an end under every observer, and touches no memory but its own.
#include "sim/exec/exec.h"
#include "sim/load/device.h"
#include "sim/load/plan.h"
#include "sim/monitor/monitor.h"
#include "sim/timing/timing.h"
#include "tests/fuzz/code.h"
#include "tests/fuzz/fuzz.h"

enum { INSTRUCTION_LIMIT = 2000 };

// Zeroed operand fields name these registers, so that many accesses find memory.
static const char LAUNCH[] =
    "{\"grid\": 2, \"block\": 80, \"lds\": 4096, \"scratch\": 256,"
    " \"args\": [{\"buffer\": \"u32\", \"count\": 1024, \"init\": \"iota\", \"name\": \"b\"}],"
    " \"registers\": {\"s[0:3]\": [{\"pointer\": \"b\"}, 4096, \"0x31027fac\"], \"m0\": 1024,"
    "                 \"v[8:9]\": {\"pointer\": \"b\", \"offset\": 4090}}}";

static const Device *device_of(const Target *target)
{
    static Device *devices[256];
    Device **device = &devices[target->elf_machine];
    return *device ? *device : (*device = load_device(NULL, target, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Program *program = program_of_input(data, size);
    if (!program)
        return 0;
    g_autoptr(Plan) plan = load_plan_for_program(program, LAUNCH, NULL);
    const Device *device = device_of(plan->program->target);
    uint32_t resident_groups = device_resident_groups(device, plan->program->target,
                                                      &g_array_index(plan->launches, Launch, 0));
    ExecOptions options = {.schedule = input_chooses(data, 0) ? SCHEDULE_LATE : SCHEDULE_PROMPT,
                           .force_baseline = input_chooses(data, 1),
                           .instruction_limit = INSTRUCTION_LIMIT,
                           .resident_groups = &resident_groups,
                           .clock_mhz = device->clock_mhz};
    g_autoptr(Monitor) monitor =
        input_chooses(data, 2) ? monitor_new(&(MonitorOptions){.pedantic = true}) : NULL;
    g_autoptr(Timing) timing =
        input_chooses(data, 3) ? timing_new(device, &(TimingOptions){.record = true}, NULL) : NULL;
    if (monitor)
        options.observers[options.observer_count++] = monitor_observer(monitor);
    if (timing)
        options.observers[options.observer_count++] = timing_observer(timing);
    g_autoptr(ExecResult) result = exec_run(plan, &options, NULL);
    g_assert(result && (result->completed || result->findings->len > 0));
    if (monitor)
        monitor_take_findings(monitor, result->findings);
    return 0;
}
