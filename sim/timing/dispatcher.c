#include "sim/timing/dispatcher.h"

#include "sim/model/address_space.h"

// A place that is filled this long after it fell free was waiting for the executor.
enum { LONGEST_LAG = 512 };

enum { DEFAULT_RECORDED_CUS = 4 };

Dispatcher *dispatcher_new(const Setting *setting, const LaunchView *launch, Machine *machine)
{
    const Device *device = setting->device;
    const Target *target = launch->listing->isa.target;
    uint32_t blocks = device_unit_count(device);
    Dispatcher *dispatcher = g_new(Dispatcher, 1);
    uint32_t resident = device_resident_groups(device, target, launch->launch);
    *dispatcher = (Dispatcher){
        .setting = *setting,
        .machine = machine,
        .group_count = launch_group_count(launch->launch),
        .waves_per_group = launch_waves_per_group(launch->launch),
        .places_per_block = resident / blocks,
        .resident = resident,
        .scratch_per_wave = (uint64_t)launch->scratch_bytes * launch->layout.lanes,
        .is_by_half = occupancy_is_by_half_unit(target, launch->launch->function),
        .dies = g_new0(DieQueue, device->dies),
        .by_number = g_new0(Block *, blocks),
        .blocks = g_ptr_array_new(),
        // The executor works on one deviceful while the replay starts the one before.
        .queue = g_new0(Recording *, 2 * (size_t)resident),
        .queue_size = 2 * resident,
        .limit = 2 * (uint64_t)resident,
        .executing = g_ptr_array_new(),
    };
    machine->next_group = g_new(uint64_t, device->dies);
    for (uint32_t i = 0; i < device->dies; i++) {
        uint32_t first = i * blocks / device->dies;
        dispatcher->dies[i] = (DieQueue){.first_block = first,
                                         .block_count = (i + 1) * blocks / device->dies - first,
                                         .vacated = g_array_new(false, false, sizeof(Place *)),
                                         .clock = (double)setting->start};
        machine->next_group[i] = i;
    }
    return dispatcher;
}

static void free_place(const Dispatcher *dispatcher, Place *place)
{
    for (uint32_t i = 0; i < dispatcher->waves_per_group; i++) {
        g_free(place->runners[i].chunk);
        for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
            g_free(place->runners[i].pending[counter].ring);
    }
    recording_free(place->recording);
    g_free(place);
}

static void free_block(const Dispatcher *dispatcher, Block *block)
{
    for (guint i = 0; i < block->places->len; i++)
        free_place(dispatcher, block->places->pdata[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(block->cus); i++)
        cache_clear(&block->cus[i].path.tags);
    g_ptr_array_unref(block->places);
    g_free(block->runners);
    g_free(block->wakes);
    g_free(block);
}

void dispatcher_free(Dispatcher *dispatcher)
{
    for (guint i = 0; i < dispatcher->blocks->len; i++)
        free_block(dispatcher, dispatcher->blocks->pdata[i]);
    for (uint32_t i = 0; i < dispatcher->queue_size; i++)
        recording_free(dispatcher->queue[i]);
    for (uint32_t i = 0; i < dispatcher->setting.device->dies; i++)
        g_array_unref(dispatcher->dies[i].vacated);
    g_ptr_array_unref(dispatcher->blocks);
    g_ptr_array_unref(dispatcher->executing);
    g_free(dispatcher->machine->next_group);
    g_free(dispatcher->dies);
    g_free(dispatcher->by_number);
    g_free(dispatcher->queue);
    g_free(dispatcher);
}

void dispatcher_enqueue(Dispatcher *dispatcher, Recording *recording)
{
    dispatcher->queue[recording->index % dispatcher->queue_size] = recording;
}

void dispatcher_publish(Dispatcher *dispatcher, uint32_t quota)
{
    GPtrArray *executing = dispatcher->executing;
    for (; dispatcher->published < dispatcher->limit; dispatcher->published++) {
        Recording *begun = dispatcher->queue[dispatcher->published % dispatcher->queue_size];
        if (begun == NULL)
            break;
        g_ptr_array_add(executing, begun);
    }
    guint kept = 0;
    for (guint i = 0; i < executing->len; i++) {
        Recording *recording = executing->pdata[i];
        for (uint32_t wave = 0; wave < recording->wave_count; wave++)
            stream_publish(&recording->streams[wave], quota);
        if (recording->is_executing)
            executing->pdata[kept++] = recording;
    }
    g_ptr_array_set_size(executing, (gint)kept);

    uint64_t first_unstarted = NEVER;
    for (uint32_t i = 0; i < dispatcher->setting.device->dies; i++)
        first_unstarted = MIN(first_unstarted, dispatcher->machine->next_group[i]);
    dispatcher->limit = first_unstarted + dispatcher->queue_size;
}

static Block *block_at(Dispatcher *dispatcher, uint32_t die, uint32_t on_die)
{
    const Setting *setting = &dispatcher->setting;
    uint32_t number = dispatcher->dies[die].first_block + on_die;
    if (dispatcher->by_number[number] != NULL)
        return dispatcher->by_number[number];
    size_t waves = (size_t)dispatcher->places_per_block * dispatcher->waves_per_group;
    Block *block = g_new0(Block, 1);
    block->die = die;
    block->wake = NEVER;
    block->runners = g_new(Runner *, waves);
    block->wakes = g_new(uint64_t, waves);
    block->places = g_ptr_array_new();
    uint32_t cus = device_cus_per_unit(setting->device);
    for (uint32_t i = 0; i < cus; i++) {
        Cu *cu = &block->cus[i];
        cu->path = hierarchy_path(setting->hierarchy, die, on_die * cus + i);
        cu->number = number * cus + i;
    }
    g_ptr_array_add(dispatcher->blocks, block);
    return dispatcher->by_number[number] = block;
}

// Waves go round the SIMDs. On RDNA, the even ones are those of the first CU.
static void seat_runner(const Dispatcher *dispatcher, Place *place, uint32_t order, uint32_t index)
{
    Block *block = place->block;
    uint32_t cus = device_cus_per_unit(dispatcher->setting.device);
    uint32_t seat = order * dispatcher->waves_per_group + index;
    if (dispatcher->is_by_half)
        seat = 2 * (order / 2 * dispatcher->waves_per_group + index) + order % 2;
    uint32_t simd = seat % SIMDS_PER_UNIT;
    Cu *cu = &block->cus[simd % cus];
    uint64_t seats = (dispatcher->places_per_block + 1) * (uint64_t)dispatcher->waves_per_group;
    place->runners[index] = (Runner){
        .pipes = block->pipes[simd],
        .cu = cu,
        .place = place,
        // With only two SIMDs to a CU, the banks' calendar serves for their port too.
        .lds_port = cus == 1 ? &cu->lds_ports[simd / 2] : NULL,
        .scratch =
            SCRATCH_ADDRESS + (cu->number / cus * seats + seat) * dispatcher->scratch_per_wave,
        .index = (uint8_t)index,
        .simd = (uint8_t)(simd / cus),
        .slot = (uint8_t)(seat / SIMDS_PER_UNIT),
    };
}

// Each unit gets one workgroup before any gets a second.
static Place *open_place(Dispatcher *dispatcher, uint32_t die)
{
    DieQueue *queue = &dispatcher->dies[die];
    Block *block = block_at(dispatcher, die, queue->fresh++ % queue->block_count);
    Place *place = g_malloc(sizeof(Place) + dispatcher->waves_per_group * sizeof(Runner));
    *place = (Place){.block = block};
    for (uint32_t i = 0; i < dispatcher->waves_per_group; i++)
        seat_runner(dispatcher, place, block->places->len, i);
    g_ptr_array_add(block->places, place);
    return place;
}

static GArray *begin_history(const Dispatcher *dispatcher, const Runner *runner)
{
    WaveHistory history = {.group = runner->place->recording->index,
                           .index_in_group = runner->index,
                           .cu = runner->cu->number,
                           .simd = runner->simd,
                           .slot = runner->slot,
                           .start = runner->time - dispatcher->setting.start,
                           .issues = g_array_new(false, false, sizeof(Issue))};
    g_array_append_val(dispatcher->setting.timeline->waves, history);
    return history.issues;
}

static void begin_using(Dispatcher *dispatcher, Cu *cu)
{
    const Setting *setting = &dispatcher->setting;
    bool is_chosen = setting->recorded_cus != NULL ? setting->recorded_cus[cu->number]
                                                   : dispatcher->busy_cus < DEFAULT_RECORDED_CUS;
    cu->is_recorded = setting->timeline != NULL && is_chosen;
    cu->was_used = true;
    dispatcher->busy_cus++;
}

static void start_wave(Dispatcher *dispatcher, Runner *runner, uint64_t cycle)
{
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): assigning a Place leaves its runners.
    Block *block = runner->place->block;
    runner->stream = &runner->place->recording->streams[runner->index];
    runner->time = runner->ready = whole_turns(cycle, dispatcher->machine->turn_shift);
    __builtin_prefetch(runner->stream->readable.first);
    runner->next = NULL;
    runner->priority = 0;
    runner->stall = (Stall){0};
    if (!runner->cu->was_used)
        begin_using(dispatcher, runner->cu);
    bool is_recorded = runner->cu->is_recorded && dispatcher->machine->recordable > 0;
    runner->history = is_recorded ? begin_history(dispatcher, runner) : NULL;
    dispatcher->waves++;
    block->wake = MIN(block->wake, runner->ready);
    block->runners[block->count] = runner;
    block->wakes[block->count] = runner->ready;
    runner->wake = &block->wakes[block->count++];
}

static void drop_ended_waves(Block *block)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < block->count; i++) {
        Runner *runner = block->runners[i];
        if (runner == NULL)
            continue;
        block->runners[kept] = runner;
        block->wakes[kept] = block->wakes[i];
        runner->wake = &block->wakes[kept++];
    }
    block->count = kept;
}

static void start_group(Dispatcher *dispatcher, Place *place, Recording *recording, uint64_t now)
{
    const Device *device = dispatcher->setting.device;
    DieQueue *queue = &dispatcher->dies[place->block->die];
    uint64_t free = place->end > 0 ? place->end + device->dispatch.latency : 0;
    queue->clock = MAX(queue->clock, (double)MAX(free, now - MIN(now, LONGEST_LAG)));
    uint64_t start = (uint64_t)queue->clock;
    queue->clock += recording->wave_count / device->dispatch.waves_per_cycle;
    *place = (Place){.block = place->block,
                     .recording = recording,
                     .live = (uint32_t)lanes_below(recording->wave_count)};
    drop_ended_waves(place->block);
    for (uint32_t i = 0; i < recording->wave_count; i++)
        start_wave(dispatcher, &place->runners[i],
                   start + (uint64_t)i * device->dispatch.wave_interval);
}

// The executor holds no more workgroups than the device, so it may need others to end first.
static bool will_begin_soon(const Dispatcher *dispatcher, uint64_t index)
{
    return !dispatcher->is_closed && index < dispatcher->limit &&
           dispatcher->executing->len < dispatcher->resident;
}

static bool fill_die(Dispatcher *dispatcher, uint32_t die, uint64_t now)
{
    DieQueue *queue = &dispatcher->dies[die];
    uint64_t *next = &dispatcher->machine->next_group[die];
    for (; *next < dispatcher->group_count; *next += dispatcher->setting.device->dies) {
        bool has_fresh = queue->fresh < queue->block_count * dispatcher->places_per_block;
        if (!has_fresh && queue->vacated->len == 0)
            break;
        if (*next >= dispatcher->published)
            return !will_begin_soon(dispatcher, *next);
        Place *place = NULL;
        if (has_fresh) {
            place = open_place(dispatcher, die);
        } else {
            place = g_array_index(queue->vacated, Place *, queue->vacated->len - 1);
            g_array_set_size(queue->vacated, queue->vacated->len - 1);
        }
        start_group(dispatcher, place,
                    g_steal_pointer(&dispatcher->queue[*next % dispatcher->queue_size]), now);
    }
    return true;
}

bool dispatcher_start_groups(Dispatcher *dispatcher, uint64_t now)
{
    bool has_groups = true;
    for (uint32_t die = 0; die < dispatcher->setting.device->dies; die++)
        has_groups &= fill_die(dispatcher, die, now);
    return has_groups;
}

void dispatcher_end_wave(Dispatcher *dispatcher, Runner *runner)
{
    Place *place = runner->place;
    place->end = MAX(place->end, runner->time);
    runner->stream = NULL;
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        while (runner->pending[counter].count > 0)
            pending_pop(&runner->pending[counter]);
    if (place->live != 0)
        return;
    g_clear_pointer(&place->recording, recording_free);
    GArray *vacated = dispatcher->dies[place->block->die].vacated;
    guint position = 0;
    while (position < vacated->len && g_array_index(vacated, Place *, position)->end > place->end)
        position++;
    g_array_insert_val(vacated, position, place);
}
