// Every thread runs one loop: it checks a function of a program that is loaded, or if there is
// none, loads the next file. A thread that has loaded a program sees it finished before it loads
// another, so no more programs are held than there are threads.
#include "sim/cli/check_batch.h"

#include "sim/check/callees.h"
#include "sim/cli/progress.h"
#include "sim/load/input.h"
#include "sim/model/error.h"
#include "sim/model/signal_stack.h"
#include "sim/report/repairs.h"

#include <string.h>

enum { MEBIBYTE = 1 << 20 };

// What the check of one function gave.
typedef struct {
    CheckCounts counts;
    GPtrArray *findings; // NULL if there are none
    char *identity;      // of its target, name and code; NULL unless its file is from a folder
    bool is_checked, is_text, has_defect;
} Verdict;

typedef struct Batch Batch;

typedef struct {
    Batch *batch;
    const Input *input;
    GBytes *content;  // while it is being checked
    GArray *verdicts; // Verdict
    GError *error;
    bool is_complete;
} FileJob;

typedef struct {
    const FileJob *file;
    const Program *program;
    GPtrArray *functions; // const Function *
    Verdict *verdicts;    // one for each
    atomic_uint next;
    uint32_t helpers;
} ProgramJob;

struct Batch {
    const BatchOptions *options;
    FileJob *files;
    uint32_t file_count;
    atomic_uint functions_done, functions_seen, files_done;
    atomic_size_t file_size, file_place; // how far into a single file the work is, where that shows
    GThread *main_thread;
    Progress progress;

    GMutex lock; // for what follows, and ProgramJob.helpers
    GCond changed;
    uint32_t next_file, open_files;
    GQueue programs; // ProgramJob that may have functions left
};

static bool is_interrupted(const Batch *batch)
{
    return atomic_load(batch->options->interrupted);
}

static void show_progress(Batch *batch)
{
    if (g_thread_self() != batch->main_thread)
        return;
    if (batch->file_count > 1)
        progress_show(&batch->progress, batch->files_done, batch->file_count, "files");
    else if (batch->file_place >= MEBIBYTE)
        progress_show(&batch->progress, batch->file_place / MEBIBYTE, batch->file_size / MEBIBYTE,
                      "MiB");
    else
        progress_show(&batch->progress, batch->functions_done, batch->functions_seen, "functions");
}

// Copies of a function fall in one shard, whichever files hold them.
static bool is_in_shard(const BatchOptions *options, const Function *function)
{
    if (options->shard_count == 1)
        return true;
    uint64_t hash = (g_str_hash(function->name) + function->size) * UINT64_C(0x9e3779b97f4a7c15);
    return (hash >> 32) % options->shard_count == options->shard;
}

// A kernel relies on the functions that it calls, so --kernel selects them too.
static GPtrArray *select_functions(const BatchOptions *options, const Program *program)
{
    const Function *all = (const Function *)program->functions->data;
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; options->load->kernel != NULL && i < program->functions->len; i++)
        if (load_selects(options->load, &all[i]))
            g_hash_table_add(named, (gpointer)&all[i]);
    add_called_functions(program, named);
    GPtrArray *functions = g_ptr_array_new();
    for (uint32_t i = 0; i < program->functions->len; i++)
        if ((options->load->kernel == NULL || g_hash_table_contains(named, &all[i])) &&
            is_in_shard(options, &all[i]))
            g_ptr_array_add(functions, (gpointer)&all[i]);
    return functions;
}

static char *identity_of(const Program *program, const Function *function)
{
    size_t available = 0;
    const uint8_t *code = program_bytes_at(program, function->address, &available);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    g_autofree char *heading = g_strdup_printf("%s %d %u %s\n", program->target->name,
                                               program->xnack, function->wave_size, function->name);
    g_checksum_update(checksum, (const guchar *)heading, -1);
    g_checksum_update(checksum, code, (gssize)MIN(available, function->size));
    return g_strdup(g_checksum_get_string(checksum));
}

// A library yields its programs one by one, so their number is not known. But code that is neither
// compressed nor relocated is read in place, and shows how much of the file is done.
static void note_place(Batch *batch, const ProgramJob *job, const Function *function)
{
    size_t size;
    size_t available;
    uintptr_t start = (uintptr_t)g_bytes_get_data(job->file->content, &size);
    size_t place = (uintptr_t)program_bytes_at(job->program, function->address, &available) - start;
    if (place < size) {
        batch->file_size = size;
        batch->file_place = place;
    }
}

static void work_on(Batch *batch, ProgramJob *job)
{
    g_autoptr(Checker) checker = checker_new(job->program, &batch->options->check);
    g_autoptr(GPtrArray) findings = findings_new();
    for (uint32_t i; !is_interrupted(batch) && (i = job->next++) < job->functions->len;) {
        const Function *function = job->functions->pdata[i];
        Verdict *verdict = &job->verdicts[i];
        verdict->has_defect = function->defect.reason != NULL;
        if (verdict->has_defect)
            g_ptr_array_add(findings, finding_of_defect(job->program, function));
        else
            verdict->counts = check_function(checker, function, findings);
        verdict->is_text = job->program->text->len > 0;
        verdict->is_checked = true;
        if (findings->len > 0) {
            repairs_assign(job->program, findings);
            verdict->findings = findings;
            findings = findings_new();
        }
        if (job->file->input->is_from_folder && !verdict->has_defect)
            verdict->identity = identity_of(job->program, function);
        batch->functions_done++;
        if (batch->progress.is_wanted)
            note_place(batch, job, function);
        show_progress(batch);
    }
}

static bool check_program(Program *loaded, void *context, G_GNUC_UNUSED GError **error)
{
    g_autoptr(Program) program = loaded;
    FileJob *file = context;
    Batch *batch = file->batch;
    g_autoptr(GPtrArray) functions = select_functions(batch->options, program);
    if (functions->len == 0)
        return !is_interrupted(batch);
    uint32_t first = file->verdicts->len;
    g_array_set_size(file->verdicts, first + functions->len);
    ProgramJob job = {.file = file,
                      .program = program,
                      .functions = functions,
                      .verdicts = &g_array_index(file->verdicts, Verdict, first)};
    batch->functions_seen += functions->len;

    g_mutex_lock(&batch->lock);
    g_queue_push_tail(&batch->programs, &job);
    g_cond_broadcast(&batch->changed);
    g_mutex_unlock(&batch->lock);
    work_on(batch, &job);
    g_mutex_lock(&batch->lock);
    g_queue_remove(&batch->programs, &job);
    while (job.helpers > 0)
        g_cond_wait(&batch->changed, &batch->lock);
    g_mutex_unlock(&batch->lock);
    return !is_interrupted(batch);
}

// Each of these two is entered and left with the lock held.
static void help(Batch *batch, ProgramJob *job)
{
    job->helpers++;
    g_mutex_unlock(&batch->lock);
    work_on(batch, job);
    g_mutex_lock(&batch->lock);
    g_queue_remove(&batch->programs, job);
    job->helpers--;
}

static void check_file(Batch *batch, FileJob *file)
{
    batch->open_files++;
    g_mutex_unlock(&batch->lock);
    const char *path = file->input->path;
    file->content = load_bytes(path, &file->error);
    if (file->content != NULL)
        load_content(path, file->content, batch->options->load, check_program, file, &file->error);
    g_clear_pointer(&file->content, g_bytes_unref);
    file->is_complete = !is_interrupted(batch);
    batch->files_done++;
    show_progress(batch);
    g_mutex_lock(&batch->lock);
    batch->open_files--;
}

static gpointer work(gpointer context)
{
    signal_stack_provide();
    Batch *batch = context;
    g_mutex_lock(&batch->lock);
    for (bool is_done = false; !is_done;) {
        if (!g_queue_is_empty(&batch->programs)) {
            help(batch, g_queue_peek_head(&batch->programs));
        } else if (batch->next_file < batch->file_count && !is_interrupted(batch)) {
            check_file(batch, &batch->files[batch->next_file++]);
        } else if (batch->open_files > 0) {
            g_cond_wait(&batch->changed, &batch->lock);
            continue;
        } else {
            is_done = true;
        }
        g_cond_broadcast(&batch->changed);
    }
    g_mutex_unlock(&batch->lock);
    return NULL;
}

static guint count_errors(const Verdict *verdict)
{
    guint count = 0;
    for (guint i = 0; verdict->findings != NULL && i < verdict->findings->len; i++)
        count += ((const Finding *)verdict->findings->pdata[i])->severity == SEVERITY_ERROR;
    return count;
}

// The number of errors, silenced or not, of each function in the folders' assembly, by identity.
static GHashTable *find_sources(const Batch *batch)
{
    GHashTable *sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const FileJob *file = batch->files; file < batch->files + batch->file_count; file++) {
        for (uint32_t i = 0; i < file->verdicts->len; i++) {
            const Verdict *verdict = &g_array_index(file->verdicts, Verdict, i);
            if (verdict->is_text && verdict->identity != NULL)
                g_hash_table_insert(sources, g_strdup(verdict->identity),
                                    GUINT_TO_POINTER(count_errors(verdict)));
        }
    }
    return sources;
}

// Assembly has lines, marks and comments, so it speaks for the machine code that was made of it,
// unless another descriptor or callee gives that more errors.
static bool has_source(const Verdict *verdict, GHashTable *sources)
{
    gpointer errors;
    return !verdict->is_text && verdict->identity != NULL &&
           g_hash_table_lookup_extended(sources, verdict->identity, NULL, &errors) &&
           count_errors(verdict) <= GPOINTER_TO_UINT(errors);
}

static void merge_verdicts(FileJob *file, GHashTable *sources, Report *report)
{
    for (uint32_t i = 0; i < file->verdicts->len; i++) {
        Verdict *verdict = &g_array_index(file->verdicts, Verdict, i);
        g_autoptr(GPtrArray) findings = verdict->findings;
        bool is_reported = verdict->is_checked && !has_source(verdict, sources);
        g_free(verdict->identity);
        if (!is_reported)
            continue;
        report->is_cut_short |= verdict->has_defect;
        report->functions++;
        report->instructions += verdict->counts.instructions;
        report->unlisted_over_waits += verdict->counts.unlisted_over_waits;
        if (findings != NULL)
            report_take_findings(report, g_steal_pointer(&findings));
    }
}

// A file of a folder may lack the target or kernel that was asked for, so long as one has it.
static void merge_error(FileJob *file, bool may_skip, Report *report, GPtrArray *bad_inputs)
{
    g_autoptr(GError) error = file->error;
    const char *path = file->input->path;
    if (may_skip && g_error_matches(error, WAVESIM_ERROR, ERROR_NO_MATCH)) {
        report->passed_over++;
        return;
    }
    report_add_input(report, path);
    if (error == NULL)
        return;
    const char *message = error->message;
    if (g_str_has_prefix(message, path) && g_str_has_prefix(message + strlen(path), ": "))
        message += strlen(path) + 2;
    g_ptr_array_add(report->findings, finding_unchecked(path, message));
    if (!g_error_matches(error, WAVESIM_ERROR, ERROR_UNSUPPORTED))
        g_ptr_array_add(bad_inputs, g_steal_pointer(&error));
}

static void merge(Batch *batch, Report *report, GPtrArray *bad_inputs)
{
    g_autoptr(GHashTable) sources = find_sources(batch);
    bool has_match = false;
    for (uint32_t i = 0; i < batch->file_count; i++)
        has_match |= !g_error_matches(batch->files[i].error, WAVESIM_ERROR, ERROR_NO_MATCH);
    uint32_t unfinished = 0;
    for (FileJob *file = batch->files; file < batch->files + batch->file_count; file++) {
        merge_verdicts(file, sources, report);
        g_array_unref(file->verdicts);
        bool may_skip = (file->input->is_from_folder || batch->options->load->kernel != NULL) &&
                        (has_match || file != batch->files);
        if (file->is_complete)
            merge_error(file, may_skip, report, bad_inputs);
        else
            g_clear_error(&file->error);
        unfinished += !file->is_complete;
    }
    report->is_cut_short |= unfinished > 0 || bad_inputs->len > 0;
    if (unfinished == 0)
        return;
    g_autofree char *message =
        g_strdup_printf("interrupted, with %u of %u file%s unfinished", unfinished,
                        batch->file_count, batch->file_count == 1 ? "" : "s");
    g_ptr_array_add(report->findings, finding_unchecked(NULL, message));
}

void batch_check(const GArray *inputs, const BatchOptions *options, Report *report,
                 GPtrArray *bad_inputs)
{
    g_autofree FileJob *files = g_new(FileJob, inputs->len);
    Batch batch = {.options = options,
                   .files = files,
                   .file_count = inputs->len,
                   .main_thread = g_thread_self(),
                   .progress = progress_start()};
    for (uint32_t i = 0; i < inputs->len; i++)
        files[i] = (FileJob){.batch = &batch,
                             .input = &g_array_index(inputs, Input, i),
                             .verdicts = g_array_new(FALSE, TRUE, sizeof(Verdict))};
    g_mutex_init(&batch.lock);
    g_cond_init(&batch.changed);
    // If the system has no more threads to give, fewer do the work.
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (GThread *thread; threads->len + 1 < options->threads &&
                          (thread = g_thread_try_new("check", work, &batch, NULL)) != NULL;)
        g_ptr_array_add(threads, thread);
    work(&batch);
    for (uint32_t i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    g_cond_clear(&batch.changed);
    g_mutex_clear(&batch.lock);
    progress_erase(&batch.progress);
    merge(&batch, report, bad_inputs);
}
