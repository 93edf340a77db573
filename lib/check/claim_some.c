/* Claims about every row or element, about none, or about so many of them. */
#include "lib/check/compare.h"
#include "lib/check/verdict.h"
#include "lib/page/query/find.h"

#define MOST_QUOTED_MEMBERS 20

typedef struct {
    guint members;     /* that surely are */
    guint sure, maybe; /* of which it holds */
    guint against;     /* sure members of which it surely does not */
    char *doubt;
    GString *for_it, *against_it;
} Count;

static void quote(GString *evidence, const Verdict *verdict, guint so_far) {
    if (so_far < MOST_QUOTED_MEMBERS)
        g_string_append_printf(evidence, "%s%s", evidence->len ? "\n" : "", verdict->evidence);
}

/* Takes the verdict. `doubt` says why this may be no member. */
static void count_member(Count *count, const Claim *each, Verdict *taken, const char *doubt) {
    g_autoptr(Verdict) verdict = taken;
    gboolean holds = (verdict->truth == TRUTH_YES) != each->negated;
    const char *unknown = verdict->truth == TRUTH_UNKNOWN ? verdict->doubt : verdict->caveat;
    count->members += !doubt;
    if (unknown || doubt) {
        count->maybe += unknown || holds;
        count->doubt = count->doubt ? count->doubt : g_strdup(unknown ? unknown : doubt);
    } else if (holds) {
        quote(count->for_it, verdict, count->sure++);
    } else {
        quote(count->against_it, verdict, count->against++);
    }
}

/* "Role / Admin" does not say whose. */
static Verdict *name_row(Verdict *verdict, const Meaning *row) {
    g_autofree char *lines = place_lines(row->least), *own = verdict->evidence;
    const char *last = own && strrchr(own, '\n') ? strrchr(own, '\n') + 1 : own;
    verdict->evidence = !own || !*lines       ? g_steal_pointer(&own)
                        : strstr(lines, last) ? g_steal_pointer(&lines)
                                              : g_strconcat(lines, "\n", own, NULL);
    return verdict;
}

static void count_rows(const Question *question, Count *count) {
    Region row = {.kind = REGION_ROW};
    Claim each = *question->claim->each;
    Target target = each.target ? *each.target : (Target){0};
    each.region = target.region = &row;
    each.target = each.target ? &target : NULL;
    /* A value in another row is the same for all, and finding that row reads the whole list. */
    g_autoptr(Verdict) other =
        each.other && each.other->region ? read_other_label(question, each.other) : NULL;
    if (other && other->truth == TRUTH_UNKNOWN) {
        *count = (Count){
            .maybe = G_MAXINT, .doubt = g_strdup(other->doubt), count->for_it, count->against_it};
        return;
    }
    g_autoptr(Value) value = other ? value_new_literal(other->found) : NULL;
    each.value = other ? value : each.value;
    each.other = other ? NULL : each.other;
    g_autoptr(GPtrArray) rows = records_read(question->meaning);
    for (guint i = 0; i < rows->len; i++) {
        const Meaning *member = rows->pdata[i];
        const char *doubt =
            question->meaning->truth == TRUTH_YES ? member->doubt : question->meaning->doubt;
        count_member(count, &each, name_row(question_ask(question, &each, member), member), doubt);
    }
}

static void count_elements(const Question *question, Count *count) {
    const Claim *each = question->claim->each;
    g_autoptr(GError) error = NULL;
    g_autofree char *wanted =
        claim_resolve(each, question->snapshot->language, question->values, &error);
    g_autoptr(GPtrArray) nodes =
        wanted ? target_find_all_in(question->meaning->least, question->claim->target, USE_READ,
                                    question->values, &error)
               : NULL;
    Question about_one = {question->snapshot, each, question->values, wanted, NULL,
                          question->meaning};
    for (guint i = 0; nodes && i < nodes->len; i++)
        count_member(count, each, decide_element(&about_one, nodes->pdata[i]), NULL);
    /* Controls that were not recognised must not pass for none that are checked. */
    if (count->members == 0)
        count->doubt = g_strdup(error ? error->message : "there is nothing of that kind");
}

static Verdict *weigh(const Question *question, const Count *count, const char *open) {
    gboolean is_all = !question->claim->value;
    gboolean is_moot = count->members == 0 && (is_all || question->claim->target);
    guint most = open ? G_MAXINT : count->sure + count->maybe;
    Truth truth = is_moot                ? TRUTH_UNKNOWN
                  : !is_all              ? question_compare_counts(question, count->sure, most)
                  : count->against       ? TRUTH_NO
                  : open || count->doubt ? TRUTH_UNKNOWN
                                         : TRUTH_YES;
    if (truth == TRUTH_UNKNOWN)
        return verdict_unknown("%s", count->doubt ? count->doubt
                                     : open       ? open
                                                  : "there is no item that it could hold of");
    const GString *quoted =
        (is_all && count->against) || !count->sure ? count->against_it : count->for_it;
    return verdict_new(
        truth, quoted->len ? g_strdup(quoted->str) : quote_place(question_place(question)),
        is_all ? g_strdup("all") : claim_describe_wanted(question->claim, question->wanted),
        g_strdup_printf("%s%u of %u", most > count->sure ? "at least " : "", count->sure,
                        count->members));
}

Verdict *decide_some(const Question *question) {
    if (question->claim->target && !question->meaning->least)
        return decide_missing_row(question);
    if (question->claim->value && !words_match("^\\d+$", question->wanted))
        return verdict_unknown("\"%s\" is no count", question->wanted);
    g_autoptr(GString) for_it = g_string_new(NULL), against_it = g_string_new(NULL);
    Count count = {.for_it = for_it, .against_it = against_it};
    (question->claim->target ? count_elements : count_rows)(question, &count);
    g_autofree char *open = doubt_end(question);
    Verdict *verdict = weigh(question, &count, open);
    g_free(count.doubt);
    return verdict;
}
