#include "runner/explore/topics/topics.h"

#include "lib/base/text.h"
#include "runner/explore/topics/bag.h"
#include "runner/explore/topics/classifier.h"
#include "runner/explore/topics/lexicon.h"

#include <string.h>

extern const char topic_weights[];

/* clang-format off */
static const char *const known_topics[] = {
    "name", "honorific-prefix", "given-name", "additional-name", "family-name", "honorific-suffix",
    "nickname", "username", "new-password", "current-password", "one-time-code",
    "organization-title", "organization", "street-address", "address-line1", "address-line2",
    "address-line3", "address-level4", "address-level3", "address-level2", "address-level1",
    "country", "country-name", "postal-code", "cc-name", "cc-given-name", "cc-additional-name",
    "cc-family-name", "cc-number", "cc-exp", "cc-exp-month", "cc-exp-year", "cc-csc", "cc-type",
    "transaction-currency", "transaction-amount", "language", "bday", "bday-day", "bday-month",
    "bday-year", "sex", "url", "photo", "tel", "tel-country-code", "tel-national", "tel-area-code",
    "tel-local", "tel-extension", "email", "impp", "search", NULL};

/* Concepts of vocabulary.txt that settle a topic by themselves. */
static const char *const concept_topics[][2] = {
    {"email", "email"}, {"user", "username"}, {"account", "username"}, {"signin", "username"},
    {"nick", "nickname"}, {"password", "password"}, {"given", "given-name"},
    {"middle", "additional-name"}, {"family", "family-name"}, {"name", "name"},
    {"fullname", "name"}, {"company", "organization"}, {"street", "street-address"},
    {"line1", "address-line1"}, {"line2", "address-line2"}, {"city", "address-level2"},
    {"state", "address-level1"}, {"zip", "postal-code"}, {"country", "country"}, {"phone", "tel"},
    {"birth", "bday"}, {"sex", "sex"}, {"url", "url"}, {"card", "cc-number"},
    {"cardnumber", "cc-number"}, {"holder", "cc-name"}, {"expiry", "cc-exp"}, {"csc", "cc-csc"},
    {"security", "cc-csc"}, {"otp", "one-time-code"}, {"search", "search"}};
/* clang-format on */

static Classifier *topic_classifier, *purpose_classifier;
static GHashTable *labelled; /* a label's words, joined, to an interned topic or "none" */

void topics_use_weights(const char *weights) {
    g_clear_pointer(&topic_classifier, classifier_free);
    g_clear_pointer(&purpose_classifier, classifier_free);
    topic_classifier = classifier_new(weights, "topic");
    purpose_classifier = classifier_new(weights, "purpose");
}

static void load_weights(void) {
    if (!topic_classifier)
        topics_use_weights(topic_weights);
}

static char *label_key(const char *label) {
    g_auto(GStrv) words = lexicon_split(label);
    return g_strjoinv("", words);
}

static gboolean add_labelled_line(const Source *source, guint number, GError **error) {
    g_autofree char *line = text_squeeze(source->lines[number - 1]);
    if (*line == '\0' || *line == '#')
        return TRUE;
    Mark mark = {number, 1};
    char *equals = strrchr(line, '=');
    if (equals)
        *equals = '\0';
    g_autofree char *key = label_key(line);
    if (!equals || *key == '\0')
        return source_fail(source, mark, error, "for example: Member number = username",
                           "expected a field's label or name, \"=\" and a topic");
    const char *topic = g_strstrip(equals + 1);
    if (!g_str_equal(topic, "none") && !g_strv_contains(known_topics, topic)) {
        const char *near = text_suggest(topic, known_topics);
        g_autofree char *hint = near ? g_strdup_printf("did you mean \"%s\"?", near)
                                     : g_strdup("use an HTML autocomplete token, search or none");
        return source_fail(source, mark, error, hint, "unknown topic \"%s\"", topic);
    }
    g_hash_table_insert(labelled, g_steal_pointer(&key), (char *)g_intern_string(topic));
    return TRUE;
}

gboolean topics_add_labelled(const Source *source, GError **error) {
    if (!labelled)
        labelled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint number = 1; number <= source->line_count; number++)
        if (!add_labelled_line(source, number, error))
            return FALSE;
    return TRUE;
}

static const char *find_labelled(const char *label) {
    if (!labelled || !label)
        return NULL;
    g_autofree char *key = label_key(label);
    return g_hash_table_lookup(labelled, key);
}

static const char *labelled_topic(const Snapshot *snapshot, const Node *field) {
    g_autofree char *caption = field_caption(snapshot, field);
    const char *topic = find_labelled(caption);
    if (!topic)
        topic = find_labelled(node_attribute(field, "name"));
    return topic ? topic : find_labelled(node_attribute(field, "id"));
}

static const char *declared_topic(const Node *field) {
    const char *declared = node_attribute(field, "autocomplete");
    g_autofree char *lower = g_ascii_strdown(declared ? declared : "", -1);
    g_auto(GStrv) tokens = g_strsplit(lower, " ", -1);
    for (char **token = tokens; *token; token++) {
        /* Pages put "new-password" on any field to keep the browser from filling it. */
        if (g_str_has_suffix(*token, "-password") && !field_is_password(field))
            continue;
        if (g_strv_contains(known_topics, *token))
            return g_intern_string(*token);
    }
    return NULL;
}

const char *field_purpose(const Snapshot *snapshot, const Node *field) {
    if (!field_may_have_topic(field))
        return NULL;
    load_weights();
    g_autoptr(GHashTable) bag = form_features(snapshot, field);
    return classifier_decide(purpose_classifier, bag);
}

static const char *password_topic(const Snapshot *snapshot, const Node *field,
                                  GPtrArray *siblings) {
    if (field_mentions(snapshot, field, "old"))
        return "current-password";
    guint count = 0, place = 0;
    gboolean next_is_new = FALSE;
    for (guint i = 0; i < siblings->len; i++) {
        const Node *other = siblings->pdata[i];
        if (other == field)
            place = count;
        if (field_is_password(other) && count++ == 1)
            next_is_new =
                field_mentions(snapshot, other, "new") && !field_mentions(snapshot, other, "again");
    }
    gboolean is_new = field_mentions(snapshot, field, "new");
    if (place == 0 && !is_new && (count == 3 || next_is_new))
        return "current-password";
    const char *purpose = field_purpose(snapshot, field);
    if (g_strcmp0(purpose, "sign-in") == 0)
        return "current-password";
    return purpose || is_new || count > 1 ? "new-password" : "current-password";
}

static const char *street_topic(const Snapshot *snapshot, const Node *field, GPtrArray *siblings) {
    guint place = 0;
    g_ptr_array_find(siblings, field, &place);
    gboolean continued =
        place + 1 < siblings->len && field_mentions(snapshot, siblings->pdata[place + 1], "line2");
    return continued || field_mentions(snapshot, field, "line1") ? "address-line1"
                                                                 : "street-address";
}

const char *field_topic(const Snapshot *snapshot, const Node *field) {
    if (!field_may_have_topic(field))
        return NULL;
    const char *topic = labelled_topic(snapshot, field);
    if (topic)
        return g_str_equal(topic, "none") ? NULL : topic;
    if ((topic = declared_topic(field)))
        return topic;
    if (g_strcmp0(node_attribute(field, "type"), "email") == 0)
        return "email";

    load_weights();
    g_autoptr(GHashTable) bag = field_features(snapshot, field);
    topic = classifier_decide(topic_classifier, bag);
    g_autoptr(GPtrArray) siblings =
        field_list_siblings(snapshot, field_find_form(snapshot, field), field);
    gboolean masked_code =
        g_strcmp0(topic, "cc-csc") == 0 || g_strcmp0(topic, "one-time-code") == 0;
    if (g_strcmp0(topic, "password") == 0 || (field_is_password(field) && !masked_code))
        return password_topic(snapshot, field, siblings);
    if (g_strcmp0(topic, "street-address") == 0)
        return street_topic(snapshot, field, siblings);
    return topic;
}

const char *name_topic(const char *name) {
    const char *topic = find_labelled(name);
    if (topic)
        return g_str_equal(topic, "none") ? NULL : topic;
    g_autoptr(GPtrArray) concepts = name_concepts(name);
    for (guint i = 0; i < concepts->len; i++) {
        const char *concept = concepts->pdata[i];
        if (g_str_equal(concept, "thing"))
            return NULL;
        for (guint k = 0; k < G_N_ELEMENTS(concept_topics); k++)
            if (g_str_equal(concept, concept_topics[k][0]))
                topic = concept_topics[k][1];
    }
    return topic;
}
