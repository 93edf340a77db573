/* Reads text, CSV and JSON. Any other format is named, and only its name can be checked. */
#include "lib/check/file.h"

#include "lib/base/text.h"
#include "lib/page/snapshot/words.h"

static const char *name_format(const char *name, const char *bytes, gsize length) {
    static const char *const signatures[][2] = {
        {"%PDF-", "a PDF"},
        {"PK\3\4", "a ZIP archive or an Office document"},
        {"\xd0\xcf\x11\xe0", "an Office document"},
        {"\x1f\x8b", "a gzip archive"},
        {"\x89PNG", "a PNG image"},
        {"\xff\xd8\xff", "a JPEG image"},
        {"{\\rtf", "an RTF document"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (length >= strlen(signatures[i][0]) &&
            memcmp(bytes, signatures[i][0], strlen(signatures[i][0])) == 0)
            return signatures[i][1];
    /* Markup escapes its text, so an absence would hold too easily. */
    g_autofree char *start = g_utf8_make_valid(bytes, (gssize)MIN(length, 64));
    return words_match("\\.(html?|xml|svg)$", name) ||
                   words_match("^\\W*<(!doctype|html|\\?xml|table)", start)
               ? "HTML or XML"
               : NULL;
}

static char *decode(const char *bytes, gsize length) {
    gboolean is_wide =
        length >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
    g_autofree char *narrowed =
        is_wide ? g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, &length, NULL) : NULL;
    const char *plain = is_wide ? narrowed : bytes;
    if (!plain || !g_utf8_validate_len(plain, length, NULL))
        return NULL;
    GString *text = g_string_sized_new(length);
    gsize start = length >= 3 && memcmp(plain, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (gsize i = start; i < length; i++)
        if (plain[i] != '\r' || i + 1 == length || plain[i + 1] != '\n')
            g_string_append_c(text, plain[i] == '\r' ? '\n' : plain[i]);
    return g_string_free(text, FALSE);
}

/* The first that stands outside quotes in the header. */
static char find_separator(const char *text) {
    gboolean is_quoted = FALSE;
    for (const char *at = text; *at && (is_quoted || *at != '\n'); at++) {
        is_quoted ^= *at == '"';
        if (!is_quoted && strchr(",;\t", *at))
            return *at;
    }
    return ',';
}

/* Returns the end of the cell, or NULL if its quote is never closed. */
static const char *read_cell(const char *at, char separator, GString *values) {
    gboolean is_quoted = *at == '"';
    for (at += is_quoted; *at && (is_quoted || (*at != separator && *at != '\n')); at++) {
        if (is_quoted && *at == '"' && at[1] != '"') {
            is_quoted = FALSE;
            continue;
        }
        at += is_quoted && *at == '"';
        g_string_append_c(values, *at == '\n' || *at == '\t' ? ' ' : *at);
    }
    return is_quoted ? NULL : at;
}

static void read_csv(File *file) {
    const char *at = file->text;
    char separator = find_separator(at);
    if (g_str_has_prefix(at, "sep=") && at[4] && at[5] == '\n') {
        separator = at[4];
        at += 6;
    }
    g_autoptr(GString) values = g_string_new(NULL);
    int records = 0, width = 0;
    gboolean is_ragged = FALSE;
    while (*(at += strspn(at, "\n"))) {
        int cells = 0;
        do {
            at = read_cell(at + (cells++ > 0), separator, values);
            g_string_append_c(values, at && *at == separator ? '\t' : '\n');
        } while (at && *at == separator);
        if (!at) {
            file->unreadable = g_strdup("it is not valid CSV: a quote is never closed");
            return;
        }
        width = records++ ? width : cells;
        is_ragged |= cells != width;
    }
    file->values = g_string_free(g_steal_pointer(&values), FALSE);
    file->rows = is_ragged ? -1 : MAX(records - 1, 0);
    file->uncounted = "its lines differ in their number of cells, so some may not be rows";
}

static void add_strings(const cJSON *json, GString *values) {
    g_autofree char *key = json->string ? text_squeeze(json->string) : NULL;
    g_autofree char *text = cJSON_IsString(json) ? text_squeeze(json->valuestring) : NULL;
    if (key || text)
        g_string_append_printf(values, "%s\t%s\n", key ? key : "", text ? text : "");
    for (const cJSON *child = json->child; child; child = child->next)
        add_strings(child, values);
}

/* The array that it is, or its one member that is an array. */
static int count_elements(const cJSON *json) {
    const cJSON *list = cJSON_IsArray(json) ? json : NULL;
    for (const cJSON *member = list ? NULL : json->child; member; member = member->next) {
        if (cJSON_IsArray(member) && list)
            return -1;
        list = cJSON_IsArray(member) ? member : list;
    }
    /* Arrays of cells may or may not begin with a header. */
    return list && !cJSON_IsArray(list->child) ? cJSON_GetArraySize(list) : -1;
}

static void read_json(File *file, const cJSON *json) {
    GString *values = g_string_new(NULL);
    add_strings(json, values);
    file->values = g_string_free(values, FALSE);
    file->rows = count_elements(json);
    file->uncounted = "it does not hold exactly one array of records";
}

static void read_text(File *file) {
    gboolean is_csv = words_match("\\.[ct]sv$", file->name);
    g_autoptr(cJSON) json = is_csv ? NULL : json_parse(file->text, strlen(file->text), NULL);
    if (is_csv)
        read_csv(file);
    else if (cJSON_IsArray(json) || cJSON_IsObject(json))
        read_json(file, json);
    else if (words_match("\\.json$", file->name))
        file->unreadable = g_strdup("it is not valid JSON");
}

File *file_new(const char *name, const char *bytes, gsize length) {
    File *file = g_new(File, 1);
    *file =
        (File){text_to_line(name), length, .rows = -1, .uncounted = "only CSV and JSON have rows"};
    const char *format = name_format(name, bytes, length);
    file->text = format ? NULL : decode(bytes, length);
    if (file->text)
        read_text(file);
    else
        file->unreadable = g_strdup_printf("it is %s, and only text, CSV and JSON are read",
                                           format ? format : "not UTF-8 or UTF-16");
    if (file->unreadable)
        g_clear_pointer(&file->text, g_free);
    return file;
}

void file_free(File *file) {
    g_free(file->name);
    g_free(file->text);
    g_free(file->unreadable);
    g_free(file->values);
    g_free(file);
}

char *file_to_text(const File *file) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "File: %s\nBytes: %zu\n", file->name, file->size);
    if (file->rows >= 0)
        g_string_append_printf(text, "Rows: %d\n", file->rows);
    g_string_append_printf(text, "\n%s\n", file->text ? file->text : file->unreadable);
    if (file->values)
        g_string_append_printf(text, "Values:\n%s", file->values);
    return g_string_free(text, FALSE);
}
