#include "runner/replay/trace.h"

#include "lib/base/secrets.h"
#include "lib/base/url.h"
#include "lib/check/facts.h"
#include "lib/page/snapshot/words.h"
#include "runner/act/gate.h"
#include "runner/memory/holes.h"

#define BUILT_IN "^(unique|today([+-]\\d+[dw])?)$"

typedef struct {
    Session *session;
    const Diary *diary;
    GHashTable *values; /* those that a check may name */
    cJSON *subjects;
    GPtrArray *patterns; /* theirs, lent; ends in NULL */
    Language language;
} Tracer;

static gboolean is_address(const char *text) {
    g_autofree char *origin = url_origin(text);
    return origin != NULL;
}

static gboolean is_hidden(gpointer name, gpointer text, gpointer diary) {
    return g_str_has_prefix(name, "env.") || strstr(text, "{" TOTP_PREFIX) ||
           secrets_found_in(text) || g_hash_table_contains(((Diary *)diary)->passwords, text);
}

static GHashTable *gather_values(Session *session, const Flow *scenario, Diary *diary) {
    g_autoptr(cJSON) all = json_from_table(session->remembered);
    g_autoptr(cJSON) parameters = json_from_table(scenario->parameters);
    json_merge(all, parameters);
    /* A recording has added these on its way. */
    for (guint i = 0; i < scenario->intent->parameters->len; i++) {
        const IntentItem *item = scenario->intent->parameters->pdata[i];
        if (!json_get(all, item->name))
            cJSON_AddStringToObject(all, item->name, item->text);
    }
    GHashTable *values = json_to_table(all);
    g_hash_table_foreach_remove(values, is_hidden, diary);
    return values;
}

/* {unique} is often glued to a letter, and is never there by chance. */
static char *make_pattern(const Tracer *tracer, const char *text) {
    g_autofree char *holed = holes_make(text, tracer->values);
    GString *pattern = g_string_new(holed);
    g_string_replace(pattern, g_hash_table_lookup(tracer->values, "unique"), "{unique}", 0);
    return g_string_free(pattern, FALSE);
}

/* A parameter comes before a literal with the same text. */
static cJSON *find_subject(const Tracer *tracer, const char *text) {
    cJSON *subject = NULL;
    cJSON_ArrayForEach (subject, tracer->subjects) {
        g_autofree char *own = holes_fill(json_text(subject, "pattern"), tracer->values);
        if (g_str_equal(own, text))
            return subject;
    }
    return NULL;
}

static cJSON *add_subject(Tracer *tracer, const char *pattern, const char *parameter) {
    cJSON *subject = json_object_new("ss", "pattern", pattern, "parameter", parameter);
    cJSON_AddItemToArray(tracer->subjects, subject);
    g_ptr_array_add(tracer->patterns, (gpointer)json_text(subject, "pattern"));
    return subject;
}

static void list_subjects(Tracer *tracer) {
    g_autoptr(cJSON) values = json_from_table(tracer->values);
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, values) {
        g_autofree char *hole = g_strdup_printf("{%s}", value->string);
        if (*value->valuestring && !words_match(BUILT_IN, value->string) &&
            !g_hash_table_contains(tracer->session->remembered, value->string))
            add_subject(tracer, hole, value->string);
    }
    for (guint i = 0; i < tracer->diary->mentions->len; i++) {
        const Mention *mention = tracer->diary->mentions->pdata[i];
        g_autofree char *pattern = make_pattern(tracer, mention->text);
        cJSON *subject = find_subject(tracer, mention->text);
        if (g_hash_table_contains(tracer->diary->passwords, mention->text))
            continue;
        subject = subject ? subject : add_subject(tracer, pattern, NULL);
        /* They end up in the order of the flow, whose first value tends to name the record. */
        if (!json_get(subject, "entered") && !json_get(subject, "named"))
            cJSON_AddItemToArray(tracer->subjects,
                                 cJSON_DetachItemViaPointer(tracer->subjects, subject));
        json_set(subject, mention->is_entered ? "entered" : "named", cJSON_CreateTrue());
    }
    g_ptr_array_add(tracer->patterns, NULL);
}

/* A piece of an address becomes a hole only as a whole, since holes are percent-encoded. */
static gboolean fill_piece(const GMatchInfo *match, GString *address, gpointer data) {
    const Tracer *tracer = data;
    g_autofree char *piece = g_match_info_fetch(match, 0);
    g_autofree char *spaced = g_strdelimit(g_strdup(piece), "+", ' ');
    g_autofree char *text = g_uri_unescape_string(spaced, NULL);
    const cJSON *subject = text ? find_subject(tracer, text) : NULL;
    g_autoptr(Value) literal = value_new_literal(piece);
    g_string_append(address, json_string(subject, "parameter") ? json_text(subject, "pattern")
                                                               : literal->pattern);
    g_string_replace(address, g_hash_table_lookup(tracer->values, "unique"), "{unique}", 0);
    return FALSE;
}

/* The query of base_url belongs to an environment, and not to the scenario. */
static char *make_address(Tracer *tracer, const char *url) {
    const char *base_url = tracer->session->base_url, *path = url_after_origin(url);
    g_autofree char *origin = g_strndup(url, (gsize)(path - url));
    g_autofree char *own =
        g_strndup(path, g_str_equal(url, base_url) ? strcspn(path, "?") : strlen(path));
    g_autofree char *holed =
        g_regex_replace_eval(words_get_regex("[^/?&=#]+"), own, -1, 0, 0, fill_piece, tracer, NULL);
    return g_strconcat(url_is_on(url, (const char *[]){base_url, NULL}) ? "" : origin, holed, NULL);
}

/* #comment-5 is a place on a page, and #stats or #/orders/5 may be another page. */
static char *drop_anchor(const char *url) {
    return g_regex_replace_literal(words_get_regex("#[\\w-]*\\d[\\w-]*$|#$"), url, -1, 0, "", 0,
                                   NULL);
}

static const char *find_remembered(const Tracer *tracer, const char *url) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, tracer->session->remembered);
    for (gpointer name, value; g_hash_table_iter_next(&each, &name, &value);) {
        g_autofree char *own = drop_anchor(value);
        if (g_str_equal(own, url))
            return name;
    }
    return NULL;
}

static void add_page(Tracer *tracer, cJSON *pages, const Snapshot *snapshot, guint changes) {
    if (!is_address(snapshot->url) || secrets_found_in(snapshot->url))
        return;
    g_autofree char *url = drop_anchor(snapshot->url), *address = make_address(tracer, url);
    g_autofree char *place =
        g_regex_replace_literal(words_get_regex("(?<=[/=#])[^/?&=#{]*\\d[^/?&=#{]*(?=$|[/?&#])"),
                                address, -1, 0, "*", 0, NULL);
    cJSON *facts = facts_list(snapshot, (const char *const *)tracer->patterns->pdata,
                              tracer->values, tracer->language);
    cJSON_AddItemToArray(pages,
                         json_object_new("ssssio", "url", url, "address", address, "remembered_as",
                                         find_remembered(tracer, url), "place", place, "changes",
                                         changes, "facts", facts));
    job_tell(tracer->session->job, "alive", NULL);
}

void trace_tell(Session *session, Flow *scenario) {
    /* A person may have ended a recording by closing the window. */
    g_autoptr(GError) closed = NULL;
    g_autoptr(Snapshot) last =
        session_prepare(session, &closed)
            ? session_snapshot(session, deadline_in_ms(session->timeout_ms), &closed)
            : NULL;
    Diary *diary = gate_get_diary(session);
    g_autoptr(GHashTable) values = gather_values(session, scenario, diary);
    g_autoptr(GPtrArray) patterns = g_ptr_array_new();
    Tracer tracer = {session,  diary,
                     values,   cJSON_CreateArray(),
                     patterns, sentence_language(scenario->intent->goal)};
    list_subjects(&tracer);
    cJSON *pages = cJSON_CreateArray();
    for (guint i = 0; i < diary->pages->len; i++) {
        const PageSeen *page = diary->pages->pdata[i];
        add_page(&tracer, pages, page->snapshot, page->changes);
    }
    if (last)
        add_page(&tracer, pages, last, diary_count_changes(diary));
    job_tell(session->job, "trace",
             json_object_new("oooii", "values", json_from_table(values), "subjects",
                             tracer.subjects, "pages", pages, "changes", diary_count_changes(diary),
                             "language", tracer.language));
}
