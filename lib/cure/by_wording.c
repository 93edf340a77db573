/* A claim whose words fit the page in more than one way, or nearly. */
#include "lib/bind/terms.h"
#include "lib/check/date.h"
#include "lib/cure/variants.h"
#include "lib/language/build.h"
#include "lib/page/model/naming.h"
#include "lib/page/model/pairs.h"
#include "lib/page/query/selection.h"
#include "lib/page/snapshot/hits.h"

static void replace(Value **value, const char *text) {
    value_free(*value);
    *value = value_new_literal(text);
}

/* The page's names that the written one may be a slip or a short form for. */
static void rename_subject(Doubt *doubt) {
    const Claim *claim = doubt->claim;
    const Value *name = claim->label ? claim->label : claim->target ? claim->target->name : NULL;
    g_autofree char *written =
        doubt->lacks_name && claim->kind != CLAIM_EXISTS && claim->kind != CLAIM_TIMES
            ? doubt_resolve(doubt, name)
            : NULL;
    g_autofree char *title = doubt->region && doubt->region->kind != REGION_ROW
                                 ? doubt_resolve(doubt, doubt->region->name)
                                 : NULL;
    const GPtrArray *terms = snapshot_get_terms(doubt->snapshot);
    for (guint i = 0; i < terms->len; i++) {
        const Term *term = terms->pdata[i];
        if (written && term->sense == (claim->label ? SENSE_LABEL : SENSE_CONTROL) &&
            !term->is_of_figure && names_are_near(written, term->text)) {
            Claim *variant = variant_add(doubt);
            replace(variant->label ? &variant->label : &variant->target->name, term->text);
        }
        if (title && term->sense == SENSE_SECTION && names_are_near(title, term->text)) {
            Region *region = region_copy(doubt->region);
            replace(&region->name, term->text);
            variant_add_in(doubt, region);
        }
    }
}

static Claim *add_state(Doubt *doubt, Target target, ControlState state) {
    Claim *variant = g_new(Claim, 1);
    *variant =
        (Claim){CLAIM_STATE, doubt->claim->negated, .target = target_copy(&target), .state = state};
    g_ptr_array_add(doubt->variants, variant);
    return variant;
}

static Value *regex_new(const char *before, const char *text, const char *after) {
    g_autofree char *escaped = g_regex_escape_string(text, -1);
    g_autoptr(GString) pattern = g_string_new(escaped);
    g_string_replace(pattern, "/", "\\/", 0);
    g_autofree char *written = g_strconcat("/", before, pattern->str, after, "/i", NULL);
    Value *value = value_new_literal(written);
    value->is_regex = TRUE;
    return value;
}

/* `"Tags" is "blue"` may mean one of its values or all of it; `"Version" is "1.1"` a number or a
 * text. */
static void vary_equality(Doubt *doubt, const char *wanted) {
    const Claim *claim = doubt->claim;
    const Value *value = claim->value;
    gboolean is_number = words_match("^-?\\d+(\\.\\d+)?$", value->pattern);
    if (is_number && !value->is_number)
        variant_add(doubt)->value->is_number = TRUE;
    else if (!is_number && !value->arithmetic)
        variant_add(doubt)->comparison = COMPARE_CONTAINS;
    if (g_str_equal(wanted, value->pattern) && !value->arithmetic) {
        Claim *whole = variant_add(doubt);
        value_free(whole->value);
        whole->value = regex_new("^", wanted, "$");
        whole->comparison = COMPARE_MATCHES;
    }
}

/* The label stands over choices, so the value names one of them. */
static void ask_for_choice(Doubt *doubt) {
    g_autofree char *label = doubt_resolve(doubt, doubt->claim->label);
    g_autoptr(GPtrArray) pairs = pairs_find(doubt_get_place(doubt, 0), label ? label : "");
    gboolean has_choices = pairs->len > 0 && ((const Pair *)pairs->pdata[0])->kind == PAIR_OFFER;
    Target choice = {.name = doubt->claim->value, .region = doubt->claim->region};
    const Node *node =
        has_choices ? target_find(doubt->snapshot, &choice, USE_CLICK, doubt->values, NULL) : NULL;
    if (has_choices)
        add_state(doubt, choice,
                  node && !node_can(node, USE_TICK) && node_is_control(node) ? CONTROL_SELECTED
                                                                             : CONTROL_CHECKED);
}

/* Something of that name is there, as another kind of element. */
static void take_namesake(Doubt *doubt) {
    const Claim *claim = doubt->claim;
    const Node *namesake =
        target_select(doubt_get_place(doubt, 0), claim->target, doubt->values, NULL).maybe;
    for (TargetKind kind = KIND_BUTTON; namesake && kind < KIND_COLUMN; kind++)
        if (node_is_of_kind(namesake, kind))
            variant_add(doubt)->target->kind = kind;
    if (namesake && claim->kind == CLAIM_EXISTS && claim->negated && !claim->target->ordinal) {
        Claim *absence = variant_add(doubt);
        *absence = (Claim){CLAIM_SHOWS, TRUE, g_steal_pointer(&absence->target->region),
                           absence->target, .value = g_steal_pointer(&absence->target->name)};
        g_clear_pointer(&absence->target, target_free);
    }
}

/* In a row, a dropdown's value is a column's and no text. */
static void name_column(Doubt *doubt, const char *wanted) {
    const Record *record = ((const Meaning *)doubt->meanings->pdata[0])->record;
    const GPtrArray *terms = snapshot_get_terms(doubt->snapshot);
    for (guint i = 0; record && i < record->collection->headers->len; i++) {
        const Node *header = record->collection->headers->pdata[i];
        g_autoptr(GPtrArray) cells = record_cells_under(record, header);
        g_autofree char *title = node_text(header);
        for (guint k = 0; *title && k < terms->len; k++) {
            const Term *option = terms->pdata[k];
            if (option->sense != SENSE_CELL || option->record ||
                !place_contains(cells, option->node) ||
                g_ascii_strcasecmp(option->text, wanted) != 0)
                continue;
            Claim *variant = variant_add(doubt);
            variant->kind = CLAIM_LABELLED;
            variant->label = value_new_literal(title);
        }
    }
}

/* "refundable" stands in "non-refundable": it is meant as a word of its own, or as any letters. */
static void vary_word_ends(Doubt *doubt, const char *wanted) {
    g_autoptr(GArray) hits = place_find_hits(doubt_get_place(doubt, 0), wanted);
    if (hits->len == 0 || g_array_index(hits, Hit, 0).match != MATCH_DOUBTFUL ||
        !g_str_equal(wanted, doubt->claim->value->pattern))
        return;
    Claim *variant = variant_add(doubt);
    value_free(variant->value);
    variant->kind = CLAIM_PATTERN;
    variant->comparison = COMPARE_MATCHES;
    variant->value = doubt->claim->negated    ? regex_new("", wanted, "")
                     : g_str_is_ascii(wanted) ? regex_new("(^| )(?<!not )", wanted, "( |$)")
                                              : regex_new("(?<![不未没无非])", wanted, "");
}

/* A dropdown that shows "Pick a size" holds no value. */
static void ask_for_prompt(Doubt *doubt) {
    const Node *field =
        target_find(doubt->snapshot, doubt->claim->target, USE_READ, doubt->values, NULL);
    g_autofree char *shown = field ? node_field_value(field) : NULL,
                    *wanted = doubt_resolve(doubt, doubt->claim->value);
    if (!field || !node_field_shows_prompt(field) || g_strcmp0(shown, wanted) != 0)
        return;
    Claim *variant = variant_add(doubt);
    variant->comparison = COMPARE_EMPTY;
    g_clear_pointer(&variant->value, value_free);
}

/* 02/01/2026 may be the day that is asked for, or another. */
static void spell_date(Doubt *doubt, const char *wanted) {
    g_autofree char *label = doubt_resolve(doubt, doubt->claim->label);
    g_autoptr(GPtrArray) pairs = pairs_find(doubt_get_place(doubt, 0), label ? label : "");
    const Pair *pair = pairs->len == 1 && g_str_equal(wanted, doubt->claim->value->pattern)
                           ? pairs->pdata[0]
                           : NULL;
    g_autofree char *american = NULL, *british = NULL;
    if (!pair || (date_compare(wanted, pair->value, "en-us", &american) != TRUTH_YES &&
                  date_compare(wanted, pair->value, "en-gb", &british) != TRUTH_YES))
        return;
    Claim *variant = variant_add(doubt);
    variant->comparison = COMPARE_EQUAL;
    replace(&variant->value, pair->value);
}

static void vary_done(Doubt *doubt) {
    add_state(doubt, (Target){KIND_CHECKBOX, .region = doubt->claim->region}, CONTROL_CHECKED);
    Claim *struck = variant_add(doubt);
    struck->kind = CLAIM_STRUCK;
    struck->value = g_steal_pointer(&struck->region->name);
    g_clear_pointer(&struck->region, region_free);
}

/* Where only some rows say the noun, it is a filter, and lib/bind reads it so. */
static void drop_noun(Doubt *doubt) {
    g_autofree char *lines = place_lines(doubt_get_place(doubt, 0));
    if (!((const Meaning *)doubt->meanings->pdata[0])->collection ||
        words_mention(lines, doubt->claim->noun))
        return;
    Claim *variant = variant_add(doubt);
    g_clear_pointer(&variant->noun, g_free);
    g_clear_pointer(&variant->region->noun, g_free);
}

void vary_wording(Doubt *doubt) {
    const Claim *claim = doubt->claim;
    rename_subject(doubt);
    g_autofree char *wanted = doubt_resolve(doubt, claim->value);
    if (doubt->meanings->len == 0)
        return;
    if (wanted && claim->comparison == COMPARE_EQUAL && claim->kind == CLAIM_LABELLED)
        ask_for_choice(doubt);
    if (wanted && claim->comparison == COMPARE_EQUAL &&
        (claim->kind == CLAIM_LABELLED || claim->kind == CLAIM_FIELD))
        vary_equality(doubt, wanted);
    if (claim->target && claim->target->name && claim->target->kind)
        take_namesake(doubt);
    if (wanted && claim->kind == CLAIM_SHOWS) {
        name_column(doubt, wanted);
        vary_word_ends(doubt, wanted);
    }
    if (claim->kind == CLAIM_SORTED && claim->comparison == COMPARE_EQUAL) {
        variant_add(doubt)->comparison = COMPARE_LESS;
        variant_add(doubt)->comparison = COMPARE_MORE;
    }
    if (wanted && claim->kind == CLAIM_LABELLED && claim->comparison == COMPARE_DATE)
        spell_date(doubt, wanted);
    if (claim->kind == CLAIM_FIELD && claim->comparison == COMPARE_EQUAL)
        ask_for_prompt(doubt);
    if (claim->kind == CLAIM_DONE)
        vary_done(doubt);
    if (claim->kind == CLAIM_COUNT && claim->noun && g_strcmp0(wanted, "0") != 0)
        drop_noun(doubt);
}
