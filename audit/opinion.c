#include "audit/opinion.h"

#include "audit/issue.h"
#include "lib/base/text.h"
#include "lib/llm/schema.h"

#define LONGEST_REASON 300

extern const char audit_opinion_prompt[];

static cJSON *ask(Model *model, const cJSON *issue, GError **error) {
    const cJSON *shot = issue_get_worst(issue);
    char *jpeg = NULL;
    gsize length = 0;
    if (!g_file_get_contents(json_text(shot, "image"), &jpeg, &length, error))
        return NULL;
    g_autoptr(GBytes) picture = g_bytes_new_take(jpeg, length);
    g_autofree char *outline =
        json_get(shot, "outline") ? json_print(json_get(shot, "outline")) : NULL;
    g_autofree char *place = outline
                                 ? g_strconcat(outline, " (x, y, width, height in pixels)", NULL)
                                 : g_strdup("the whole picture");
    g_autoptr(cJSON) slots =
        json_object_new("sss", "summary", json_text(issue, "summary"), "description",
                        json_text(issue, "description"), "place", place);
    g_autoptr(cJSON) schema =
        schema_object("seen", schema_text(), "answer",
                      schema_choice((const char *[]){"fault", "meant", "unknown", NULL}), NULL);
    return model_ask(model, &(Question){audit_opinion_prompt, slots, schema, picture}, error);
}

void audit_add_opinions(cJSON *screen, Model *model) {
    cJSON *issue = NULL;
    cJSON_ArrayForEach (issue, json_get(screen, "issues")) {
        if (!model || json_number(issue, "confidence") >= ISSUE_DOUBT)
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(cJSON) answer = ask(model, issue, &error);
        g_autofree char *line = text_squeeze(answer ? json_text(answer, "seen") : error->message);
        g_autofree char *reason = text_shorten(line, LONGEST_REASON);
        cJSON_AddItemToObject(issue, "second_opinion",
                              json_object_new("sss", "by", model_get_name(model), "verdict",
                                              answer ? json_text(answer, "answer") : "no answer",
                                              "reason", reason));
    }
}
