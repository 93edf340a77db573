/* Whether some text of a region matches a pattern. */
#include "lib/base/deadline.h"
#include "lib/base/error.h"
#include "lib/base/pattern.h"
#include "lib/base/text.h"
#include "lib/check/verdict.h"

#define SEARCH_MS 1000

static char *find_matching_run(const GRegex *pattern, const char *lines, const char *separators,
                               GError **error) {
    Deadline deadline = deadline_in_ms(SEARCH_MS);
    g_auto(GStrv) runs = g_strsplit_set(lines, separators, -1);
    for (char **run = runs; *run && !*error; run++) {
        g_autofree char *text = text_squeeze(*run);
        g_autofree char *match = *text ? pattern_find(pattern, text, error) : NULL;
        if (match)
            return g_steal_pointer(&text);
        if (!*error && deadline_passed(deadline))
            rb_fail(error, RB_ERROR_FAILED, "the pattern takes too long; name a smaller region");
    }
    return NULL;
}

Verdict *decide_pattern(const Question *question) {
    const Meaning *meaning = question->meaning;
    const Place *place = question_place(question);
    g_autoptr(GError) error = NULL;
    g_autoptr(GRegex) pattern = pattern_compile(question->wanted, &error);
    g_autofree char *lines = place_lines(place);
    g_autofree char *run = pattern ? find_matching_run(pattern, lines, "\t\n", &error) : NULL;
    g_autofree char *line = run || error ? NULL : find_matching_run(pattern, lines, "\n", &error);
    if (error)
        return verdict_unknown("%s", error->message);
    if (line)
        return verdict_unknown("%s matches only across separate boxes: %s", question->wanted, line);
    Question about_run = *question;
    about_run.wanted = run ? run : question->wanted;
    if (run && (!meaning->least || meaning->doubt))
        return verdict_unknown("\"%s\" matches, but may not be in that region", run);
    g_autoptr(Verdict) verdict =
        run ? decide_text_in(&about_run, place, run) : decide_absent_text(question);
    if (run && verdict->truth == TRUTH_NO)
        return verdict_unknown("\"%s\" matches, but is no text that can be quoted", run);
    g_free(verdict->subject);
    verdict->subject = g_strconcat("text matching ", question->wanted, NULL);
    return verdict_doubt(g_steal_pointer(&verdict), run ? NULL : g_strdup(meaning->doubt));
}
