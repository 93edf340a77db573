/* Forms as sentences, from the `say` templates of a language table. */
#include "lib/language/sentence.h"

#include "lib/base/text.h"
#include "lib/language/grammar.h"
#include "lib/language/names.h"
#include "lib/language/tokens.h"

#include <string.h>

/* The texts for one template's <holes>. */
typedef struct {
    Language language;
    GHashTable *texts;
} Holes;

static Holes holes_new(Language language) {
    return (Holes){language, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free)};
}

/* Takes `text`; NULL leaves the hole open. */
static void put(Holes holes, const char *name, char *text) {
    if (text != NULL)
        g_hash_table_insert(holes.texts, (gpointer)name, text);
}

/* Leaves a space where Chinese meets letters or digits, or two such words meet. */
static void append_apart(GString *text, const char *more) {
    gunichar last = text->len > 0 ? g_utf8_get_char(g_utf8_prev_char(text->str + text->len)) : 0;
    gunichar next = g_utf8_get_char(more);
    gboolean meet =
        (g_unichar_isalnum(last) || last == '}') && (g_unichar_isalnum(next) || next == '{');
    if (meet && !(text_is_unspaced(last) && text_is_unspaced(next)))
        g_string_append_c(text, ' ');
    g_string_append(text, more);
}

/* The template up to `end` with its holes filled, or NULL if one is open. A [part] with an open
 * hole is left out. */
static char *fill(Holes holes, const char *at, const char *end) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (; at < end; at++) {
        if (*at != '<' && *at != '[') {
            g_autofree char *words = g_strndup(at, MIN(strcspn(at, "<["), (gsize)(end - at)));
            /* English templates hold their own spaces: 2nd has none. */
            if (g_ascii_islower(*words))
                g_string_append(text, words);
            else
                append_apart(text, words);
            at += strlen(words) - 1;
            continue;
        }
        const char *close = strchr(at, *at == '<' ? '>' : ']');
        g_autofree char *name = g_strndup(at + 1, (gsize)(close - at - 1));
        g_autofree char *part = *at == '[' ? fill(holes, at + 1, close)
                                           : g_strdup(g_hash_table_lookup(holes.texts, name));
        if (part == NULL && *at == '<')
            return NULL;
        append_apart(text, part ? part : "");
        at = close;
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

static const char *find_template(Language language, const char *group, const char *name) {
    g_autofree char *key = g_strdup_printf("say %s %s", group, name);
    return grammar_get_entry(language, key);
}

static char *word(Language language, const char *group, const char *name) {
    return g_strdup(find_template(language, group, name));
}

/* The first of the entry's templates whose holes can all be filled. Frees `holes`. */
static char *say(Holes holes, const char *group, const char *name) {
    g_auto(GStrv) templates = g_strsplit(find_template(holes.language, group, name), " | ", -1);
    char *text = NULL;
    for (char **template = templates; *template && text == NULL; template ++)
        text = fill(holes, *template, *template + strlen(*template));
    g_hash_table_unref(holes.texts);
    return text ? g_strstrip(text) : g_strdup("");
}

/* Whether `text` is read back as one token of this kind, unchanged. */
static gboolean stands_bare(const char *text, TokenKind kind) {
    g_autoptr(GArray) tokens = tokens_read(text, NULL);
    return tokens != NULL && tokens->len == 1 && g_array_index(tokens, Token, 0).kind == kind &&
           g_str_equal(g_array_index(tokens, Token, 0).text, text);
}

static char *quote(const char *pattern, Language language) {
    const char *open = find_template(language, "quote", "open");
    const char *close = find_template(language, "quote", "close");
    GString *text = g_string_new(open);
    for (const char *at = pattern; *at; at++) {
        if (*at == '\\' || *at == '\n' || g_str_has_prefix(at, open) || g_str_has_prefix(at, close))
            g_string_append_c(text, '\\');
        g_string_append_c(text, *at == '\n' ? 'n' : *at);
    }
    return g_string_free(g_string_append(text, close), FALSE);
}

char *value_format(const Value *value, Language language) {
    if (value == NULL)
        return NULL;
    if (value->is_regex)
        return value_resolve(value, NULL, NULL);
    gsize length = strlen(value->pattern);
    gboolean is_bare =
        value->is_number || (length > 0 && value_hole_length(value->pattern) == length);
    char *text = is_bare ? g_strdup(value->pattern) : quote(value->pattern, language);
    if (value->arithmetic == ARITHMETIC_NONE)
        return text;
    Holes holes = holes_new(language);
    put(holes, "value", text);
    put(holes, "operand", value_format(value->operand, language));
    return say(holes, "arithmetic", arithmetic_names[value->arithmetic]);
}

static char *ordinal_format(int ordinal, Language language) {
    if (ordinal == 0)
        return NULL;
    /* The most exact entry wins: the number, then its last two digits, then its last. */
    g_autofree char *exact =
        ordinal == ORDINAL_LAST ? g_strdup("last") : g_strdup_printf("%d", ordinal);
    g_autofree char *two = g_strdup_printf("*%02d", ordinal % 100);
    g_autofree char *one = g_strdup_printf("*%d", ordinal % 10);
    const char *const names[] = {exact, two, one, "*"};
    gsize best = 0;
    while (best + 1 < G_N_ELEMENTS(names) &&
           find_template(language, "ordinal", names[best]) == NULL)
        best++;
    Holes holes = holes_new(language);
    put(holes, "number", g_strdup(exact));
    return say(holes, "ordinal", names[best]);
}

char *region_format(const Region *region, Language language) {
    Holes holes = holes_new(language);
    if (region == NULL)
        return say(holes, "region", "page");
    put(holes, "name", value_format(region->name, language));
    put(holes, "noun", g_strdup(region->noun));
    put(holes, "ordinal", ordinal_format(region->ordinal, language));
    put(holes, "whole", region->is_whole ? word(language, "reach", "whole") : NULL);
    Holes outer = holes_new(language);
    put(outer, "region",
        say(holes, "region", region->is_mention ? "mention" : region_names[region->kind]));
    put(outer, "part", g_strdup(region->part));
    put(outer, "within", region->within ? region_format(region->within, language) : NULL);
    return say(outer, "region", "whole");
}

char *target_format(const Target *target, Language language) {
    if (target == NULL)
        return NULL;
    Holes holes = holes_new(language);
    put(holes, "role", word(language, "role", role_names[target->kind]));
    put(holes, "name", value_format(target->name, language));
    put(holes, "ordinal", ordinal_format(target->ordinal, language));
    put(holes, "next-to", value_format(target->next_to, language));
    put(holes, "region", target->region ? region_format(target->region, language) : NULL);
    put(holes, "css", target->css ? quote(target->css, language) : NULL);
    return say(holes, "target", target->focused ? "focused" : "plain");
}

static char *say_either_way(Holes holes, const char *group, const char *name, gboolean negated) {
    g_autofree char *key = g_strconcat(negated ? "not " : "", name, NULL);
    return say(holes, group, key);
}

static char *other_format(const Claim *other, Language language) {
    Holes holes = holes_new(language);
    put(holes, "label", value_format(other->label, language));
    put(holes, "place", other->region ? region_format(other->region, language) : NULL);
    return say(holes, "value", "other");
}

static char *some_format(const Claim *claim, Language language) {
    const Claim *each = claim->each;
    const Target *set = claim->target;
    const Region *region = set ? set->region : claim->region;
    gboolean is_one = !claim->value || g_str_equal(claim->value->pattern, "1");
    Holes members = holes_new(language);
    put(members, "bound", word(language, "bound", comparison_names[claim->comparison]));
    put(members, "value", value_format(claim->value, language));
    put(members, "place", region ? region_format(region, language) : NULL);
    put(members, "name", set ? value_format(set->name, language) : NULL);
    char *noun = set ? word(language, "role", role_names[set->kind])
                     : word(language, "noun", region->kind == REGION_TABLE ? "row" : "item");
    char *plural = set ? word(language, "roles", role_names[set->kind]) : NULL;
    put(members, "noun", noun);
    put(members, "nouns", is_one ? g_strdup(noun) : NULL);
    put(members, is_one ? "unused" : "nouns", plural);
    Holes holes = holes_new(language);
    put(holes, "members", say(members, "some", set ? "elements" : "rows"));
    put(holes, "one", is_one ? g_strdup("") : NULL);
    put(holes, "state", word(language, "state", state_names[each->state]));
    put(holes, "value", value_format(each->value, language));
    put(holes, "each", set ? NULL : claim_format(each, language));
    Holes compared = holes_new(language);
    put(compared, "value", value_format(each->value, language));
    put(holes, "is",
        say_either_way(compared, "compare", comparison_names[each->comparison], each->negated));
    if (set ? each->kind == CLAIM_FIELD : each->kind != CLAIM_SHOWS)
        return say(holes, "each", set ? "field" : "row");
    return say_either_way(holes, "each", claim_names[each->kind], each->negated);
}

static char *say_reach(const Claim *claim, char *said, Language language) {
    Holes holes = holes_new(language);
    put(holes, "claim", said);
    return say(holes, "reach", claim->is_drawn ? "drawn" : "plain");
}

char *claim_format(const Claim *claim, Language language) {
    if (claim->kind == CLAIM_SOME)
        return say_reach(claim, some_format(claim, language), language);
    const char *comparison = comparison_names[claim->comparison];
    Holes compared = holes_new(language), holes = holes_new(language);
    put(compared, "value",
        claim->other ? other_format(claim->other, language) : value_format(claim->value, language));
    put(holes, "is", say_either_way(compared, "compare", comparison, claim->negated));
    put(holes, "bound", word(language, "bound", comparison));
    if (claim->kind == CLAIM_SORTED && claim->comparison != COMPARE_EQUAL)
        put(holes, "direction", word(language, "direction", comparison));
    if (claim->kind == CLAIM_DONE)
        put(holes, "item", value_format(claim->region->name, language));
    if (claim->kind == CLAIM_TALLY) {
        put(holes, "name", value_format(claim->target->name, language));
        put(holes, "roles", word(language, "roles", role_names[claim->target->kind]));
        put(holes, "role", word(language, "role", role_names[claim->target->kind]));
        put(holes, "around", region_format(claim->target->region, language));
    }
    if (claim->kind == CLAIM_ELEMENTS) {
        Holes selected = holes_new(language);
        put(selected, "name", value_format(claim->region->name, language));
        put(holes, "elements", say(selected, "elements", region_names[claim->region->kind]));
        put(holes, "around", region_format(claim->region->within, language));
    }
    put(holes, "region", region_format(claim->region, language));
    put(holes, "place", claim->region ? region_format(claim->region, language) : NULL);
    put(holes, "target", target_format(claim->target, language));
    put(holes, "label", value_format(claim->label, language));
    put(holes, "value", value_format(claim->value, language));
    put(holes, "later", value_format(claim->later, language));
    put(holes, "state", word(language, "state", state_names[claim->state]));
    put(holes, "equal", claim->comparison == COMPARE_EQUAL ? g_strdup("") : NULL);
    gboolean one = claim->value != NULL && g_str_equal(claim->value->pattern, "1");
    gboolean has_rows =
        claim->kind == CLAIM_FILE_ROWS || (claim->region && claim->region->kind == REGION_TABLE);
    g_autofree char *items = g_strconcat(has_rows ? "row" : "item", one ? "" : "s", NULL);
    put(holes, "noun", g_strdup(claim->noun));
    put(holes, "items", word(language, "noun", items));
    gboolean names_row = claim->kind == CLAIM_ITEM_TEXT && claim->region->kind == REGION_ROW;
    const char *kind = names_row ? "row-text" : claim_names[claim->kind];
    g_autofree char *negative = g_strconcat("not ", kind, NULL);
    gboolean has_negative = find_template(language, "claim", negative) != NULL;
    return say_reach(claim, say_either_way(holes, "claim", kind, claim->negated && has_negative),
                     language);
}

/* Takes the strings of `parts`, and the array. */
static char *join(GPtrArray *parts, Language language) {
    g_ptr_array_add(parts, NULL);
    g_auto(GStrv) strings = (GStrv)g_ptr_array_free(parts, FALSE);
    char *text = g_strdup(strings[0]);
    for (guint i = 1; text != NULL && strings[i] != NULL; i++) {
        Holes holes = holes_new(language);
        put(holes, "first", text);
        put(holes, "second", g_strdup(strings[i]));
        text = say(holes, "list", "pair");
    }
    return text;
}

char *check_format(const Check *check, Language language) {
    if (check->claims->len > 0 && check_is_free(check))
        return g_strdup(check->text);
    GPtrArray *parts = g_ptr_array_new();
    for (guint i = 0; i < check->claims->len; i++)
        g_ptr_array_add(parts, claim_format(check->claims->pdata[i], language));
    return join(parts, language);
}

static char *name_format(const char *name, Language language) {
    if (name == NULL)
        return NULL;
    gboolean is_word = stands_bare(name, TOKEN_WORD) && g_unichar_isalnum(g_utf8_get_char(name));
    return is_word ? g_strdup(name) : quote(name, language);
}

static char *arguments_format(const GPtrArray *arguments, Language language) {
    GPtrArray *parts = g_ptr_array_new();
    for (guint i = 0; arguments != NULL && i < arguments->len; i++) {
        const Argument *argument = arguments->pdata[i];
        g_autofree char *name = name_format(argument->name, language);
        g_autofree char *value = value_format(argument->value, language);
        g_ptr_array_add(parts, g_strconcat(name, "=", value, NULL));
    }
    return join(parts, language);
}

static char *values_format(const Action *action, Language language) {
    GPtrArray *parts = g_ptr_array_new();
    g_ptr_array_add(parts, value_format(action->value, language));
    for (guint i = 0; action->more_files && i < action->more_files->len; i++)
        g_ptr_array_add(parts, value_format(action->more_files->pdata[i], language));
    return join(parts, language);
}

/* NULL for an address that could be taken for the name of a link. */
static char *address_format(const Value *value, Language language) {
    Token token = {.kind = TOKEN_WORD, .text = value->pattern};
    if (!token_is_address(&token))
        return NULL;
    gboolean is_bare = stands_bare(token.text, TOKEN_WORD) || stands_bare(token.text, TOKEN_NAMED);
    return is_bare ? g_strdup(token.text) : quote(token.text, language);
}

char *action_format(const Action *action, Language language) {
    Holes holes = holes_new(language);
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(seconds, sizeof seconds, "%g", (double)action->milliseconds / 1000);
    put(holes, action->milliseconds == 1000 ? "second" : "seconds", g_strdup(seconds));
    put(holes, "target", target_format(action->target, language));
    put(holes, "destination", target_format(action->destination, language));
    put(holes, "value", values_format(action, language));
    put(holes, "modifiers", g_strdup(action->modifiers));
    put(holes, "region", action->region ? region_format(action->region, language) : NULL);
    put(holes, "noun", g_strdup(action->noun));
    put(holes, "drawn", action->is_drawn ? g_strdup("") : NULL);
    put(holes, "status", g_strdup_printf("%d", action->status));
    put(holes, "file", value_format(action->file, language));
    put(holes, "address", action->value ? address_format(action->value, language) : NULL);
    put(holes, "name", name_format(action->name, language));
    put(holes, "check", action->check ? check_format(action->check, language) : NULL);
    put(holes, "arguments", arguments_format(action->arguments, language));
    Holes outer = holes_new(language);
    put(outer, "action", say(holes, "action", action_names[action->kind]));
    return say(outer, "action", action->optional ? "optional" : "plain");
}
