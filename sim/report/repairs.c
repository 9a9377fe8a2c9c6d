// A wait, a barrier or an s_nop repairs a finding if it stands between the finding's two
// instructions. So findings that want the same kind of instruction share a repair while their
// ranges have a place in common.
#include "sim/report/repairs.h"

#include "sim/report/branch_graph.h"
#include "sim/report/sketch.h"

#include <string.h>

enum {
    OPEN_REPAIRS = 64, // a finding is tried against this many of the latest repairs
    NEARBY = 16,       // instructions
    HABIT = 4          // repairs of one pattern in one function
};

typedef enum { COUNTS_VECTOR_MEMORY = 1 << 0, COUNTS_OTHER = 1 << 1 } Counters;

// A finding among the instructions of its function, or a repair by its first finding.
typedef struct {
    Finding *finding;
    uint32_t consumer, producer; // NO_INST for a producer in another function
    Counters counters;           // that its wait is on
    GArray *places;              // uint32_t: the instructions that the repair may go before
} PlacedFinding;

typedef struct {
    const Listing *listing;
    BranchGraph *graph;
    bool *is_place;     // of the finding being added
    GArray *firsts;     // PlacedFinding: the first of each repair, with the places that serve all
    GHashTable *counts; // of repairs, by pattern
} RepairGrouper;

static const Site *related_site(const Finding *finding, guint index)
{
    return &g_array_index(finding->related, Related, index).site;
}

static uint32_t related_inst(const Listing *listing, const Finding *finding, guint index)
{
    return index < finding->related->len
               ? listing_index_at(listing, related_site(finding, index)->address)
               : NO_INST;
}

static bool wants_wait(const Finding *finding)
{
    if (finding->fix == NULL)
        return finding->rule == RULE_UNDECIDED;
    return g_str_has_prefix(finding->fix, "s_wait") && finding->rule != RULE_ALU_HAZARD;
}

static bool is_race(const Finding *finding)
{
    return finding->rule == RULE_LDS_RACE || finding->rule == RULE_GLOBAL_RACE;
}

static Counters counters_of(const Listing *listing, const Finding *finding)
{
    Counters counters = 0;
    for (guint i = 0; i < finding->related->len; i++) {
        uint32_t index = related_inst(listing, finding, i);
        if (index != NO_INST && inst_is_memory(&listing->insts[index]))
            counters |=
                listing->insts[index].unit == UNIT_VMEM ? COUNTS_VECTOR_MEMORY : COUNTS_OTHER;
    }
    return counters;
}

// Returns the distance from the producer, or 0 if no way leads from it.
static uint32_t find_places(RepairGrouper *grouper, PlacedFinding *placed)
{
    const Finding *finding = placed->finding;
    uint32_t producer = placed->producer, consumer = placed->consumer;
    GArray *places = placed->places;
    // The barrier or flag at which a race's chain breaks.
    uint32_t link = is_race(finding) ? related_inst(grouper->listing, finding, 1) : NO_INST;
    if (link != NO_INST)
        consumer = link;
    // Which of two waves came first says nothing of the order of their instructions.
    bool is_unordered = is_race(finding) && link == NO_INST;
    uint32_t distance = 0;
    if (producer != NO_INST)
        distance = branch_graph_between(grouper->graph, producer, consumer, is_unordered, places);
    if (producer != NO_INST && is_unordered) {
        uint32_t back = branch_graph_between(grouper->graph, consumer, producer, true, places);
        distance = distance == 0 || (back != 0 && back < distance) ? back : distance;
    }
    // Where the repair is not known, only findings about the same instruction belong together.
    if (finding->fix == NULL && !wants_wait(finding))
        g_array_set_size(places, 0);
    if (places->len == 0) {
        g_array_append_val(places, consumer);
        if (producer != NO_INST)
            g_array_append_val(places, producer);
    }
    return distance;
}

static bool want_the_same(const PlacedFinding *first, const PlacedFinding *placed)
{
    const Finding *a = first->finding, *b = placed->finding;
    if (a->severity != b->severity || wants_wait(a) != wants_wait(b))
        return false;
    // One wait can name several counters, but loads of two kinds that are used far apart are meant
    // to be waited for apart.
    if (wants_wait(a))
        return (first->counters & placed->counters) || placed->consumer - first->consumer <= NEARBY;
    if (a->fix == NULL || b->fix == NULL)
        return a->fix == b->fix && a->rule == b->rule;
    size_t length = strcspn(a->fix, " \n");
    return length == strcspn(b->fix, " \n") && strncmp(a->fix, b->fix, length) == 0;
}

// Keeps the repair's places that serve the new fault too, unless there are none.
static bool narrow(GArray *places, const bool *is_place)
{
    guint kept = 0;
    for (guint i = 0; i < places->len; i++) {
        uint32_t place = g_array_index(places, uint32_t, i);
        if (is_place[place])
            g_array_index(places, uint32_t, kept++) = place;
    }
    if (kept > 0)
        g_array_set_size(places, kept);
    return kept > 0;
}

static void mark_places(RepairGrouper *grouper, const GArray *places, bool is_place)
{
    for (guint i = 0; i < places->len; i++)
        grouper->is_place[g_array_index(places, uint32_t, i)] = is_place;
}

static PlacedFinding *shared_repair(RepairGrouper *grouper, const PlacedFinding *placed)
{
    GArray *firsts = grouper->firsts;
    PlacedFinding *shared = NULL;
    mark_places(grouper, placed->places, true);
    for (guint i = firsts->len - MIN(firsts->len, OPEN_REPAIRS); i < firsts->len && !shared; i++) {
        PlacedFinding *first = &g_array_index(firsts, PlacedFinding, i);
        if (want_the_same(first, placed) && narrow(first->places, grouper->is_place))
            shared = first;
    }
    mark_places(grouper, placed->places, false);
    return shared;
}

// Variants differ in types and widths, and so in mnemonics, but not in this.
static uint64_t kind_of(const Inst *inst)
{
    Op op = inst_is_matrix(inst) ? OP_V_MFMA : inst_is_memory(inst) ? inst->op : OP_INVALID;
    return (uint64_t)op * UNIT_COUNT + inst->unit;
}

// The words of the message name the hazard. Those with digits are registers and counts, and so is
// what follows a colon.
static uint64_t hazard_of(const char *message)
{
    g_auto(GStrv) words = g_strsplit(message, " ", -1);
    uint64_t hash = 0;
    for (char **word = words; *word != NULL; word++) {
        if (strpbrk(*word, "0123456789") == NULL)
            hash = hash_with(hash, g_str_hash(*word));
        if (g_str_has_suffix(*word, ":"))
            break;
    }
    return hash;
}

static uint64_t pattern_of(const Listing *listing, const PlacedFinding *placed)
{
    const Finding *finding = placed->finding;
    uint64_t hash = hash_with(hazard_of(finding->message), finding->rule);
    hash =
        hash_with(hash_with(hash, finding->severity), kind_of(&listing->insts[placed->consumer]));
    if (placed->producer != NO_INST)
        hash = hash_with(hash, kind_of(&listing->insts[placed->producer]));
    return hash | 1;
}

static bool is_same_call(const CallSite *a, const CallSite *b)
{
    return a->source_line == b->source_line && strcmp(a->source_file, b->source_file) == 0;
}

// Without the outermost `shared` of its calls.
static uint64_t line_of(const Site *site, uint32_t shared)
{
    if (site->source_file == NULL)
        return site->line != 0 ? hash_with(g_str_hash(site->file), site->line) : 0;
    uint64_t hash = hash_with(g_str_hash(site->source_file), site->source_line);
    for (uint32_t i = 0; i + shared < site->inlined_count; i++)
        hash = hash_with(hash_with(hash, g_str_hash(site->inlined_at[i].source_file)),
                         site->inlined_at[i].source_line);
    return hash;
}

// An inlined function, an included file or a .rept makes copies of a fault from the same lines. The
// repair is in the innermost function that holds both instructions, wherever that was inlined.
static uint64_t lines_of(const Finding *finding)
{
    const Site *here = &finding->site;
    const Site *there = finding->related->len > 0 ? related_site(finding, 0) : here;
    uint32_t shared = 0;
    while (shared < MIN(here->inlined_count, there->inlined_count) &&
           is_same_call(&here->inlined_at[here->inlined_count - 1 - shared],
                        &there->inlined_at[there->inlined_count - 1 - shared]))
        shared++;
    uint64_t line = line_of(here, shared);
    return line != 0 ? hash_with(line, line_of(there, shared)) : 0;
}

static uint32_t repairs_of_pattern(const RepairGrouper *grouper, uint64_t pattern)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(grouper->counts, GSIZE_TO_POINTER(pattern)));
}

static void add_finding(RepairGrouper *grouper, Finding *finding)
{
    const Listing *listing = grouper->listing;
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    PlacedFinding placed = {finding, listing_index_at(listing, finding->site.address),
                            related_inst(listing, finding, 0), counters_of(listing, finding),
                            places};
    if (placed.consumer == NO_INST)
        return;
    uint32_t distance = find_places(grouper, &placed);
    // With no way between the two, as across a call, their addresses give a rough measure.
    if (distance == 0 && finding->related->len > 0) {
        uint64_t here = finding->site.address, there = related_site(finding, 0)->address;
        distance = (uint32_t)MAX((MAX(here, there) - MIN(here, there)) / 4, 1);
    }
    if (finding->distance == 0)
        finding->distance = distance;
    PlacedFinding *first = shared_repair(grouper, &placed);
    if (first != NULL) {
        first->counters |= placed.counters;
        finding->repair = first->finding->repair;
        return;
    }
    uint64_t pattern = pattern_of(listing, &placed);
    finding->repair = (RepairKey){.pattern = pattern,
                                  .lines = lines_of(finding),
                                  .number = repairs_of_pattern(grouper, pattern)};
    g_hash_table_insert(grouper->counts, GSIZE_TO_POINTER(pattern),
                        GUINT_TO_POINTER(finding->repair.number + 1));
    g_array_ref(places);
    g_array_append_val(grouper->firsts, placed);
}

static void placed_finding_clear(void *placed)
{
    g_array_unref(((PlacedFinding *)placed)->places);
}

static void assign_in_function(const Program *program, const Function *function,
                               Finding *const *findings, guint count)
{
    g_autoptr(Listing) listing = listing_of_function(program, function);
    g_autoptr(BranchGraph) graph = branch_graph_new(listing);
    g_autofree bool *is_place = g_new0(bool, listing->count);
    g_autoptr(GArray) firsts = g_array_new(FALSE, FALSE, sizeof(PlacedFinding));
    g_array_set_clear_func(firsts, placed_finding_clear);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    RepairGrouper grouper = {listing, graph, is_place, firsts, counts};
    for (guint i = 0; i < count; i++)
        add_finding(&grouper, findings[i]);
    g_autoptr(GBytes) sketch = sketch_new(listing);
    for (guint i = 0; i < count; i++) {
        RepairKey *repair = &findings[i]->repair;
        if (repair->pattern == 0)
            continue;
        repair->function = g_bytes_ref(sketch);
        // Where there are lines, they tell the copies of one fault from several faults.
        repair->is_habit =
            repair->lines == 0 && repairs_of_pattern(&grouper, repair->pattern) >= HABIT;
    }
}

static bool has_repair(const Finding *finding)
{
    return finding->site.instruction != NULL && !finding->is_excused &&
           finding->rule != RULE_OVER_WAIT && rule_can_be_silenced(finding->rule);
}

static int compare_addresses(const void *a, const void *b)
{
    uint64_t left = (*(Finding *const *)a)->site.address;
    uint64_t right = (*(Finding *const *)b)->site.address;
    return (left > right) - (left < right);
}

void repairs_assign(const Program *program, const GPtrArray *findings)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (guint i = 0; i < findings->len; i++)
        if (has_repair(findings->pdata[i]))
            g_ptr_array_add(sorted, findings->pdata[i]);
    g_ptr_array_sort(sorted, compare_addresses);
    Finding *const *all = (Finding *const *)sorted->pdata;
    for (guint first = 0, end = 0; first < sorted->len; first = end) {
        const Function *function = program_function_at(program, all[first]->site.address);
        while (end < sorted->len &&
               program_function_at(program, all[end]->site.address) == function)
            end++;
        if (function != NULL)
            assign_in_function(program, function, all + first, end - first);
    }
}
