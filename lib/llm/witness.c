#include "lib/llm/witness.h"

#include "lib/base/error.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/language/sentence.h"
#include "lib/llm/fidelity.h"
#include "lib/llm/schema.h"

/* The first questioning has all the controls; later ones this many, in turn. */
#define LATER_CONTROLS 2

extern const char prompt_restate[], prompt_follows[], control_questions[];

static void witness_free(Witness *witness) {
    g_free(witness->discredit);
    g_free(witness);
}

GPtrArray *witnesses_new(const Models *models) {
    GPtrArray *witnesses = g_ptr_array_new_with_free_func((GDestroyNotify)witness_free);
    for (guint i = 0; i < models->judges->len; i++) {
        Witness *witness = g_new0(Witness, 1);
        witness->model = models->judges->pdata[i];
        g_ptr_array_add(witnesses, witness);
    }
    return witnesses;
}

gboolean witness_check_credit(const Witness *witness, GError **error) {
    return !witness->discredit || rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "%s", witness->discredit);
}

/* Each is its answer, its facts and its claim. */
static GPtrArray *choose_controls(guint questioned) {
    g_auto(GStrv) lines = g_strsplit(control_questions, "\n", -1);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (char **line = lines; *line; line++)
        if (**line && **line != '#')
            g_ptr_array_add(all, *line);
    GPtrArray *chosen = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (guint i = 0; i < (questioned ? LATER_CONTROLS : all->len); i++)
        g_ptr_array_add(
            chosen, g_strsplit(all->pdata[(questioned * LATER_CONTROLS + i) % all->len], " | ", 3));
    return chosen;
}

static char *on_one_line(const char *text) {
    g_autofree char *masked = secrets_mask(text);
    g_autoptr(GString) line = g_string_new(masked);
    g_string_replace(line, "\n", "; ", 0);
    return text_squeeze(line->str);
}

static cJSON *ask_what_follows(Model *model, const GPtrArray *questions, GError **error) {
    static const char *const answers[] = {"yes", "no", "unknown", NULL};
    g_autoptr(cJSON) schema = schema_object(NULL, NULL);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < questions->len; i++) {
        char **question = questions->pdata[i];
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        schema_add_member(schema, number, schema_choice(answers));
        g_string_append_printf(lines, "%s. Facts: %s Claim: %s\n", number, question[1],
                               question[2]);
    }
    g_autoptr(cJSON) slots = json_object_new("s", "lines", lines->str);
    return model_ask(model, &(Question){prompt_follows, slots, schema}, error);
}

gboolean witness_confirm(Witness *witness, const char *facts, const char *claim, gboolean holds,
                         GError **error) {
    if (!witness_check_credit(witness, error))
        return FALSE;
    g_autoptr(GPtrArray) questions = choose_controls(witness->questioned);
    guint controls = questions->len, place = controls / 2, wrong = 0;
    char **real = g_new0(char *, 4);
    real[0] = g_strdup(holds ? "yes" : "no");
    real[1] = on_one_line(facts);
    real[2] = on_one_line(claim);
    g_ptr_array_insert(questions, (gint)place, real);
    g_autoptr(cJSON) answers = ask_what_follows(witness->model, questions, error);
    if (!answers)
        return FALSE;
    witness->questioned++;
    gboolean confirmed = FALSE;
    for (guint i = 0; i < questions->len; i++) {
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        gboolean right = g_str_equal(json_text(answers, number), ((char **)questions->pdata[i])[0]);
        confirmed |= right && i == place;
        wrong += !right && i != place;
    }
    if (wrong)
        witness->discredit = g_strdup_printf(
            "the model %s got %u of %u control questions wrong, so its word is not taken",
            model_get_name(witness->model), wrong, controls);
    return witness_check_credit(witness, error) &&
           (confirmed ||
            rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "asked again, the model did not stand by it"));
}

Check *witness_restate(Witness *witness, const char *sentence, GError **error) {
    g_autoptr(cJSON) schema = schema_object("check", schema_text(), NULL);
    g_autoptr(cJSON) slots = json_object_new("s", "sentence", sentence);
    g_autoptr(cJSON) answer =
        model_ask(witness->model, &(Question){prompt_restate, slots, schema}, error);
    if (!answer)
        return NULL;
    const char *proposal = json_text(answer, "check");
    g_autoptr(Check) check = check_parse(proposal, NULL);
    if (!check) {
        rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "the model found no built-in phrasing for it");
        return NULL;
    }
    Fidelity fidelity = fidelity_of(sentence, check, error);
    if (fidelity == FIDELITY_EXACT || (fidelity == FIDELITY_PLAUSIBLE &&
                                       witness_confirm(witness, proposal, sentence, TRUE, error)))
        return g_steal_pointer(&check);
    g_prefix_error(error, "the restatement `%s` was set aside: ", proposal);
    return NULL;
}
