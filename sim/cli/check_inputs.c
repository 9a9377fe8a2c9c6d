#include "sim/cli/check_inputs.h"

#include "sim/model/error.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    const LoadOptions *options;
    GArray *inputs;
    uint64_t passed_over;
    GHashTable *seen; // files and folders, by device and inode
    bool has_code;    // in the present operand
} Search;

static void input_clear(gpointer input)
{
    g_free(((Input *)input)->path);
}

static bool is_first_visit(Search *search, const char *path)
{
    struct stat status;
    return stat(path, &status) != 0 ||
           g_hash_table_add(search->seen, g_strdup_printf("%jx:%jx", (uintmax_t)status.st_dev,
                                                          (uintmax_t)status.st_ino));
}

static void add_file(Search *search, const char *path, bool is_from_folder)
{
    search->has_code = true;
    if (!is_first_visit(search, path))
        return;
    Input input = {g_strdup(path), is_from_folder};
    g_array_append_val(search->inputs, input);
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// Hidden entries, such as .git, are passed over.
static bool search_folder(Search *search, const char *folder, GError **error)
{
    if (!is_first_visit(search, folder)) {
        search->has_code |= search->inputs->len > 0;
        return true;
    }
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    if (entries == NULL)
        return false;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(entries)) != NULL;) {
        if (name[0] != '.')
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
        else
            search->passed_over++;
    }
    g_ptr_array_sort(paths, compare_paths);
    for (uint32_t i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (load_recognises(path, search->options))
            add_file(search, path, true);
        else if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            search->passed_over++;
        else if (!search_folder(search, path, error))
            return false;
    }
    return true;
}

GArray *inputs_find(char *const *operands, const LoadOptions *options, uint64_t *passed_over,
                    GError **error)
{
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(Input));
    g_array_set_clear_func(inputs, input_clear);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *operands != NULL; operands++) {
        Search search = {.options = options, .inputs = inputs, .seen = seen};
        if (strcmp(*operands, "-") == 0 || !g_file_test(*operands, G_FILE_TEST_IS_DIR)) {
            add_file(&search, *operands, false);
            continue;
        }
        if (!search_folder(&search, *operands, error))
            return NULL;
        if (!search.has_code) {
            no_match(error, "%s: the folder holds no GPU code", *operands);
            return NULL;
        }
        *passed_over += search.passed_over;
    }
    return g_steal_pointer(&inputs);
}
