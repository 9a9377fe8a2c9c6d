#include "sim/hip/user_object.h"

void user_object_release(UserObject *object, uint64_t count)
{
    if (!handle_is(object, HANDLE_USER_OBJECT) || count > object->references)
        return;
    object->references -= count;
    if (object->references > 0)
        return;
    runtime_call_later(object->destructor);
    handle_remove(object);
    g_free(object);
}

static uint64_t held(GHashTable *holdings, const UserObject *object)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(holdings, object));
}

GHashTable *holdings_new(void)
{
    return g_hash_table_new(NULL, NULL);
}

void holdings_free(GHashTable *holdings)
{
    g_autoptr(GList) objects = g_hash_table_get_keys(holdings);
    for (const GList *link = objects; link != NULL; link = link->next)
        user_object_release(link->data, held(holdings, link->data));
    g_hash_table_unref(holdings);
}

void holdings_add(GHashTable *holdings, UserObject *object, uint64_t count)
{
    g_hash_table_insert(holdings, object, GSIZE_TO_POINTER(held(holdings, object) + count));
}

void holdings_release(GHashTable *holdings, UserObject *object, uint64_t count)
{
    uint64_t had = held(holdings, object);
    if (count < had)
        g_hash_table_insert(holdings, object, GSIZE_TO_POINTER(had - count));
    else
        g_hash_table_remove(holdings, object);
    user_object_release(object, MIN(count, had));
}

void holdings_share(GHashTable *holdings, GHashTable *other)
{
    g_autoptr(GList) objects = g_hash_table_get_keys(other);
    for (const GList *link = objects; link != NULL; link = link->next) {
        UserObject *object = link->data;
        if (handle_is(object, HANDLE_USER_OBJECT) && held(holdings, object) == 0) {
            object->references++;
            holdings_add(holdings, object, 1);
        }
    }
}
