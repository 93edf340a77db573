/* Subgoals that change what a list shows: searching, filtering and sorting. */
#include "runner/explore/plan/plan.h"

#include "lib/base/text.h"
#include "lib/check/evaluate.h"
#include "lib/page/model/area.h"
#include "lib/page/model/section.h"
#include "runner/explore/plan/form.h"
#include "runner/memory/survey.h"

#define DIRECTIONS "ascending descending"
#define APPLIES "^(apply|go|ok|应用|确定)$|search|filter|搜索|查询|筛选"

/* The content's own box comes after that of the header, and is not in a sidebar. */
const Node *find_search_box(const Scene *scene) {
    const Node *box = NULL;
    FOR_EACH (const Node, field, scene->fields)
        if (field->flags & NODE_EDITABLE && field_searches(field) &&
            (!box || node_closest(box, node_is_chrome) || !node_closest(field, node_is_chrome)))
            box = field;
    return box;
}

static Terms *words_beyond(const Subgoal *subgoal, const Terms *others) {
    Terms *words = terms_new(NULL);
    FOR_EACH (const char, word, subgoal->words)
        if (!terms_have(others, word) && !term_is(word, DIRECTIONS))
            terms_add(words, word);
    return words;
}

/* What is to be filtered or sorted by: its value, the words after its noun, or "active" in "the
 * active tasks". */
static Terms *read_key(const Scene *scene, const Subgoal *subgoal) {
    if (subgoal->wanted->len)
        return terms_new(((Datum *)subgoal->wanted->pdata[0])->text);
    return words_beyond(subgoal, terms_beyond(subgoal->words, subgoal->nouns, DIRECTIONS)
                                     ? subgoal->nouns
                                     : scene->about);
}

/* How many nodes there are around it before the words are met: "Yes" under "By staff status". */
static guint measure_distance(const Node *node, const Terms *words) {
    const Node *heading = node_find_heading(node);
    for (; node->parent; node = node->parent) {
        g_autofree char *text = node_text(node);
        g_autoptr(Terms) near = terms_new(text);
        terms_add_text(near, node->name);
        terms_add_text(near, heading ? heading->name : NULL);
        if (terms_within(words, near))
            break;
    }
    return node->end - node->index;
}

/* The link, tab, box or option that is called so; of several, the nearest to the other words. */
static const Node *find_option(const Scene *scene, const Subgoal *subgoal, const Terms *key) {
    g_autoptr(Terms) beside = words_beyond(subgoal, subgoal->nouns),
                     known = terms_copy(subgoal->words, key);
    gboolean is_whole = subgoal->wanted->len || subgoal->kind == SUBGOAL_SORT;
    const Node *best = NULL;
    guint least = G_MAXUINT;
    FOR_EACH (const Control, control, scene->controls) {
        const Terms *name = control->name;
        const Node *select = node_closest_of(control->node, "select");
        if (!key->len || !terms_have(name, key->pdata[key->len - 1]) ||
            (is_whole && terms_beyond(key, name, "")) ||
            terms_beyond(name, known, "sort filter ascending") ||
            terms_have(name, "descending") != terms_have(known, "descending") ||
            (select ? !node_is_present(select) : control->hidden) ||
            node_is_in_record(control->node))
            continue;
        guint distance = measure_distance(control->node, beside);
        best = distance < least ? control->node : distance == least ? NULL : best;
        least = MIN(least, distance);
    }
    return best;
}

/* A field of a form that saves is no filter, and one of a form that applies needs its button. */
static gboolean set_field(Plan *plan, const Node *field, const Value *value) {
    g_autoptr(GPtrArray) forms = forms_find(plan->scene);
    const Form *form = forms_find_holding(forms, field);
    const Control *button = form ? form_find_submit(form, plan->subgoal->words) : NULL;
    gboolean applies = button && words_match(APPLIES, button->label);
    ActionKind kind = field_get_action(field);
    if ((button && !applies && node_has_tag(form->holder, "form")) ||
        !plan_add(plan, kind, field, kind == ACTION_TICK ? NULL : value))
        return FALSE;
    return applies ? plan_add(plan, ACTION_CLICK, button->node, NULL)
                   : kind != ACTION_TYPE || plan_add(plan, ACTION_PRESS, NULL, NULL);
}

static gboolean plan_filter(Plan *plan, const Terms *key) {
    const Subgoal *subgoal = plan->subgoal;
    const Node *option = find_option(plan->scene, subgoal, key);
    const Node *select = option ? node_closest_of(option, "select") : NULL;
    g_autoptr(Value) value = value_new_literal(option ? option->name : "");
    if (option)
        return select || node_is_tickable(option) ? set_field(plan, select ? select : option, value)
                                                  : plan_add(plan, ACTION_CLICK, option, NULL);
    const Datum *datum = subgoal->wanted->len ? subgoal->wanted->pdata[0] : NULL;
    FOR_EACH (const Node, field, plan->scene->fields) {
        g_autoptr(Terms) label = field_terms(field);
        if (datum &&
            (datum->label->len ? terms_within(datum->label, label)
                               : terms_have(label, subgoal->verb)) &&
            !node_is_tickable(field) && !node_is_in_record(field) &&
            set_field(plan, field, datum->value))
            return TRUE;
    }
    return FALSE;
}

static const Node *find_header(const Scene *scene, const Terms *key) {
    FOR_EACH (const Node, node, scene->snapshot->nodes) {
        const Node *lead = node_is_of_kind(node, KIND_COLUMN) ? node_lead(node) : NULL;
        g_autoptr(Terms) title = lead ? terms_new(lead->text) : NULL;
        if (title && key->len && title->len == key->len && terms_within(title, key))
            return node;
    }
    return NULL;
}

/* The rows tell, or else the header's markup. */
static Outcome find_order(const Node *header, const char *direction) {
    g_autofree char *title = text_squeeze(node_lead(header)->text);
    g_autoptr(Value) label = value_new_literal(title);
    Claim claim = {CLAIM_SORTED, .region = &(Region){REGION_TABLE}, .label = label,
                   .comparison = *direction == 'a' ? COMPARE_LESS : COMPARE_MORE, .is_drawn = TRUE};
    g_autoptr(GPtrArray) claims = g_ptr_array_new();
    g_ptr_array_add(claims, &claim);
    g_autoptr(Finding) finding = check_evaluate(header->snapshot, &(Check){title, claims}, NULL);
    const char *said =
        finding->outcome == OUTCOME_BLOCK ? node_attribute(header, "aria-sort") : NULL;
    return !said ? finding->outcome : g_str_equal(said, direction) ? OUTCOME_PASS : OUTCOME_FAIL;
}

gboolean plan_sort(Plan *plan, gboolean has_begun) {
    const Terms *words = plan->subgoal->words;
    g_autoptr(Terms) key = read_key(plan->scene, plan->subgoal);
    const Node *header = find_header(plan->scene, key);
    const char *direction = terms_have(words, "descending") ? "descending" : "ascending";
    /* The header may have opened a menu. */
    FOR_EACH (const Control, item, plan->scene->controls)
        if (has_begun && scene_is_new(plan->scene, item->node) &&
            terms_have(item->name, direction) && !(header && node_contains(header, item->node)))
            return plan_add(plan, ACTION_CLICK, item->node, NULL);
    if (!header)
        return has_begun || plan_filter(plan, key);
    Outcome order = has_begun ? find_order(header, direction) : OUTCOME_FAIL;
    if (order == OUTCOME_BLOCK && terms_have(words, DIRECTIONS))
        return plan_decline(plan, "the page does not show in which direction it is sorted");
    const Node *title = node_lead(header)->parent,
               *button = node_find_below(header, node_is_control);
    while (title != header && !node_can(title, USE_CLICK))
        title = title->parent;
    button = node_can(title, USE_CLICK) ? title : button ? button : node_lead(header)->parent;
    return order != OUTCOME_FAIL || plan_add(plan, ACTION_CLICK, button, NULL);
}

gboolean plan_view(Plan *plan) {
    const Subgoal *subgoal = plan->subgoal;
    g_autoptr(Terms) key = read_key(plan->scene, subgoal);
    Datum *datum = subgoal->wanted->len ? subgoal->wanted->pdata[0] : NULL;
    const Node *box =
        datum && subgoal->kind == SUBGOAL_SEARCH ? find_search_box(plan->scene) : NULL;
    gboolean is_planned = box ? plan_add(plan, ACTION_TYPE, box, datum->value) &&
                                    plan_add(plan, ACTION_PRESS, NULL, NULL)
                          : subgoal->kind == SUBGOAL_SORT
                              ? plan_sort(plan, FALSE)
                              : subgoal->kind == SUBGOAL_FILTER && plan_filter(plan, key);
    if (is_planned && datum)
        g_ptr_array_add(plan->placed, datum);
    return is_planned;
}
