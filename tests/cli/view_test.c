#include "tests/support/cli.h"

#include <SDL_image.h>
#include <criterion/criterion.h>

static Outcome *view(const Folder *folder, const char *arguments)
{
    return run_shell(NULL, "unset DISPLAY WAYLAND_DISPLAY; OUT='%s/a.png'; $WAVESIM view %s",
                     folder->path, arguments);
}

Test(cli_view, runs_a_launch_and_draws_it_with_no_display)
{
    g_autoptr(Folder) folder = folder_new();
    g_autoptr(Outcome) outcome =
        view(folder,
             "kernels/saxpy/gfx900.json --device mi25 --size 900x600 --scale 2 --screenshot $OUT");
    cr_assert_eq(outcome->status, 0, "%s", outcome->err);
    g_autofree char *path = folder_path(folder, "a.png");
    SDL_Surface *picture = IMG_Load(path);
    cr_assert(picture != NULL && picture->w == 1800 && picture->h == 1200);
    SDL_FreeSurface(picture);
}

Test(cli_view, says_what_is_wrong)
{
    static const char *const CASES[][2] = {
        {"traces/matmul.wtrace", "--screenshot"},
        {"traces/matmul.wtrace --screenshot $OUT --size 10x10", "from 800x500"},
        {"traces/matmul.wtrace --screenshot $OUT --range 9e9:1e10", "after the run"},
        {"traces/matmul.wtrace --screenshot $OUT --device mi25", "is a trace"},
        {"nothing.wtrace --screenshot $OUT", "nothing.wtrace"},
        {"kernels/saxpy/gfx900.json --screenshot $OUT --device mi3000", "mi3000"}};
    g_autoptr(Folder) folder = folder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Outcome) outcome = view(folder, CASES[i][0]);
        cr_expect(outcome->status == 2 && strstr(outcome->err, CASES[i][1]), "%s: %s", CASES[i][0],
                  outcome->err);
        cr_expect_null(folder_read(folder, "a.png", NULL));
    }
}

Test(cli_view, a_build_without_the_viewer_says_so)
{
    g_autoptr(Folder) folder = folder_new();
    g_autoptr(Outcome) outcome = run_shell(folder, "cp \"$WAVESIM\" . && ./wavesim view t.wtrace");
    cr_assert(outcome->status == 3 && strstr(outcome->err, "SDL"), "%s", outcome->err);
}
