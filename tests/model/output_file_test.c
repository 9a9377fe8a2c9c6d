#include "sim/model/output_file.h"

#include "tests/support/cli.h"

#include <criterion/criterion.h>
#include <unistd.h>

static void write_through(const Folder *folder, const char *name, const char *text, bool commits)
{
    g_autofree char *path = folder_path(folder, name);
    g_autoptr(OutputFile) file = output_file_open(path, NULL);
    cr_assert_not_null(file);
    fputs(text, file->stream);
    fflush(file->stream);
    cr_assert(!commits || output_file_commit(file, NULL));
}

Test(model_output_file, the_old_file_stays_until_the_commit)
{
    g_autoptr(Folder) folder = folder_new();
    folder_write(folder, "out", "old");
    write_through(folder, "out", "half", false);
    prepare_with_shell(folder, "test \"$(cat out)\" = old && test \"$(ls -A)\" = out");
    write_through(folder, "out", "new", true);
    prepare_with_shell(folder, "test \"$(cat out)\" = new && test \"$(ls -A)\" = out");
}

Test(model_output_file, a_link_and_the_permissions_survive)
{
    g_autoptr(Folder) folder = folder_new();
    prepare_with_shell(folder, "echo old >real; chmod 640 real; ln -s real link");
    write_through(folder, "link", "new", true);
    prepare_with_shell(folder,
                       "test -L link && test \"$(cat real) $(stat -c %%a real)\" = 'new 640'");
}

Test(model_output_file, the_owner_survives_root_and_another_user)
{
    if (geteuid() != 0)
        cr_skip_test("only root can give a file away");
    g_autoptr(Folder) folder = folder_new();
    const char *owned = "test \"$(cat out) $(stat -c %u:%g out) $(ls -A)\" = ";
    prepare_with_shell(folder, "echo older >out; chown 1234:4321 out; chmod 777 . out");
    write_through(folder, "out", "newer", true);
    prepare_with_shell(folder, "%s 'newer 1234:4321 out'", owned);
    cr_assert_eq(seteuid(5678), 0);
    write_through(folder, "out", "new", true);
    cr_assert_eq(seteuid(0), 0);
    prepare_with_shell(folder, "%s 'new 1234:4321 out'", owned);
}
