#include "launcher/suite/rows.h"

#include "protocol/base/error.h"
#include "protocol/base/json.h"
#include "protocol/base/text.h"

typedef struct {
    const Source *source;
    const char *at;
    char separator;
} Reader;

static Mark mark_at(const Reader *reader, const char *place) {
    return mark_in_text(reader->source->text, place);
}

/* Names hold none of the three, so the header's first one is it. A lone column has none. */
static void find_separator(Reader *reader) {
    if (g_ascii_strncasecmp(reader->at, "sep=", 4) == 0 && reader->at[4] && reader->at[5] == '\n') {
        reader->separator = reader->at[4];
        reader->at += 6;
        return;
    }
    const char *header = reader->at + strspn(reader->at, "\n");
    reader->separator = header[strcspn(header, ",;\t\n")];
}

static char *read_cell(Reader *reader, GError **error) {
    const char ends[] = {'\n', reader->separator, '\0'};
    const char *start = reader->at + strspn(reader->at, " ");
    if (*start != '"') {
        reader->at = start + strcspn(start, ends);
        return g_strchomp(g_strndup(start, (gsize)(reader->at - start)));
    }
    g_autoptr(GString) cell = g_string_new(NULL);
    const char *at = start + 1;
    for (; *at && (*at != '"' || *++at == '"'); at++)
        g_string_append_c(cell, *at);
    reader->at = at + strspn(at, " ");
    if (*at && strchr(ends, *reader->at))
        return g_strdup(cell->str);
    source_fail(reader->source, mark_at(reader, start), error,
                "a quote inside a cell is written \"\"",
                *at ? "text follows this cell's closing quote" : "this quote is never closed");
    return NULL;
}

/* The cells of the next line, less the empty ones at its end. `width` counts those too. */
static GPtrArray *read_record(Reader *reader, guint *width, GError **error) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (char end = 0; end != '\n' && *reader->at; end = *reader->at ? *reader->at++ : '\n') {
        char *cell = read_cell(reader, error);
        if (!cell)
            return NULL;
        g_ptr_array_add(cells, cell);
    }
    *width = cells->len;
    while (cells->len > 0 && text_is_empty(cells->pdata[cells->len - 1]))
        g_ptr_array_remove_index(cells, cells->len - 1);
    return g_steal_pointer(&cells);
}

static gboolean check_header(const Reader *reader, const char *start, GPtrArray *names,
                             GError **error) {
    if (names->len == 1 && g_regex_match_simple("^[#`]|\\s", names->pdata[0], 0, 0))
        return source_fail(reader->source, mark_at(reader, start), error,
                           "remove what stands above the row of names",
                           "the first row must name a parameter in each column");
    for (guint i = 0, first = 0; i < names->len; i++) {
        g_ptr_array_find_with_equal_func(names, names->pdata[i], g_str_equal, &first);
        if (text_is_empty(names->pdata[i]) || first != i)
            return source_fail(reader->source, mark_at(reader, start), error,
                               "the first row names a parameter in each column",
                               "column %u has no name of its own", i + 1);
    }
    return TRUE;
}

GPtrArray *rows_parse(const Source *source, GError **error) {
    Reader reader = {source, source->text};
    find_separator(&reader);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(GPtrArray) names = NULL;
    while (*reader.at) {
        const char *start = reader.at;
        guint width = 0;
        g_autoptr(GPtrArray) cells = read_record(&reader, &width, error);
        if (!cells || (!names && !check_header(&reader, start, cells, error)))
            return NULL;
        if (cells->len == 0)
            continue;
        if (!names) {
            names = g_steal_pointer(&cells);
            continue;
        }
        if (cells->len > names->len || width < names->len) {
            source_fail(source, mark_at(&reader, start), error,
                        "quote a cell that holds the separator",
                        "this row has %u cells, and the first row %u", width, names->len);
            return NULL;
        }
        GHashTable *row = string_table_new();
        for (guint i = 0; i < names->len; i++)
            g_hash_table_insert(row, g_strdup(names->pdata[i]),
                                g_strdup(i < cells->len ? cells->pdata[i] : ""));
        g_ptr_array_add(rows, row);
    }
    if (rows->len > 0)
        return g_steal_pointer(&rows);
    rb_fail(error, RB_ERROR_INPUT, "%s has no row of values under a row of names", source->path);
    return NULL;
}

static gboolean is_uploaded(const Playbook *playbook, const char *name) {
    for (guint i = 0; playbook && i < playbook->steps->len; i++) {
        const PlaybookStep *step = playbook->steps->pdata[i];
        g_auto(GStrv) texts = actions_split(step->fields[FIELD_ACTION]);
        for (char **text = texts; *text; text++) {
            g_autoptr(Action) action = action_parse(*text, NULL);
            if (action && action->kind == ACTION_UPLOAD &&
                g_str_equal(action->value->pattern, name))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean find_file(const Part *lead, char **path, GError **error) {
    const Scenario *scenario = lead->scenario;
    g_autoptr(GDir) entries = g_dir_open(scenario->folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        /* Office programs leave lock files such as ~$data.csv beside an open one. */
        if (!g_regex_match_simple("^[^.~].*\\.[ct]sv$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
            is_uploaded(lead->playbook, name))
            continue;
        if (*path)
            return rb_fail(error, RB_ERROR_INPUT,
                           "%s holds more than one CSV file; files to upload go in fixtures/",
                           scenario->folder);
        *path = scenario_path(scenario, name);
    }
    return TRUE;
}

/* A column that nothing reads would run every row on the default value, and pass. */
static gboolean check_used(const Cast *cast, const char *path, const char *name, GError **error) {
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *use = g_strdup_printf("\\{%s}|context\\.%s(?![\\w-])", escaped, escaped);
    g_autoptr(GStrvBuilder) declared = g_strv_builder_new();
    gboolean used = cast->expect && g_regex_match_simple(use, cast->expect->source->text, 0, 0);
    for (guint i = 0; i < cast->parts->len; i++) {
        const Part *part = cast->parts->pdata[i];
        used |= g_regex_match_simple(use, part->intent->source->text, 0, 0) ||
                (part->playbook && g_regex_match_simple(use, part->playbook->source->text, 0, 0));
        for (guint j = 0; j < part->intent->parameters->len; j++)
            g_strv_builder_add(declared, ((IntentItem *)part->intent->parameters->pdata[j])->name);
    }
    g_auto(GStrv) names = g_strv_builder_end(declared);
    if (used || *name == '#' || g_strv_contains((const char *const *)names, name))
        return TRUE;
    const char *meant = text_suggest(name, (const char *const *)names);
    g_autofree char *hint = meant ? g_strdup_printf("did you mean \"%s\"?", meant)
                                  : g_strdup("start its name with # if it is a comment");
    return rb_fail(error, RB_ERROR_INPUT, "%s:1:1: the scenario never uses the column \"%s\"; %s",
                   path, name, hint);
}

/* Excel's plain "CSV" is in the system's code page. Accents come singly within words, which tells
 * them from the text of other scripts that the wrong table would garble. */
static const char *find_encoding(const char *bytes, gsize length, const char *locale) {
    if (g_str_has_prefix(bytes, "\xFF\xFE") || g_str_has_prefix(bytes, "\xFE\xFF"))
        return "UTF-16";
    if (g_utf8_validate_len(bytes, length, NULL))
        return NULL;
    if (g_regex_match_simple("^zh(-CN|-SG|-Hans.*)?$", locale, G_REGEX_CASELESS, 0))
        return "GB18030";
    gboolean western =
        g_regex_match_simple("^(da|de|en|es|fi|fr|it|nb|nl|no|pt|sv)\\b", locale, 0, 0) &&
        g_regex_match_simple("[a-zA-Z][\\x80-\\xFF]|[\\x80-\\xFF][a-z\\d]", bytes, G_REGEX_RAW,
                             0) &&
        !g_regex_match_simple("[\\x80-\\xFF]{3}", bytes, G_REGEX_RAW, 0);
    return western ? "WINDOWS-1252" : NULL;
}

static Source *load_table(const char *path, const char *locale, GError **error) {
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &bytes, &length, NULL))
        return source_load(path, error);
    const char *encoding = find_encoding(bytes, length, locale);
    gsize converted = 0;
    g_autofree char *text =
        encoding ? g_convert(bytes, (gssize)length, "UTF-8", encoding, NULL, &converted, NULL)
                 : NULL;
    return text ? source_new(path, text, converted, error) : source_load(path, error);
}

GPtrArray *rows_load(const Cast *cast, const char *locale, GError **error) {
    g_autofree char *path = NULL;
    if (!find_file(cast->lead, &path, error))
        return NULL;
    if (!path)
        return g_ptr_array_new();
    g_autoptr(Source) source = load_table(path, locale, error);
    g_autoptr(GPtrArray) rows = source ? rows_parse(source, error) : NULL;
    g_autoptr(GList) names = rows ? g_hash_table_get_keys(rows->pdata[0]) : NULL;
    for (const GList *name = names; name; name = name->next)
        if (!check_used(cast, path, name->data, error))
            return NULL;
    return g_steal_pointer(&rows);
}
