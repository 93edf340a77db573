#include "runner/explore/advice/recall.h"

#define MOST_RECALLED 5
/* Each is embedded anew in every run that explores, out of the run's budget. */
#define MOST_EMBEDDED 400

typedef struct {
    char *text;
    double likeness;
} Memory;

static void memory_clear(gpointer memory) {
    g_free(((Memory *)memory)->text);
}

static int nearest_first(const void *a, const void *b) {
    double difference = ((const Memory *)b)->likeness - ((const Memory *)a)->likeness;
    return (difference > 0) - (difference < 0);
}

static GArray *list_by_words(const Atoms *atoms, const char *subject) {
    GArray *memories = g_array_new(FALSE, FALSE, sizeof(Memory));
    g_array_set_clear_func(memories, memory_clear);
    g_autoptr(Words) wanted = words_new(subject);
    for (guint i = 0; i < atoms->atoms->len; i++) {
        const Atom *atom = atoms->atoms->pdata[i];
        for (guint k = 0; k < atom->entries->len; k++) {
            const Entry *entry = atom->entries->pdata[k];
            char *text = g_strdup_printf("%s %s (%s)", entry->use, entry->description, atom->name);
            g_autoptr(Words) words = words_new(text);
            Memory memory = {text, words_coverage(words, wanted)};
            g_array_append_val(memories, memory);
        }
    }
    g_array_sort(memories, nearest_first);
    return memories;
}

static gboolean sort_by_meaning(GArray *memories, const char *subject, Model *embeddings,
                                GError **error) {
    g_array_set_size(memories, MIN(memories->len, MOST_EMBEDDED));
    g_autofree const char **texts = g_new0(const char *, memories->len + 1);
    for (guint i = 0; i < memories->len; i++)
        texts[i] = g_array_index(memories, Memory, i).text;
    g_autofree double *likeness = model_compare(embeddings, subject, texts, error);
    for (guint i = 0; likeness && i < memories->len; i++)
        g_array_index(memories, Memory, i).likeness = likeness[i];
    g_array_sort(memories, nearest_first);
    return likeness != NULL;
}

char *recall_about(const Atoms *atoms, const char *subject, Model *embeddings, GError **error) {
    g_autoptr(GArray) memories = list_by_words(atoms, subject);
    if (embeddings && memories->len > 0 && !sort_by_meaning(memories, subject, embeddings, error))
        return NULL;
    GString *line = g_string_new(NULL);
    for (guint i = 0; i < MIN(memories->len, MOST_RECALLED); i++)
        if (g_array_index(memories, Memory, i).likeness > 0)
            g_string_append_printf(line, "%s%s", i ? "; " : "",
                                   g_array_index(memories, Memory, i).text);
    return g_string_free(line, FALSE);
}
