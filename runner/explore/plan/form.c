#include "runner/explore/plan/form.h"

#include "lib/base/text.h"
#include "lib/page/query/region.h"
#include "runner/explore/topics/bag.h"
#include "runner/explore/topics/topics.h"

#include <string.h>

#define SENDS "save create next yes issueforth edit signin signup comment subscribe pay search"
#define NEVER_SENDS "not cancel delete close clear signout preview"
#define MAIN_VALUES "name title text description comment message note create first second third"
#define FITS 0.5

static void form_free(Form *form) {
    g_ptr_array_unref(form->fields);
    g_array_unref(form->entries);
    g_free(form);
}

static gboolean is_form(const Node *node) {
    return node_has_tag(node, "form");
}

static gboolean may_send(const Control *control) {
    return !control->hidden && !control->url && !node_is_tickable(control->node) &&
           !terms_have(control->name, NEVER_SENDS);
}

static gboolean holds_sender(const Scene *scene, const Node *holder) {
    for (guint i = 0; i < scene->controls->len; i++) {
        const Control *control = scene->controls->pdata[i];
        if (node_contains(holder, control->node) && may_send(control) &&
            terms_have(control->name, SENDS))
            return TRUE;
    }
    return FALSE;
}

static const Node *find_holder(const Scene *scene, const Node *field) {
    const Node *element = node_closest(field, is_form);
    if (element) {
        const Node *part = field_find_form(scene->snapshot, field);
        return node_contains(element, part) && holds_sender(scene, part) ? part : element;
    }
    const Node *row = node_find_row(scene->snapshot, field);
    for (const Node *part = field->parent; part; part = part->parent) {
        if (node_find_below(part, is_form))
            break;
        if (part == scene->dialog || part == row || holds_sender(scene, part))
            return part;
    }
    return field;
}

GPtrArray *forms_find(const Scene *scene) {
    GPtrArray *forms = g_ptr_array_new_with_free_func((GDestroyNotify)form_free);
    g_autoptr(GHashTable) by_holder = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < scene->fields->len; i++) {
        const Node *field = scene->fields->pdata[i];
        /* A list's own boxes are no part of the form above it. */
        gboolean alone = node_is_tickable(field) && !node_closest(field, is_form) &&
                         !scene->dialog && node_find_row(scene->snapshot, field);
        const Node *holder = alone ? field : find_holder(scene, field);
        Form *form = g_hash_table_lookup(by_holder, holder);
        if (!form) {
            form = g_new0(Form, 1);
            *form =
                (Form){scene, holder, g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(Entry))};
            g_hash_table_insert(by_holder, (gpointer)holder, form);
            g_ptr_array_add(forms, form);
        }
        g_ptr_array_add(form->fields, (gpointer)field);
    }
    return forms;
}

const Entry *form_find_datum(const Form *form, const Datum *datum) {
    for (guint i = 0; i < form->entries->len; i++)
        if (g_array_index(form->entries, Entry, i).datum == datum)
            return &g_array_index(form->entries, Entry, i);
    return NULL;
}

const Entry *form_find_field(const Form *form, const Node *field) {
    for (guint i = 0; i < form->entries->len; i++)
        if (g_array_index(form->entries, Entry, i).field == field)
            return &g_array_index(form->entries, Entry, i);
    return NULL;
}

void form_put(Form *form, const Node *field, Datum *datum) {
    Entry entry = {field, datum};
    g_array_append_val(form->entries, entry);
}

static gboolean has_type(const Node *node, const char *types) {
    return term_is(node_attribute(node, "type"), types);
}

static Terms *label_terms(const Form *form, const Node *field) {
    g_autofree char *label = node_label(form->scene->snapshot, field);
    g_autofree char *caption = *label ? NULL : field_caption(form->scene->snapshot, field);
    return terms_new(*label ? label : caption);
}

static Terms *code_terms(const Node *field) {
    const char *name = node_attribute(field, "name");
    return terms_new(name ? name : node_attribute(field, "id"));
}

/* 1 for the same words; words that only say what kind of thing it is are free on either side. */
static double likeness(const Terms *name, const Terms *label, const Terms *nouns) {
    guint shared = terms_count_shared(name, label);
    g_autoptr(Terms) known = terms_new("new");
    terms_add_all(known, nouns);
    terms_add_all(known, label);
    if (shared == 0 || terms_count_foreign(name, known, "") > shared)
        return 0;
    guint missing = terms_count_foreign(name, known, "");
    g_ptr_array_set_size(known, 0);
    terms_add_all(known, nouns);
    terms_add_all(known, name);
    guint extra = terms_count_foreign(label, known, "fill optional error");
    double score = 1 - 0.55 * missing - 0.15 * MIN(extra, 3);
    return score - 0.02 * (name->len + label->len - 2 * shared);
}

static double topic_likeness(const char *wanted, const char *topic) {
    if (!wanted || !topic)
        return 0;
    if (g_str_equal(wanted, topic) ||
        (g_str_equal(wanted, "password") && g_str_has_suffix(topic, "-password")) ||
        (term_is(wanted, "street-address address-line1") &&
         term_is(topic, "street-address address-line1")) ||
        (g_str_has_prefix(topic, wanted) && term_is(wanted, "tel country")))
        return 0.8;
    return -0.2;
}

static gboolean says_yes(const Datum *datum) {
    return g_regex_match_simple("^(true|yes|on|1|是)$", datum->text, G_REGEX_CASELESS, 0);
}

static gboolean is_boolean(const Datum *datum) {
    return says_yes(datum) ||
           g_regex_match_simple("^(false|no|off|0|否)$", datum->text, G_REGEX_CASELESS, 0);
}

static gboolean offers(const Form *form, const Node *select, const Datum *datum) {
    for (guint i = select->index + 1; i < select->end; i++)
        if (datum_is_in(datum, snapshot_node(form->scene->snapshot, i)->name, TRUE))
            return TRUE;
    return FALSE;
}

static gboolean searches(const Form *form, const Node *field) {
    g_autoptr(Terms) label = label_terms(form, field);
    if (node_has_role(field, "searchbox") || terms_have(label, "search filter"))
        return TRUE;
    return label->len == 0 && g_strcmp0(field_topic(form->scene->snapshot, field), "search") == 0;
}

static double fit(const Form *form, const Node *field, const Datum *datum, const Terms *nouns) {
    const char *topic = field_topic(form->scene->snapshot, field);
    /* A password typed into a plain field would be stored and shown. */
    if (has_type(field, "password") != (g_strcmp0(datum->topic, "password") == 0) &&
        !term_is(topic, "cc-csc one-time-code"))
        return 0;
    if (node_has_role(field, "radio"))
        return datum_is_in(datum, field->name, TRUE) ? 0.9 : 0;
    if ((node_is_tickable(field) && !is_boolean(datum)) || searches(form, field))
        return 0;
    g_autoptr(Terms) label = label_terms(form, field);
    g_autoptr(Terms) code = code_terms(field);
    g_autoptr(Terms) hint = terms_new(node_attribute(field, "placeholder"));
    double by_label = likeness(datum->label, label, nouns);
    double by_code = likeness(datum->label, code, nouns);
    double by_name = MAX(MAX(by_label, 0.9 * by_code), 0.8 * likeness(datum->label, hint, nouns));
    double by_topic = topic_likeness(datum->topic, topic);
    if (terms_have(datum->label, "before") != (g_strcmp0(topic, "current-password") == 0) &&
        has_type(field, "password"))
        by_topic -= 0.1;
    double score = by_topic > 0 ? MAX(by_name, by_topic) + 0.2 * by_name : by_name + by_topic;
    if (node_has_tag(field, "select") && offers(form, field, datum))
        score = MAX(score, FITS) + 0.1;
    if (has_type(field, "file") && g_str_has_prefix(datum->text, "fixtures/"))
        score = MAX(score, FITS) + 0.1;
    return score + 0.01 * (by_label + by_code);
}

/* "Confirm password" takes what the field before it took. */
static void fill_repeats(Form *form) {
    const Snapshot *snapshot = form->scene->snapshot;
    for (guint i = 1; i < form->fields->len; i++) {
        const Node *field = form->fields->pdata[i];
        const Node *before = form->fields->pdata[i - 1];
        const Entry *earlier = form_find_field(form, before);
        if (!earlier || !earlier->datum || form_find_field(form, field))
            continue;
        const char *topic = field_topic(snapshot, field);
        if (g_strcmp0(topic, field_topic(snapshot, before)) == 0 &&
            (term_is(topic, "new-password") || (topic && field_mentions(snapshot, field, "again"))))
            form_put(form, field, earlier->datum);
    }
}

typedef struct {
    Datum *datum;
    const Node *field;
    double score;
} Pair;

static int by_score(gconstpointer a, gconstpointer b) {
    double difference = ((const Pair *)b)->score - ((const Pair *)a)->score;
    return (difference > 0) - (difference < 0);
}

static gboolean is_tied(const Form *form, const GArray *pairs, guint index) {
    const Pair *pair = &g_array_index(pairs, Pair, index);
    for (guint i = 0; i < pairs->len && !has_type(pair->field, "password"); i++) {
        const Pair *other = &g_array_index(pairs, Pair, i);
        if (i != index && other->datum == pair->datum && other->score > pair->score - 0.001 &&
            !form_find_field(form, other->field) &&
            !field_mentions(form->scene->snapshot, other->field, "again"))
            return TRUE;
    }
    return FALSE;
}

void form_match(Form *form, const GPtrArray *data, const Terms *nouns) {
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (guint d = 0; d < data->len; d++)
        for (guint f = 0; f < form->fields->len; f++) {
            Pair pair = {data->pdata[d], form->fields->pdata[f]};
            pair.score = fit(form, pair.field, pair.datum, nouns);
            if (pair.score >= FITS)
                g_array_append_val(pairs, pair);
        }
    g_array_sort(pairs, by_score);
    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        if (!form_find_datum(form, pair->datum) && !form_find_field(form, pair->field) &&
            !is_tied(form, pairs, i))
            form_put(form, pair->field, pair->datum);
    }
    fill_repeats(form);
}

static gboolean is_required(const Node *field) {
    return node_attribute(field, "required") ||
           g_strcmp0(node_attribute(field, "aria-required"), "true") == 0;
}

static gboolean is_free_text(const Form *form, const Node *field) {
    return (field->flags & NODE_EDITABLE) && !*field->value && !form_find_field(form, field) &&
           !searches(form, field);
}

static gboolean is_long(const Node *field) {
    return !node_has_tag(field, "input");
}

/* 0 if the field is plainly for something else. */
static int guess_rank(const Form *form, const Node *field, const Datum *datum) {
    const char *topic = field_topic(form->scene->snapshot, field);
    if (!is_free_text(form, field) || has_type(field, "password date number time tel") ||
        term_is(datum->topic, "password"))
        return 0;
    gboolean identifies =
        term_is(topic, "username email") && term_is(datum->topic, "username email name");
    if (datum->topic && !term_is(datum->topic, "name") && !identifies &&
        !terms_have(datum->label, "first second third last"))
        return 0;
    if (topic && !term_is(topic, "name username search") && !identifies)
        return 0;
    g_autoptr(Terms) label = label_terms(form, field);
    gboolean prose = terms_have(datum->label, "text description comment message note");
    gboolean naming = terms_have(label, "name title username") || identifies;
    if (terms_have(datum->label, "description") && naming)
        return 0;
    return 1 + (prose && is_long(field) ? 4 : 0) + (naming ? 2 : 0) + (is_required(field) ? 1 : 0) +
           (!prose && !is_long(field) ? 1 : 0);
}

static gboolean is_main_value(const Form *form, const Datum *datum, const Terms *nouns) {
    guint boxes = 0;
    for (guint i = 0; i < form->fields->len; i++)
        boxes += (((const Node *)form->fields->pdata[i])->flags & NODE_EDITABLE) != 0;
    return boxes == 1 || datum->is_object || term_is(datum->topic, "username email") ||
           (datum->label->len && terms_count_foreign(datum->label, nouns, MAIN_VALUES) == 0);
}

void form_guess(Form *form, Datum *datum, const Terms *nouns) {
    if (!is_main_value(form, datum, nouns))
        return;
    Entry entry = {NULL, datum, NULL, TRUE};
    int best = 0;
    for (guint i = 0; i < form->fields->len; i++) {
        int rank = guess_rank(form, form->fields->pdata[i], datum);
        if (rank >= best && rank > 0)
            entry.field = rank > best ? form->fields->pdata[i] : NULL;
        best = MAX(best, rank);
    }
    if (entry.field)
        g_array_append_val(form->entries, entry);
}

static gboolean is_named(const Terms *label, const Terms *words, const Terms *nouns) {
    g_autoptr(Terms) known = terms_new(NULL);
    terms_add_all(known, words);
    if (nouns->len)
        terms_add(known, nouns->pdata[nouns->len - 1]);
    guint kind = nouns->len > 1 && terms_have(label, nouns->pdata[nouns->len - 1]);
    return terms_count_shared(label, words) > kind &&
           terms_count_foreign(label, known, "make status tick mark") == 0;
}

static const Node *find_named_option(const Form *form, const Node *select, const Terms *words) {
    const Node *found = NULL;
    for (guint i = select->index + 1; i < select->end; i++) {
        const Node *option = snapshot_node(form->scene->snapshot, i);
        g_autoptr(Terms) name = terms_new(node_has_tag(option, "option") ? option->name : NULL);
        if (name->len && terms_count_foreign(name, words, "") == 0) {
            if (found)
                return NULL;
            found = option;
        }
    }
    return found;
}

void form_choose(Form *form, const Terms *words, const Terms *nouns) {
    for (guint i = 0; i < form->fields->len; i++) {
        Entry entry = {form->fields->pdata[i]};
        if (form_find_field(form, entry.field))
            continue;
        g_autoptr(Terms) label = label_terms(form, entry.field);
        if (node_has_tag(entry.field, "select") && !node_attribute(entry.field, "multiple"))
            entry.option = find_named_option(form, entry.field, words);
        if (entry.option || (node_is_tickable(entry.field) && is_named(label, words, nouns)))
            g_array_append_val(form->entries, entry);
    }
}

const Node *form_find_gap(const Form *form, gboolean or_optional) {
    for (guint i = 0; i < form->fields->len; i++) {
        const Node *field = form->fields->pdata[i];
        if (is_free_text(form, field) && (or_optional || is_required(field)))
            return field;
    }
    return NULL;
}

char *form_name_field(const Form *form, const Node *field) {
    g_autofree char *label = node_label(form->scene->snapshot, field);
    const char *name = node_attribute(field, "name");
    return g_strdup(name && (!*label || g_strcmp0(label, node_attribute(field, "placeholder")) == 0)
                        ? name
                        : label);
}

gboolean form_only_searches(const Form *form) {
    guint count = 0;
    for (guint i = 0; i < form->fields->len; i++) {
        const Node *field = form->fields->pdata[i];
        if ((field->flags & NODE_EDITABLE) && !searches(form, field))
            return FALSE;
        count += (field->flags & NODE_EDITABLE) != 0;
    }
    return count == 1;
}

const char *form_purpose(const Form *form) {
    for (guint i = 0; i < form->fields->len; i++)
        if (has_type(form->fields->pdata[i], "password"))
            return field_purpose(form->scene->snapshot, form->fields->pdata[i]);
    return NULL;
}

Terms *form_terms(const Form *form) {
    g_autofree char *title = block_title(form->holder);
    Terms *terms = terms_new(title);
    static const char *const attributes[] = {"id", "class", "name", "action", "placeholder"};
    for (guint i = 0; i < G_N_ELEMENTS(attributes); i++)
        terms_add_text(terms, node_attribute(form->holder, attributes[i]));
    for (guint i = 0; i < form->entries->len; i++) {
        const Entry *entry = &g_array_index(form->entries, Entry, i);
        g_autoptr(Terms) label = label_terms(form, entry->field);
        terms_add_all(terms, label);
        terms_add_text(terms, entry->option ? entry->option->name : NULL);
        for (guint k = 0; k < G_N_ELEMENTS(attributes); k++)
            terms_add_text(terms, node_attribute(entry->field, attributes[k]));
    }
    return terms;
}

static gboolean belongs(const Form *form, const Node *button) {
    const char *owner = node_attribute(button, "form");
    return node_contains(form->holder, button) ||
           (owner && g_strcmp0(owner, node_attribute(form->holder, "id")) == 0);
}

static double send_rank(const Control *control, const Terms *words) {
    const Node *node = control->node;
    gboolean submits = has_type(node, "submit image") ||
                       (node_has_tag(node, "button") && !node_attribute(node, "type") &&
                        node_closest(node, is_form));
    guint named = terms_count_shared(control->name, words);
    if (!may_send(control) || node_has_role(node, "tab combobox option") ||
        !(submits || terms_have(control->name, SENDS)))
        return 0;
    guint foreign = terms_count_foreign(control->name, words, "");
    gboolean verb = terms_have(control->name, SENDS);
    /* "Save and add another" does more than was asked. */
    if (terms_have(control->name, "save") && terms_have(control->name, "create next"))
        foreign += 3;
    return 10 + 3 * submits + 2 * verb + terms_have(control->name, "save") + 0.5 * named -
           1.5 * MIN(foreign - (foreign && verb), 5);
}

const Control *form_find_submit(const Form *form, const Terms *words) {
    const Scene *scene = form->scene;
    const Control *best = NULL;
    double best_rank = 0;
    for (guint i = 0; i < scene->controls->len; i++) {
        const Control *control = scene->controls->pdata[i];
        /* A dialog's buttons often stand below its form. */
        double rank = belongs(form, control->node) ? send_rank(control, words)
                      : scene->dialog              ? send_rank(control, words) / 2
                                                   : 0;
        if (rank > best_rank) {
            best = control;
            best_rank = rank;
        }
    }
    return best;
}

static Action *entry_action(const Form *form, const Entry *entry, gboolean unticks) {
    const Node *field = entry->field;
    if (node_is_tickable(field)) {
        gboolean on =
            entry->datum ? says_yes(entry->datum) || node_has_role(field, "radio") : !unticks;
        return scene_aim(form->scene, on ? ACTION_TICK : ACTION_UNTICK, field, NULL, NULL);
    }
    g_autoptr(Value) value =
        entry->datum ? value_copy(entry->datum->value) : value_new_literal(entry->option->name);
    gboolean chooses = !(field->flags & NODE_EDITABLE) ||
                       (node_has_role(field, "combobox") && node_has_tag(field, "input"));
    ActionKind kind = has_type(field, "file") ? ACTION_UPLOAD
                      : chooses               ? ACTION_CHOOSE
                                              : ACTION_TYPE;
    return scene_aim(form->scene, kind, field, NULL, value);
}

GPtrArray *form_actions(const Form *form, gboolean unticks) {
    g_autoptr(GPtrArray) actions = g_ptr_array_new_with_free_func((GDestroyNotify)action_free);
    for (guint i = 0; i < form->fields->len; i++) {
        const Entry *entry = form_find_field(form, form->fields->pdata[i]);
        Action *action = entry ? entry_action(form, entry, unticks) : NULL;
        if (entry && !action)
            return NULL;
        if (action)
            g_ptr_array_add(actions, action);
    }
    return g_steal_pointer(&actions);
}
