#include "runner/explore/plan/form.h"

#include "lib/page/model/area.h"
#include "lib/page/model/search.h"
#include "lib/page/query/region.h"
#include "runner/act/controls.h"
#include "runner/explore/topics/bag.h"
#include "runner/explore/topics/topics.h"
#include "runner/memory/survey.h"

#define SENDS                                                                                      \
    "save create next yes issueforth edit signin signup comment subscribe pay search upload"
#define NEVER_SENDS "not cancel delete close clear signout preview"
#define MAIN_VALUES "name title text description comment message note create first second third"
#define YES "^(true|yes|on|1|是)$"
#define STREET "street-address address-line1"
#define FITS 0.5

static void form_free(Form *form) {
    g_ptr_array_unref(form->fields);
    g_ptr_array_unref(form->entries);
    g_free(form);
}

static gboolean is_form(const Node *node) {
    return node_has_tag(node, "form");
}

static gboolean may_send(const Control *control) {
    return (terms_have(control->name, "save") || !node_closest_of(control->node, "toolbar")) &&
           !control->hidden && !control->url && !node_is_tickable(control->node) &&
           !terms_have(control->name, NEVER_SENDS);
}

static gboolean holds_sender(const Scene *scene, const Node *holder) {
    FOR_EACH (const Control, control, scene->controls)
        if (node_contains(holder, control->node) && may_send(control) &&
            terms_have(control->name, SENDS))
            return TRUE;
    return FALSE;
}

static const Node *find_holder(const Scene *scene, const Node *field) {
    const Node *element = node_closest(field, is_form);
    const Node *part = element ? field_find_form(scene->snapshot, field) : field->parent;
    if (element)
        return node_contains(element, part) && holds_sender(scene, part) ? part : element;
    const Node *row = node_find_row(field);
    for (; part && !node_find_below(part, is_form); part = part->parent)
        if (part == scene->dialog || (part == row && node_has_role(row, "row listitem")) ||
            holds_sender(scene, part) || node_has_tag(part, "main body") ||
            node_is_marked_chrome(part))
            return part;
    return field;
}

GPtrArray *forms_find(const Scene *scene) {
    GPtrArray *forms = g_ptr_array_new_with_free_func((GDestroyNotify)form_free);
    FOR_EACH (const Node, field, scene->fields) {
        /* A drop zone keeps its input at the end of the document. */
        gboolean is_stray =
            forms->len && node_can(field, USE_UPLOAD) && node_has_tag(field->parent, "body");
        const Node *holder =
            is_stray ? ((Form *)forms->pdata[forms->len - 1])->holder : find_holder(scene, field);
        Form *form = NULL;
        FOR_EACH (Form, known, forms)
            form = known->holder == holder ? known : form;
        if (!form) {
            Form empty = {scene, holder, g_ptr_array_new(), g_ptr_array_new_with_free_func(g_free)};
            g_ptr_array_add(forms, form = g_memdup2(&empty, sizeof empty));
        }
        g_ptr_array_add(form->fields, (gpointer)field);
    }
    return forms;
}

const Form *forms_find_holding(const GPtrArray *forms, const Node *field) {
    FOR_EACH (Form, form, forms)
        if (g_ptr_array_find(form->fields, field, NULL))
            return form;
    return NULL;
}

const Slot *form_find_datum(const Form *form, const Datum *datum) {
    FOR_EACH (const Slot, slot, form->entries)
        if (slot->datum == datum)
            return slot;
    return NULL;
}

const Slot *form_find_field(const Form *form, const Node *field) {
    FOR_EACH (const Slot, slot, form->entries)
        if (slot->field == field)
            return slot;
    return NULL;
}

Slot *form_put(Form *form, const Node *field, Datum *datum) {
    Slot *slot = g_memdup2(&(Slot){field, datum}, sizeof(Slot));
    g_ptr_array_add(form->entries, slot);
    return slot;
}

static gboolean has_type(const Node *node, const char *types) {
    return term_is(node_attribute(node, "type"), types);
}

Terms *field_terms(const Node *field) {
    g_autofree char *label = field_label(field);
    return terms_new(
        words_match(NO_NAME, label) || node_has_tag(field, "body") ? field_heading(field) : label);
}

/* 1 for the same words; words that only say what kind of thing it is are free on either side. */
static double likeness(const Terms *name, const Terms *label, const Terms *nouns) {
    g_autoptr(Terms) on_page = terms_copy(nouns, label), in_goal = terms_copy(nouns, name);
    guint shared = terms_shared(name, label);
    guint missing = terms_beyond(name, on_page, "create");
    guint extra = terms_beyond(label, in_goal, "fill optional error");
    if (shared == 0 || missing > shared)
        return 0;
    return 1 - 0.55 * missing - 0.15 * MIN(extra, 3) - 0.02 * (name->len + label->len - 2 * shared);
}

static gboolean is_same_topic(const char *wanted, const char *topic) {
    return g_str_equal(wanted, topic) ||
           (term_is(wanted, "password") && strstr(topic, "-password")) ||
           (term_is(wanted, STREET) && term_is(topic, STREET)) ||
           (g_str_has_prefix(topic, wanted) && term_is(wanted, "tel country"));
}

/* The one option of the select that is the datum, or else that the words name. */
static const Node *find_option(const Form *form, const Node *select, const Datum *datum,
                               const Terms *words) {
    const Node *found = NULL;
    guint count = 0;
    FOR_EACH (const Control, option, form->scene->controls)
        if (node_has_tag(option->node, "option") && node_contains(select, option->node) &&
            (datum ? datum_is_in(datum, option->label, TRUE)
                   : option->name->len && terms_within(option->name, words)))
            found = count++ ? NULL : option->node;
    return found;
}

gboolean field_searches(const Node *field) {
    g_autoptr(Terms) label = field_terms(field);
    /* A type-ahead's placeholder says "Search", and an editor may be called "Filter". */
    return node_has_tag(field, "input") &&
           (terms_have(label, "search filter") ||
            (node_is_search_field(field) && !node_has_role(field, "combobox")) ||
            (!label->len && term_is(field_topic(field->snapshot, field), "search")));
}

static double fit(const Form *form, const Node *field, const Datum *datum, const Terms *nouns) {
    const char *topic = field_topic(field->snapshot, field), *name = node_attribute(field, "name");
    gboolean is_secret = has_type(field, "password"), is_file = term_is(datum->topic, "file");
    /* A password typed into a plain field would be stored and shown. */
    if (is_secret != term_is(datum->topic, "password") && !term_is(topic, "cc-csc one-time-code"))
        return 0;
    if (node_has_role(field, "radio"))
        return datum_is_in(datum, field->name, TRUE) ? 0.9 : 0;
    if ((node_is_tickable(field) && !words_match(YES "|^(false|no|off|0|否)$", datum->text)) ||
        field_searches(field) || (is_file && !has_type(field, "file")))
        return 0;
    g_autoptr(Terms) label = field_terms(field), hint = terms_new(field->name);
    g_autoptr(Terms) code = terms_new(name ? name : node_attribute(field, "id"));
    terms_add_text(hint, node_attribute(field, "placeholder"));
    double seen = MAX(likeness(datum->label, label, nouns), likeness(datum->alias, label, nouns));
    double by_code = likeness(datum->label, code, nouns);
    double score = MAX(MAX(seen, 0.9 * by_code), 0.8 * likeness(datum->label, hint, nouns));
    if (is_file)
        return FITS + score + terms_shared(nouns, label);
    double by_topic = 0.8 - 0.1 * (is_secret && terms_have(datum->label, "before") !=
                                                    term_is(topic, "current-password"));
    if (topic && datum->topic)
        score =
            is_same_topic(datum->topic, topic) ? MAX(score, by_topic) + 0.2 * score : score - 0.2;
    if (find_option(form, field, datum, NULL))
        score = MAX(score, FITS) + 0.1;
    return score + 0.01 * (seen + by_code);
}

/* "Confirm password" takes what the field before it took. */
static void fill_repeats(Form *form) {
    const Slot *before = NULL;
    FOR_EACH (const Node, field, form->fields) {
        const char *topic = before && before->datum ? field_topic(field->snapshot, field) : NULL;
        if (!form_find_field(form, field) && topic &&
            term_is(field_topic(field->snapshot, before->field), topic) &&
            (term_is(topic, "new-password") || field_mentions(field->snapshot, field, "again")))
            form_put(form, field, before->datum);
        before = form_find_field(form, field);
    }
}

/* The free field that fits best; NULL if two fit equally. Passwords go in the form's order. */
static const Node *find_best_field(const Form *form, const Datum *datum, const Terms *nouns,
                                   double *best) {
    const Node *found = NULL;
    *best = FITS - 0.001;
    FOR_EACH (const Node, field, form->fields) {
        double own = form_find_field(form, field) ? 0 : fit(form, field, datum, nouns);
        if (own > *best)
            found = field;
        else if (own == *best && !has_type(field, "password") &&
                 !field_mentions(field->snapshot, field, "again"))
            found = NULL;
        *best = MAX(*best, own);
    }
    return found;
}

void form_match(Form *form, const GPtrArray *data, const Terms *nouns) {
    for (Slot next = {0};; next.field = NULL) {
        double best = 0, own = 0;
        FOR_EACH (Datum, datum, data) {
            const Node *field =
                form_find_datum(form, datum) ? NULL : find_best_field(form, datum, nouns, &own);
            next = field && own > best ? (Slot){field, datum} : next;
            best = field ? MAX(best, own) : best;
        }
        if (!next.field)
            break;
        form_put(form, next.field, next.datum);
    }
    fill_repeats(form);
}

static gboolean is_required(const Node *field) {
    return support_truth(node_weigh_state(field, CONTROL_REQUIRED)) == TRUTH_YES;
}

gboolean field_is_blank(const Node *field) {
    return field_get_action(field) == ACTION_TYPE && !field->value[strspn(field->value, " \n")];
}

static gboolean is_free_text(const Form *form, const Node *field) {
    return field_is_blank(field) && !form_find_field(form, field) && !field_searches(field);
}

/* 0 if the field is plainly for something else. */
static int guess_rank(const Form *form, const Node *field, const Datum *datum) {
    const char *topic = field_topic(field->snapshot, field), *own = datum->topic;
    g_autoptr(Terms) label = field_terms(field);
    gboolean identifies = term_is(topic, "username email") && term_is(own, "username email name");
    gboolean is_plain = (!own || term_is(own, "name") || terms_have(datum->label, ORDINALS)) &&
                        (!topic || term_is(topic, "name username search"));
    gboolean prose = terms_have(datum->label, "text description comment message note");
    gboolean naming = terms_have(label, "name title username") || identifies;
    if (!is_free_text(form, field) || has_type(field, "password date number time tel") ||
        term_is(own, "password") || !(is_plain || identifies) ||
        (terms_have(datum->label, "description") && naming))
        return 0;
    return 1 + (node_has_tag(field, "input") ? !prose : 4 * prose) + 2 * naming +
           is_required(field);
}

void form_guess(Form *form, Datum *datum, const Terms *nouns) {
    const Node *found = NULL;
    int best = 0, boxes = 0;
    FOR_EACH (const Node, field, form->fields) {
        int rank = guess_rank(form, field, datum);
        if (rank >= best && rank > 0)
            found = rank > best ? field : NULL;
        best = MAX(best, rank);
        boxes += (field->flags & NODE_EDITABLE) != 0;
    }
    gboolean is_main = boxes == 1 || datum->is_object || term_is(datum->topic, "username email") ||
                       (datum->label->len && !terms_beyond(datum->label, nouns, MAIN_VALUES));
    if (found && is_main && *datum->text && !form_find_datum(form, datum))
        form_put(form, found, datum)->guessed = TRUE;
}

void form_choose(Form *form, const Terms *words, const Terms *nouns) {
    FOR_EACH (const Node, field, form->fields) {
        g_autoptr(Terms) label = field_terms(field);
        guint kind = nouns->len > 1 && terms_have(label, nouns->pdata[nouns->len - 1]);
        gboolean ticks = node_is_tickable(field) && terms_shared(label, words) > kind &&
                         !terms_beyond(label, words, "make status tick mark");
        const Node *option =
            node_attribute(field, "multiple") ? NULL : find_option(form, field, NULL, words);
        /* A list's own boxes are no part of the form above it. */
        gboolean is_own = is_form(form->holder) || form->scene->dialog || !node_is_in_record(field);
        if ((ticks || option) && is_own && !form_find_field(form, field))
            form_put(form, field, NULL)->option = option;
    }
}

const Node *form_find_gap(const Form *form, gboolean or_optional) {
    FOR_EACH (const Node, field, form->fields)
        if (is_free_text(form, field) && (or_optional || is_required(field)))
            return field;
    return NULL;
}

const char *form_purpose(const Form *form) {
    FOR_EACH (const Node, field, form->fields)
        if (has_type(field, "password"))
            return field_purpose(field->snapshot, field);
    return NULL;
}

Terms *form_terms(const Form *form, const Terms *words) {
    g_autofree char *title = block_title(form->holder);
    Terms *terms = terms_new(title);
    const Control *submit = form_find_submit(form, words);
    terms_add_all(terms, submit ? submit->name : NULL);
    FOR_EACH (const Slot, slot, form->entries) {
        g_autoptr(Terms) label = field_terms(slot->field);
        terms_add_all(terms, label);
        terms_add_text(terms, slot->option ? slot->option->name : NULL);
        terms_add_text(terms, node_attribute(slot->field, "placeholder"));
    }
    return terms;
}

static int send_rank(const Form *form, const Control *control, const Terms *words) {
    const Node *node = control->node, *owner = control_find_form(node);
    const Node *first = form->fields->pdata[0], *last = form->fields->pdata[form->fields->len - 1];
    const Terms *name = control->name;
    gboolean belongs = node_contains(form->holder, node) || owner == form->holder;
    gboolean saves = terms_have(name, name->len == 1 ? "save check" : "save");
    gboolean verb = saves || terms_have(name, SENDS), submits = control_submits(node);
    int foreign = MAX((int)terms_beyond(name, words, "") - verb, 0);
    /* A button among the fields is one field's own. A dialog's often stand below its form, and a
     * page's in its header. */
    gboolean is_among = node->index > first->index && node->index < last->index;
    gboolean is_above = saves && !foreign && !owner && !node_is_in_record(node);
    if (!may_send(control) || node_has_role(node, "tab combobox option") || !(submits || verb) ||
        (belongs ? is_among && !submits && !saves : !form->scene->dialog && !is_above))
        return 0;
    foreign += 3 * (saves && terms_have(name, "create next")); /* "Save and add another" */
    return 20 + 20 * belongs + 6 * submits + 4 * verb + 2 * saves + (int)terms_shared(name, words) -
           3 * MIN(foreign, 5);
}

const Control *form_find_submit(const Form *form, const Terms *words) {
    const Control *best = NULL;
    int best_rank = 0;
    FOR_EACH (const Control, control, form->scene->controls) {
        int rank = send_rank(form, control, words);
        best = rank > best_rank ? control : best;
        best_rank = MAX(best_rank, rank);
    }
    return best;
}

ActionKind field_get_action(const Node *field) {
    gboolean chooses = !(field->flags & NODE_EDITABLE) || node_attribute(field, "readonly") ||
                       (node_has_role(field, "combobox") && node_has_tag(field, "input"));
    return node_is_tickable(field)   ? ACTION_TICK
           : has_type(field, "file") ? ACTION_UPLOAD
           : chooses                 ? ACTION_CHOOSE
                                     : ACTION_TYPE;
}

gboolean form_fill(const Form *form, gboolean unticks, GPtrArray *actions) {
    FOR_EACH (const Node, field, form->fields) {
        const Slot *slot = form_find_field(form, field);
        if (!slot)
            continue;
        ActionKind kind = field_get_action(field);
        const Datum *datum = slot->datum;
        g_autoptr(Value) option = slot->option ? value_new_literal(slot->option->name) : NULL;
        const Value *value = kind == ACTION_TICK ? NULL : datum ? datum->value : option;
        if (!value &&
            (datum ? !words_match(YES, datum->text) && !node_has_role(field, "radio") : unticks))
            kind = ACTION_UNTICK;
        Action *action = value && !*value->pattern
                             ? scene_aim(form->scene, ACTION_CLEAR, field, NULL, NULL)
                             : scene_aim(form->scene, kind, field, NULL, value);
        if (!action)
            return FALSE;
        g_ptr_array_add(actions, action);
    }
    return TRUE;
}
