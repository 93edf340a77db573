#include "protocol/as_typed.h"

#include "lib/base/quotes.h"
#include "lib/base/text.h"

#define BLANKS " \t"
#define NO_LIST (-1)

typedef struct {
    char *text;
    Mark mark;
} Typed;

typedef struct {
    const char *at; /* the next character of the file */
    Mark mark;      /* its place */
    GString *yaml;
    guint added;       /* columns that this line of `yaml` is ahead of the file */
    GHashTable *typed; /* a stand-in's place in `yaml` to its Typed */
    int parent;        /* the column, from 0, of the last key or bullet */
    int list_parent;   /* that of the key whose sentences are being read, or NO_LIST */
    gboolean started;  /* past the title */
} Scanner;

static char *place_key(guint line, guint column) {
    return g_strdup_printf("%u:%u", line, column);
}

static void typed_free(gpointer data) {
    g_free(((Typed *)data)->text);
    g_free(data);
}

/* Moves past one character, writing `instead` for it, or itself if that is 0. */
static void advance(Scanner *scanner, char instead) {
    const char *next = g_utf8_next_char(scanner->at);
    gboolean line_ends = *scanner->at == '\n';
    if (instead && !line_ends)
        g_string_append_c(scanner->yaml, instead);
    else
        g_string_append_len(scanner->yaml, scanner->at, next - scanner->at);
    scanner->at = next;
    scanner->mark.line += line_ends;
    scanner->mark.column = line_ends ? 1 : scanner->mark.column + 1;
    scanner->added = line_ends ? 0 : scanner->added;
}

static void advance_to(Scanner *scanner, const char *end, char instead) {
    while (scanner->at < end)
        advance(scanner, instead);
}

static const char *line_end(const char *at) {
    return strchrnul(at, '\n');
}

/* Text pasted from a web page has no-break spaces. */
static const char *skip_spaces(const char *at) {
    while (*at == ' ' || g_str_has_prefix(at, "\u00A0"))
        at = g_utf8_next_char(at);
    return at;
}

static gboolean ends_line(const char *at) {
    at += strspn(at, BLANKS);
    return *at == '\n' || *at == '\0' || (*at == '#' && g_ascii_isspace(at[-1]));
}

/* The end of the list marker at `at`, or NULL. */
static const char *bullet_end(const char *at) {
    gsize digits = strspn(at, "0123456789");
    const char *end = NULL;
    if (digits > 0 && (at[digits] == '.' || at[digits] == ')'))
        end = at + digits + 1;
    else if (*at && g_utf8_strchr("-*+•–", -1, g_utf8_get_char(at)))
        end = g_utf8_next_char(at);
    return end && g_unichar_isspace(g_utf8_get_char(end)) ? end : NULL;
}

static gboolean is_key(const char *at, const char *key) {
    at += *at == '"' || *at == '\'';
    return g_ascii_strncasecmp(at, key, strlen(key)) == 0 && !g_ascii_isalnum(at[strlen(key)]);
}

static gboolean is_own_key(const char *at) {
    return is_key(at, "go") || is_key(at, "check") || is_key(at, "steps") || is_key(at, "goal");
}

/* The colon of the one-word key at `at`, or NULL. */
static const char *key_colon(const char *at) {
    const char *word = at + (*at == '"' || *at == '\'');
    const char *end = word;
    while (g_unichar_isalnum(g_utf8_get_char(end)) || (*end && strchr("_-<", *end)))
        end = g_utf8_next_char(end);
    if (end == word || (word > at && *end++ != *at))
        return NULL;
    end += strspn(end, " ");
    if (*end == ':' && (g_ascii_isspace(end[1]) || is_own_key(at)))
        return end;
    return g_str_has_prefix(end, "：") ? end : NULL;
}

static gboolean starts_structure(const char *at) {
    return bullet_end(at) || (is_own_key(at) && key_colon(at));
}

/* Where a sentence goes on after the line that ends at `at`, or NULL if it does not. */
static const char *continuation(const char *at, int parent, gboolean in_quotes) {
    while (*at == '\n') {
        const char *text = skip_spaces(at + 1);
        gboolean deeper = g_utf8_pointer_to_offset(at + 1, text) > parent;
        const char *first = text + strspn(text, BLANKS);
        if (*first != '\n' && (*first != '#' || (in_quotes && deeper)))
            return *text && deeper && (in_quotes || !starts_structure(text)) ? first : NULL;
        at = line_end(text);
    }
    return NULL;
}

/* "Order # 12" and "the # of items" are words. A comment stands apart or follows a quotation. */
static gboolean starts_comment(const char *at, const GString *before) {
    if (*at != '#' || !g_ascii_isspace(at[1]) || before->len < 2 || !strchr(BLANKS, at[-1]))
        return FALSE;
    gunichar last = g_utf8_get_char(g_utf8_prev_char(at - 1));
    return at[-1] == '\t' || g_utf8_strchr(" \t\"'”’」』", -1, last) != NULL;
}

static gboolean ends_flow_item(const char *at) {
    return *at == ']' || *at == '}' ||
           (*at == ',' && !(g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1])));
}

static void trim_end(GString *text) {
    while (text->len > 0 && strchr(BLANKS, text->str[text->len - 1]))
        g_string_truncate(text, text->len - 1);
}

static void join_line(GString *text, const char *next) {
    trim_end(text);
    const char *last = g_utf8_find_prev_char(text->str, text->str + text->len);
    if (last &&
        !(text_is_unspaced(g_utf8_get_char(last)) && text_is_unspaced(g_utf8_get_char(next))))
        g_string_append_c(text, ' ');
}

/* Gathers the sentence at `at` with its wrapped lines, and returns its end. */
static const char *gather(const char *at, int parent, gboolean in_flow, GString *text) {
    Quotes quotes = {0};
    guint brackets = 0;
    while (*at) {
        gboolean bare = quotes.closer == 0;
        if (*at == '\n') {
            const char *next = continuation(at, parent, !bare);
            if (next == NULL)
                break;
            join_line(text, next);
            quotes_step(&quotes, at);
            at = next;
        } else if (bare && starts_comment(at, text)) {
            at = line_end(at);
        } else if (bare && in_flow && brackets == 0 && ends_flow_item(at)) {
            break;
        } else {
            brackets += bare && (*at == '{' || *at == '[');
            brackets -= bare && brackets > 0 && (*at == '}' || *at == ']');
            quotes_step(&quotes, at);
            g_string_append_unichar(text, g_utf8_get_char(at));
            at = g_utf8_next_char(at);
        }
    }
    trim_end(text);
    return at;
}

static gboolean is_yaml_quoted(const char *text) {
    char quote = *text;
    if (quote != '"' && quote != '\'')
        return FALSE;
    for (const char *at = text + 1; *at; at++) {
        if (quote == '"' ? at[0] == '\\' && at[1] : at[0] == '\'' && at[1] == '\'')
            at++;
        else if (*at == quote)
            return at[1] == '\0';
    }
    return FALSE;
}

static void scan_sentence(Scanner *scanner, gboolean in_flow) {
    g_autoptr(GString) text = g_string_new(NULL);
    const char *end = gather(scanner->at, in_flow ? -1 : scanner->parent, in_flow, text);
    if (is_yaml_quoted(text->str) || g_str_equal(text->str, "~") ||
        g_str_equal(text->str, "null")) {
        advance_to(scanner, end, 0);
        return;
    }
    char *inside = quotes_inside(text->str);
    Typed typed = {inside ? inside : g_strdup(text->str), scanner->mark};
    char *place = place_key(scanner->mark.line, scanner->mark.column + scanner->added);
    g_hash_table_insert(scanner->typed, place, g_memdup2(&typed, sizeof typed));
    advance(scanner, 'x');
    advance_to(scanner, end, ' ');
}

static void scan_key(Scanner *scanner, const char *colon) {
    advance_to(scanner, colon, 0);
    advance(scanner, ':');
    const char *value = skip_spaces(scanner->at);
    if (value == scanner->at && !g_ascii_isspace(*value)) {
        g_string_append_c(scanner->yaml, ' ');
        scanner->added++;
    }
    advance_to(scanner, value + strspn(value, BLANKS), ' ');
}

/* A map's brace, as opposed to that of {name}. */
static gboolean opens_map(const char *at) {
    return *at == '{' && (at[1] == '}' || key_colon(at + 1 + strspn(at + 1, " \t\n")));
}

static void scan_flow(Scanner *scanner) {
    g_autoptr(GString) open = g_string_new(NULL);
    do {
        const char *at = scanner->at;
        gboolean in_map = open->len > 0 && open->str[open->len - 1] == '{';
        if (*at == '[' || opens_map(at)) {
            g_string_append_c(open, *at);
            advance(scanner, 0);
        } else if (*at == ']' || *at == '}') {
            g_string_truncate(open, open->len - 1);
            advance(scanner, 0);
        } else if (*at == ',' || g_ascii_isspace(*at)) {
            advance(scanner, 0);
        } else if (*at == '#') {
            advance_to(scanner, line_end(at), ' ');
        } else if (in_map && key_colon(at)) {
            scan_key(scanner, key_colon(at));
        } else {
            scan_sentence(scanner, TRUE);
        }
    } while (open->len > 0 && *scanner->at);
}

/* The end of an &anchor or *alias that is all that is left of the line, or NULL. */
static const char *reference_end(const char *at) {
    if (*at != '&' && *at != '*')
        return NULL;
    const char *end = at + 1;
    while (g_ascii_isalnum(*end) || *end == '_' || *end == '-')
        end++;
    return end > at + 1 && ends_line(end) ? end : NULL;
}

static void scan_block_scalar(Scanner *scanner) {
    const char *end = line_end(scanner->at);
    while (*end && end[1]) {
        gsize indent = strspn(end + 1, " ");
        if (end[1 + indent] != '\n' && (int)indent <= scanner->parent)
            break;
        end = line_end(end + 1);
    }
    advance_to(scanner, end, 0);
}

static void scan_value(Scanner *scanner, gboolean may_be_list) {
    const char *at = scanner->at;
    if (*at == '\n' || (*at == '#' && !g_ascii_isdigit(at[1])) || reference_end(at))
        return;
    if ((*at == '|' || *at == '>') && ends_line(at + 1 + strspn(at + 1, "+-123456789")))
        scan_block_scalar(scanner);
    else if ((*at == '[' && may_be_list) || opens_map(at))
        scan_flow(scanner);
    else
        scan_sentence(scanner, FALSE);
}

static int column_of(const Scanner *scanner) {
    return (int)scanner->mark.column - 1;
}

static gboolean scan_bullet(Scanner *scanner) {
    const char *end = bullet_end(scanner->at);
    if (end == NULL)
        return FALSE;
    scanner->parent = column_of(scanner);
    advance(scanner, '-');
    while (*end != '\n' && g_unichar_isspace(g_utf8_get_char(end)))
        end = g_utf8_next_char(end);
    advance_to(scanner, end, ' ');
    return TRUE;
}

static void scan_entry(Scanner *scanner) {
    int indent = column_of(scanner);
    gboolean bulleted = scan_bullet(scanner);
    if (indent < scanner->list_parent || (indent == scanner->list_parent && !bulleted))
        scanner->list_parent = NO_LIST;
    const char *key = scanner->at;
    const char *colon = key_colon(key);
    if (colon == NULL || (scanner->list_parent != NO_LIST && !is_own_key(key))) {
        scan_value(scanner, !bulleted);
        return;
    }
    scanner->parent = column_of(scanner);
    scan_key(scanner, colon);
    if (!is_key(key, "steps"))
        scanner->list_parent = scanner->parent;
    scan_value(scanner, !is_key(key, "goal") && !is_key(key, "go"));
}

static gboolean is_document_marker(const char *at) {
    return *at == '%' ||
           ((g_str_has_prefix(at, "---") || g_str_has_prefix(at, "...")) && ends_line(at + 3));
}

static void scan_line(Scanner *scanner) {
    const char *line = scanner->at;
    advance_to(scanner, skip_spaces(line), ' ');
    const char *at = scanner->at;
    const char *first = at + strspn(at, BLANKS);
    gboolean is_title =
        !scanner->started && !bullet_end(at) && !key_colon(at) && !strchr("{[\t", *at);
    if (*first == '#' || *first == '\n' || (is_title && !is_document_marker(line))) {
        advance_to(scanner, line_end(at), ' ');
    } else if (!is_document_marker(line) && !g_unichar_isspace(g_utf8_get_char(at))) {
        scanner->started = TRUE;
        scan_entry(scanner);
    }
    advance_to(scanner, line_end(scanner->at), 0);
    if (*scanner->at)
        advance(scanner, 0);
}

static gboolean restore(Tree *node, GHashTable *sentences) {
    g_autofree char *place = place_key(node->mark.line, node->mark.column);
    const Typed *typed = node->kind == TREE_TEXT ? g_hash_table_lookup(sentences, place) : NULL;
    if (typed != NULL) {
        g_free(node->text);
        node->text = g_strdup(typed->text);
        node->mark = typed->mark;
    }
    return typed != NULL;
}

static gboolean restore_all(Tree *node, GHashTable *sentences, GError **error) {
    /* libyaml joined more to the stand-in than was set aside for it, and that would be lost. */
    gboolean grew = !g_str_equal(node->text, "x");
    if (restore(node, sentences) && grew)
        return source_fail(node->source, node->mark, error,
                           "indent the next line like this one, and start each check with \"- \"",
                           "it is not clear where this sentence ends");
    for (guint i = 0; i < node->items->len; i++)
        if (!restore_all(tree_item(node, i), sentences, error))
            return FALSE;
    return TRUE;
}

Tree *as_typed_parse(const Source *source, GError **error) {
    g_autoptr(GString) yaml = g_string_new(NULL);
    g_autoptr(GHashTable) typed =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, typed_free);
    Scanner scanner = {
        .at = source->text, .mark = {1, 1}, .yaml = yaml, .typed = typed, .list_parent = NO_LIST};
    while (*scanner.at)
        scan_line(&scanner);
    g_autoptr(Tree) root = tree_parse(source, yaml->str, error);
    return root && restore_all(root, typed, error) ? g_steal_pointer(&root) : NULL;
}
