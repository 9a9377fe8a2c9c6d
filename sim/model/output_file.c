#include "sim/model/output_file.h"

#include "sim/model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// A signal belongs to the whole process, so this has to be global.
static _Atomic(const char *) unfinished;

void output_file_remove_unfinished(void)
{
    const char *temporary = unfinished;
    if (temporary)
        unlink(temporary);
}

static void forget_temporary(OutputFile *file)
{
    if (file->temporary)
        unfinished = NULL;
    g_clear_pointer(&file->temporary, g_free);
}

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
    unfinished = file->temporary = g_build_filename(folder, ".wavesim-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(file->temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        forget_temporary(file);
        return NULL;
    }
    if (old) {
        file->changes_owner = fchown(descriptor, old->st_uid, old->st_gid) != 0;
        fchmod(descriptor, old->st_mode & 07777);
    }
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

// Only root can give a file away, so anyone else has to fill the old one. The room is reserved
// first, and signals wait, so that it is not left half written.
static bool copy_over(const OutputFile *file)
{
    g_autoptr(GMappedFile) content = g_mapped_file_new(file->temporary, FALSE, NULL);
    FILE *stream = content ? fopen(file->destination, "r+be") : NULL;
    if (!stream)
        return false;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    size_t size = g_mapped_file_get_length(content);
    bool is_copied = size == 0 || ((errno = posix_fallocate(fileno(stream), 0, (off_t)size)) == 0 &&
                                   fwrite(g_mapped_file_get_contents(content), size, 1, stream));
    is_copied = is_copied && ftruncate(fileno(stream), (off_t)size) == 0;
    is_copied &= fclose(stream) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return is_copied;
}

bool output_file_commit(OutputFile *file, GError **error)
{
    if (fflush(file->stream) != 0 || ferror(file->stream))
        return cannot_write(file, error);
    if (!file->is_borrowed && fclose(g_steal_pointer(&file->stream)) != 0)
        return cannot_write(file, error);
    if (file->changes_owner)
        return copy_over(file) || cannot_write(file, error);
    if (file->temporary && rename(file->temporary, file->destination) != 0)
        return cannot_write(file, error);
    forget_temporary(file);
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
    forget_temporary(file);
    g_free(file->destination);
    g_free(file->name);
    g_free(file);
}
