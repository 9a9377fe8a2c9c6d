#include "sim/monitor/finding_table.h"

#include <string.h>

// Addresses outlive a launch's listing. In the order in which findings are sorted.
typedef enum { KEY_LATER, KEY_EARLIER, KEY_RULE, KEY_SEVERITY, KEY_PARTS } KeyPart;

typedef struct {
    uint64_t key[KEY_PARTS];
    uint64_t count, rank, occasion;
    Finding *finding;
} Entry;

static guint entry_hash(const void *pointer)
{
    const uint64_t *key = ((const Entry *)pointer)->key;
    return (guint)(key[KEY_LATER] * 65599 + key[KEY_EARLIER] * 31 + key[KEY_RULE]);
}

static gboolean entry_equal(const void *a, const void *b)
{
    return memcmp(((const Entry *)a)->key, ((const Entry *)b)->key, sizeof((Entry *)0)->key) == 0;
}

static void entry_free(void *pointer)
{
    Entry *entry = pointer;
    g_clear_pointer(&entry->finding, finding_free);
    g_free(entry);
}

static GHashTable *entries_of(FindingTable *table)
{
    if (table->entries == NULL)
        table->entries = g_hash_table_new_full(entry_hash, entry_equal, entry_free, NULL);
    return table->entries;
}

Finding **finding_table_count(FindingTable *table, FindingKey key)
{
    uint64_t here = key.inst != NULL ? key.inst->address : UINT64_MAX;
    uint64_t there = key.other != NULL ? key.other->address : here;
    Entry fresh = {.key = {MAX(here, there), MIN(here, there), key.rule, key.severity},
                   .count = 1,
                   .rank = table->rank,
                   .occasion = table->occasion};
    Entry *entry = g_hash_table_lookup(entries_of(table), &fresh);
    if (entry != NULL) {
        entry->count += entry->occasion != table->occasion;
        entry->occasion = table->occasion;
        return NULL;
    }
    entry = g_memdup2(&fresh, sizeof fresh);
    g_hash_table_add(table->entries, entry);
    return &entry->finding;
}

void finding_table_merge(FindingTable *into, FindingTable *from)
{
    GHashTableIter iterator;
    void *pointer;
    g_hash_table_iter_init(&iterator, entries_of(from));
    while (g_hash_table_iter_next(&iterator, &pointer, NULL)) {
        Entry *entry = pointer;
        Entry *known = g_hash_table_lookup(entries_of(into), entry);
        if (known != NULL && known->rank <= entry->rank) {
            known->count += entry->count;
            continue;
        }
        entry->count += known != NULL ? known->count : 0;
        g_hash_table_iter_steal(&iterator);
        g_hash_table_add(into->entries, entry);
    }
    finding_table_clear(from);
}

void finding_table_clear(FindingTable *table)
{
    g_clear_pointer(&table->entries, g_hash_table_unref);
}

static gint by_place(const void *a, const void *b)
{
    const Entry *first = a;
    const Entry *second = b;
    for (KeyPart part = 0; part < KEY_PARTS; part++)
        if (first->key[part] != second->key[part])
            return first->key[part] < second->key[part] ? -1 : 1;
    return 0;
}

void finding_table_take(FindingTable *table, GPtrArray *findings)
{
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(entries_of(table)), by_place);
    for (const GList *link = sorted; link != NULL; link = link->next) {
        Entry *entry = link->data;
        entry->finding->count = entry->count;
        g_ptr_array_add(findings, g_steal_pointer(&entry->finding));
    }
    finding_table_clear(table);
}
