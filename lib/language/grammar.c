#include "lib/language/grammar.h"

#include "lib/base/text.h"

#include <string.h>

extern const char phrasings_common[], phrasings_english[], phrasings_chinese[];

static const char *const tables[] = {
    [LANGUAGE_ENGLISH] = phrasings_english,
    [LANGUAGE_CHINESE] = phrasings_chinese,
};

typedef struct {
    GHashTable *rules;
    GHashTable *entries[G_N_ELEMENTS(tables)];
} Grammar;

static Piece *piece_new(PieceKind kind, char *text) {
    Piece *piece = g_new0(Piece, 1);
    piece->kind = kind;
    piece->text = text;
    return piece;
}

static Piece *piece_add(Piece *piece, Piece *part) {
    if (piece->parts == NULL)
        piece->parts = g_ptr_array_new();
    g_ptr_array_add(piece->parts, part);
    return piece;
}

static Piece *group_new(PieceKind kind) {
    Piece *piece = piece_new(kind, NULL);
    piece->parts = g_ptr_array_new();
    return piece;
}

static Piece *rule_named(Grammar *grammar, const char *name) {
    Piece *rule = g_hash_table_lookup(grammar->rules, name);
    if (rule == NULL) {
        rule = group_new(PIECE_CHOICE);
        g_hash_table_insert(grammar->rules, g_strdup(name), rule);
    }
    return rule;
}

static char *read_until(const char **cursor, const char *stops) {
    gsize length = strcspn(*cursor, stops);
    *cursor += length;
    return g_strndup(*cursor - length, length);
}

/* <rule>, <TERMINAL>, <!rule>, <key:rule> or <key=rule>, from after the bracket. */
static Piece *read_slot(Grammar *grammar, const char **cursor) {
    g_autofree char *name = read_until(cursor, ":=>");
    char mark = *(*cursor)++;
    if (mark != '>') {
        Piece *slot = piece_new(mark == ':' ? PIECE_NESTED : PIECE_WRITTEN, NULL);
        slot->key = g_steal_pointer(&name);
        return piece_add(slot, read_slot(grammar, cursor));
    }
    if (g_ascii_isupper(*name))
        return piece_new(PIECE_TERMINAL, g_steal_pointer(&name));
    Piece *slot = piece_new(*name == '!' ? PIECE_UNLESS : PIECE_RULE, NULL);
    slot->rule = rule_named(grammar, name + (*name == '!'));
    return slot;
}

/* {key} or {key=text}, from after the brace. */
static Piece *read_fact(const char **cursor) {
    char *key = read_until(cursor, "=}");
    *cursor += **cursor == '=';
    Piece *fact = piece_new(PIECE_FACT, read_until(cursor, "}"));
    fact->key = key;
    (*cursor)++;
    return fact;
}

static Piece *read_word(const char **cursor) {
    const char *start = *cursor;
    if (*start == '\\') {
        *cursor += 2;
        return piece_new(PIECE_WORD, g_strndup(start + 1, 1));
    }
    if (text_is_unspaced(g_utf8_get_char(start))) {
        *cursor = g_utf8_next_char(start);
        return piece_new(PIECE_WORD, g_strndup(start, (gsize)(*cursor - start)));
    }
    PieceKind kind = *start == '*' ? PIECE_ENDING : *start == '#' ? PIECE_UNIT : PIECE_WORD;
    *cursor += kind != PIECE_WORD;
    return piece_new(kind, read_until(cursor, " |()[]<>{}"));
}

static void read_choices(Grammar *grammar, const char **cursor, Piece *choice);

static Piece *read_piece(Grammar *grammar, const char **cursor) {
    char first = **cursor;
    if (strchr("<{~([", first) == NULL)
        return read_word(cursor);
    (*cursor)++;
    if (first == '<')
        return read_slot(grammar, cursor);
    if (first == '{')
        return read_fact(cursor);
    if (first == '~')
        return piece_new(PIECE_DOUBT, NULL);
    Piece *choice = group_new(PIECE_CHOICE);
    read_choices(grammar, cursor, choice);
    if (*(*cursor)++ != (first == '(' ? ')' : ']'))
        g_error("a language table has an unclosed %c", first);
    return first == '[' ? piece_add(choice, group_new(PIECE_SEQUENCE)) : choice;
}

/* Adds to `choice` what stands between the bars, up to a closing bracket or the line's end. */
static void read_choices(Grammar *grammar, const char **cursor, Piece *choice) {
    Piece *sequence = group_new(PIECE_SEQUENCE);
    piece_add(choice, sequence);
    while (**cursor != '\0' && **cursor != ')' && **cursor != ']') {
        if (**cursor == '|') {
            sequence = group_new(PIECE_SEQUENCE);
            piece_add(choice, sequence);
        }
        if (**cursor == '|' || **cursor == ' ')
            (*cursor)++;
        else
            piece_add(sequence, read_piece(grammar, cursor));
    }
}

static void read_table(Grammar *grammar, const char *table, GHashTable *entries) {
    g_auto(GStrv) lines = g_strsplit(table, "\n", -1);
    Piece *rule = NULL;
    for (char **line = lines; *line; line++) {
        const char *cursor = *line;
        if (*cursor == '\0' || *cursor == '#')
            continue;
        if (*cursor != ' ') {
            g_autofree char *name = g_strchomp(read_until(&cursor, ":="));
            if (*cursor++ == '=') {
                g_hash_table_insert(entries, g_steal_pointer(&name), g_strchug(g_strdup(cursor)));
                continue;
            }
            rule = rule_named(grammar, name);
        }
        if (rule != NULL && *cursor != '\0')
            read_choices(grammar, &cursor, rule);
        if (*cursor != '\0')
            g_error("a language table has a stray bracket: %s", *line);
    }
}

static gpointer grammar_load(gpointer unused G_GNUC_UNUSED) {
    static Grammar grammar;
    grammar.rules = g_hash_table_new(g_str_hash, g_str_equal);
    read_table(&grammar, phrasings_common, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
        grammar.entries[i] = g_hash_table_new(g_str_hash, g_str_equal);
        read_table(&grammar, tables[i], grammar.entries[i]);
    }
    return &grammar;
}

static const Grammar *grammar_get(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, grammar_load, NULL);
}

const Piece *grammar_get_rule(const char *name) {
    return g_hash_table_lookup(grammar_get()->rules, name);
}

const char *grammar_get_entry(Language language, const char *key) {
    return g_hash_table_lookup(grammar_get()->entries[language], key);
}

GPtrArray *grammar_list_undefined(void) {
    GPtrArray *names = g_ptr_array_new();
    GHashTableIter rules;
    gpointer name = NULL, rule = NULL;
    g_hash_table_iter_init(&rules, grammar_get()->rules);
    while (g_hash_table_iter_next(&rules, &name, &rule)) {
        if (((const Piece *)rule)->parts->len == 0)
            g_ptr_array_add(names, name);
    }
    return names;
}
