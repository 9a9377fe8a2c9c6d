#include "sim/model/version.h"
#include "tests/hip/programs.h"

#include <criterion/criterion.h>

// On the programs under test, which are built already.
static void make(const Folder *folder, const char *arguments)
{
    prepare_with_shell(
        NULL,
        "folder='%s'; unset MAKEFLAGS MAKELEVEL; build=$(dirname \"$WAVESIM\"); "
        "make -o all -o \"$WAVESIM\" AGAIN=\"make -o all -o $WAVESIM\" BUILD=\"$build\" "
        "INSTALL_PACKAGES=no PACKAGE_FOLDER=\"$folder\" %s",
        folder->path, arguments);
}

// The folder of packages may be a pattern.
static void expect_python_works(const Folder *folder, const char *packages)
{
    prepare_with_shell(
        folder,
        "set -e; export PYTHONPATH=\"$(echo \"$PWD\"/%s)\"; "
        "\"$(dirname \"$WAVESIM\")/tests/bin/python3\" -c '"
        "import importlib.metadata, os, wavesim; "
        "assert wavesim.check(\"s_endpgm\\n\", \"gfx900\").verdict == \"clean\"; "
        "assert os.getcwd() in next(line for line in open(\"/proc/self/maps\") if \"libwavesim\" "
        "in line); "
        "assert "
        "importlib.metadata.distribution(\"wavesim\").entry_points.select(group=\"pytest11\")'; "
        "test -f \"$PYTHONPATH/wavesim/py.typed\"",
        packages);
}

static void expect_it_works(const Folder *folder, const char *prefix)
{
    prepare_with_shell(
        folder,
        "set -e; prefix=$PWD/'%s'; PATH=$prefix/bin:$PATH; unset DISPLAY WAYLAND_DISPLAY; "
        "examples=$prefix/share/wavesim/kernels/saxpy; "
        "wavesim check \"$examples/gfx900.s\"; "
        "wavesim run \"$examples/gfx900.json\" --trace t.wtrace; "
        "wavesim view t.wtrace --screenshot t.png; test -s t.png; "
        "test -s \"$prefix/share/doc/wavesim/docs/inputs.md\"; "
        "zcat -f \"$prefix\"/share/man/man1/wavesim.1* | grep -q 'wave.-size=32'",
        prefix);
    prepare_with_shell(
        folder,
        "set -e; prefix=$PWD/'%s'; ln -s \"$prefix\" installed; "
        "export PKG_CONFIG_PATH=$PWD/installed/lib/pkgconfig; "
        "ln -s installed/share/wavesim/kernels .; "
        "sed -n '/^```sh/,/^```$/{/^```/!p}' installed/share/doc/wavesim/docs/library.md >use.sh; "
        "sh -e use.sh; readelf -d example | grep -q 'NEEDED.*libwavesim.so.0'; "
        "nm -D --defined-only installed/lib/libwavesim.so >names; grep -q ' wavesim_launch' names; "
        "! grep -v ' wavesim_' names",
        prefix);
    prepare_with_shell(
        folder,
        "LD_DEBUG=files '%s/bin/wavesim' exec -- " PROGRAM(
            "process") " launches 2>log && "
                       "grep -q '^Ran 1 launch' log && grep -q \"init: $PWD/.*libwavesim-hip\" log",
        prefix);
}

Test(cli_package, install_honours_prefix_and_destdir_and_uninstall_undoes_it)
{
    g_autoptr(Folder) folder = folder_new();
    make(folder, "install DESTDIR=\"$folder/my stage\" PREFIX=/opt/w");
    expect_it_works(folder, "my stage/opt/w");
    expect_python_works(folder, "my*/opt/w/lib/python3*/site-packages");
    make(folder, "uninstall DESTDIR=\"$folder/my stage\" PREFIX=/opt/w");
    prepare_with_shell(folder, "test -z \"$(find 'my stage' ! -type d)\"");
}

Test(cli_package, the_debian_package_works_and_names_its_libraries)
{
    g_autoptr(Folder) folder = folder_new();
    make(folder, "deb");
    prepare_with_shell(folder, "dpkg-deb -x wavesim_" WAVESIM_VERSION "_*.deb root && "
                               "dpkg-deb -f *.deb Depends | grep -q libglib2");
    expect_it_works(folder, "root/usr");
    expect_python_works(folder, "root/usr/lib/python3/dist-packages");
}

Test(cli_package, pip_builds_a_wheel_that_carries_the_library)
{
    g_autoptr(Folder) folder = folder_new();
    prepare_with_shell(
        NULL,
        "unset MAKEFLAGS MAKELEVEL; export BUILD=\"$(dirname \"$WAVESIM\")\"; "
        "/usr/bin/python3 -B -m pip install --no-index --no-cache-dir --target '%s/site' .",
        folder->path);
    expect_python_works(folder, "site");
}

Test(cli_package, the_source_archive_has_all_that_a_build_needs)
{
    g_autoptr(Folder) folder = folder_new();
    make(folder, "dist");
    prepare_with_shell(folder,
                       "tar xf *.tar.gz && cd wavesim-" WAVESIM_VERSION " && test ! -e build && "
                       "unset MAKEFLAGS && make --dry-run BUILD=build install >/dev/null");
}
