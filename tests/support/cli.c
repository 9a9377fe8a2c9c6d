#include "tests/support/cli.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

Folder *folder_new(void)
{
    Folder *folder = g_new(Folder, 1);
    folder->path = g_dir_make_tmp("wavesim-test-XXXXXX", NULL);
    cr_assert_not_null(folder->path);
    return folder;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

void folder_free(Folder *folder)
{
    nftw(folder->path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    g_free(folder->path);
    g_free(folder);
}

char *folder_path(const Folder *folder, const char *name)
{
    return g_build_filename(folder->path, name, NULL);
}

void folder_write_bytes(const Folder *folder, const char *name, const void *bytes, size_t size)
{
    g_autofree char *path = folder_path(folder, name);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0777);
    cr_assert(g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                       0666, NULL),
              "cannot write %s", path);
}

void folder_write(const Folder *folder, const char *name, const char *text)
{
    folder_write_bytes(folder, name, text, strlen(text));
}

char *folder_read(const Folder *folder, const char *name, size_t *size)
{
    g_autofree char *path = folder_path(folder, name);
    char *content = NULL;
    g_file_get_contents(path, &content, size, NULL);
    return content;
}

static char *wavesim_path(void)
{
    const char *path = g_getenv("WAVESIM");
    return g_canonicalize_filename(path ? path : "build/wavesim", NULL);
}

static Outcome *run(const Folder *folder, char **command)
{
    g_autofree char *program = wavesim_path();
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "WAVESIM", program, TRUE);
    Outcome *outcome = g_new0(Outcome, 1);
    g_autoptr(GError) error = NULL;
    int status;
    g_spawn_sync(folder ? folder->path : NULL, command, environment, G_SPAWN_SEARCH_PATH, NULL,
                 NULL, &outcome->out, &outcome->err, &status, &error);
    cr_assert_null(error, "%s", error ? error->message : "");
    outcome->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    outcome->json = cJSON_ParseWithOpts(outcome->out, NULL, 1);
    return outcome;
}

Outcome *run_wavesim(const Folder *folder, ...)
{
    g_autofree char *program = wavesim_path();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    va_list arguments;
    va_start(arguments, folder);
    for (const char *word = program; word; word = va_arg(arguments, const char *))
        g_strv_builder_add(builder, word);
    va_end(arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    return run(folder, command);
}

Outcome *run_shell(const Folder *folder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *script = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return run(folder, (char *[]){(char *)"sh", (char *)"-c", script, NULL});
}

void prepare_with_shell(const Folder *folder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *script = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(Outcome) outcome = run_shell(folder, "%s", script);
    cr_assert_eq(outcome->status, 0, "%s: %s", script, outcome->err);
}

void outcome_free(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    cJSON_Delete(outcome->json);
    g_free(outcome);
}

const cJSON *json_at(const cJSON *root, const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    for (char **step = steps; *step && root; step++) {
        root = cJSON_IsArray(root) ? cJSON_GetArrayItem(root, (int)g_ascii_strtoll(*step, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(root, *step);
    }
    return root;
}

const char *json_text_at(const cJSON *root, const char *path)
{
    const char *text = cJSON_GetStringValue(json_at(root, path));
    cr_assert_not_null(text, "the JSON has no text at %s", path);
    return text;
}

double json_number_at(const cJSON *root, const char *path)
{
    const cJSON *number = json_at(root, path);
    cr_assert(cJSON_IsNumber(number), "the JSON has no number at %s", path);
    return number->valuedouble;
}
