#include "lib/language/match.h"

#include "lib/language/grammar.h"
#include "lib/language/keys.h"

#include <string.h>

enum { COST_DOUBT = 3, COST_FREE_WORD = 10 };

/* A list that grows at its end, and that readings share. With no key, `inner` is spliced in. */
typedef struct Facts Facts;
struct Facts {
    const Facts *earlier, *inner;
    const char *key, *text;
    guint from, to; /* if they differ, these tokens as written are the text */
};

/* One way to read the tokens before `end`. */
typedef struct {
    guint end, cost;
    const Facts *facts;
} Reading;

typedef struct {
    const char *text;
    const Token *tokens;
    guint count;
    gboolean capitals_stand_out;
    gboolean has_characters; /* of an unspaced script, among which any spaced word stands out */
    GHashTable **known;      /* for each position, rule to its Readings from there */
    GPtrArray *facts;
    Effort *effort;
} Matcher;

static void match(Matcher *matcher, const Piece *piece, Reading from, GArray *out);

static GArray *readings_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Reading));
}

/* Only the best reading up to each token is kept, so the work is polynomial. */
static void keep(Matcher *matcher, GArray *readings, Reading reading) {
    matcher->effort->steps_left -= 1 + readings->len / 16;
    for (guint i = 0; i < readings->len; i++) {
        Reading *rival = &g_array_index(readings, Reading, i);
        if (rival->end == reading.end) {
            if (reading.cost < rival->cost)
                *rival = reading;
            return;
        }
    }
    g_array_append_val(readings, reading);
}

static const Facts *facts_add(Matcher *matcher, const Facts *earlier, Facts added) {
    added.earlier = earlier;
    Facts *facts = g_memdup2(&added, sizeof added);
    g_ptr_array_add(matcher->facts, facts);
    return facts;
}

static gboolean is_code(const Token *token) {
    return token->kind == TOKEN_WORD && strlen(token->text) > 1 &&
           strpbrk(token->text, "0123456789@._/") != NULL;
}

static gboolean is_key(const Token *token) {
    g_autofree char *name = key_normalize(token->text);
    return name != NULL;
}

static gboolean is_status(const Token *token) {
    return token->kind == TOKEN_NUMBER && strlen(token->text) == 3 && *token->text >= '1' &&
           *token->text <= '5' && strchr(token->text, '.') == NULL;
}

/* What it costs to take the token as one of the class, or -1 if it is none. */
static int terminal_cost(const Matcher *matcher, const char *class, guint position) {
    const Token *token = &matcher->tokens[position];
    gunichar first = g_utf8_get_char(token->text);
    gboolean is_word = token->kind == TOKEN_WORD;
    if (g_str_equal(class, "WORD"))
        return is_word && g_unichar_isalnum(first) ? COST_FREE_WORD : -1;
    if (g_str_equal(class, "CHARACTER"))
        return token->kind == TOKEN_CHARACTER ? COST_FREE_WORD : -1;
    if (g_str_equal(class, "CAPITAL")) {
        gboolean stands_out =
            matcher->has_characters || (position > 0 && matcher->capitals_stand_out);
        return is_word && stands_out && g_unichar_isupper(first) ? COST_FREE_WORD - 1 : -1;
    }
    if (g_str_equal(class, "CODE"))
        return is_code(token) ? COST_FREE_WORD - 1 : -1;
    if (g_str_equal(class, "PROSE"))
        return token->kind == TOKEN_QUOTED && !strpbrk(token->text, "0123456789{") ? 0 : -1;
    gboolean fits = (g_str_equal(class, "QUOTED") && token->kind == TOKEN_QUOTED) ||
                    (g_str_equal(class, "PATTERN") && token->kind == TOKEN_PATTERN) ||
                    (g_str_equal(class, "NAMED") && token->kind == TOKEN_NAMED) ||
                    (g_str_equal(class, "NUMBER") && token->kind == TOKEN_NUMBER) ||
                    (g_str_equal(class, "ADDRESS") && token_is_address(token)) ||
                    (g_str_equal(class, "STATUS") && is_status(token)) ||
                    (g_str_equal(class, "MODIFIER") && keys_are_modifiers(token->text)) ||
                    (g_str_equal(class, "KEY") && is_key(token));
    return fits ? 0 : -1;
}

static int token_cost(const Matcher *matcher, const Piece *piece, guint position) {
    if (position == matcher->count)
        return -1;
    const Token *token = &matcher->tokens[position];
    if (piece->kind == PIECE_WORD)
        return g_str_equal(token->folded, piece->text) ? 0 : -1;
    if (piece->kind == PIECE_TERMINAL)
        return terminal_cost(matcher, piece->text, position);
    if (token->kind != TOKEN_WORD)
        return -1;
    if (piece->kind == PIECE_UNIT) {
        gsize digits = strspn(token->folded, "0123456789.");
        return digits > 0 && g_str_equal(token->folded + digits, piece->text) ? 0 : -1;
    }
    gboolean plain = strspn(token->folded, G_CSET_a_2_z) == strlen(token->folded);
    gboolean has_stem = strlen(token->folded) >= strlen(piece->text) + 2;
    return plain && has_stem && g_str_has_suffix(token->folded, piece->text) ? COST_DOUBT : -1;
}

static void match_token(Matcher *matcher, const Piece *piece, Reading from, GArray *out) {
    int cost = token_cost(matcher, piece, from.end);
    if (cost < 0)
        return;
    if (piece->kind == PIECE_TERMINAL || piece->kind == PIECE_UNIT) {
        Facts token = {.key = "token", .text = matcher->tokens[from.end].text};
        from.facts = facts_add(matcher, from.facts, token);
    }
    from.end++;
    from.cost += (guint)cost;
    if (cost == 0)
        matcher->effort->reached = MAX(matcher->effort->reached, from.end);
    keep(matcher, out, from);
}

static const GArray *rule_readings(Matcher *matcher, const Piece *rule, guint position) {
    GArray *readings = g_hash_table_lookup(matcher->known[position], rule);
    if (readings == NULL) {
        readings = readings_new();
        match(matcher, rule, (Reading){.end = position}, readings);
        g_hash_table_insert(matcher->known[position], (gpointer)rule, readings);
    }
    return readings;
}

/* Goes on from `from` with each of `readings`, their facts wrapped as `slot` says. */
static void go_on(Matcher *matcher, const Piece *slot, Reading from, const GArray *readings,
                  GArray *out) {
    for (guint i = 0; i < readings->len; i++) {
        Reading next = g_array_index(readings, Reading, i);
        Facts added = {.key = slot->key, .inner = next.facts};
        if (slot->kind == PIECE_WRITTEN)
            added = (Facts){.key = slot->key, .from = from.end, .to = next.end};
        next.cost += from.cost;
        next.facts = added.key || added.inner ? facts_add(matcher, from.facts, added) : from.facts;
        keep(matcher, out, next);
    }
}

static void match_slot(Matcher *matcher, const Piece *slot, Reading from, GArray *out) {
    g_autoptr(GArray) readings = readings_new();
    match(matcher, slot->parts->pdata[0], (Reading){.end = from.end}, readings);
    go_on(matcher, slot, from, readings, out);
}

static void match_unless(Matcher *matcher, const Piece *piece, Reading from, GArray *out) {
    guint reached = matcher->effort->reached;
    if (rule_readings(matcher, piece->rule, from.end)->len == 0)
        keep(matcher, out, from);
    matcher->effort->reached = reached;
}

static void match_sequence(Matcher *matcher, const GPtrArray *parts, Reading from, GArray *out) {
    const Piece *first = parts->len > 0 ? parts->pdata[0] : NULL;
    /* Most phrasings fail at their first word: spare them the arrays. */
    if (first != NULL && first->kind == PIECE_WORD && token_cost(matcher, first, from.end) < 0)
        return;
    g_autoptr(GArray) current = readings_new();
    g_array_append_val(current, from);
    for (guint i = 0; i < parts->len && current->len > 0; i++) {
        GArray *next = readings_new();
        for (guint j = 0; j < current->len; j++)
            match(matcher, parts->pdata[i], g_array_index(current, Reading, j), next);
        g_array_unref(current);
        current = next;
    }
    for (guint j = 0; j < current->len; j++)
        keep(matcher, out, g_array_index(current, Reading, j));
}

static void match(Matcher *matcher, const Piece *piece, Reading from, GArray *out) {
    if (--matcher->effort->steps_left <= 0)
        return;
    switch (piece->kind) {
    case PIECE_RULE:
        go_on(matcher, piece, from, rule_readings(matcher, piece->rule, from.end), out);
        break;
    case PIECE_UNLESS:
        match_unless(matcher, piece, from, out);
        break;
    case PIECE_NESTED:
    case PIECE_WRITTEN:
        match_slot(matcher, piece, from, out);
        break;
    case PIECE_FACT:
        from.facts =
            facts_add(matcher, from.facts, (Facts){.key = piece->key, .text = piece->text});
        keep(matcher, out, from);
        break;
    case PIECE_DOUBT:
        from.cost += COST_DOUBT;
        keep(matcher, out, from);
        break;
    case PIECE_SEQUENCE:
        match_sequence(matcher, piece->parts, from, out);
        break;
    case PIECE_CHOICE:
        for (guint i = 0; i < piece->parts->len; i++)
            match(matcher, piece->parts->pdata[i], from, out);
        break;
    default:
        match_token(matcher, piece, from, out);
    }
}

static void facts_write(const Matcher *matcher, const Facts *facts, cJSON *object) {
    if (facts == NULL)
        return;
    facts_write(matcher, facts->earlier, object);
    if (g_strcmp0(facts->key, "aside") == 0)
        return;
    if (facts->from != facts->to) {
        gsize start = matcher->tokens[facts->from].start, end = matcher->tokens[facts->to - 1].end;
        g_autofree char *written = g_strndup(matcher->text + start, end - start);
        cJSON_AddStringToObject(object, facts->key, written);
    } else if (facts->text != NULL) {
        cJSON_AddStringToObject(object, facts->key, facts->text);
    } else {
        cJSON *inner = facts->key ? cJSON_AddObjectToObject(object, facts->key) : object;
        facts_write(matcher, facts->inner, inner);
    }
}

/* In a sentence that is all in capitals, a capital marks no name. */
static gboolean capitals_stand_out(const Token *tokens, guint count) {
    for (guint i = 0; i < count; i++) {
        gboolean lower = g_unichar_islower(g_utf8_get_char(tokens[i].text));
        if (tokens[i].kind == TOKEN_CHARACTER || (tokens[i].kind == TOKEN_WORD && lower))
            return TRUE;
    }
    return count == 2;
}

static Matcher matcher_new(const char *text, const GArray *tokens, Effort *effort) {
    Matcher matcher = {.text = text,
                       .tokens = (const Token *)(gconstpointer)tokens->data,
                       .count = tokens->len,
                       .known = g_new(GHashTable *, tokens->len + 1),
                       .facts = g_ptr_array_new_with_free_func(g_free),
                       .effort = effort};
    for (guint i = 0; i <= matcher.count; i++)
        matcher.known[i] = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    matcher.capitals_stand_out = capitals_stand_out(matcher.tokens, matcher.count);
    for (guint i = 0; i < matcher.count; i++)
        matcher.has_characters |= matcher.tokens[i].kind == TOKEN_CHARACTER;
    effort->reached = 0;
    return matcher;
}

static void matcher_clear(Matcher *matcher) {
    for (guint i = 0; i <= matcher->count; i++)
        g_hash_table_unref(matcher->known[i]);
    g_free(matcher->known);
    g_ptr_array_unref(matcher->facts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matcher, matcher_clear)

static cJSON *write_reading(const Matcher *matcher, const Reading *reading) {
    cJSON *object = cJSON_CreateObject();
    facts_write(matcher, reading->facts, object);
    return object;
}

cJSON *match_rule(const char *rule, const char *text, const GArray *tokens, Effort *effort) {
    g_auto(Matcher) matcher = matcher_new(text, tokens, effort);
    const GArray *readings = rule_readings(&matcher, grammar_get_rule(rule), 0);
    /* A search that was cut short may have missed the better reading. */
    for (guint i = 0; i < readings->len && effort->steps_left > 0; i++)
        if (g_array_index(readings, Reading, i).end == tokens->len)
            return write_reading(&matcher, &g_array_index(readings, Reading, i));
    return NULL;
}

void match_everywhere(const char *const *rules, const char *text, const GArray *tokens,
                      Effort *effort, MatchFound found, gpointer data) {
    g_auto(Matcher) matcher = matcher_new(text, tokens, effort);
    for (guint from = 0; from < tokens->len; from++)
        for (guint rule = 0; rules[rule] != NULL; rule++) {
            const GArray *readings = rule_readings(&matcher, grammar_get_rule(rules[rule]), from);
            for (guint i = 0; i < readings->len; i++) {
                const Reading *reading = &g_array_index(readings, Reading, i);
                g_autoptr(cJSON) facts = write_reading(&matcher, reading);
                if (reading->end > from)
                    found(data, rule, from, reading->end, facts);
            }
        }
}
