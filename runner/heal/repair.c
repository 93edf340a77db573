#include "runner/heal/repair.h"

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/page/model/section.h"
#include "lib/page/snapshot/node.h"
#include "runner/act/controls.h"
#include "runner/heal/menus.h"
#include "runner/heal/rules.h"
#include "runner/memory/holes.h"
#include "runner/memory/matcher.h"
#include "runner/memory/variant.h"

#include <string.h>

/* A candidate that is chosen for its name or its markup must still be this like the remembered one.
 */
#define LEAST_RESEMBLANCE 0.45
#define MOST_ORDINALS 12

/* The work of one repair_find. */
typedef struct {
    const Loss *loss;
    GPtrArray *variants;   /* Variant, filled; a sketch from the target if none is remembered */
    GPtrArray *looks;      /* their Elements */
    GPtrArray *candidates; /* Element, lent */
    char *name;            /* the target's, filled; may be NULL */
} Search;

static void search_clear(Search *search) {
    g_ptr_array_unref(search->variants);
    g_ptr_array_unref(search->looks);
    g_ptr_array_unref(search->candidates);
    g_free(search->name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

TargetKind kind_of_role(const char *role) {
    static const struct {
        const char *role;
        TargetKind kind;
    } kinds[] = {{"button", KIND_BUTTON},   {"link", KIND_LINK},      {"checkbox", KIND_CHECKBOX},
                 {"switch", KIND_CHECKBOX}, {"radio", KIND_RADIO},    {"tab", KIND_TAB},
                 {"option", KIND_OPTION},   {"combobox", KIND_FIELD}, {"textbox", KIND_FIELD},
                 {"searchbox", KIND_FIELD}};
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_strcmp0(role, kinds[i].role) == 0)
            return kinds[i].kind;
    return KIND_ANY;
}

static TargetKind node_kind(const Node *node) {
    return node->flags & NODE_EDITABLE ? KIND_FIELD : kind_of_role(node->role);
}

static Variant *sketch(const char *name) {
    Variant *variant = variant_new(element_new());
    element_set(variant->element, PROPERTY_NAME, name);
    return variant;
}

static Search search_begin(const Loss *loss) {
    Search search = {loss, g_ptr_array_new_with_free_func((GDestroyNotify)variant_free),
                     g_ptr_array_new(), g_ptr_array_new()};
    if (loss->target->name)
        search.name = holes_fill(loss->target->name->pattern, loss->values);
    for (guint i = 0; loss->entry && i < loss->entry->variants->len; i++)
        g_ptr_array_add(search.variants,
                        variant_fill(loss->entry->variants->pdata[i], loss->values));
    if (!loss->entry)
        g_ptr_array_add(search.variants, sketch(search.name));
    for (guint i = 0; i < search.variants->len; i++)
        g_ptr_array_add(search.looks, ((Variant *)search.variants->pdata[i])->element);
    return search;
}

static gboolean names_row(const Region *region) {
    return region && (region->kind == REGION_ROW || names_row(region->within));
}

gboolean repair_find_scope(const Loss *loss, const Node **scope, GError **error) {
    const Region *region = loss->target->region;
    *scope = region ? region_find(loss->snapshot, region, loss->values, NULL) : NULL;
    /* Only what is remembered can stand in for a region that is gone, and nothing for a row. */
    if (region && !*scope && (names_row(region) || !loss->entry))
        return rb_fail(error, RB_ERROR_MISSING, "the part of the page that held it is not there");
    return TRUE;
}

static gboolean is_taken(const Loss *loss, const char *name) {
    for (guint i = 0; name && loss->taken && i < loss->taken->len; i++)
        if (g_ascii_strcasecmp(loss->taken->pdata[i], name) == 0)
            return TRUE;
    return FALSE;
}

static gboolean is_other_control(const Search *search, const Element *candidate) {
    const char *name = candidate->properties[PROPERTY_NAME];
    gboolean known = is_taken(search->loss, name);
    for (guint i = 0; i < search->variants->len; i++) {
        const Variant *variant = search->variants->pdata[i];
        gboolean is_other = rules_know_as_other(variant, candidate);
        if (name && !is_other && !g_strcmp0(name, variant->element->properties[PROPERTY_NAME]))
            return FALSE;
        known |= is_other;
    }
    return known;
}

/* A name that is made of a run's values is data, and other data is another thing. */
static gboolean holds_values(const Search *search, const Element *candidate) {
    const Value *name = search->loss->target->name;
    if (!name || !strchr(name->pattern, '{'))
        return TRUE;
    g_autoptr(GPtrArray) holes = g_ptr_array_new_with_free_func(g_free);
    value_add_names(name, holes);
    for (guint i = 0; i < holes->len; i++) {
        g_autoptr(Words) value =
            words_new(g_hash_table_lookup(search->loss->values, holes->pdata[i]));
        const Words *label = element_words(candidate, PROPERTY_NAME);
        /* Synonyms do not count here. */
        if (words_coverage(value, label) < 1)
            return FALSE;
    }
    return TRUE;
}

static gboolean keeps_row(const Search *search, const Node *node) {
    const Loss *loss = search->loss;
    /* Then the target itself says which row it means. */
    if (loss->revealed || names_row(loss->target->region))
        return TRUE;
    for (guint i = 0; i < search->variants->len; i++)
        if (rules_keep_row(search->variants->pdata[i], loss->snapshot, node))
            return TRUE;
    return FALSE;
}

static gboolean is_among(const GPtrArray *nodes, const Node *node) {
    return !nodes || g_ptr_array_find((GPtrArray *)nodes, node, NULL);
}

static void gather(Search *search, const GPtrArray *elements, const Node *scope) {
    const Loss *loss = search->loss;
    for (guint i = 0; i < elements->len; i++) {
        Element *element = elements->pdata[i];
        if (element->node != loss->impostor &&
            (!scope || loss->revealed || node_contains(scope, element->node)) &&
            is_among(loss->revealed, element->node) && is_among(loss->lookalikes, element->node) &&
            !is_other_control(search, element) && holds_values(search, element) &&
            keeps_row(search, element->node))
            g_ptr_array_add(search->candidates, element);
    }
}

static const Node *find(const Loss *loss, const Target *target) {
    return (loss->hidden ? target_find_hidden : target_find)(loss->snapshot, target, loss->use,
                                                             loss->values, NULL);
}

/* `the 2nd "Edit"` and `"Edit" next to "Ada"` pick among namesakes, and still do under a new name.
 */
static void keep_picked_namesake(Search *search, const Element *best) {
    const char *name = best->properties[PROPERTY_NAME];
    Target renamed = *search->loss->target;
    g_autoptr(Value) literal = name ? value_new_literal(name) : NULL;
    renamed.name = literal;
    renamed.kind = node_kind(best->node);
    const Node *picked = find(search->loss, &renamed);
    for (guint i = search->candidates->len; i-- > 0;) {
        const Element *candidate = search->candidates->pdata[i];
        if (candidate->node != picked && !g_strcmp0(candidate->properties[PROPERTY_NAME], name))
            g_ptr_array_remove_index(search->candidates, i);
    }
}

static const Element *candidate_at(const Search *search, int index) {
    return index < 0 ? NULL : search->candidates->pdata[index];
}

static ElementMatch match_candidates(Search *search) {
    ElementMatch match = match_element(search->looks, search->candidates);
    const Target *target = search->loss->target;
    if (match.best < 0 || search->loss->revealed || (!target->ordinal && !target->next_to))
        return match;
    const Element *first = candidate_at(search, match.best);
    keep_picked_namesake(search, first);
    match = match_element(search->looks, search->candidates);
    gboolean same_name =
        match.best >= 0 && !g_strcmp0(candidate_at(search, match.best)->properties[PROPERTY_NAME],
                                      first->properties[PROPERTY_NAME]);
    if (same_name)
        return match;
    g_ptr_array_set_size(search->candidates, 0);
    return (ElementMatch){-1, -1};
}

/* The one candidate whose name holds the target's, or says the same in other words. */
static const Element *find_by_name(const Search *search) {
    g_autoptr(Words) name = words_new(search->name);
    const Element *found = NULL;
    for (guint i = 0; name->count && i < search->candidates->len; i++) {
        const Element *candidate = search->candidates->pdata[i];
        const Words *label = element_words(candidate, PROPERTY_NAME);
        if (words_coverage(name, label) < 1 && words_similarity(name, label) < 0.85)
            continue;
        if (found && !node_contains(found->node, candidate->node))
            return NULL;
        found = found ? found : candidate;
    }
    return found;
}

static gboolean is_identified(const Search *search, const Element *candidate) {
    for (guint i = 0; candidate && i < search->looks->len; i++)
        if (rules_identify(search->looks->pdata[i], candidate))
            return TRUE;
    return FALSE;
}

/* Following a link only looks, so a part of the old name will do. */
static gboolean is_shortened_link(const Search *search, const Element *candidate) {
    g_autoptr(Words) name = words_new(search->name);
    return candidate->properties[PROPERTY_ADDRESS] && !(name->traits & TRAIT_VERB) &&
           words_coverage(element_words(candidate, PROPERTY_NAME), name) == 1;
}

static const Element *choose(Search *search, ElementMatch match) {
    const Loss *loss = search->loss;
    const Element *best = candidate_at(search, match.best);
    gboolean is_clear = match.score - match.runner_up_score >= MATCH_MARGIN;
    if (loss->lookalikes)
        return is_clear ? best : NULL;
    if (loss->entry && match_is_sure(match))
        return best;
    if (match.score >= LEAST_RESEMBLANCE && is_identified(search, best) &&
        (is_clear || !is_identified(search, candidate_at(search, match.runner_up))))
        return best;
    if (loss->entry && is_clear && match.score >= LEAST_RESEMBLANCE &&
        is_shortened_link(search, best))
        return best;
    const Element *named = find_by_name(search);
    gboolean has_moved = loss->revealed || loss->hidden;
    if (!loss->entry || has_moved)
        return named;
    return named == best && match.score >= LEAST_RESEMBLANCE ? named : NULL;
}

/* With the named section gone, only one whose title says much the same is its successor. */
static gboolean leaves_section(const Search *search, const Element *candidate) {
    const Loss *loss = search->loss;
    const Region *region = loss->target->region;
    if (!region || !region->name || names_row(region) || loss->revealed ||
        region_find(loss->snapshot, region, loss->values, NULL) ||
        elements_differ_in_language(search->looks->pdata[search->looks->len - 1], candidate))
        return FALSE;
    g_autofree char *name = holes_fill(region->name->pattern, loss->values);
    for (guint i = 0; i < candidate->node->index; i++) {
        const Node *node = snapshot_node(loss->snapshot, i);
        gboolean is_title = node_is_visible(node) &&
                            (node_is_heading(node) || node_has_tag(node, "legend caption"));
        g_autofree char *title = is_title ? node_text(node) : NULL;
        g_autoptr(GPtrArray) section =
            title && rules_relate_titles(name, title) ? section_under(node) : NULL;
        if ((section && place_contains(section, candidate->node)) ||
            (*node->name && node_contains(node, candidate->node) &&
             rules_relate_titles(name, node->name)))
            return FALSE;
    }
    return TRUE;
}

/* An identifier speaks for one, and the old name's words for another. */
static gboolean has_rival_by_name(const Search *search, const Element *candidate) {
    const Element *named = find_by_name(search);
    return named && !node_contains(named->node, candidate->node) &&
           !node_contains(candidate->node, named->node) &&
           !rules_relate_titles(search->name, candidate->properties[PROPERTY_NAME]) &&
           candidate->properties[PROPERTY_NAME];
}

static gboolean keeps_deed(const Search *search, const Element *candidate) {
    for (guint i = 0; i < search->variants->len; i++)
        if (rules_keep_deed(search->variants->pdata[i], candidate,
                            search->loss->lookalikes != NULL))
            return TRUE;
    return rules_add_only_a_count(search->name, candidate->properties[PROPERTY_NAME]);
}

gboolean repair_keeps_deed(const Loss *loss, const Node *node) {
    g_autoptr(Survey) survey = survey_new(node->snapshot);
    g_autoptr(Element) candidate = survey_describe(survey, node);
    g_auto(Search) search = search_begin(loss);
    return keeps_deed(&search, candidate);
}

gboolean repair_enters_form_unproved(const Loss *loss, const Element *was,
                                     const Element *candidate) {
    if (!loss->entry || loss->target->region || loss->target->next_to ||
        !control_find_form(candidate->node) || !rules_change_form(was, candidate))
        return FALSE;
    /* The old name will do where the hold knows the effect, and for a link that gets a form of its
     * own, as "Log out" often does. */
    gboolean name_will_do =
        !g_strcmp0(was->properties[PROPERTY_NAME], candidate->properties[PROPERTY_NAME]) &&
        (loss->effect || was->properties[PROPERTY_ADDRESS]);
    return effect_needs_names(loss->effect) ||
           (loss->use == USE_CLICK && !effect_can_prove(loss->effect) && !name_will_do);
}

static const char *object_by_name(const Search *search, const Element *candidate) {
    const Loss *loss = search->loss;
    const char *objection = NULL;
    for (guint i = 0; i < search->variants->len; i++) {
        const Variant *old = search->variants->pdata[i];
        objection =
            loss->by_request
                ? rules_object_despite_request(old, candidate, effect_carries_values(loss->effect))
                : rules_object(old, candidate, loss->use, loss->lookalikes != NULL);
        if (!objection)
            break;
    }
    if (objection || loss->use != USE_CLICK)
        return objection;
    if (!loss->entry && loss->has_typed && rules_only_navigates(candidate))
        return "it is a link, which would not send what was typed";
    if (effect_needs_names(loss->effect) && !keeps_deed(search, candidate))
        return "its name does not say the same, and what it sends cannot show that";
    return NULL;
}

static const char *object(const Search *search, const Element *candidate) {
    const Loss *loss = search->loss;
    if (leaves_section(search, candidate))
        return "it is in another part of the page than the step names";
    if (!loss->by_request && has_rival_by_name(search, candidate))
        return "another element has more of its name";
    const Variant *last = search->variants->pdata[search->variants->len - 1];
    if (repair_enters_form_unproved(loss, last->element, candidate))
        return "it is in another form, and what it sends cannot show that it is the same";
    if (rules_add_only_a_count(search->name, candidate->properties[PROPERTY_NAME]))
        return NULL;
    const char *objection = object_by_name(search, candidate);
    g_autofree char *row = node_row_key(loss->snapshot, candidate->node);
    gboolean enters_row = row && !last->row && !loss->target->region && !loss->target->next_to &&
                          loss->entry && !loss->revealed && loss->use != USE_TYPE &&
                          !elements_share_identifier(last->element, candidate);
    if (!objection && enters_row && element_words(candidate, PROPERTY_NAME)->traits & TRAIT_HARMS)
        return "it acts on one row, which the step did not";
    return objection;
}

/* What is left for a request to decide among: controls that are pressed and that nothing rules out.
 */
static void keep_provable(Search *search) {
    for (guint i = search->candidates->len; i-- > 0;) {
        const Element *candidate = search->candidates->pdata[i];
        if (node_is_field(candidate->node) || node_is_tickable(candidate->node) ||
            node_has_tag(candidate->node, "label") || candidate->node->flags & NODE_DISABLED ||
            menus_declares_popup(candidate->node) || object(search, candidate))
            g_ptr_array_remove_index(search->candidates, i);
    }
}

const Node *repair_find(const Loss *loss, GError **error) {
    const Node *scope = NULL;
    if (!loss->revealed && !repair_find_scope(loss, &scope, error))
        return NULL;
    g_autoptr(Survey) survey = survey_new(loss->snapshot);
    g_autoptr(GPtrArray) elements = survey_list(survey, loss->use, loss->hidden);
    g_auto(Search) search = search_begin(loss);
    gather(&search, elements, scope);
    if (loss->by_request)
        keep_provable(&search);
    ElementMatch match = match_candidates(&search);
    const Element *chosen =
        loss->by_request ? candidate_at(&search, match.best) : choose(&search, match);
    const Element *nearest = chosen ? chosen : candidate_at(&search, match.best);
    if (!nearest || (!chosen && match.score < LEAST_RESEMBLANCE)) {
        rb_fail(error, RB_ERROR_MISSING, "no other element is like it");
        return NULL;
    }
    const char *objection = object(&search, nearest);
    if (chosen && !objection)
        return chosen->node;
    if (!objection)
        objection = match.score - match.runner_up_score < MATCH_MARGIN
                        ? "another element is as likely"
                        : "it is not like it enough";
    g_autofree char *description = node_describe(loss->snapshot, nearest->node);
    rb_fail(error, RB_ERROR_REFUSED, "%s was not taken for it, since %s", description, objection);
    return NULL;
}

GPtrArray *repair_list_rivals(const Loss *loss) {
    GPtrArray *rivals = g_ptr_array_new();
    const Node *scope = NULL;
    if (!repair_find_scope(loss, &scope, NULL))
        return rivals;
    g_autoptr(Survey) survey = survey_new(loss->snapshot);
    g_autoptr(GPtrArray) elements = survey_list(survey, loss->use, FALSE);
    g_auto(Search) search = search_begin(loss);
    gather(&search, elements, scope);
    double least = MAX(match_candidates(&search).score - MATCH_MARGIN, LEAST_RESEMBLANCE);
    for (guint i = 0; i < search.candidates->len; i++) {
        Element *candidate = search.candidates->pdata[i];
        g_autoptr(GPtrArray) alone = g_ptr_array_new();
        g_ptr_array_add(alone, candidate);
        if (match_element(search.looks, alone).score >= least && !object(&search, candidate))
            g_ptr_array_add(rivals, (gpointer)candidate->node);
    }
    return rivals;
}

/* For a control with no name, an id is steadier than its place among the others. */
static Target *name_by_selector(const Loss *loss, const Node *node) {
    static const char *const attributes[] = {"data-testid", "id"};
    const Node *root = loss->snapshot->nodes->pdata[0];
    for (guint i = 0; i < G_N_ELEMENTS(attributes) && g_str_equal(node->frame, root->frame); i++) {
        const char *value = node_attribute(node, attributes[i]);
        if (!value || !g_regex_match_simple("^[A-Za-z][A-Za-z_-]*$", value, 0, 0))
            continue;
        Target *target = g_new0(Target, 1);
        target->css = g_str_equal(attributes[i], "id")
                          ? g_strconcat("#", value, NULL)
                          : g_strdup_printf("[%s=%s]", attributes[i], value);
        return target;
    }
    return NULL;
}

static Target *name_like_before(const Loss *loss, const Node *node, const char *label) {
    g_autofree char *pattern = holes_make(label, loss->values);
    Target close = *loss->target;
    close.css = NULL;
    close.name = *label ? &(Value){pattern} : NULL;
    if (close.kind || !*label)
        close.kind = node_kind(node);
    if (!close.name && !close.kind)
        return NULL;
    if (find(loss, &close) == node)
        return target_copy(&close);
    close.kind = node_kind(node);
    if (find(loss, &close) == node)
        return target_copy(&close);
    gboolean stays_in_row = names_row(close.region) && !close.next_to;
    for (close.ordinal = 1; stays_in_row && close.ordinal <= MOST_ORDINALS; close.ordinal++)
        if (find(loss, &close) == node)
            return target_copy(&close);
    return NULL;
}

Target *repair_name(const Loss *loss, const Node *node) {
    g_autofree char *label = node_label(node);
    Target *target = NULL;
    if (!*label && !names_row(loss->target->region) && (target = name_by_selector(loss, node)))
        return target;
    if ((target = name_like_before(loss, node, label)))
        return target;
    if ((target = target_for_node(loss->snapshot, node, loss->use)))
        holes_make_in_target(target, loss->values);
    return target;
}
