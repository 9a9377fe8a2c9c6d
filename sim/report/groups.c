// Two findings are in one group if their repairs are at the same lines, or have the same pattern
// and number in functions that are variants of each other. Both relations are transitive.
#include "sim/report/groups.h"

#include "sim/report/sketch.h"

// A function is compared with this many of those before it, near copies not counted.
enum { COMPARED_SKETCHES = 1024 };

Rank finding_rank(const Finding *finding)
{
    if (finding->severity == SEVERITY_ERROR)
        return RANK_ERROR;
    if (finding->rule == RULE_UNDECIDED)
        return RANK_UNDECIDED;
    if (finding->rule == RULE_INCOMPLETE)
        return RANK_INCOMPLETE;
    return finding->severity == SEVERITY_WARNING ? RANK_WARNING : RANK_NOTE;
}

// Disjoint sets of indices, each named by its lowest member.
static guint *sets_new(guint count)
{
    guint *parents = g_new(guint, count);
    for (guint i = 0; i < count; i++)
        parents[i] = i;
    return parents;
}

static guint set_of(guint *parents, guint index)
{
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

static void unite(guint *parents, guint a, guint b)
{
    a = set_of(parents, a);
    b = set_of(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
}

// Unites the index with the first that had this key. Returns whether there was one.
static bool unite_by_key(guint *parents, GHashTable *firsts, uint64_t key, guint index)
{
    gpointer first;
    bool is_known = g_hash_table_lookup_extended(firsts, GSIZE_TO_POINTER(key), NULL, &first);
    if (is_known)
        unite(parents, GPOINTER_TO_UINT(first), index);
    else
        g_hash_table_insert(firsts, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(index));
    return is_known;
}

static const RepairKey *repair_at(const GPtrArray *findings, guint index)
{
    return &((const Finding *)findings->pdata[index])->repair;
}

// Sets of the findings whose functions are variants of each other.
static guint *find_variants(const GPtrArray *findings)
{
    guint *parents = sets_new(findings->len);
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) distinct = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < findings->len; i++) {
        GBytes *sketch = repair_at(findings, i)->function;
        if (sketch == NULL || unite_by_key(parents, firsts, (uintptr_t)sketch, i))
            continue;
        bool is_near_copy = false;
        for (guint k = distinct->len;
             k-- > distinct->len - MIN(distinct->len, COMPARED_SKETCHES);) {
            guint other = g_array_index(distinct, guint, k);
            if (set_of(parents, other) == set_of(parents, i))
                continue;
            Likeness likeness = sketch_compare(sketch, repair_at(findings, other)->function);
            if (likeness != LIKENESS_NONE)
                unite(parents, other, i);
            is_near_copy |= likeness == LIKENESS_NEAR_COPY;
        }
        if (!is_near_copy)
            g_array_append_val(distinct, i);
    }
    return parents;
}

// Sets of the findings that share a repair.
static guint *find_repairs(const GPtrArray *findings)
{
    g_autofree guint *variants = find_variants(findings);
    g_autofree uint64_t *kinds = g_new(uint64_t, findings->len);
    g_autoptr(GHashTable) habits = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < findings->len; i++) {
        kinds[i] = hash_with(repair_at(findings, i)->pattern, set_of(variants, i));
        if (repair_at(findings, i)->is_habit)
            g_hash_table_add(habits, GSIZE_TO_POINTER(kinds[i]));
    }
    guint *parents = sets_new(findings->len);
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < findings->len; i++) {
        const RepairKey *repair = repair_at(findings, i);
        if (repair->function == NULL)
            continue;
        bool is_habit = g_hash_table_contains(habits, GSIZE_TO_POINTER(kinds[i]));
        unite_by_key(parents, firsts, hash_with(kinds[i], is_habit ? 0 : repair->number), i);
        if (repair->lines != 0)
            unite_by_key(parents, firsts, hash_with(repair->pattern, repair->lines), i);
    }
    return parents;
}

static void group_free(gpointer data)
{
    FindingGroup *group = data;
    g_ptr_array_unref(group->members);
    g_free(group);
}

// One with no producer, such as a wrong result, tends to follow from the others.
static uint32_t slack_of(const Finding *finding)
{
    return finding->distance != 0 ? finding->distance : UINT32_MAX;
}

// The findings of a function, and those of a file, stand together in a report.
static void group_add(FindingGroup *group, const Finding *finding)
{
    GPtrArray *members = group->members;
    const Finding *last = members->len > 0 ? members->pdata[members->len - 1] : NULL;
    bool is_new_file = last == NULL || g_strcmp0(last->input, finding->input) != 0;
    group->files += is_new_file;
    group->functions += is_new_file || last->repair.function != finding->repair.function;
    if (last == NULL || slack_of(finding) < slack_of(group->tightest))
        group->tightest = finding;
    g_ptr_array_add(members, (gpointer)finding);
}

static int compare_groups(gconstpointer a, gconstpointer b)
{
    const Finding *left = (*(FindingGroup *const *)a)->tightest;
    const Finding *right = (*(FindingGroup *const *)b)->tightest;
    if (finding_rank(left) != finding_rank(right))
        return (int)finding_rank(left) - (int)finding_rank(right);
    return (slack_of(left) > slack_of(right)) - (slack_of(left) < slack_of(right));
}

GPtrArray *findings_group(const GPtrArray *findings)
{
    g_autofree guint *parents = find_repairs(findings);
    g_autofree FindingGroup **group_at = g_new(FindingGroup *, findings->len);
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    for (guint i = 0; i < findings->len; i++) {
        guint first = set_of(parents, i);
        if (first == i) {
            group_at[i] = g_new0(FindingGroup, 1);
            group_at[i]->members = g_ptr_array_new();
            g_ptr_array_add(groups, group_at[i]);
        }
        group_add(group_at[first], findings->pdata[i]);
    }
    g_ptr_array_sort(groups, compare_groups);
    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *members = ((const FindingGroup *)groups->pdata[i])->members;
        for (guint k = 0; k < members->len; k++)
            ((Finding *)members->pdata[k])->group = i + 1;
    }
    return groups;
}
