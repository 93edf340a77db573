/* Claims about a downloaded file: its name, its text and how many rows it has. */
#include "lib/base/text.h"
#include "lib/check/compare.h"
#include "lib/check/file.h"
#include "lib/check/verdict.h"

#define LONGEST_FOUND 80

/* Keeps the best match so far, and its line. */
static void search_lines(const char *text, const char *wanted, Match *best, char **found) {
    for (const char *at = text; at && *at && *best != MATCH_WHOLE; at += *at == '\n') {
        g_autofree char *line = g_strndup(at, strcspn(at, "\n"));
        at += strlen(line);
        g_autofree char *folded = text_fold(line);
        Match match = words_find(folded, wanted);
        if (match > *best) {
            *best = match;
            g_free(*found);
            *found = g_steal_pointer(&line);
        }
    }
}

static Verdict *decide_text(const File *file, const char *wanted) {
    g_autofree char *folded = text_fold(wanted), *line = NULL;
    Match match = MATCH_NONE;
    /* The values come first, since "7,250" may be a number or two cells. */
    search_lines(file->values, folded, &match, &line);
    search_lines(file->text, folded, &match, &line);
    if (match == MATCH_DOUBTFUL)
        return verdict_unknown("\"%s\" stands only after a negation or within a longer code: %s",
                               wanted, line);
    g_autofree char *all = line ? NULL : text_fold(file->text);
    if (all && words_find(all, folded) != MATCH_NONE)
        return verdict_unknown("\"%s\" runs over several lines of the file", wanted);
    g_autofree char *squeezed = text_squeeze(line ? line : "");
    g_autofree char *start = text_shorten(squeezed, LONGEST_FOUND);
    return verdict_about_thing(line != NULL,
                               line ? g_strdup(line) : g_strconcat("File: ", file->name, NULL),
                               g_strdup_printf("\"%s\"", wanted),
                               line ? g_strdup_printf("\"%s\"", start) : g_strdup("no such text"));
}

/* Takes `evidence`. */
static Verdict *compare(const Claim *claim, const char *wanted, const char *found, char *evidence) {
    Verdict *verdict = verdict_new(TRUTH_UNKNOWN, evidence, claim_describe_wanted(claim, wanted),
                                   g_strdup_printf("\"%s\"", found));
    verdict->truth = claim_compare(claim, wanted, found, "en", &verdict->doubt);
    return verdict;
}

static Verdict *decide_file(const File *file, const Claim *claim, const char *wanted) {
    if (claim->kind == CLAIM_FILE_NAME)
        return compare(claim, wanted, file->name, g_strconcat("File: ", file->name, NULL));
    if (!file->text)
        return verdict_unknown("\"%s\" cannot be read: %s", file->name, file->unreadable);
    if (claim->kind == CLAIM_FILE_TEXT)
        return decide_text(file, wanted);
    if (file->rows < 0)
        return verdict_unknown("the rows of \"%s\" cannot be counted: %s", file->name,
                               file->uncounted);
    g_autofree char *count = g_strdup_printf("%d", file->rows);
    return compare(claim, wanted, count, g_strconcat("Rows: ", count, NULL));
}

Finding *file_evaluate(const File *file, const Claim *claim, GHashTable *values) {
    g_autoptr(GError) error = NULL;
    g_autofree char *wanted = claim_resolve(claim, "en", values, &error);
    if (!wanted)
        return finding_blocked(error->message);
    g_autoptr(Verdict) verdict = decide_file(file, claim, wanted);
    return verdict_conclude(verdict, claim->negated);
}
