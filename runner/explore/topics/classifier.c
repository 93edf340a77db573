#include "runner/explore/topics/classifier.h"

#include <stdlib.h>
#include <string.h>

struct Classifier {
    GStrv classes;
    guint count;
    GHashTable *rows; /* word to its "class:weight" pairs, which are parsed only when used */
};

Classifier *classifier_new(const char *weights, const char *name) {
    Classifier *classifier = g_new0(Classifier, 1);
    classifier->rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *heading = g_strdup_printf("[%s] ", name);
    g_auto(GStrv) lines = g_strsplit(weights, "\n", -1);
    char **line = lines;
    while (*line && !g_str_has_prefix(*line, heading))
        line++;
    classifier->classes = g_strsplit(*line ? *line++ + strlen(heading) : "none", " ", -1);
    classifier->count = g_strv_length(classifier->classes);
    for (; *line && **line != '['; line++) {
        const char *space = strchr(*line, ' ');
        if (space)
            g_hash_table_insert(classifier->rows, g_strndup(*line, space - *line), g_strdup(space));
    }
    return classifier;
}

void classifier_free(Classifier *classifier) {
    g_strfreev(classifier->classes);
    g_hash_table_unref(classifier->rows);
    g_free(classifier);
}

static void add_row(const Classifier *classifier, const char *word, long *scores) {
    char *at = g_hash_table_lookup(classifier->rows, word);
    while (at && *at == ' ') {
        gulong class = strtoul(at + 1, &at, 10);
        if (*at != ':' || class >= classifier->count)
            return;
        scores[class] += strtol(at + 1, &at, 10);
    }
}

const char *classifier_decide(const Classifier *classifier, GHashTable *bag) {
    g_autofree long *scores = g_new0(long, classifier->count);
    add_row(classifier, "*", scores);
    GHashTableIter words;
    gpointer word;
    g_hash_table_iter_init(&words, bag);
    while (g_hash_table_iter_next(&words, &word, NULL))
        add_row(classifier, word, scores);
    guint best = 0;
    for (guint i = 1; i < classifier->count; i++)
        if (scores[i] > scores[best])
            best = i;
    const char *class = classifier->classes[best];
    return g_str_equal(class, "none") ? NULL : g_intern_string(class);
}
