#include "sim/load/json.h"

#include "sim/load/input.h"
#include "sim/load/limits.h"
#include "sim/model/error.h"

#include <string.h>

typedef struct {
    const char *start, *end;
} Text;

static Text text_of(GBytes *content)
{
    size_t size;
    const char *start = input_text(content, &size);
    return (Text){start, start + size};
}

static const char *skip_space(Text text, const char *at)
{
    while (at < text.end && g_ascii_isspace(*at))
        at++;
    return at;
}

// A string is one step; any other character is one too.
static const char *step(Text text, const char *at)
{
    if (*at++ != '"')
        return at;
    while (at < text.end && *at != '"')
        at += *at == '\\' && at + 1 < text.end ? 2 : 1;
    return at < text.end ? at + 1 : at;
}

static uint32_t line_at(Text text, const char *place)
{
    uint32_t line = 1;
    for (const char *at = text.start; at < place; at++)
        line += *at == '\n';
    return line;
}

static bool closes(Text text, const char *at)
{
    return at < text.end && (*at == ']' || *at == '}');
}

// cJSON names no cause, and its limit on nesting is fixed when it is built, so the usual slips and
// the depth are looked for here. Moves place to the first.
static const char *find_slip(Text text, const char **place)
{
    int depth = 0;
    for (const char *at = text.start; at < text.end; at = step(text, at)) {
        const char *slip = NULL;
        depth += (*at == '[' || *at == '{') - closes(text, at);
        if (depth > MAX_JSON_DEPTH)
            slip = "its nesting passes the limit of 64 levels";
        else if (*at == '/' || *at == '#')
            slip = "JSON has no comments; use a \"comment\" key";
        else if (*at == '\'' || *at & 0x80)
            slip = "JSON takes only straight double quotes and plain spaces";
        else if (*at == ',' && closes(text, skip_space(text, at + 1)))
            slip = "JSON allows no comma before a closing bracket";
        else if (*at == '0' && at + 1 < text.end && g_ascii_tolower(at[1]) == 'x')
            slip = "write a hexadecimal number in quotes, as in \"0x40\"";
        else if (*at == '`')
            slip = "remove the Markdown fence around it";
        else if (*at == 'N' || *at == 'I')
            slip = "JSON has no None, NaN or Infinity; write null, \"nan\" or \"inf\"";
        else if (*at == '\0')
            slip = "it has a zero byte";
        if (slip) {
            *place = at;
            return slip;
        }
    }
    if (depth <= 0)
        return NULL;
    return skip_space(text, *place + 1) >= text.end ? "it ends before its last bracket closes"
                                                    : NULL;
}

cJSON *json_parse(const char *path, GBytes *content, GError **error)
{
    Text text = text_of(content);
    size_t size = (size_t)(text.end - text.start);
    if (size > MAX_JSON_BYTES) {
        bad_input(error, "%s: passes the limit of 16 MiB on JSON; keep data in .npy files", path);
        return NULL;
    }
    const char *stop = text.start;
    g_autoptr(cJSON) root = cJSON_ParseWithLengthOpts(text.start, size, &stop, 0);
    const char *place = root ? skip_space(text, stop) : stop;
    const char *slip = find_slip(text, &place);
    if (root && !slip && place == text.end)
        return g_steal_pointer(&root);
    const char *newline = memrchr(text.start, '\n', (size_t)(place - text.start));
    bad_input(error, "%s:%u:%td: is not valid JSON: %s", path, line_at(text, place),
              place - (newline ? newline : text.start - 1),
              slip   ? slip
              : root ? "text follows its end"
                     : "a comma, colon, quote or bracket is missing or misplaced near here");
    return NULL;
}

// Counts the members and elements that start before part does, and part itself.
static bool count_up_to(const cJSON *parent, const cJSON *part, size_t *count)
{
    for (const cJSON *child = parent->child; child; child = child->next) {
        ++*count;
        if (child == part || count_up_to(child, part, count))
            return true;
    }
    return false;
}

// cJSON keeps no positions, so the part is found again by counting.
uint32_t json_line_of(GBytes *content, const cJSON *root, const cJSON *part)
{
    Text text = text_of(content);
    size_t count = 0;
    const char *at = text.start;
    bool is_found = count_up_to(root, part, &count);
    // Each of them follows a comma or an opening bracket.
    for (; is_found && count > 0 && at < text.end; at = step(text, at))
        count -= strchr("[{,", *at) && !closes(text, skip_space(text, at + 1));
    return line_at(text, skip_space(text, at));
}
