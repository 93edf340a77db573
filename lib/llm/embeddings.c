/* Likeness of meaning, from an OpenAI-compatible /embeddings endpoint. */
#include "lib/base/error.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/llm/internal.h"

#include <math.h>

/* The smallest limits among the providers: Qwen's batch, and a BERT model's 512 tokens. */
#define BATCH 10
#define MAX_CHARACTERS 400

static GArray *read_vector(const cJSON *numbers) {
    GArray *vector = g_array_new(FALSE, FALSE, sizeof(double));
    const cJSON *number = NULL;
    cJSON_ArrayForEach (number, numbers)
        g_array_append_val(vector, number->valuedouble);
    return vector;
}

static gboolean fetch(Model *model, char *const *texts, guint count, GError **error) {
    cJSON *input = cJSON_CreateArray();
    for (guint i = 0; i < count; i++) {
        g_autofree char *masked = secrets_mask(*texts[i] ? texts[i] : "-");
        g_autofree char *brief = text_shorten(masked, MAX_CHARACTERS);
        cJSON_AddItemToArray(input, cJSON_CreateString(brief));
    }
    g_autoptr(cJSON) request =
        json_object_new("so", "model", model_get_name(model), "input", input);
    g_autoptr(cJSON) reply = model_send(model, "/embeddings", request, error);
    if (!reply)
        return FALSE;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json_get(reply, "data")) {
        double index = json_number(item, "index");
        if (index >= 0 && index < count && cJSON_GetArraySize(json_get(item, "embedding")) > 0)
            g_hash_table_replace(model->vectors, g_strdup(texts[(guint)index]),
                                 read_vector(json_get(item, "embedding")));
    }
    for (guint i = 0; i < count; i++)
        if (!g_hash_table_contains(model->vectors, texts[i]))
            return rb_fail(error, RB_ERROR_UNAVAILABLE, "its reply lacks an embedding");
    return TRUE;
}

static double cosine(const GArray *a, const GArray *b) {
    double product = 0, a_squared = 0, b_squared = 0;
    for (guint i = 0; a->len == b->len && i < a->len; i++) {
        double x = g_array_index(a, double, i), y = g_array_index(b, double, i);
        product += x * y;
        a_squared += x * x;
        b_squared += y * y;
    }
    double result = product / sqrt(a_squared * b_squared);
    return isfinite(result) ? result : 0;
}

static void want(const Model *model, GPtrArray *wanted, const char *text) {
    if (!g_hash_table_contains(model->vectors, text) &&
        !g_ptr_array_find_with_equal_func(wanted, text, g_str_equal, NULL))
        g_ptr_array_add(wanted, (gpointer)text);
}

double *model_compare(Model *model, const char *query, const char *const *texts, GError **error) {
    guint count = g_strv_length((GStrv)texts);
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    want(model, wanted, query);
    for (guint i = 0; i < count; i++)
        want(model, wanted, texts[i]);
    for (guint i = 0; i < wanted->len; i += BATCH) {
        GError *failure = NULL;
        if (!fetch(model, (char **)wanted->pdata + i, MIN(BATCH, wanted->len - i), &failure)) {
            model_give_up(model, failure, error);
            return NULL;
        }
    }
    double *likeness = g_new0(double, count + 1);
    for (guint i = 0; i < count; i++)
        likeness[i] = cosine(g_hash_table_lookup(model->vectors, query),
                             g_hash_table_lookup(model->vectors, texts[i]));
    return likeness;
}
