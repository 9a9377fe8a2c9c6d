#include "sim/model/output_file.h"

#include "sim/model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const OutputFile *file, GError **error)
{
    return bad_input(error, "%s: cannot write: %s", file->name, g_strerror(errno ? errno : EIO));
}

static FILE *open_beside(OutputFile *file, const struct stat *old)
{
    file->destination = old ? realpath(file->name, NULL) : g_strdup(file->name);
    if (!file->destination || (old && access(file->destination, W_OK) != 0))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(file->destination);
    g_autofree char *temporary = g_build_filename(folder, ".wavesim-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    file->temporary = g_steal_pointer(&temporary);
    if (old)
        fchmod(descriptor, old->st_mode & 0777);
    return fdopen(descriptor, "wb");
}

OutputFile *output_file_open(const char *path, GError **error)
{
    g_autoptr(OutputFile) file = g_new0(OutputFile, 1);
    file->name = g_strdup(path);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    bool in_place = exists && (!S_ISREG(old.st_mode) || g_str_has_prefix(path, "/dev/std"));
    file->stream = in_place ? fopen(path, "abe") : open_beside(file, exists ? &old : NULL);
    if (!file->stream) {
        cannot_write(file, error);
        return NULL;
    }
    return g_steal_pointer(&file);
}

OutputFile *output_file_borrow(FILE *stream, const char *name)
{
    OutputFile *file = g_new(OutputFile, 1);
    *file = (OutputFile){.stream = stream, .name = g_strdup(name), .is_borrowed = true};
    return file;
}

bool output_file_commit(OutputFile *file, GError **error)
{
    if (fflush(file->stream) != 0 || ferror(file->stream))
        return cannot_write(file, error);
    if (!file->is_borrowed && fclose(g_steal_pointer(&file->stream)) != 0)
        return cannot_write(file, error);
    if (file->temporary && rename(file->temporary, file->destination) != 0)
        return cannot_write(file, error);
    g_clear_pointer(&file->temporary, g_free);
    return true;
}

void output_file_free(OutputFile *file)
{
    if (!file)
        return;
    if (file->stream && !file->is_borrowed)
        fclose(file->stream);
    if (file->temporary)
        unlink(file->temporary);
    g_free(file->temporary);
    g_free(file->destination);
    g_free(file->name);
    g_free(file);
}
