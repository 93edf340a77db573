/* Decides checks over stored snapshots, with no browser. Each line of standard input is
 * {"page" (as `capture` prints it), "checks", "values", "ignore" (a Basis), "outline" and "cures"
 * (flags)}, and is answered by {"answers": [{"result", "note", "evidence", "read_as", "cures"}],
 * "outline"}. */
#include "lib/cure/cure.h"
#include "lib/language/sentence.h"
#include "lib/page/model/support.h"
#include "lib/page/query/outline.h"

#include <stdio.h>
#include <stdlib.h>

static cJSON *list_cures(const Snapshot *snapshot, const Check *check, GHashTable *values) {
    g_autoptr(GPtrArray) cures = check_find_cures(snapshot, check, values);
    cJSON *list = cJSON_CreateArray();
    for (guint i = 0; i < cures->len; i++)
        cJSON_AddItemToArray(list, cJSON_CreateString(((const Cure *)cures->pdata[i])->sentence));
    return list;
}

static cJSON *decide(const Snapshot *snapshot, const char *sentence, GHashTable *values,
                     gboolean cures) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) checks = g_ptr_array_new_with_free_func((GDestroyNotify)check_free);
    Check *check = check_parse_freely(sentence, &error);
    if (!check)
        return json_object_new("ss", "result", "blocked", "note", error->message);
    g_ptr_array_add(checks, check);
    g_autoptr(GPtrArray) findings = checks_evaluate(snapshot, checks, values);
    const Finding *finding = findings->pdata[0];
    if (finding->outcome == OUTCOME_BLOCK)
        return json_object_new("sso", "result", "blocked", "note", finding->note, "cures",
                               cures ? list_cures(snapshot, check, values) : NULL);
    g_assert_cmpstr(finding->evidence, >, "");
    g_autofree char *text = checks_transcribe(snapshot, checks);
    g_auto(GStrv) lines = g_strsplit(finding->evidence, "\n", -1);
    for (char **line = lines; *line; line++)
        if (!strstr(text, *line))
            g_error("`%s` quotes <%s>, which is not in\n%s", sentence, *line, text);
    return json_object_new("ssss", "result", finding->outcome == OUTCOME_PASS ? "pass" : "fail",
                           "note", finding->note, "evidence", finding->evidence, "read_as",
                           finding->read_as);
}

static char *answer(const cJSON *question) {
    support_ignore((Basis)json_number(question, "ignore"));
    FrameFacts frame = {"main", NULL, 0, json_get(question, "page")};
    g_autoptr(Snapshot) snapshot = snapshot_new(&frame, 1, NULL);
    snapshot->status = 200;
    g_autoptr(GHashTable) values = json_to_table(json_get(question, "values"));
    g_autoptr(cJSON) reply = cJSON_CreateObject();
    cJSON *answers = cJSON_AddArrayToObject(reply, "answers");
    const cJSON *sentence = NULL;
    cJSON_ArrayForEach (sentence, json_get(question, "checks"))
        cJSON_AddItemToArray(
            answers, decide(snapshot, sentence->valuestring, values, json_flag(question, "cures")));
    if (json_flag(question, "outline"))
        json_set(reply, "outline", snapshot_outline(snapshot));
    return json_print(reply);
}

int main(void) {
    char *line = NULL;
    size_t room = 0;
    for (ssize_t length; (length = getline(&line, &room, stdin)) > 0;) {
        g_autoptr(cJSON) question = json_parse(line, (gsize)length, NULL);
        g_autofree char *reply = answer(question);
        puts(reply);
    }
    free(line);
    return 0;
}
