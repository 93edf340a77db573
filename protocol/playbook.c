#include "protocol/playbook.h"

#include "lib/base/text.h"

#include <string.h>

#define UNCONFIRMED "<!-- unconfirmed -->"
#define NUMBERED                                                                                   \
    "^(\\x{FEFF}?(?: {0,3}|#+ *)(?:step *|步骤 *)?)(\\d+)(?:[.)、．:：](?!\\d)|$)[ "          \
    "\\t\\x{A0}\\x{3000}]*"
#define LABELLED                                                                                   \
    "^[\\s\\x{A0}\\x{3000}\\x{FEFF}]*(?:[-*+•] "                                                 \
    "+)?(?:\\*\\*)?(?:【(\\w+)】[:：]?|(\\w+)(?:\\*\\*)? *[:：](?!//))"                        \
    "(?:\\*\\*)?[ \\t\\x{A0}\\x{3000}]*"

static const char *const labels[][FIELD_COUNT + 1] = {
    [LANGUAGE_ENGLISH] = {"Reference", "Purpose", "Anchor", "Action", "Arrived"},
    [LANGUAGE_CHINESE] = {"参考", "目的", "锚点", "动作", "到位标志"},
};

typedef struct {
    char *text, *end;
    PlaybookStep *step; /* NULL outside a step */
    int field;          /* that it holds or continues, else -1 */
    gboolean continues;
    gsize value_at;
    gsize number_at, number_length; /* of a step's first line */
} Line;

typedef struct {
    Playbook *playbook;
    GRegex *numbered, *labelled;
    PlaybookStep *step;
    gboolean step_is_numbered, any_numbered, any_label, in_comment, after_blank;
    int field; /* that the next plain line would continue, or -1 */
} Reader;

static void line_free(Line *line) {
    g_free(line->text);
    g_free(line->end);
    g_free(line);
}

static void step_free(PlaybookStep *step) {
    for (int field = 0; field < FIELD_COUNT; field++)
        g_free(step->fields[field]);
    g_free(step);
}

void playbook_free(Playbook *playbook) {
    source_free(playbook->source);
    g_ptr_array_unref(playbook->steps);
    g_ptr_array_unref(playbook->lines);
    g_free(playbook);
}

static Line *line_at(const Playbook *playbook, guint index) {
    return playbook->lines->pdata[index];
}

/* Takes `text`. */
static Line *insert_line(Playbook *playbook, guint index, char *text, const char *end) {
    Line *line = g_new0(Line, 1);
    *line = (Line){text, g_strdup(end), .field = -1};
    g_ptr_array_insert(playbook->lines, (int)index, line);
    return line;
}

static void split_lines(Playbook *playbook) {
    for (const char *at = playbook->source->bytes; *at;) {
        gsize length = strcspn(at, "\r\n");
        g_autofree char *end =
            g_strndup(at + length, g_str_has_prefix(at + length, "\r\n") ? 2 : 1);
        insert_line(playbook, playbook->lines->len, g_strndup(at, length), end);
        at += length + strlen(end);
    }
}

static int find_field(Reader *reader, const char *label) {
    for (Language language = 0; language < G_N_ELEMENTS(labels); language++)
        for (int field = 0; field < FIELD_COUNT; field++) {
            g_autofree char *plural = g_strconcat(labels[language][field], "s", NULL);
            if (g_ascii_strcasecmp(label, labels[language][field]) != 0 &&
                g_ascii_strcasecmp(label, plural) != 0)
                continue;
            reader->playbook->language = reader->any_label ? reader->playbook->language : language;
            reader->any_label = TRUE;
            return field;
        }
    return -1;
}

static void begin_step(Reader *reader, gboolean is_numbered) {
    reader->step = g_new0(PlaybookStep, 1);
    g_ptr_array_add(reader->playbook->steps, reader->step);
    reader->step_is_numbered = is_numbered;
    reader->field = -1;
}

/* Without a trailing comment, and without backticks around all of it. */
static char *read_value(const char *text) {
    char *value = g_strstrip(g_strdup(text));
    char *comment = g_str_has_suffix(value, "-->") ? g_strrstr(value, "<!--") : NULL;
    if (comment)
        *comment = '\0';
    gsize length = strlen(g_strchomp(value));
    if (length > 2 && *value == '`' && strchr(value + 1, '`') == value + length - 1)
        value[0] = value[length - 1] = ' ';
    return g_strstrip(value);
}

static Mark mark_in(const Line *line, guint number, gsize offset) {
    return (Mark){number, (guint)g_utf8_strlen(line->text, (gssize)offset) + 1};
}

static gboolean begin_field(Reader *reader, Line *line, guint number, int field, gsize value_at,
                            GError **error) {
    gboolean is_repeated = reader->step && reader->step->marks[field].line;
    if (is_repeated && reader->step_is_numbered)
        return source_fail(
            reader->playbook->source, mark_in(line, number, strspn(line->text, " \t")), error,
            "start a new numbered step, or join the actions with →", "this step already has \"%s\"",
            labels[reader->playbook->language][field]);
    if (!reader->step || is_repeated || (!reader->step_is_numbered && reader->after_blank))
        begin_step(reader, FALSE);
    reader->step->fields[field] = read_value(line->text + value_at);
    reader->step->marks[field] = mark_in(line, number, value_at);
    line->field = reader->field = field;
    line->value_at = value_at;
    return TRUE;
}

static void continue_field(Reader *reader, Line *line) {
    g_autofree char *more = read_value(line->text);
    gboolean is_bullet = strchr("-*+", *more) && more[1] == ' ';
    char **value = &reader->step->fields[reader->field];
    g_autofree char *so_far = *value;
    const char *joint = !*so_far ? "" : is_bullet && reader->field == FIELD_ACTION ? " → " : " ";
    *value = g_strconcat(so_far, joint, more + (is_bullet ? 2 : 0), NULL);
    line->field = reader->field;
    line->continues = TRUE;
}

/* Whether the line is a comment, or a part of one. */
static gboolean read_comment(Reader *reader, Line *line, const char *bare) {
    if (!reader->in_comment && !g_str_has_prefix(bare, "<!--"))
        return FALSE;
    reader->in_comment = !strstr(bare, "-->");
    if (reader->step && g_str_equal(bare, UNCONFIRMED)) {
        reader->step->unconfirmed = TRUE;
        line->step = reader->step;
    }
    return TRUE;
}

static gboolean read_words(Reader *reader, Line *line, guint number, gsize from, GError **error) {
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(reader->labelled, line->text + from, 0, &match)) {
        g_autofree char *bracketed = g_match_info_fetch(match, 1);
        g_autofree char *label = *bracketed ? g_strdup(bracketed) : g_match_info_fetch(match, 2);
        int field = find_field(reader, label), end = 0;
        g_match_info_fetch_pos(match, 0, NULL, &end);
        if (field >= 0)
            return begin_field(reader, line, number, field, from + (gsize)end, error);
        const char *meant = text_suggest(label, labels[LANGUAGE_ENGLISH]);
        g_autofree char *hint = meant
                                    ? g_strdup_printf("did you mean \"%s\"?", meant)
                                    : g_strdup("a step has Reference, Purpose, Anchor, Action and "
                                               "Arrived; put a remark in <!-- -->");
        if (meant || (reader->field >= 0 && !reader->after_blank))
            return source_fail(
                reader->playbook->source,
                mark_in(line, number, (gsize)(strstr(line->text, label) - line->text)), error, hint,
                "unknown field \"%s\"", label);
    }
    gboolean is_bullet = *line->text && strchr("-*+", *line->text) && line->text[1] == ' ';
    if (is_bullet && !reader->any_numbered && !reader->any_label) {
        begin_step(reader, TRUE);
        from = 2;
    }
    if (reader->step && reader->field < 0 && line->text[from] && *line->text != '#' &&
        (from > 0 || !reader->after_blank))
        return begin_field(reader, line, number, FIELD_ACTION, from, error);
    if (reader->field >= 0 && !reader->after_blank) {
        continue_field(reader, line);
        return TRUE;
    }
    /* Other prose is a remark, but an action must not be lost as one. */
    const char *words = line->text + strspn(line->text, " \t-*+");
    g_autoptr(Action) stray = line->number_length ? NULL : action_parse(words, NULL);
    if (stray && (strpbrk(words, "\"/{") || !g_str_is_ascii(words)))
        return source_fail(reader->playbook->source,
                           mark_in(line, number, (gsize)(words - line->text)), error,
                           "number it, as in \"1. Action: …\", or put it in <!-- -->",
                           "this action belongs to no step");
    return TRUE;
}

/* In `1. Save it` above `Action: …`, the first words were the step's title. */
static void demote_title(Reader *reader, guint index) {
    const Line *line = line_at(reader->playbook, index);
    Line *title = index > 0 ? line_at(reader->playbook, index - 1) : NULL;
    if (!title || !title->number_length || title->field != FIELD_ACTION ||
        g_regex_match(reader->labelled, title->text + title->number_at + title->number_length + 1,
                      0, NULL) ||
        g_regex_match_simple("动作|action", title->text, G_REGEX_CASELESS, 0) ||
        !g_regex_match_simple("^\\W*(reference|purpose|anchor|action|参考|目的|锚点|动作)",
                              line->text, G_REGEX_CASELESS, 0))
        return;
    g_clear_pointer(&reader->step->fields[FIELD_ACTION], g_free);
    reader->step->marks[FIELD_ACTION] = (Mark){0};
    title->field = reader->field = -1;
}

static gboolean read_line(Reader *reader, guint index, GError **error) {
    Line *line = line_at(reader->playbook, index);
    g_autofree char *bare = text_squeeze(line->text);
    if (read_comment(reader, line, bare))
        return TRUE;
    if (reader->step && g_str_equal(line->text, "=======") && index > 0 &&
        line_at(reader->playbook, index - 1)->field >= 0)
        return source_fail_for_conflict(reader->playbook->source, index + 1, error);
    g_autoptr(GMatchInfo) match = NULL;
    int from = 0, start = 0, end = 0;
    if (g_regex_match(reader->numbered, line->text, 0, &match)) {
        begin_step(reader, TRUE);
        g_match_info_fetch_pos(match, 0, NULL, &from);
        g_match_info_fetch_pos(match, 2, &start, &end);
        line->number_at = (gsize)start;
        line->number_length = (gsize)(end - start);
    } else if (!*bare || *bare == '#' || *bare == '>' || g_str_has_prefix(bare, "```") ||
               g_str_equal(bare, "---")) {
        reader->after_blank |= !*bare;
        return TRUE;
    } else {
        demote_title(reader, index);
    }
    if (!read_words(reader, line, index + 1, (gsize)from, error))
        return FALSE;
    line->step = line->field >= 0 || line->number_length ? reader->step : NULL;
    reader->after_blank = FALSE;
    return TRUE;
}

static guint first_line_of(const Playbook *playbook, const PlaybookStep *step) {
    guint index = 0;
    while (index < playbook->lines->len && line_at(playbook, index)->step != step)
        index++;
    return index;
}

static gboolean finish_step(Reader *reader, PlaybookStep *step, GError **error) {
    for (int field = 0; field < FIELD_COUNT; field++)
        if (step->fields[field] &&
            g_strv_contains((const char *[]){"", "-", "–", "—", "无", NULL}, step->fields[field]))
            g_clear_pointer(&step->fields[field], g_free);
    if (!step->fields[FIELD_ACTION])
        return source_fail(reader->playbook->source,
                           (Mark){first_line_of(reader->playbook, step) + 1, 1}, error,
                           "add a line like: Action: click \"Save\"", "this step has no action");
    if (!reader->any_label && sentence_language(step->fields[FIELD_ACTION]) == LANGUAGE_CHINESE)
        reader->playbook->language = LANGUAGE_CHINESE;
    if (step->fields[FIELD_ANCHOR]) {
        g_autofree char *written = step->fields[FIELD_ACTION];
        step->fields[FIELD_ACTION] = actions_bind_pronouns(written, step->fields[FIELD_ANCHOR]);
    }
    return TRUE;
}

Playbook *playbook_parse(Source *source, GError **error) {
    g_autoptr(Playbook) playbook = g_new0(Playbook, 1);
    playbook->source = source;
    playbook->steps = g_ptr_array_new_with_free_func((GDestroyNotify)step_free);
    playbook->lines = g_ptr_array_new_with_free_func((GDestroyNotify)line_free);
    split_lines(playbook);
    g_autoptr(GRegex) numbered = g_regex_new(NUMBERED, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GRegex) labelled = g_regex_new(LABELLED, 0, 0, NULL);
    Reader reader = {playbook, numbered, labelled, .field = -1};
    for (guint i = 0; i < playbook->lines->len && !reader.any_numbered; i++)
        reader.any_numbered = g_regex_match(numbered, line_at(playbook, i)->text, 0, NULL);
    for (guint i = 0; i < playbook->lines->len; i++)
        if (!read_line(&reader, i, error))
            return NULL;
    if (reader.in_comment) {
        source_fail(source, (Mark){source->line_count, 1}, error, "end it with -->",
                    "a comment is never closed");
        return NULL;
    }
    for (guint i = 0; i < playbook->steps->len; i++)
        if (!finish_step(&reader, playbook->steps->pdata[i], error))
            return NULL;
    return g_steal_pointer(&playbook);
}

Playbook *playbook_load(const char *path, GError **error) {
    Source *source = source_load(path, error);
    return source ? playbook_parse(source, error) : NULL;
}

Playbook *playbook_new(const char *title, Language language) {
    g_autofree char *name = text_squeeze(title);
    g_autofree char *text = g_strdup_printf("# %s\n", name);
    Playbook *playbook = playbook_parse(source_new("playbook.md", "", 0, NULL), NULL);
    insert_line(playbook, 0, g_strndup(text, strlen(text) - 1), "\n");
    playbook->language = language;
    return playbook;
}

/* Takes `text`. The file keeps its kind of line end, and its lack of a final one. */
static Line *add_line(Playbook *playbook, guint index, char *text, PlaybookStep *step) {
    const char *end =
        playbook->lines->len && *line_at(playbook, 0)->end ? line_at(playbook, 0)->end : "\n";
    Line *line = insert_line(playbook, index, text, end);
    line->step = step;
    Line *above = index > 0 ? line_at(playbook, index - 1) : NULL;
    if (above && !*above->end) {
        char *none = above->end;
        above->end = line->end;
        line->end = none;
    }
    return line;
}

static char *label_for(const Playbook *playbook, StepField field) {
    const char *label = labels[playbook->language][field];
    return playbook->language == LANGUAGE_CHINESE ? g_strdup_printf("【%s】", label)
                                                  : g_strdup_printf("%s: ", label);
}

/* Just past the step's last line that holds a field before `field`; past its first at least. */
static guint find_place(const Playbook *playbook, const PlaybookStep *step, int field) {
    guint place = first_line_of(playbook, step) + 1;
    for (guint i = place; i < playbook->lines->len; i++) {
        const Line *line = line_at(playbook, i);
        if (line->step == step &&
            (line->continues ? i == place : line->field >= 0 && line->field < field))
            place = i + 1;
    }
    return place;
}

static char *indent_of(const Playbook *playbook, const PlaybookStep *step) {
    const Line *first = line_at(playbook, first_line_of(playbook, step));
    return g_strnfill(first->number_length ? first->number_length + 2 : 0, ' ');
}

void playbook_set_field(Playbook *playbook, guint index, StepField field, const char *text) {
    PlaybookStep *step = playbook->steps->pdata[index];
    if (g_strcmp0(step->fields[field], text) == 0)
        return;
    g_autofree char *old = step->fields[field];
    step->fields[field] = text ? text_to_line(text) : NULL;
    Line *own = NULL;
    for (guint i = playbook->lines->len; i-- > 0;) {
        Line *line = line_at(playbook, i);
        if (line->step == step && line->field == (int)field && line->continues)
            g_ptr_array_remove_index(playbook->lines, i);
        else if (line->step == step && line->field == (int)field)
            own = line;
    }
    if (!own) {
        g_autofree char *indent = indent_of(playbook, step);
        g_autofree char *label = label_for(playbook, field);
        own = add_line(playbook, find_place(playbook, step, (int)field),
                       g_strconcat(indent, label, NULL), step);
        own->field = (int)field;
        own->value_at = strlen(own->text);
    }
    g_autofree char *before = own->text;
    const char *comment =
        g_str_has_suffix(before, "-->") ? g_strrstr(before + own->value_at, "<!--") : NULL;
    own->text =
        g_strdup_printf("%.*s%s%s%s", (int)own->value_at, before, text ? step->fields[field] : "-",
                        comment ? " " : "", comment ? comment : "");
}

void playbook_set_unconfirmed(Playbook *playbook, guint index, gboolean unconfirmed) {
    PlaybookStep *step = playbook->steps->pdata[index];
    if (unconfirmed && !step->unconfirmed) {
        g_autofree char *indent = indent_of(playbook, step);
        add_line(playbook, find_place(playbook, step, FIELD_COUNT),
                 g_strconcat(indent, UNCONFIRMED, NULL), step);
    }
    for (guint i = playbook->lines->len; !unconfirmed && i-- > 0;) {
        const Line *line = line_at(playbook, i);
        if (line->step == step && line->field < 0 && !line->number_length)
            g_ptr_array_remove_index(playbook->lines, i);
    }
    step->unconfirmed = unconfirmed;
}

static void renumber(Playbook *playbook, guint from_line, int change) {
    for (guint i = from_line; i < playbook->lines->len; i++) {
        Line *line = line_at(playbook, i);
        if (!line->number_length)
            continue;
        g_autofree char *old = line->text;
        gint64 was = g_ascii_strtoll(old + line->number_at, NULL, 10);
        g_autofree char *number = g_strdup_printf("%d", (int)CLAMP(was, 1, 1000000) + change);
        line->text = g_strdup_printf("%.*s%s%s", (int)line->number_at, old, number,
                                     old + line->number_at + line->number_length);
        line->value_at += strlen(number) - line->number_length;
        line->number_length = strlen(number);
    }
}

void playbook_insert_step(Playbook *playbook, guint index) {
    gboolean is_last = index == playbook->steps->len;
    guint at =
        is_last ? playbook->lines->len : first_line_of(playbook, playbook->steps->pdata[index]);
    PlaybookStep *step = g_new0(PlaybookStep, 1);
    g_ptr_array_insert(playbook->steps, (int)index, step);
    renumber(playbook, at, 1);
    if (is_last && at > 0 && *line_at(playbook, at - 1)->text)
        add_line(playbook, at++, g_strdup(""), NULL);
    g_autofree char *number = g_strdup_printf("%u. ", index + 1);
    g_autofree char *indent = g_strnfill(strlen(number), ' ');
    for (int field = 0; field < FIELD_COUNT; field++) {
        g_autofree char *label = label_for(playbook, field);
        Line *line =
            add_line(playbook, at++, g_strconcat(field ? indent : number, label, "-", NULL), step);
        line->field = field;
        line->value_at = strlen(line->text) - 1;
        line->number_length = field ? 0 : strlen(number) - 2;
    }
    if (!is_last)
        add_line(playbook, at, g_strdup(""), NULL);
}

void playbook_remove_step(Playbook *playbook, guint index) {
    const PlaybookStep *step = playbook->steps->pdata[index];
    guint at = first_line_of(playbook, step);
    for (guint i = playbook->lines->len; i-- > at;)
        if (line_at(playbook, i)->step == step)
            g_ptr_array_remove_index(playbook->lines, i);
    gboolean ends_there = at == playbook->lines->len || !*line_at(playbook, at)->text;
    if (at > 0 && ends_there && !*line_at(playbook, at - 1)->text)
        g_ptr_array_remove_index(playbook->lines, --at);
    renumber(playbook, at, -1);
    g_ptr_array_remove_index(playbook->steps, index);
}

char *playbook_to_bytes(const Playbook *playbook) {
    GString *bytes = g_string_new(NULL);
    for (guint i = 0; i < playbook->lines->len; i++)
        g_string_append(g_string_append(bytes, line_at(playbook, i)->text),
                        line_at(playbook, i)->end);
    return g_string_free(bytes, FALSE);
}
