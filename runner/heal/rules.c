#include "runner/heal/rules.h"

#include "lib/base/text.h"
#include "lib/page/snapshot/node.h"
#include "runner/memory/matcher.h"

#include <string.h>

/* Below this, two names have nothing to do with each other. */
#define RELATED_NAMES 0.4
#define SAME_SECTION 0.7
#define LONGEST_TERSE_NAME 3

static gboolean same_text(const char *a, const char *b) {
    return a && b && g_ascii_strcasecmp(a, b) == 0;
}

static gboolean same_property(const Element *a, const Element *b, Property property) {
    return same_text(a->properties[property], b->properties[property]);
}

static gboolean conflict(const Element *a, const Element *b, Property property) {
    return a->properties[property] && b->properties[property] && !same_property(a, b, property);
}

gboolean rules_know_as_other(const Variant *old, const Element *candidate) {
    const char *name = candidate->properties[PROPERTY_NAME];
    gboolean known = FALSE;
    for (char **other = old->others; *other && !known; other++)
        known = same_text(*other, name ? name : candidate->properties[PROPERTY_HINTS]);
    if (!known || !same_property(old->element, candidate, name ? PROPERTY_NAME : PROPERTY_HINTS))
        return known;
    /* It had a namesake. Rows tell those apart; elsewhere the heading over them must. */
    const Element *was = old->element;
    if (old->row)
        return FALSE;
    return conflict(was, candidate, PROPERTY_ADDRESS) || conflict(was, candidate, PROPERTY_ID) ||
           words_similarity(element_words(was, PROPERTY_SECTION),
                            element_words(candidate, PROPERTY_SECTION)) < SAME_SECTION;
}

gboolean rules_keep_row(const Variant *old, const Snapshot *snapshot, const Node *node) {
    const Node *row = old->row ? node_find_row(node) : NULL;
    for (guint i = row ? row->index : 0; row && i < row->end; i++) {
        const Node *part = snapshot->nodes->pdata[i];
        g_autofree char *text = *part->text ? text_squeeze(part->text) : NULL;
        if (same_text(text, old->row))
            return TRUE;
    }
    return !old->row;
}

static char *get_form_path(const Element *element) {
    const char *path = element->properties[PROPERTY_PATH];
    const char *form = path ? strstr(path, "/form[") : NULL;
    return form ? g_strndup(path, form - path + strcspn(form, "]")) : NULL;
}

gboolean rules_change_form(const Element *old, const Element *new) {
    g_autofree char *before = get_form_path(old), *now = get_form_path(new);
    return g_strcmp0(old->properties[PROPERTY_SECTION], new->properties[PROPERTY_SECTION]) != 0 &&
           g_strcmp0(before, now) != 0 && !elements_share_identifier(old, new);
}

gboolean rules_add_only_a_count(const char *name, const char *label) {
    return name && label && g_ascii_strncasecmp(label, name, strlen(name)) == 0 &&
           g_regex_match_simple("^(\\s+\\d+\\+?|\\s*[(（]\\d+[)）])+$", label + strlen(name), 0, 0);
}

/* Its name; for an icon, what its attributes say. */
static Words *meaning_of(const Element *element) {
    if (element_words(element, PROPERTY_NAME)->count)
        return words_new(element->properties[PROPERTY_NAME]);
    static const Property sources[] = {PROPERTY_HINTS, PROPERTY_ID, PROPERTY_TEST_ID,
                                       PROPERTY_FIELD_NAME, PROPERTY_CLASSES};
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++)
        if (element->properties[sources[i]])
            g_string_append_printf(text, "%s ", element->properties[sources[i]]);
    return words_from_code(text->str);
}

gboolean rules_newly_harm(const Variant *old, const Element *candidate) {
    g_autoptr(Words) before = meaning_of(old->element);
    g_autoptr(Words) after = meaning_of(candidate);
    return (words_traits_beyond(after, before) & TRAIT_HARMS) != 0;
}

gboolean rules_relate_titles(const char *old, const char *new) {
    g_autoptr(Words) before = words_new(old);
    g_autoptr(Words) after = words_new(new);
    return words_similarity(before, after) >= RELATED_NAMES && !words_swap_subject(before, after) &&
           !words_differ_in_number(before, after);
}

gboolean rules_identify(const Element *old, const Element *new) {
    gboolean in_place =
        same_property(old, new, PROPERTY_PATH) && !conflict(old, new, PROPERTY_CLASSES) &&
        !conflict(old, new, PROPERTY_FIELD_NAME) && !conflict(old, new, PROPERTY_ADDRESS);
    return elements_share_identifier(old, new) || same_property(old, new, PROPERTY_ADDRESS) ||
           (in_place && elements_differ_in_language(old, new));
}

/* Whether `after` says nothing that `before` and the row do not: "Remove Milk" for "Delete". */
static gboolean says_no_more(const Words *after, const Variant *old) {
    const char *name = old->element->properties[PROPERTY_NAME];
    g_autofree char *text = g_strjoin(" ", name ? name : "", old->row, NULL);
    g_autoptr(Words) before = words_new(text);
    return words_coverage(after, before) > 0.85;
}

/* "Reports new" and "Inbox 3": a link to a place, with a badge after its name. */
static gboolean wears_badge(const Element *old, const Element *new, const Words *before,
                            const Words *after) {
    const char *name = old->properties[PROPERTY_NAME], *longer = new->properties[PROPERTY_NAME];
    return name && longer && new->properties[PROPERTY_ADDRESS] && !(before->traits & TRAIT_VERB) &&
           after->count == before->count + 1 && g_str_has_prefix(longer, name);
}

/* "Manager email" for "Email", "Add user group" for "Add user": a thing that the old name, its
 * hints and its heading did not speak of. A bare verb had left its object open. */
static gboolean names_another_thing(const Variant *old, const Words *before, const Words *after) {
    char *const *was = old->element->properties;
    g_autofree char *text =
        g_strjoin(" ", was[PROPERTY_NAME], was[PROPERTY_HINTS] ? was[PROPERTY_HINTS] : "",
                  was[PROPERTY_SECTION] ? was[PROPERTY_SECTION] : "", old->row, NULL);
    g_autoptr(Words) known = words_new(text);
    g_autoptr(Words) nothing = words_new("");
    return words_add_subject(before, nothing) && !words_add_subject(before, after) &&
           words_add_subject(after, known);
}

static const char *object_to_deed(const Variant *old, const Element *new, const Words *before,
                                  const Words *after, gboolean identified) {
    if (words_traits_beyond(after, before) & TRAIT_NARROWS)
        return "its name asks for more, or for something else";
    if (wears_badge(old->element, new, before, after))
        return NULL;
    /* An id outlives a change of purpose, so it only excuses a plain "Continue" or "OK". */
    if (words_add_verb(after, before, identified ? TRAIT_AFFIRMS : 0) &&
        (before->traits & TRAIT_VERB || !identified))
        return "it does something else";
    gboolean both_named = new->properties[PROPERTY_NAME] && old->element->properties[PROPERTY_NAME];
    if (after->traits & TRAIT_HARMS && both_named && !says_no_more(after, old) &&
        !(identified && elements_differ_in_language(old->element, new)))
        return "it may destroy something else";
    if (identified)
        return NULL;
    if ((before->traits & TRAIT_VERB && !(after->traits & TRAIT_VERB)) ||
        words_traits_beyond(before, after) & TRAIT_NARROWS)
        return "it does not say that it does the same";
    if (both_named && !says_no_more(after, old) && conflict(old->element, new, PROPERTY_SECTION) &&
        words_similarity(element_words(old->element, PROPERTY_SECTION),
                         element_words(new, PROPERTY_SECTION)) < RELATED_NAMES)
        return "it names something else, under another heading";
    return NULL;
}

/* "Company" for "Phone", "Weight (lb)" for "Weight (kg)", "Hide my email" for "Show my email". A
 * longer name is a prompt, whose words may change freely. */
static gboolean names_another_field(const Words *before, const Words *after, Use use) {
    gboolean swaps_a_word = MAX(before->count, after->count) <= LONGEST_TERSE_NAME &&
                            words_swap_subject(before, after) &&
                            words_have_stranger(before, after) &&
                            words_have_stranger(after, before);
    return words_name_other_things(before, after) || swaps_a_word ||
           (use == USE_TICK && words_add_verb(after, before, 0) &&
            words_have_stranger(before, after) && words_overlap(before, after) > 0);
}

gboolean rules_only_navigates(const Element *element) {
    const char *address = node_attribute(element->node, "href");
    return address && *address != '#' && !g_str_has_prefix(address, "javascript:");
}

static gboolean was_submit(const Element *old) {
    const char *type = old->properties[PROPERTY_TYPE], *path = old->properties[PROPERTY_PATH];
    return path && strstr(path, "/form[") &&
           (type ? same_text(type, "submit") : same_text(old->properties[PROPERTY_TAG], "button"));
}

/* What no id, picture or request can outweigh. */
static const char *object_outright(const Element *was, const Element *candidate,
                                   const Words *before, const Words *after, Use use) {
    Traits gained = words_traits_beyond(after, before), lost = words_traits_beyond(before, after);
    if (gained & TRAIT_HARMS)
        return "its name is destructive";
    if (gained & TRAIT_CANCELS)
        return "its name cancels";
    if ((gained | lost) & TRAIT_NEGATES ||
        names_are_opposed(was->properties[PROPERTY_NAME], candidate->properties[PROPERTY_NAME]))
        return "its name says the opposite";
    gboolean both_named = was->properties[PROPERTY_NAME] && candidate->properties[PROPERTY_NAME];
    if (both_named && words_differ_in_number(before, after))
        return "its name has another number";
    if (both_named && use != USE_TYPE && words_swap_subject(before, after))
        return "its name is about something else";
    return was_submit(was) && rules_only_navigates(candidate) ? "it is a link, and sends no form"
                                                              : NULL;
}

const char *rules_object_despite_request(const Variant *old, const Element *candidate,
                                         gboolean carries_values) {
    g_autoptr(Words) before = meaning_of(old->element);
    g_autoptr(Words) after = meaning_of(candidate);
    const char *objection = object_outright(old->element, candidate, before, after, USE_CLICK);
    if (objection)
        return objection;
    if (words_traits_beyond(after, before) & TRAIT_NARROWS)
        return "its name asks for more, or for something else";
    /* One address may serve "Show" and "Hide" in turn. */
    if (!carries_values && before->traits & TRAIT_VERB &&
        words_add_verb(after, before, TRAIT_AFFIRMS))
        return "it does something else";
    return rules_only_navigates(candidate) && !old->element->properties[PROPERTY_ADDRESS]
               ? "it is a link"
               : NULL;
}

static const char *object(const Variant *old, const Element *candidate, Use use,
                          gboolean looks_same, gboolean identified) {
    const Element *was = old->element;
    g_autoptr(Words) before = meaning_of(was);
    g_autoptr(Words) after = meaning_of(candidate);
    const char *objection = object_outright(was, candidate, before, after, use);
    if (objection)
        return objection;
    Traits gained = words_traits_beyond(after, before), lost = words_traits_beyond(before, after);
    gboolean both_named = was->properties[PROPERTY_NAME] && candidate->properties[PROPERTY_NAME];
    if (both_named && use != USE_CLICK && names_another_field(before, after, use))
        return "its name is that of another field";
    if (!candidate->properties[PROPERTY_NAME] && looks_same)
        return NULL;
    double likeness = both_named
                          ? words_similarity(before, after)
                          : MAX(words_coverage(before, after), words_coverage(after, before));
    if (!identified && !looks_same && likeness < RELATED_NAMES)
        return "it has only its place in common with it";
    if (!identified && both_named && names_another_thing(old, before, after) &&
        !wears_badge(was, candidate, before, after))
        return "its name is about something narrower";
    if (use == USE_CLICK)
        return object_to_deed(old, candidate, before, after, identified);
    if (!identified && both_named && (gained | lost) & (TRAIT_NARROWS | TRAIT_VERB))
        return "its name asks for something else";
    if (conflict(was, candidate, PROPERTY_FIELD_NAME) && !identified && likeness < 0.7)
        return "it is sent under another name";
    return NULL;
}

const char *rules_object(const Variant *old, const Element *candidate, Use use,
                         gboolean looks_same) {
    return object(old, candidate, use, looks_same, rules_identify(old->element, candidate));
}

gboolean rules_keep_deed(const Variant *old, const Element *candidate, gboolean looks_same) {
    const Element *was = old->element;
    const char *name = was->properties[PROPERTY_NAME],
               *label = candidate->properties[PROPERTY_NAME];
    if (same_text(name, label) || rules_add_only_a_count(name, label) ||
        (node_link_address(candidate->node) && same_property(was, candidate, PROPERTY_ADDRESS)))
        return TRUE;
    /* Two icons are compared by what they show, not by an id that both have. */
    if (!name && !label && !looks_same)
        return words_overlap(element_words(was, PROPERTY_HINTS),
                             element_words(candidate, PROPERTY_HINTS)) > 0 &&
               !object(old, candidate, USE_CLICK, FALSE, FALSE);
    return !object(old, candidate, USE_CLICK, looks_same, FALSE);
}
