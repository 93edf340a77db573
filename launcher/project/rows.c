#include "launcher/project/rows.h"

#include "lib/base/error.h"
#include "lib/base/json.h"
#include "lib/base/text.h"
#include "lib/language/tokens.h"

#define MOST_TITLE_ROWS 20

typedef struct {
    const Source *source;
    const char *at;
    char separator;
    GStrv known; /* the names that the scenario declares or uses */
} Reader;

static Mark mark_at(const Reader *reader, const char *place) {
    return mark_in_text(reader->source->text, place);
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

static char *spelled_plainly(const char *name) {
    return g_strdelimit(text_fold(name), " -", '_');
}

/* The scenario's name that a header's cell means, or NULL: "Order ID" is order_id. Lent. */
static const char *find_name(const Reader *reader, const char *cell) {
    g_autofree char *wanted = spelled_plainly(cell);
    const char *found = NULL;
    gboolean has_rival = FALSE;
    for (char **name = reader->known; *name; name++) {
        if (g_str_equal(*name, cell))
            return *name;
        g_autofree char *plain = spelled_plainly(*name);
        if (g_str_equal(plain, wanted)) {
            has_rival |= found && !g_str_equal(found, *name);
            found = *name;
        }
    }
    return has_rival ? NULL : found;
}

static gboolean names_a_parameter(Reader reader) {
    guint width = 0;
    g_autoptr(GPtrArray) cells = read_record(&reader, &width, NULL);
    for (guint i = 0; cells && i < cells->len; i++)
        if (find_name(&reader, cells->pdata[i]))
            return TRUE;
    return FALSE;
}

/* The header is the first row that names a parameter; what stands above it is a title. With no such
 * row, the first is read, and refused. Names hold no separator, so the header's first one is it. */
static gboolean find_header(Reader *reader, GError **error) {
    char given = 0;
    if (g_ascii_strncasecmp(reader->at, "sep=", 4) == 0 && reader->at[4] && reader->at[5] == '\n') {
        given = reader->at[4];
        reader->at += 6;
    }
    reader->at += strspn(reader->at, "\n");
    Reader row = *reader;
    for (guint i = 0; i <= MOST_TITLE_ROWS && *row.at; i++, row.at = strchr(row.at, '\n') + 1) {
        row.separator = given ? given : row.at[strcspn(row.at, ",;\t\n")];
        /* Its closing line would be read as a row. */
        if (g_str_has_prefix(row.at, "```"))
            return source_fail(row.source, mark_at(&row, row.at), error,
                               "remove the ``` lines, which belong to Markdown", "this is not CSV");
        gboolean is_header = names_a_parameter(row);
        if (i == 0 || is_header)
            *reader = row;
        if (is_header)
            break;
    }
    return TRUE;
}

/* A column that nothing reads would run every row on the default value, and pass. */
static gboolean fail_for_unused(const Reader *reader, Mark mark, const char *name, GError **error) {
    const char *meant = text_suggest(name, (const char *const *)reader->known);
    g_autofree char *hint = meant ? g_strdup_printf("did you mean \"%s\"?", meant)
                                  : g_strdup("start its name with # if it is a comment");
    return source_fail(reader->source, mark, error, hint,
                       "the scenario never uses the column \"%s\"", name);
}

/* Respells each of `names` as the scenario does. */
static gboolean read_header(const Reader *reader, const char *start, GPtrArray *names,
                            GError **error) {
    guint parameters = 0;
    for (guint i = 0, first = 0; i < names->len; i++) {
        const char *cell = names->pdata[i], *name = find_name(reader, cell);
        if (!name && *cell && *cell != '#')
            return fail_for_unused(reader, mark_at(reader, start), cell, error);
        if (name) {
            g_free(names->pdata[i]);
            names->pdata[i] = g_strdup(name);
            parameters++;
        }
        g_ptr_array_find_with_equal_func(names, names->pdata[i], g_str_equal, &first);
        if (text_is_empty(names->pdata[i]) || first != i)
            return source_fail(reader->source, mark_at(reader, start), error,
                               "the first row names a parameter in each column",
                               "column %u has no name of its own", i + 1);
    }
    return names->len != 1 || parameters == 1 ||
           source_fail(reader->source, mark_at(reader, start), error,
                       "write the names of the parameters above the values",
                       "no row names a parameter");
}

static GPtrArray *rows_parse(const Source *source, GStrv known, GError **error) {
    Reader reader = {source, source->text, .known = known};
    if (!find_header(&reader, error))
        return NULL;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(GPtrArray) names = NULL;
    while (*reader.at) {
        const char *start = reader.at;
        guint width = 0;
        g_autoptr(GPtrArray) cells = read_record(&reader, &width, error);
        if (!cells || (!names && !read_header(&reader, start, cells, error)))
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

static gboolean is_fixture(const Playbook *playbook, const char *name) {
    for (guint i = 0; playbook && i < playbook->steps->len; i++) {
        const PlaybookStep *step = playbook->steps->pdata[i];
        g_auto(GStrv) texts = actions_split(step->fields[FIELD_ACTION]);
        for (char **text = texts; *text; text++) {
            g_autoptr(Action) action = action_parse(*text, NULL);
            if (action && action->kind == ACTION_UPLOAD &&
                g_str_equal(action->value->pattern, name))
                return TRUE;
            if (action && action->file && g_str_equal(action->file->pattern, name))
                return TRUE;
            for (guint j = 0; action && action->more_files && j < action->more_files->len; j++)
                if (g_str_equal(((const Value *)action->more_files->pdata[j])->pattern, name))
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
            is_fixture(lead->playbook, name))
            continue;
        if (*path)
            return rb_fail(error, RB_ERROR_INPUT,
                           "%s holds more than one CSV file; files to upload go in fixtures/",
                           scenario->folder);
        *path = scenario_path(scenario, name);
    }
    return TRUE;
}

/* The names in {name} and context.name, cut as a sentence would cut them. */
static void add_used_names(const Source *source, GStrvBuilder *names) {
    g_autoptr(GRegex) use = g_regex_new("\\{[\\w.+-]+}|context\\.[\\w.-]+", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(use, source->text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *written = g_match_info_fetch(match, 0);
        g_autoptr(GArray) tokens = tokens_read(written, NULL);
        const char *hole = g_array_index(tokens, Token, 0).text;
        gsize length = value_hole_length(hole);
        g_autofree char *name = length ? g_strndup(hole + 1, length - 2) : NULL;
        if (name)
            g_strv_builder_add(names, name);
    }
}

static GStrv list_names(const Cast *cast) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < cast->parts->len; i++) {
        const Part *part = cast->parts->pdata[i];
        for (guint j = 0; j < part->intent->parameters->len; j++)
            g_strv_builder_add(names, ((IntentItem *)part->intent->parameters->pdata[j])->name);
        add_used_names(part->intent->source, names);
        if (part->playbook)
            add_used_names(part->playbook->source, names);
    }
    if (cast->expect)
        add_used_names(cast->expect->source, names);
    return g_strv_builder_end(names);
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
    g_auto(GStrv) known = list_names(cast);
    return source ? rows_parse(source, known, error) : NULL;
}
