#include "protocol/intent.h"

#include "lib/base/quotes.h"
#include "lib/base/text.h"
#include "lib/base/tree.h"

#include <string.h>

#define BULLET "^\\s*(?:[-*+•]\\s+|\\d+[.)、]\\s+)"
#define LOOSE_BULLET BULLET "|^\\s*[-–—•]\\s*(?=\\pL)"
#define UNMARKED_RED_LINES "^\\s*((\\*\\*|__)(red lines|红线)[*_:：]+|(red lines|红线)[:：])\\s*$"
/* "None", perhaps with a reason; but not with a value or an exception, which may be a rule. */
#define NOTHING "(none|nothing|n/?a|no (red lines|parameters|facts)|无|没有|暂无|-)(红线|参数)?"
#define SAYS_NONE                                                                                          \
    "^[\\W_]*" NOTHING "([\\W_]*|\\s*[.,;:(。，；：（—–-]((?!never|not|n't|\\bno\\b|but|except|[" \
    "不别禁勿但除\"“「\\d]).)*)$"
#define COMMAND "^(    |\\t|\\s*(- )?`|\\s*\\$ |\\s*\\./|(?-i:[a-z][\\w.-]*;? \\S))"
#define NEAR_HOLE "\\{\\{\\w+\\}\\}|\\{ +(unique|today|env\\.)|\\{(unique|today) "
#define NAMED                                                                                        \
    "^\\s*(?:[-*+•]\\s*|\\d+[.)]\\s+)?(?:\\*\\*|`|\\{)?([\\pL_][\\w.-]*)(?:\\*\\*|`|\\})?\\s*(?:[" \
    ":：=](?:\\*\\*)?\\s*(.*))?$"

typedef enum {
    PART_PROSE,
    PART_GOAL,
    PART_PARAMETERS,
    PART_FACTS,
    PART_RED_LINES,
    PART_SETUP,
    PART_CLEANUP
} Part;

static const struct {
    const char *title;
    Part part;
} titles[] = {
    {"goal", PART_GOAL},           {"goals", PART_GOAL},
    {"目标", PART_GOAL},           {"parameters", PART_PARAMETERS},
    {"params", PART_PARAMETERS},   {"固定参数", PART_PARAMETERS},
    {"参数", PART_PARAMETERS},     {"facts for the judge", PART_FACTS},
    {"facts", PART_FACTS},         {"留给裁判的事实", PART_FACTS},
    {"red lines", PART_RED_LINES}, {"red line", PART_RED_LINES},
    {"redlines", PART_RED_LINES},  {"red-lines", PART_RED_LINES},
    {"红线", PART_RED_LINES},      {"setup", PART_SETUP},
    {"set up", PART_SETUP},        {"set-up", PART_SETUP},
    {"前置造数", PART_SETUP},      {"cleanup", PART_CLEANUP},
    {"clean up", PART_CLEANUP},    {"clean-up", PART_CLEANUP},
    {"清理", PART_CLEANUP},
};

typedef struct {
    Intent *intent;
    guint number; /* of the line being read */
    Part part;
    gsize level; /* of the heading that began the part */
    GString *goal, *prose;
    gboolean has_goal;
    gboolean in_item;                /* the line before was a parameter */
    Mark commands[PART_CLEANUP + 1]; /* in each part, the first line that looks like one */
} Reader;

static void item_free(IntentItem *item) {
    g_free(item->name);
    g_free(item->text);
    g_free(item);
}

void intent_free(Intent *intent) {
    source_free(intent->source);
    g_free(intent->description);
    g_strfreev(intent->tags);
    g_strfreev(intent->locks);
    g_free(intent->locale);
    g_free(intent->login);
    g_free(intent->goal);
    g_free(intent->prose);
    g_ptr_array_unref(intent->parameters);
    g_ptr_array_unref(intent->facts);
    g_ptr_array_unref(intent->red_lines);
    g_ptr_array_unref(intent->setup);
    g_ptr_array_unref(intent->cleanup);
    g_ptr_array_unref(intent->doubts);
    g_free(intent);
}

static gboolean matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

static void doubt(Reader *reader, Mark mark, const char *message, const char *hint) {
    g_autoptr(GError) located = NULL;
    source_fail(reader->intent->source, mark, &located, hint, "%s", message);
    g_ptr_array_add(reader->intent->doubts, g_strdup(located->message));
}

/* Other tools keep their own keys in front matter: author, date, owner. */
static void pass_over_unknown_keys(Reader *reader, Tree *root, const char *const *keys) {
    for (guint i = 0; root->kind == TREE_MAP && i < root->items->len;) {
        const Tree *value = tree_item(root, i);
        g_autofree char *key = g_ascii_strdown(value->key, -1);
        if (g_strv_contains(keys, key)) {
            i++;
            continue;
        }
        const char *meant = text_suggest(key, keys);
        g_autofree char *message =
            g_strdup_printf("unknown key \"%s\"; it has no effect", value->key);
        g_autofree char *hint = meant ? g_strdup_printf("did you mean \"%s\"?", meant)
                                      : g_strdup("start the line with # to keep it as a remark");
        doubt(reader, value->key_mark, message, hint);
        g_ptr_array_remove_index(root->items, i);
    }
}

static gboolean read_words(const Tree *node, GStrv *words, GError **error) {
    if (!node || node->kind != TREE_TEXT)
        return tree_read_texts(node, words, error);
    g_strfreev(*words);
    *words = g_regex_split_simple("\\s*[,，]\\s*", node->text, 0, 0);
    return TRUE;
}

/* A description is a sentence, which may hold a colon or start with a quote. */
static void take_description(Intent *intent, const char *line, GString *yaml) {
    g_autofree char *text = g_strstrip(g_strdup(strchr(line, ':') + 1));
    char *quoted = quotes_inside(text);
    g_free(intent->description);
    intent->description = quoted ? quoted : g_steal_pointer(&text);
    g_string_append(yaml, "description:\n");
}

static gboolean read_front_matter(Reader *reader, GError **error) {
    static const char *const keys[] = {"description",  "tags",   "timeout", "linger",
                                       "viewport",     "locale", "login",   "locks",
                                       "retry_writes", "name",   "title",   NULL};
    Intent *intent = reader->intent;
    const Source *source = intent->source;
    guint start = 0;
    while (start < source->line_count && matches("^\\s*$", source->lines[start]))
        start++;
    if (start == source->line_count || !matches("^---\\s*$", source->lines[start]))
        return TRUE;
    g_autoptr(GString) yaml = g_string_new(NULL);
    guint end = 0;
    for (; end < source->line_count &&
           (end <= start || !matches("^(---|\\.\\.\\.)\\s*$", source->lines[end]));
         end++) {
        if (matches("^description: *[^>|\\s]", source->lines[end]))
            take_description(intent, source->lines[end], yaml);
        else
            g_string_append_printf(yaml, "%s\n", end > start ? source->lines[end] : "");
    }
    if (end == source->line_count)
        return source_fail(source, (Mark){start + 1, 1}, error, "end it with a line of ---",
                           "the front matter is never closed");
    reader->number = end + 1;
    g_autoptr(Tree) root = tree_parse(source, yaml->str, error);
    if (root)
        pass_over_unknown_keys(reader, root, keys);
    return root && tree_check_keys(root, keys, error) &&
           tree_read_text(tree_get(root, "description"), &intent->description, error) &&
           read_words(tree_get(root, "tags"), &intent->tags, error) &&
           read_words(tree_get(root, "locks"), &intent->locks, error) &&
           tree_read_flag(tree_get(root, "retry_writes"), &intent->retry_writes, error) &&
           tree_read_timeout(tree_get(root, "timeout"), &intent->timeout_ms, error) &&
           tree_read_duration(tree_get(root, "linger"), &intent->linger_ms, error) &&
           tree_read_viewport(tree_get(root, "viewport"), &intent->viewport_width,
                              &intent->viewport_height, error) &&
           tree_read_text(tree_get(root, "locale"), &intent->locale, error) &&
           tree_read_text(tree_get(root, "login"), &intent->login, error);
}

/* Without its marks, number or emoji. */
static char *bare_title(const char *line) {
    g_autofree char *folded = text_fold(line);
    g_autoptr(GRegex) trimming = g_regex_new("^\\PL+|( ?\\(.*\\))?[^\\pL\\d]*$", 0, 0, NULL);
    return g_regex_replace_literal(trimming, folded, -1, 0, "", 0, NULL);
}

/* Returns whether the line names a part. */
static gboolean begin_part(Reader *reader, const char *line, gsize level) {
    g_autofree char *title = bare_title(line);
    for (gsize i = 0; i < G_N_ELEMENTS(titles); i++) {
        if (!g_str_equal(title, titles[i].title))
            continue;
        reader->part = titles[i].part;
        reader->level = level;
        reader->has_goal |= reader->part == PART_GOAL;
        return TRUE;
    }
    return FALSE;
}

/* A slip in "Red lines" or "Cleanup" must not quietly turn the section into prose. */
static gboolean read_heading(Reader *reader, const char *line, GError **error) {
    gsize level = strspn(line + strspn(line, " "), "#");
    if (begin_part(reader, line, level))
        return TRUE;
    g_autofree char *title = bare_title(line);
    const char *meant = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(titles); i++) {
        if (!meant && level > 1 && strlen(title) > 4 && g_str_is_ascii(title) &&
            strlen(title) < 30 &&
            text_edit_distance(title, titles[i].title) <= (strlen(title) > 8 ? 2U : 1U))
            meant = titles[i].title;
    }
    g_autofree char *hint = meant ? g_strdup_printf("did you mean \"%s\"?", meant) : NULL;
    if (meant)
        return source_fail(reader->intent->source, (Mark){reader->number, (guint)level + 2}, error,
                           hint, "unknown section \"%s\"", title);
    if (level <= reader->level || reader->level < 2)
        reader->part = PART_PROSE;
    g_string_append_printf(reader->prose, "%s\n", line);
    return TRUE;
}

static void add_item(Reader *reader, GPtrArray *items, char *name, char *text, guint column) {
    IntentItem item = {name, text, {reader->number, column}};
    g_ptr_array_add(items, g_memdup2(&item, sizeof item));
}

static char *unquote(const char *text) {
    gsize length = strlen(text);
    if (length > 2 && *text == '`' && strchr(text + 1, '`') == text + length - 1)
        return g_strndup(text + 1, length - 2);
    g_autofree char *inside = quotes_inside(text);
    if (!inside)
        return g_strdup(text);
    GString *plain = g_string_new(NULL);
    for (const char *at = inside; *at; at++) {
        gboolean escapes = *at == '\\' && at[1] && strchr("n\"\\", at[1]);
        at += escapes;
        g_string_append_c(plain, escapes && *at == 'n' ? '\n' : *at);
    }
    return g_string_free(plain, FALSE);
}

static gboolean read_named(Reader *reader, const char *line, GPtrArray *items, GError **error) {
    g_autoptr(GRegex) regex = g_regex_new(NAMED, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    Mark mark = {reader->number, (guint)strspn(line, " \t-*+") + 1};
    gboolean is_named =
        g_regex_match(regex, line, 0, &match) &&
        (g_match_info_get_match_count(match) > 2 ||
         (reader->part == PART_FACTS && matches(BULLET, line) && !matches(SAYS_NONE, line)));
    if (!is_named && reader->part == PART_PARAMETERS && reader->in_item &&
        matches("^\\s+[^\\s(]", line))
        doubt(reader, mark, "this line is not part of the value above",
              "put the value on one line; \\n in quotes is a line break");
    if (matches("^\\s*\\|[\\s:|-]*-[\\s:|-]*$", line))
        doubt(reader, mark, "a table is not read here",
              "write a line like \"- title: Groceries\" for each row");
    reader->in_item = is_named;
    if (!is_named && matches(BULLET, line) && !matches(SAYS_NONE, line))
        doubt(reader, mark, "this is not a name and a value, so it is taken for a remark",
              "for a value, write it like \"- title: Groceries\", with a name of one word");
    if (!is_named)
        return TRUE;
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *text = g_match_info_fetch(match, 2);
    for (guint i = 0; i < items->len; i++)
        if (g_str_equal(((IntentItem *)items->pdata[i])->name, name))
            return source_fail(reader->intent->source, mark, error, "keep one of them",
                               "\"%s\" is given twice", name);
    g_auto(GStrv) uncommented = g_regex_split_simple("\\s<!--.*-->\\s*$", text ? text : "", 0, 0);
    char *value = unquote(uncommented[0] ? g_strstrip(uncommented[0]) : "");
    if (reader->part == PART_PARAMETERS && matches(NEAR_HOLE, value))
        doubt(reader, mark, "these braces are typed as they stand",
              "for a value, write {unique} or {today+3d}: single braces, no spaces");
    add_item(reader, items, g_steal_pointer(&name), value, mark.column);
    return TRUE;
}

static void read_red_line(Reader *reader, const char *line) {
    GPtrArray *lines = reader->intent->red_lines;
    g_auto(GStrv) parts = g_regex_split_simple(LOOSE_BULLET, line, 0, 0);
    g_autofree char *text = g_strstrip(g_strjoinv("", parts));
    IntentItem *last = lines->len ? lines->pdata[lines->len - 1] : NULL;
    if (last && !parts[1] && g_ascii_isspace(*line)) {
        g_autofree char *start = last->text;
        last->text = g_strconcat(start, " ", text, NULL);
    } else if (!matches(SAYS_NONE, text)) {
        add_item(reader, lines, NULL, g_steal_pointer(&text), (guint)strspn(line, " \t-*+") + 1);
    }
}

static gboolean read_fenced(Reader *reader, const char *opening, GError **error) {
    const Source *source = reader->intent->source;
    Mark mark = {reader->number, 1};
    gsize indent = strspn(opening, " \t");
    g_autofree char *fence = g_strndup(opening + indent, strspn(opening + indent, "`~"));
    g_autoptr(GString) body = g_string_new(NULL);
    for (;;) {
        if (reader->number == source->line_count)
            return source_fail(source, mark, error, "end it with a line of ```",
                               "this block is never closed");
        const char *line = source->lines[reader->number++];
        if (g_str_has_prefix(line + strspn(line, " \t"), fence))
            break;
        g_string_append_printf(body, "%s\n", line + MIN(indent, strspn(line, " \t")));
    }
    if (reader->part != PART_SETUP && reader->part != PART_CLEANUP) {
        g_string_append(reader->part == PART_GOAL ? reader->goal : reader->prose, body->str);
        return TRUE;
    }
    if (matches("^\\s*[`~]+\\s*$", opening))
        return source_fail(source, mark, error,
                           "write ```sh to run it, or ```text to keep it as a remark",
                           "this block names no language");
    if (matches("^\\s*[`~]+\\s*(sh|bash|shell)\\s*$", opening))
        g_ptr_array_add(reader->part == PART_SETUP ? reader->intent->setup
                                                   : reader->intent->cleanup,
                        g_strdup(body->str));
    return TRUE;
}

static gboolean read_line(Reader *reader, const char *line, GError **error) {
    Intent *intent = reader->intent;
    const char *bare = line + strspn(line, " \t");
    if (g_str_has_prefix(bare, "<!--")) {
        while (!strstr(line, "-->") && reader->number < intent->source->line_count)
            line = intent->source->lines[reader->number++];
        return TRUE;
    }
    if (g_str_has_prefix(bare, "```") || g_str_has_prefix(bare, "~~~"))
        return read_fenced(reader, line, error);
    if (*bare == '#' && bare - line < 4 && !g_ascii_isdigit(bare[1]))
        return read_heading(reader, line, error);
    if (matches(UNMARKED_RED_LINES, line) && begin_part(reader, line, MAX(reader->level, 2)))
        return TRUE;
    if (reader->part >= PART_SETUP && !reader->commands[reader->part].line &&
        matches(COMMAND, line))
        reader->commands[reader->part] = (Mark){reader->number, (guint)(bare - line) + 1};
    if (reader->part == PART_PARAMETERS || reader->part == PART_FACTS)
        return read_named(reader, line,
                          reader->part == PART_FACTS ? intent->facts : intent->parameters, error);
    if (reader->part == PART_RED_LINES && *bare)
        read_red_line(reader, line);
    else
        g_string_append_printf(reader->part == PART_GOAL ? reader->goal : reader->prose, "%s\n",
                               line);
    return TRUE;
}

Intent *intent_parse(Source *source, GError **error) {
    g_autoptr(Intent) intent = g_new0(Intent, 1);
    *intent = (Intent){
        .source = source,
        .tags = g_new0(char *, 1),
        .locks = g_new0(char *, 1),
        .timeout_ms = -1,
        .linger_ms = -1,
        .viewport_width = -1,
        .viewport_height = -1,
        .parameters = g_ptr_array_new_with_free_func((GDestroyNotify)item_free),
        .facts = g_ptr_array_new_with_free_func((GDestroyNotify)item_free),
        .red_lines = g_ptr_array_new_with_free_func((GDestroyNotify)item_free),
        .setup = g_ptr_array_new_with_free_func(g_free),
        .cleanup = g_ptr_array_new_with_free_func(g_free),
        .doubts = g_ptr_array_new_with_free_func(g_free),
    };
    g_autoptr(GString) goal = g_string_new(NULL);
    g_autoptr(GString) prose = g_string_new(NULL);
    Reader reader = {intent, .goal = goal, .prose = prose};
    if (!read_front_matter(&reader, error))
        return NULL;
    while (reader.number < source->line_count)
        if (!read_line(&reader, source->lines[reader.number++], error))
            return NULL;
    for (Part part = PART_SETUP; part <= PART_CLEANUP; part++)
        if (reader.commands[part].line &&
            (part == PART_SETUP ? intent->setup : intent->cleanup)->len == 0)
            doubt(&reader, reader.commands[part], "this is not run",
                  "put commands between a line of ```sh and a line of ```");
    intent->goal = g_strstrip(g_strdup(goal->str));
    intent->prose = g_strstrip(g_strdup(prose->str));
    if (*intent->goal)
        return g_steal_pointer(&intent);
    source_fail(source, (Mark){1, 1}, error,
                "write \"## Goal\", and under it what the flow is to do",
                reader.has_goal ? "the goal is empty" : "there is no goal");
    return NULL;
}

Intent *intent_load(const char *path, GError **error) {
    Source *source = source_load(path, error);
    return source ? intent_parse(source, error) : NULL;
}
