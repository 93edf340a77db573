#include "lib/check/facts.h"

#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/base/url.h"
#include "lib/check/evaluate.h"
#include "lib/page/model/paging.h"
#include "lib/page/model/search.h"
#include "lib/page/query/find.h"
#include "lib/page/query/outline.h"
#include "lib/page/query/region.h"
#include "lib/page/snapshot/words.h"

/* Each try searches the whole page. */
#define MOST_TRIES 400
#define LONGEST_WORDS 40
/* A shorter value is on many pages by chance, so it counts only beside its label. */
#define SHORTEST_LOOSE_BYTES 3
/* Ids, times and dates have digits, but for these. */
#define VOLATILE "\\d|\\b(now|ago|today|yesterday|tomorrow)\\b|刚刚|现在|[今昨明]天"

typedef struct {
    Value *value;
    char *folded;
    gboolean is_in_path; /* the page is its own, so a row with it is at most a breadcrumb */
} Subject;

typedef struct {
    const Snapshot *snapshot;
    GArray *subjects;
    GHashTable *values;
    Language language;
    cJSON *facts;
    guint tries;
    /* Of the row that is being read, else NULL. */
    const Subject *key;
    const Collection *list;
    gboolean is_crowded;
} Lister;

static const Subject *subject_at(const Lister *lister, guint index) {
    return &g_array_index(lister->subjects, Subject, index);
}

static void subject_clear(gpointer data) {
    Subject *subject = data;
    value_free(subject->value);
    g_free(subject->folded);
}

static gboolean is_listed(const cJSON *facts, const char *text) {
    const cJSON *fact = NULL;
    cJSON_ArrayForEach (fact, facts)
        if (g_str_equal(json_text(fact, "text"), text))
            return TRUE;
    return FALSE;
}

/* The sentence is what will be judged, so that is tried, and not the claim. */
static gboolean offer(Lister *lister, FactKind kind, const Subject *subject, const Claim *claim) {
    g_autofree char *text = claim_format(claim, lister->language);
    if (is_listed(lister->facts, text))
        return TRUE;
    g_autoptr(Check) check =
        lister->tries++ < MOST_TRIES && !secrets_found_in(text) ? check_parse(text, NULL) : NULL;
    g_autoptr(Finding) finding =
        check ? check_evaluate(lister->snapshot, check, lister->values) : NULL;
    if (!finding || finding->outcome != OUTCOME_PASS)
        return FALSE;
    cJSON *about = cJSON_CreateArray();
    if (subject)
        cJSON_AddItemToArray(about, cJSON_CreateString(subject->value->pattern));
    if (lister->key && lister->key != subject && kind != FACT_COUNT)
        cJSON_AddItemToArray(about, cJSON_CreateString(lister->key->value->pattern));
    g_autofree char *more = lister->list ? collection_find_more(lister->list) : NULL;
    Claim positive = *claim;
    positive.negated = FALSE;
    g_autofree char *opposite =
        claim->negated && kind == FACT_STATE ? claim_format(&positive, lister->language) : NULL;
    cJSON_AddItemToArray(lister->facts,
                         json_object_new("ssiobbb", "text", text, "opposite", opposite, "kind",
                                         kind, "about", about, "in_row", lister->list != NULL,
                                         "crowded", lister->is_crowded, "paged", more != NULL));
    return TRUE;
}

static const Subject *find_subject(const Lister *lister, const char *text) {
    g_autofree char *folded = text_fold(text);
    for (guint i = 0; i < lister->subjects->len; i++)
        if (words_equal(folded, subject_at(lister, i)->folded))
            return subject_at(lister, i);
    return NULL;
}

static gboolean holds(const char *text, const Subject *subject) {
    return strlen(subject->folded) >= SHORTEST_LOOSE_BYTES && words_contain(text, subject->folded);
}

/* A few words of the app's own that will be the same in the next run, or NULL. */
static Value *lasting_words(const Lister *lister, const char *text) {
    g_autofree char *words = text_squeeze(text);
    if (!words_match("\\pL", words) || g_utf8_strlen(words, -1) > LONGEST_WORDS ||
        words_match(VOLATILE, words))
        return NULL;
    for (guint i = 0; i < lister->subjects->len; i++)
        if (holds(words, subject_at(lister, i)))
            return NULL;
    return value_new_literal(words);
}

/* A page writes a date in its own way. */
static void read_date(Lister *lister, Region *region, Value *label) {
    for (guint i = 0; i < lister->subjects->len; i++) {
        const Subject *subject = subject_at(lister, i);
        if (words_match("^\\d{4}-\\d\\d-\\d\\d$", subject->folded))
            offer(lister, FACT_VALUE, subject,
                  &(Claim){CLAIM_LABELLED, .region = region, .label = label,
                           .comparison = COMPARE_DATE, .value = subject->value});
    }
}

static void read_pair(Lister *lister, Region *region, const char *label_text, const char *text) {
    g_autoptr(Value) label = lasting_words(lister, label_text);
    const Subject *subject = find_subject(lister, text);
    gboolean is_figure = !subject && !region && words_match("^\\d{1,3}$", text);
    g_autoptr(Value) value = subject     ? value_copy(subject->value)
                             : is_figure ? value_new(text)
                                         : lasting_words(lister, text);
    if (label && !value)
        read_date(lister, region, label);
    if (!label || !value || (subject && subject == lister->key))
        return;
    value->is_number = is_figure;
    offer(lister,
          subject     ? FACT_VALUE
          : is_figure ? FACT_FIGURE
                      : FACT_WORDS,
          subject, &(Claim){CLAIM_LABELLED, .region = region, .label = label, .value = value});
}

static void read_cells(Lister *lister, const Record *record, Region *row) {
    g_autoptr(GPtrArray) headers = collection_list_columns(record->collection);
    for (guint i = 0; i < headers->len; i++) {
        g_autoptr(GPtrArray) cells = record_cells_under(record, headers->pdata[i]);
        g_autofree char *title = node_text(headers->pdata[i]);
        g_autofree char *text = cells->len == 1 ? node_text(cells->pdata[0]) : NULL;
        if (text)
            read_pair(lister, row, title, text);
    }
}

static gboolean is_tickable(const Node *node, G_GNUC_UNUSED const char *words) {
    return node_is_tickable(node) && node_is_present(node);
}

static void read_row(Lister *lister, const Record *record, const char *lines) {
    Region row = {REGION_ROW, lister->key->value};
    read_cells(lister, record, &row);
    for (guint i = 0; i < lister->subjects->len; i++) {
        const Subject *other = subject_at(lister, i);
        if (holds(lines, other) && !words_contain(lister->key->folded, other->folded))
            offer(lister, FACT_IN_ROW, other,
                  &(Claim){CLAIM_SHOWS, .region = &row, .value = other->value});
    }
    g_auto(GStrv) runs = g_strsplit_set(record->collection->headers->len ? "" : lines, "\t\n", -1);
    for (char **run = runs; *run; run++) {
        g_autoptr(Value) words = lasting_words(lister, *run);
        if (words)
            offer(lister, FACT_WORDS, NULL, &(Claim){CLAIM_SHOWS, .region = &row, .value = words});
    }
    g_autoptr(GPtrArray) boxes = place_find_all(record->parts, is_tickable, NULL);
    gboolean is_clear = boxes->len == 1 && !(place_node(boxes, 0)->flags & NODE_CHECKED);
    if (boxes->len == 1)
        offer(lister, FACT_STATE, NULL,
              &(Claim){CLAIM_STATE, is_clear, .target = &(Target){KIND_CHECKBOX, .region = &row},
                       .state = CONTROL_CHECKED});
}

/* The subject that comes first in the row, which is what a person would call it. */
static const Subject *find_key(const Lister *lister, const char *lines) {
    g_autofree char *folded = text_fold(lines);
    const Subject *key = NULL;
    gsize first = G_MAXSIZE;
    for (guint i = 0; i < lister->subjects->len; i++) {
        const Subject *subject = subject_at(lister, i);
        gsize start = 0, end = 0;
        if (!subject->is_in_path && holds(lines, subject) &&
            words_find_next(folded, subject->folded, &start, &end) &&
            (start < first || (start == first && strlen(subject->folded) > strlen(key->folded)))) {
            key = subject;
            first = start;
        }
    }
    return key;
}

static void read_absences(Lister *lister, Region *region, const Place *place) {
    g_autofree char *lines = place_lines(place);
    for (guint i = 0; i < lister->subjects->len; i++) {
        const Subject *subject = subject_at(lister, i);
        if (strlen(subject->folded) >= SHORTEST_LOOSE_BYTES && !holds(lines, subject))
            offer(lister, FACT_ABSENT, subject,
                  &(Claim){CLAIM_SHOWS, TRUE, region, .value = subject->value});
    }
}

static void read_list(Lister *lister, const Collection *list) {
    g_autoptr(Region) region = region_for_collection(list);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    guint own = 0;
    for (guint i = 0; i < list->records->len; i++) {
        g_ptr_array_add(texts, place_lines(collection_record(list, i)->parts));
        own += find_key(lister, texts->pdata[i]) != NULL;
    }
    /* A title with a figure in it, such as "3 labels", will change, and so may its place. */
    g_autoptr(Value) title = region->name ? lasting_words(lister, region->name->pattern) : NULL;
    if (!title)
        g_clear_pointer(&region->name, value_free);
    region->ordinal = 0;
    lister->list = list;
    lister->is_crowded = own < list->records->len;
    for (guint i = 0; i < list->records->len; i++) {
        lister->key = find_key(lister, texts->pdata[i]);
        if (!lister->key)
            continue;
        offer(lister, FACT_LISTED, lister->key,
              &(Claim){CLAIM_SHOWS, .region = region, .value = lister->key->value});
        read_row(lister, collection_record(list, i), texts->pdata[i]);
    }
    g_autofree char *count = g_strdup_printf("%u", own);
    if (own > 0 && !lister->is_crowded)
        offer(lister, FACT_COUNT, NULL,
              &(Claim){CLAIM_COUNT, .region = region, .value = &(Value){count, TRUE}});
    lister->key = NULL;
    lister->list = NULL;
    lister->is_crowded = FALSE;
    /* A lone box may be anything, once the real list is gone. */
    if (list->origin != FOUND_ALONE)
        read_absences(lister, region, list->extent);
}

static void read_control(Lister *lister, const Node *node) {
    gboolean is_tick = node_is_tickable(node), is_field = !is_tick && node_is_field(node);
    if (!(is_tick || is_field || node_is_of_kind(node, KIND_BUTTON)) || node_is_search_field(node))
        return;
    g_autofree char *text = is_field ? node_field_value(node) : NULL;
    const Subject *subject = text ? find_subject(lister, text) : NULL;
    g_autofree char *label = node_label(node);
    g_autoptr(Value) name = lasting_words(lister, label);
    if (name && subject)
        offer(
            lister, FACT_VALUE, subject,
            &(Claim){CLAIM_FIELD, .target = &(Target){KIND_FIELD, name}, .value = subject->value});
    else if (name && is_tick)
        offer(lister, FACT_STATE, NULL,
              &(Claim){CLAIM_STATE, !(node->flags & NODE_CHECKED),
                       .target = &(Target){KIND_ANY, name}, .state = CONTROL_CHECKED});
    else if (name && !is_field && !node_closest(node, node_is_marked_chrome))
        offer(lister, FACT_BUTTON, NULL,
              &(Claim){CLAIM_EXISTS, .target = &(Target){KIND_BUTTON, name}});
}

static void read_subject(Lister *lister, const Subject *subject) {
    if (!holds(lister->snapshot->text->str, subject))
        return;
    offer(lister, FACT_HEADING, subject,
          &(Claim){CLAIM_EXISTS, .target = &(Target){KIND_HEADING, subject->value}});
    offer(lister, FACT_SHOWN, subject, &(Claim){CLAIM_SHOWS, .value = subject->value});
}

static void read_page(Lister *lister) {
    const Snapshot *snapshot = lister->snapshot;
    g_autoptr(GPtrArray) page = place_new(snapshot_node(snapshot, 0));
    g_autoptr(Value) title = lasting_words(lister, snapshot->title);
    if (title)
        offer(lister, FACT_TITLE, NULL, &(Claim){CLAIM_TITLE, .value = title});
    for (guint i = 0; i < lister->subjects->len; i++)
        read_subject(lister, subject_at(lister, i));
    g_autoptr(GPtrArray) lists = place_find_collections(page, REGION_ROW);
    gboolean is_whole = TRUE;
    for (guint i = 0; i < lists->len; i++) {
        read_list(lister, lists->pdata[i]);
        g_autofree char *more = collection_find_more(lists->pdata[i]);
        is_whole &= !more;
    }
    if (is_whole)
        read_absences(lister, NULL, page);
    g_autoptr(cJSON) pairs = snapshot_list_values(snapshot);
    const cJSON *pair = NULL;
    cJSON_ArrayForEach (pair, pairs)
        read_pair(lister, NULL, json_text(pair, "label"), json_text(pair, "value"));
    for (guint i = 0; i < snapshot->nodes->len; i++)
        if (node_is_present(snapshot_node(snapshot, i)))
            read_control(lister, snapshot_node(snapshot, i));
}

static gboolean is_in_path(const Snapshot *snapshot, const char *text) {
    const char *rest = url_after_origin(snapshot->url);
    g_autofree char *path = g_uri_unescape_segment(rest, rest + strcspn(rest, "?#"), NULL);
    g_auto(GStrv) segments = g_strsplit(path ? path : "", "/", -1);
    return g_strv_contains((const char *const *)segments, text);
}

cJSON *facts_list(const Snapshot *snapshot, const char *const *subjects, GHashTable *values,
                  Language language) {
    g_autoptr(GArray) resolved = g_array_new(FALSE, FALSE, sizeof(Subject));
    g_array_set_clear_func(resolved, subject_clear);
    for (; *subjects; subjects++) {
        g_autofree char *text = value_resolve(&(Value){(char *)*subjects}, values, NULL);
        if (text)
            g_array_append_val(resolved, ((Subject){value_new(*subjects), text_fold(text),
                                                    is_in_path(snapshot, text)}));
    }
    Lister lister = {snapshot, resolved, values, language, cJSON_CreateArray()};
    g_autofree char *ailment = snapshot_diagnose(snapshot);
    if (!ailment)
        read_page(&lister);
    else if (snapshot->status == 404)
        offer(&lister, FACT_GONE, NULL, &(Claim){CLAIM_STATUS, .value = &(Value){"404", TRUE}});
    return lister.facts;
}

gboolean fact_is_about(const cJSON *fact, const char *subject) {
    const cJSON *own = NULL;
    cJSON_ArrayForEach (own, json_get(fact, "about"))
        if (g_strcmp0(cJSON_GetStringValue(own), subject) == 0)
            return TRUE;
    return FALSE;
}

const char *fact_get_subject(const cJSON *fact) {
    return cJSON_GetStringValue(cJSON_GetArrayItem(json_get(fact, "about"), 0));
}
