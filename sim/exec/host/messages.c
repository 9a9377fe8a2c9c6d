// Source: rocclr/device/devhcmessages.cpp of AMD's runtime.
#include "sim/exec/host/messages.h"

#include "sim/exec/group.h"
#include "sim/exec/host/format.h"
#include "sim/exec/stop.h"
#include "sim/model/names.h"

#include <inttypes.h>

// The first word of a payload. Up to seven words of the message follow it.
enum { BEGINS = 1 << 0, ENDS = 1 << 1, COUNT_SHIFT = 5, COUNT_MASK = 7, ID_SHIFT = 8 };
// The first word of a message.
enum { TO_STANDARD_ERROR = 1 };
// A message counts as this much more than its words, so that empty ones are bounded too.
enum { MAX_OPEN_BYTES = 1 << 28, MESSAGE_OVERHEAD = 64, MAX_QUOTED_BYTES = 2048 };

static void *key_of(const Wave *wave)
{
    return GSIZE_TO_POINTER(wave->group->view.index * MAX_WAVES_PER_GROUP + wave->index);
}

static void deliver(Messages *messages, const Wave *wave, bool is_error, const GString *text)
{
    const Dispatch *dispatch = wave->group->dispatch;
    Printer printer = dispatch->options->printer;
    if (printer != NULL && !dispatch->may_be_abandoned && !dispatch->view.is_warmup)
        printer(is_error, text->str, text->len);
    else
        output_append(&messages->held, is_error, text->str, text->len);
    if (is_error && messages->errors == NULL)
        messages->errors = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (is_error)
        g_hash_table_insert(messages->errors, key_of(wave),
                            g_strndup(text->str, MIN(text->len, MAX_QUOTED_BYTES)));
}

// Returns what printf does.
static int64_t print(Messages *messages, Wave *wave, const GByteArray *message)
{
    uint64_t control;
    if (message->len < sizeof control)
        return -1;
    memcpy(&control, message->data, sizeof control);
    if (control & ~(uint64_t)TO_STANDARD_ERROR)
        return -1;
    g_autoptr(GString) text = g_string_new(NULL);
    if (format_message(text, message->data + sizeof control, message->len - sizeof control))
        deliver(messages, wave, control == TO_STANDARD_ERROR, text);
    else
        stop_wave(wave, wave->next[-1].inst, RULE_INCOMPLETE,
                  "prints more than the limit of %d MiB in one call", MAX_PRINTF_BYTES >> 20);
    return (int64_t)text->len;
}

void messages_serve(Messages *messages, Wave *wave, uint64_t *payload)
{
    if (messages->open == NULL)
        messages->open =
            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_byte_array_unref);
    uint64_t head = payload[0];
    uint64_t id = head & BEGINS ? ++messages->last_id : head >> ID_SHIFT;
    if (head & BEGINS) {
        g_hash_table_insert(messages->open, GSIZE_TO_POINTER(id), g_byte_array_new());
        messages->open_bytes += MESSAGE_OVERHEAD;
        payload[0] = id << ID_SHIFT | (head & lanes_below(ID_SHIFT) & ~(uint64_t)BEGINS);
    }
    GByteArray *message = g_hash_table_lookup(messages->open, GSIZE_TO_POINTER(id));
    if (message == NULL) {
        stop_wave(wave, wave->next[-1].inst, RULE_TRAP,
                  "continues message %" PRIu64 " of printf, which is not open", id);
        return;
    }
    guint size = (head >> COUNT_SHIFT & COUNT_MASK) * sizeof *payload;
    g_byte_array_append(message, (const uint8_t *)(payload + 1), size);
    messages->open_bytes += size;
    if (head & ENDS) {
        payload[0] = (uint64_t)print(messages, wave, message);
        messages->open_bytes -= message->len + MESSAGE_OVERHEAD;
        g_hash_table_remove(messages->open, GSIZE_TO_POINTER(id));
    } else if (messages->open_bytes > MAX_OPEN_BYTES) {
        stop_wave(wave, wave->next[-1].inst, RULE_INCOMPLETE,
                  "passes the limit of %d MiB of unfinished printf calls", MAX_OPEN_BYTES >> 20);
    }
}

// The trap lies in a function of HIP's header, so only the text has the user's line.
static void move_to_source(Finding *finding, const GMatchInfo *match)
{
    Site *site = &finding->site;
    g_autofree char *line = g_match_info_fetch(match, 2);
    g_free(site->source_file);
    site->source_file = g_match_info_fetch(match, 1);
    site->source_line = (uint32_t)g_ascii_strtoull(line, NULL, 10);
    while (site->inlined_count > 0)
        g_free(site->inlined_at[--site->inlined_count].source_file);
}

void messages_stop_at_trap(const Messages *messages, Wave *wave, const Inst *inst)
{
    uint32_t number = inst->simm16 & 0xffU;
    const char *said = messages != NULL && messages->errors != NULL
                           ? g_hash_table_lookup(messages->errors, key_of(wave))
                           : NULL;
    if (said == NULL || wave->group->turn == TURN_TRIAL || wave->group->stop != NULL) {
        stop_wave(wave, inst, RULE_TRAP, "raised trap %u", number);
        return;
    }
    g_autofree char *text = g_strchomp(printable(said));
    g_autoptr(GRegex) pattern = g_regex_new(
        "^(.+?):([0-9]{1,9}): .*?: Device-side assertion `(.*?)(' failed\\.)?$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, text, 0, &match)) {
        stop_wave(wave, inst, RULE_TRAP, "raised trap %u after printing: %s", number,
                  g_strdelimit(text, "\n", ' '));
        return;
    }
    g_autofree char *assertion = g_match_info_fetch(match, 3);
    stop_wave(wave, inst, RULE_TRAP, "failed the assertion '%s'", assertion);
    move_to_source(wave->group->stop, match);
}

void messages_end(Messages *messages, const Dispatch *dispatch, bool is_last)
{
    if (is_last)
        output_move(&messages->held, dispatch->options->printer, &dispatch->result->output);
    output_clear(&messages->held);
    g_clear_pointer(&messages->open, g_hash_table_unref);
    g_clear_pointer(&messages->errors, g_hash_table_unref);
}
