#include "sim/model/file_uses.h"

#include "sim/model/error.h"

#include <stdint.h>
#include <sys/stat.h>

typedef struct {
    char *path;
    const char *writer; // NULL for an input
} Use;

struct FileUses {
    GMutex lock;
    GHashTable *first_use; // by identity
    char *clash;           // the first
};

static void use_free(void *pointer)
{
    Use *use = pointer;
    g_free(use->path);
    g_free(use);
}

FileUses *file_uses_new(void)
{
    FileUses *uses = g_new0(FileUses, 1);
    g_mutex_init(&uses->lock);
    uses->first_use = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, use_free);
    return uses;
}

void file_uses_free(FileUses *uses)
{
    g_mutex_clear(&uses->lock);
    g_hash_table_unref(uses->first_use);
    g_free(uses->clash);
    g_free(uses);
}

static char *spell_identity(const struct stat *status, const char *name)
{
    return g_strdup_printf("%ju:%ju/%s", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino,
                           name);
}

// A file that does not exist yet is known by its folder and its name.
static char *identity_of(const char *path)
{
    struct stat status;
    if (path == NULL)
        return NULL;
    if (stat(path, &status) == 0)
        return S_ISREG(status.st_mode) ? spell_identity(&status, "") : NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    return stat(folder, &status) == 0 ? spell_identity(&status, name) : NULL;
}

static char *describe_clash(const Use *output, const Use *other)
{
    if (other->writer == NULL)
        return g_strdup_printf("%s would overwrite the input %s", output->writer, other->path);
    return g_strdup_printf("%s would overwrite %s, which %s writes too", output->writer,
                           output->path, other->writer);
}

static void add_use(FileUses *uses, const char *path, const char *writer)
{
    g_autofree char *identity = uses != NULL ? identity_of(path) : NULL;
    if (identity == NULL)
        return;
    Use *use = g_new(Use, 1);
    *use = (Use){g_strdup(path), writer};
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&uses->lock);
    const Use *first = g_hash_table_lookup(uses->first_use, identity);
    if (first == NULL) {
        g_hash_table_insert(uses->first_use, g_steal_pointer(&identity), use);
        return;
    }
    if (uses->clash == NULL && (writer != NULL || first->writer != NULL))
        uses->clash = writer != NULL ? describe_clash(use, first) : describe_clash(first, use);
    use_free(use);
}

void file_uses_read(FileUses *uses, const char *path)
{
    path = g_strcmp0(path, "-") == 0 ? "/dev/stdin" : path;
    if (uses != NULL && path != NULL && g_file_test(path, G_FILE_TEST_EXISTS))
        add_use(uses, path, NULL);
}

void file_uses_write(FileUses *uses, const char *path, const char *writer)
{
    add_use(uses, path, writer);
}

bool file_uses_check(FileUses *uses, GError **error)
{
    if (uses == NULL)
        return true;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&uses->lock);
    return uses->clash == NULL || bad_input(error, "%s", uses->clash);
}

bool is_same_file(const char *a, const char *b)
{
    g_autofree char *first = identity_of(a);
    g_autofree char *second = identity_of(b);
    return first != NULL && g_strcmp0(first, second) == 0;
}
