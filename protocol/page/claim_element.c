/* Claims about controls and other elements. */
#include "protocol/page/claim_parts.h"
#include "protocol/page/collection.h"
#include "protocol/page/field.h"
#include "protocol/page/find.h"
#include "protocol/page/naming.h"
#include "protocol/sentence/names.h"
#include "protocol/sentence/sentence.h"

/* A state may be marked on the control, or on what wraps nothing else. */
static gboolean wears(const Node *node, const char *states) {
    const Node *outer = node->parent;
    if (node_is_marked_as(node, states) ||
        (node_has_tag(outer, "li") && node_is_marked_as(outer, states)))
        return TRUE;
    return node_has_text(node) && outer->parent && node_adds_no_text(outer, node) &&
           !node_has_role(outer, "tabpanel") && wears(outer, states);
}

static gboolean has_state(const Node *node, ControlState state) {
    if (state == CONTROL_ENABLED)
        return !(node->flags & NODE_DISABLED) && !wears(node, "disabled");
    if (state == CONTROL_REQUIRED)
        return node_attribute(node, "required") ||
               word_is_among(node_attribute(node, "aria-required"), "true");
    if (state == CONTROL_FOCUSED)
        return (node->flags & NODE_FOCUSED) != 0;
    if (state == CONTROL_CHECKED || node_is_tickable(node))
        return (node->flags & NODE_CHECKED) != 0;
    if (state == CONTROL_SELECTED)
        return node->flags & (NODE_SELECTED | NODE_PRESSED) ||
               (!node_attribute(node, "aria-selected") && wears(node, "active selected current"));
    return (node->flags & (state == CONTROL_PRESSED ? NODE_PRESSED : NODE_EXPANDED)) != 0;
}

static gboolean can_have_state(const Node *node, ControlState state) {
    if (state == CONTROL_CHECKED)
        return node_is_tickable(node);
    /* A field that says nothing may still be required by a script or by the server. */
    if (state == CONTROL_REQUIRED)
        return node_attribute(node, "required") || node_attribute(node, "aria-required");
    if (state == CONTROL_EXPANDED)
        return node_has_tag(node, "summary details") || node_attribute(node, "aria-expanded");
    return state == CONTROL_PRESSED ? node_attribute(node, "aria-pressed") != NULL
                                    : node_can(node, USE_CLICK);
}

Finding *decide_field(const Question *question, const Node *field) {
    Comparison comparison = question->claim->comparison;
    g_autofree char *value = node_field_value(field);
    if (node_field_is_unclear(field))
        return finding_blocked(
            "the field's input is empty, but its box shows words that may be its value");
    gboolean conceals = *value && word_is_among(node_attribute(field, "type"), "password");
    if (conceals && comparison != COMPARE_EMPTY)
        return finding_blocked("a password field is only checked for being empty");
    g_autofree char *wanted = name_normalize(question->wanted);
    if (comparison == COMPARE_EQUAL && !name_is(value, wanted) &&
        node_field_has_among_several(field, question->wanted))
        return finding_blocked("\"%s\" is only one part of the value \"%s\"", question->wanted,
                               value);
    gboolean only_prompts = comparison == COMPARE_EMPTY && node_field_shows_prompt(field);
    return decide_value(question,
                        conceals       ? "••••"
                        : only_prompts ? ""
                                       : value,
                        node_transcript_line(field));
}

/* Utility classes may set one of a row of buttons apart, and not say why. */
static gboolean is_only_styled_apart(const Node *node) {
    gboolean differs = FALSE;
    NODE_FOR_EACH_CHILD (peer, node->parent) {
        if (!g_str_equal(peer->tag, node->tag) || !node_is_visible(peer))
            continue;
        if (has_state(peer, CONTROL_SELECTED) || node_attribute(peer, "aria-selected") ||
            node_attribute(peer, "aria-pressed"))
            return FALSE;
        differs |= g_strcmp0(node_attribute(peer, "class"), node_attribute(node, "class")) != 0;
    }
    return differs && node_has_role(node, "button link");
}

static gboolean only_hints_at(const Node *node, ControlState state) {
    if (state == CONTROL_ENABLED)
        return has_state(node, state) && node_has_class(node, "cursor-not-allowed");
    return state == CONTROL_SELECTED && is_only_styled_apart(node);
}

static Finding *decide_element(const Question *question, const Node *node) {
    const Claim *claim = question->claim;
    if (claim->kind == CLAIM_PLACEHOLDER) {
        g_autofree char *hint = node_placeholder(node);
        return *hint ? decide_value(question, hint, node_transcript_line(node))
                     : finding_blocked("the field has no text that is marked as its placeholder");
    }
    if (claim->kind == CLAIM_FIELD)
        return decide_field(question, node);
    if (claim->state == CONTROL_CHECKED && !node_is_tickable(node) && !claim->target->name) {
        const Node *box = node_find_below(node, node_is_tickable);
        node = box ? box : node;
    }
    const char *word = state_names[claim->state];
    if (!can_have_state(node, claim->state) || only_hints_at(node, claim->state)) {
        g_autofree char *name = node_describe(question->snapshot, node);
        return finding_blocked("%s does not say whether it is %s", name, word);
    }
    if (node->flags & NODE_MIXED &&
        (claim->state == CONTROL_CHECKED || claim->state == CONTROL_SELECTED))
        return finding_blocked("the checkbox shows a dash, so it is checked only in part");
    gboolean is_so = has_state(node, claim->state);
    return decided(question, is_so, node_transcript_line(node),
                   g_strconcat(claim->negated ? "not " : "", word, NULL),
                   g_strconcat(is_so ? "" : "not ", word, NULL));
}

static gboolean names_unmarked_column(const Question *question, const Place *place) {
    for (guint i = 0; i < place->len; i++)
        if (node_is_table(place->pdata[i]) || node_find_below(place->pdata[i], node_is_table))
            return FALSE;
    g_autoptr(GPtrArray) texts =
        target_find_all(question->snapshot, &(Target){.name = question->claim->target->name},
                        USE_READ, question->values, NULL);
    return texts && texts->len > 0;
}

static Finding *decide_existence(const Question *question, const Place *place, const Node *node) {
    const Target *target = question->claim->target;
    g_autofree char *name = target_format(target, LANGUAGE_ENGLISH);
    if (node) {
        gboolean has_line = node_can(node, USE_CLICK) || node_is_of_kind(node, KIND_IMAGE);
        g_autoptr(GPtrArray) own = place_new(node);
        return decided(question, TRUE, has_line ? node_transcript_line(node) : quote_place(own),
                       g_strdup("none"), g_steal_pointer(&name));
    }
    if (target->kind == KIND_COLUMN && names_unmarked_column(question, place))
        return finding_blocked("those words are there, but nothing marks them as a column's title");
    gboolean may_be_listed =
        target->kind == KIND_LINK || (!target->kind && is_listing(target->region));
    Finding *doubt = doubt_completeness(place, may_be_listed);
    if (!doubt && (target->kind == KIND_COLUMN || is_listing(target->region)))
        doubt = doubt_columns(place);
    return doubt ? doubt
                 : decided(question, FALSE, quote_place(place), g_steal_pointer(&name),
                           g_strdup("none"));
}

Finding *decide_target(const Question *question, const Place *place) {
    const Claim *claim = question->claim;
    g_autoptr(GPtrArray) around = place ? NULL : content_place(question);
    gboolean is_region = !claim->target->name && !claim->target->kind;
    if (claim->kind == CLAIM_EXISTS && (!place || is_region))
        return decide_existence(question, place ? place : around, place ? place->pdata[0] : NULL);
    if (!place)
        return decide_missing_row(question);
    Target target = *claim->target;
    if (claim->kind == CLAIM_FIELD || claim->kind == CLAIM_PLACEHOLDER)
        target.kind = KIND_FIELD;
    Use use = claim->kind == CLAIM_STATE && claim->state == CONTROL_CHECKED ? USE_TICK : USE_READ;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) nodes =
        target_find_all(question->snapshot, &target, use, question->values, &error);
    if (!nodes)
        return finding_blocked("%s", error->message);
    if (claim->kind == CLAIM_EXISTS)
        return decide_existence(question, place, nodes->len ? nodes->pdata[0] : NULL);
    Finding *finding = NULL;
    for (guint i = 0; i < nodes->len; i++)
        finding = finding_agree(finding, decide_element(question, nodes->pdata[i]));
    if (!finding && claim->kind == CLAIM_FIELD)
        finding = decide_group_of_choices(question, place);
    if (!finding) {
        target_find(question->snapshot, &target, use, question->values, &error);
        finding = finding_blocked("%s", error->message);
        finding->subject_absent = TRUE;
    }
    Finding *doubt =
        claim->kind == CLAIM_FIELD && (claim->negated || claim->comparison == COMPARE_EMPTY)
            ? doubt_completeness(place, FALSE)
            : NULL;
    return doubt ? finding_agree(finding, doubt) : finding;
}
