#include "lib/page/model/hints.h"

#include "lib/page/snapshot/words.h"

#define LONGEST_PHRASE 200

extern const char page_hints[];

typedef struct {
    const char *kind;
    GString *text; /* its lines, joined */
    GRegex *regex;
} Hint;

static void read_hints(GHashTable *classes, GHashTable *others) {
    g_auto(GStrv) lines = g_strsplit(page_hints, "\n", -1);
    Hint *hint = NULL;
    for (char **line = lines; *line; line++) {
        char *source = strstr(*line, " ## ");
        if (**line == '[' && !source) {
            g_auto(GStrv) head = g_strsplit_set(*line + 1, " ]", -1);
            hint = g_new0(Hint, 1);
            *hint = (Hint){g_intern_string(head[0]), g_string_new(NULL)};
            g_hash_table_insert(g_str_equal(head[0], "class") ? classes : others, g_strdup(head[1]),
                                hint);
        } else if (hint && source && **line != '#') {
            if (hint->text->len)
                g_string_append_c(hint->text, g_str_equal(hint->kind, "class") ? ' ' : '|');
            g_string_append_len(hint->text, *line, source - *line);
        }
    }
}

static Hint *find_hint(const char *name, gboolean is_class) {
    static GHashTable *classes, *others;
    if (!classes)
        read_hints(classes = g_hash_table_new(g_str_hash, g_str_equal),
                   others = g_hash_table_new(g_str_hash, g_str_equal));
    Hint *hint = g_hash_table_lookup(is_class ? classes : others, name);
    g_assert_nonnull(hint);
    return hint;
}

/* `denials` are first words by which a class describes something else: "has-sidebar". */
static gboolean any_name_among(const char *names, const char *words, const char *denials) {
    for (const char *at = names; at && *at; at += strspn(at, " \t\n")) {
        const char *end = at + strcspn(at, " \t\n"), *last = at;
        for (const char *letter = at; denials && letter + 1 < end; letter++)
            if (strchr("-_", *letter) || (g_ascii_islower(*letter) && g_ascii_isupper(letter[1])))
                last = letter + 1;
        /* With a colon, it is a utility class for one state: "hover:bg-active". */
        if (piece_is_among(at, (gsize)(end - at), words) ||
            (last != at && piece_is_among(last, (gsize)(end - last), words) &&
             !piece_is_among(at, strcspn(at, "-"), denials) && !memchr(at, ':', (gsize)(end - at))))
            return TRUE;
        at = end;
    }
    return FALSE;
}

gboolean node_is_styled_as(const Node *node, const char *words) {
    static const char denials[] = "has with no show hide is";
    return node && *node->attributes && !node_has_tag(node, "html body") &&
           (any_name_among(node_attribute(node, "class"), words, denials) ||
            any_name_among(node_attribute(node, "id"), words, denials));
}

gboolean node_has_class(const Node *node, const char *words) {
    return any_name_among(node_attribute(node, "class"), words, NULL);
}

const char *hint_words(const char *hint) {
    return find_hint(hint, TRUE)->text->str;
}

gboolean hint_in_class(const char *hint, const Node *node) {
    return node_is_styled_as(node, hint_words(hint));
}

gboolean hint_in_wrappers(const char *hint, const Node *node) {
    return hint_in_class(hint, node) ||
           (node->part_count == 1 && hint_in_wrappers(hint, node->first_part));
}

gboolean hint_in_state(const char *hint, const Node *node) {
    return any_name_among(node_attribute(node, "class"), hint_words(hint),
                          "no not non has text bg border");
}

const GRegex *hint_regex(const char *name) {
    Hint *hint = find_hint(name, FALSE);
    if (!hint->regex) {
        g_autoptr(GError) error = NULL;
        g_autofree char *whole = g_strdup_printf("^\\W*?(?:%s)\\W*$", hint->text->str);
        hint->regex = g_regex_new(g_str_equal(hint->kind, "phrase") ? whole : hint->text->str,
                                  G_REGEX_CASELESS | G_REGEX_DUPNAMES, 0, &error);
        g_assert_no_error(error);
    }
    return hint->regex;
}

gboolean hint_in_text(const char *hint, const char *text) {
    return text && g_regex_match(hint_regex(hint), text, 0, NULL);
}

gboolean hint_in_node(const char *hint, const Node *node) {
    g_autofree char *text =
        node_has_text(node) && node_text_length(node) < LONGEST_PHRASE ? node_text(node) : NULL;
    return hint_in_text(hint, text);
}

static gboolean mentions_any(const char *text, char **nouns) {
    return *nouns && (words_mention(text, *nouns) || mentions_any(text, nouns + 1));
}

gboolean hint_names_noun(const char *text, const char *noun) {
    g_auto(GStrv) groups = g_strsplit(find_hint("nouns", FALSE)->text->str, "|", -1);
    gboolean named = words_mention(text, noun);
    for (char **group = groups; *group && !named; group++) {
        g_auto(GStrv) nouns = g_strsplit(*group, " ", -1);
        named = mentions_any(noun, nouns) && mentions_any(text, nouns);
    }
    return named;
}

gboolean hint_class_mentions(const Node *node, const char *noun) {
    return words_mention(node_attribute(node, "class"), noun);
}

gboolean hint_in_classes(const char *hint, const Node *node) {
    return hint_in_text(hint, node_attribute(node, "class"));
}
