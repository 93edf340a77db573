#include "protocol/page/claim.h"

#include "protocol/base/text.h"
#include "protocol/base/url.h"
#include "protocol/page/collection.h"
#include "protocol/page/compare.h"
#include "protocol/page/find.h"
#include "protocol/page/health.h"
#include "protocol/page/labelled.h"
#include "protocol/page/naming.h"
#include "protocol/page/words.h"
#include "protocol/sentence/names.h"
#include "protocol/sentence/sentence.h"

#define MOST_QUOTED_LINES 200

Finding *finding_blocked(const char *format, ...) {
    Finding *finding = g_new0(Finding, 1);
    va_list arguments;
    va_start(arguments, format);
    *finding = (Finding){.outcome = OUTCOME_BLOCK, .note = g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    return finding;
}

Finding *finding_agree(Finding *so_far, Finding *next) {
    g_autoptr(Finding) first = so_far;
    g_autoptr(Finding) second = next;
    if (!first || (second->outcome == OUTCOME_BLOCK && first->outcome != OUTCOME_BLOCK)) {
        second->subject_absent &= !first;
        return g_steal_pointer(&second);
    }
    first->subject_absent &= second->subject_absent;
    if (first->outcome == second->outcome || first->outcome == OUTCOME_BLOCK)
        return g_steal_pointer(&first);
    g_autofree char *one = text_squeeze(first->evidence);
    g_autofree char *other = text_squeeze(second->evidence);
    return finding_blocked(
        "it is ambiguous: it holds for one of \"%s\" and \"%s\", but not for the "
        "other; name a row or a section",
        one, other);
}

/* Takes the three texts. */
static Finding *decided(const Question *question, gboolean is_so, char *evidence, char *expected,
                        char *found) {
    Finding *finding = g_new0(Finding, 1);
    gboolean holds = is_so != question->claim->negated;
    *finding = (Finding){holds ? OUTCOME_PASS : OUTCOME_FAIL, evidence, NULL, expected, found};
    if (holds) {
        g_clear_pointer(&finding->expected, g_free);
        g_clear_pointer(&finding->found, g_free);
    } else {
        finding->note = g_strdup_printf("expected %s, found %s", expected, found);
    }
    return finding;
}

static Place *content_place(const Question *question) {
    const Region *region = question->claim->region;
    Place *place =
        region && region->within
            ? region_find_place(question->snapshot, region->within, question->values, NULL)
            : region_find_place(question->snapshot, &(Region){.kind = REGION_MAIN}, NULL, NULL);
    return place ? place : place_new(snapshot_node(question->snapshot, 0));
}

/* The region's text, or that around it if it has none. */
static char *quote_place(const Place *place) {
    char *lines = place_lines(place);
    const Node *node = place->pdata[0];
    for (; !*lines && node->parent; node = node->parent) {
        g_free(lines);
        lines = node_lines(node->parent);
    }
    if (!*lines) {
        g_free(lines);
        return g_strconcat("Address: ", node->snapshot->url, NULL);
    }
    char *end = lines;
    for (int count = 0; end && count < MOST_QUOTED_LINES; count++)
        end = strchr(end + 1, '\n');
    if (end)
        *end = '\0';
    return lines;
}

/* Why an absence or a count here proves nothing, or NULL. */
static Finding *doubt_completeness(const Place *place, gboolean may_be_on_next_page) {
    g_autofree char *reason = place_find_failed_feed(place);
    if (!reason && may_be_on_next_page)
        reason = place_find_more(place);
    return reason ? finding_blocked("%s", reason) : NULL;
}

/* Looks for the words across runs, and gives the lines that hold them and how early they come. */
static Match find_in_lines(const char *lines, const char *text, char **quote, gsize *position) {
    g_autofree char *wanted = text_fold(text);
    g_auto(GStrv) parts = g_strsplit(lines, "\n", -1);
    g_autoptr(GString) folded = g_string_new(NULL);
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(gsize));
    for (char **part = parts; *part; part++) {
        g_autofree char *one = text_fold(*part);
        g_string_append_c(g_string_append(folded, one), ' ');
        g_array_append_val(ends, folded->len);
    }
    gsize start = 0, end = 0;
    Match match = words_find(folded->str, wanted, &start, &end);
    if (match == MATCH_NONE)
        return match;
    GString *quoted = g_string_new(NULL);
    for (guint i = 0; i < ends->len && (i == 0 || g_array_index(ends, gsize, i - 1) < end); i++)
        if (g_array_index(ends, gsize, i) > start)
            g_string_append_printf(quoted, "%s%s", quoted->len ? "\n" : "", parts[i]);
    *quote = g_string_free(quoted, FALSE);
    *position = start;
    return match;
}

static gboolean is_listing(const Region *region) {
    return region && region->kind >= REGION_LIST;
}

static Finding *decide_absent_text(const Question *question, const Place *place) {
    const Claim *claim = question->claim;
    g_autoptr(GPtrArray) around = place ? NULL : content_place(question);
    gboolean is_row = place && claim->region && claim->region->kind == REGION_ROW;
    Finding *doubt = doubt_completeness(place ? place : around,
                                        !is_row && (claim->negated || is_listing(claim->region)));
    if (doubt)
        return doubt;
    return decided(question, FALSE, quote_place(place ? place : around),
                   g_strdup_printf("\"%s\"", question->wanted),
                   g_strdup(place                               ? "no such text"
                            : claim->region->kind == REGION_ROW ? "no such row"
                                                                : "no list"));
}

static gboolean is_beside_lists(const Node *node) {
    return node_is_furniture(node) || node_is_heading(node) ||
           node_has_role(node, "alert status") ||
           node_is_styled_as(node, "toast alert message flash notice");
}

/* With no list in sight, text that could be an item of one that was not recognised. */
static gboolean shows_stray_item(const Question *question) {
    g_autoptr(GPtrArray) content = content_place(question);
    g_autofree char *wanted = text_fold(question->wanted);
    const Region *region = question->claim->region;
    if (region->kind == REGION_ROW || region->name)
        return FALSE;
    const Node *root = content->pdata[0];
    for (guint i = root->index; i < root->end; i++) {
        const Node *node = snapshot_node(question->snapshot, i);
        if (node_is_text(node) && node_has_text(node) && name_is(node->text, wanted) &&
            !node_closest(node, is_beside_lists))
            return TRUE;
    }
    return FALSE;
}

static Finding *decide_shows(const Question *question, const Place *place) {
    if (!place && shows_stray_item(question))
        return finding_blocked("the page shows \"%s\", but in nothing that looks like a list",
                               question->wanted);
    const char *part = place && question->claim->region ? question->claim->region->part : NULL;
    g_autoptr(GPtrArray) parts = part ? place_find_part(place, part) : NULL;
    gboolean is_bare_part = parts && question->claim->region->kind == REGION_PAGE;
    if (is_bare_part && parts->len == 0)
        return finding_blocked("nothing on the page is marked as a %s; say `the page shows`", part);
    g_autofree char *lines =
        place ? place_lines(parts && parts->len ? parts : place) : g_strdup("");
    g_autofree char *quote = NULL;
    gsize position = 0;
    Match match = find_in_lines(lines, question->wanted, &quote, &position);
    if (match == MATCH_DOUBTFUL)
        return finding_blocked("\"%s\" stands only after a negation: %s", question->wanted, quote);
    if (match == MATCH_WHOLE)
        return decided(question, TRUE, g_strdup(quote),
                       g_strdup_printf("no \"%s\"", question->wanted), g_strdup("it"));
    g_autofree char *all = parts && parts->len && !is_bare_part ? place_lines(place) : NULL;
    if (all && find_in_lines(all, question->wanted, &quote, &position))
        return finding_blocked("\"%s\" is there, but not in what is marked as the %s",
                               question->wanted, part);
    return decide_absent_text(question, parts && parts->len ? parts : place);
}

/* Takes `evidence`. */
static Finding *decide_value(const Question *question, const char *found, char *evidence) {
    g_autofree char *quote = evidence;
    g_autofree char *doubt = NULL;
    Truth truth = claim_compare(question->claim, question->wanted, found,
                                question->snapshot->language, &doubt);
    if (truth == TRUTH_UNKNOWN)
        return finding_blocked("%s", doubt);
    return decided(question, truth, g_steal_pointer(&quote),
                   claim_describe_wanted(question->claim, question->wanted),
                   g_strdup_printf("\"%s\"", found));
}

static gboolean some_run_fits(const Question *question, const char *runs) {
    g_auto(GStrv) parts = g_strsplit_set(runs, "\t\n", -1);
    for (char **part = parts; *part; part++) {
        g_autofree char *doubt = NULL;
        if (claim_compare(question->claim, question->wanted, *part, question->snapshot->language,
                          &doubt) == TRUTH_YES)
            return TRUE;
    }
    return FALSE;
}

static Finding *decide_one_value(const Question *question, const Labelled *labelled) {
    g_autoptr(Finding) finding = decide_value(question, labelled->value, g_strdup(labelled->quote));
    gboolean differs = finding->outcome == (question->claim->negated ? OUTCOME_PASS : OUTCOME_FAIL);
    if (differs && question->claim->comparison == COMPARE_EQUAL &&
        some_run_fits(question, labelled->runs))
        return finding_blocked("\"%s\" is only one part of the value \"%s\"", question->wanted,
                               labelled->value);
    return g_steal_pointer(&finding);
}

static Finding *decide_missing_row(const Question *question) {
    g_autofree char *name = region_format(question->claim->region, LANGUAGE_ENGLISH);
    g_autoptr(GPtrArray) around = content_place(question);
    Finding *doubt = doubt_completeness(around, TRUE);
    if (doubt)
        return doubt;
    Finding *finding = g_new0(Finding, 1);
    *finding = (Finding){
        OUTCOME_FAIL,   quote_place(around), g_strdup_printf("%s is not on the page", name),
        g_strdup(name), g_strdup("none"),    TRUE};
    return finding;
}

static Finding *decide_labelled(const Question *question, const Place *place) {
    if (!place)
        return decide_missing_row(question);
    g_autoptr(GError) error = NULL;
    g_autofree char *label = value_resolve(question->claim->label, question->values, &error);
    if (!label)
        return finding_blocked("%s", error->message);
    g_autoptr(GPtrArray) values = labelled_find(place, label);
    Finding *finding = NULL;
    for (guint i = 0; i < values->len; i++)
        finding = finding_agree(finding, decide_one_value(question, values->pdata[i]));
    if (!finding) {
        finding = finding_blocked("there is no label \"%s\" with a value", label);
        finding->subject_absent = TRUE;
    }
    /* A zero, a blank or a value that merely differs may be what a failed request left behind. */
    gboolean is_slight = question->claim->negated || question->claim->comparison == COMPARE_EMPTY ||
                         question->claim->comparison == COMPARE_LESS ||
                         question->claim->comparison == COMPARE_AT_MOST ||
                         words_match("^[0.]+$", question->wanted);
    Finding *doubt =
        is_slight || finding->outcome == OUTCOME_FAIL ? doubt_completeness(place, FALSE) : NULL;
    return doubt ? finding_agree(finding, doubt) : finding;
}

static Finding *decide_count(const Question *question, const Place *place) {
    const Claim *claim = question->claim;
    g_autoptr(GPtrArray) around = place ? NULL : content_place(question);
    g_autoptr(GPtrArray) items = place ? collection_items(place->pdata[0]) : g_ptr_array_new();
    g_autofree char *count = g_strdup_printf("%u", items->len);
    g_autoptr(Finding) finding = decide_value(question, count, quote_place(place ? place : around));
    if (finding->outcome == OUTCOME_FAIL) {
        g_free(finding->found);
        finding->found = g_strdup_printf("%s %s", count, items->len == 1 ? "item" : "items");
    }
    /* `there are no ads` is not proved by a page that has no list and never speaks of ads. */
    gboolean names_only_items = claim->noun && g_strcmp0(claim->noun, claim->region->noun) == 0;
    if (names_only_items && finding->outcome == OUTCOME_PASS && items->len == 0 &&
        !words_mention(question->snapshot->text->str, claim->noun))
        return finding_blocked("nothing on the page is about \"%s\"; say `the list is empty`, or "
                               "which text it does not show",
                               claim->noun);
    /* More items can never undo a lower bound that is met. */
    gboolean is_floor = claim->comparison == COMPARE_MORE || claim->comparison == COMPARE_AT_LEAST;
    gboolean is_safe = finding->outcome == OUTCOME_PASS &&
                       (claim->negated ? g_str_equal(question->wanted, "0") : is_floor);
    Finding *doubt = is_safe ? NULL : doubt_completeness(place ? place : around, TRUE);
    return doubt ? doubt : g_steal_pointer(&finding);
}

static gboolean item_is_called(const Question *question, const Node *item) {
    for (guint i = item->index; i < item->end; i++) {
        const Node *node = snapshot_node(question->snapshot, i);
        g_autofree char *text = node_text(node);
        g_autofree char *doubt = NULL;
        gboolean is_whole = node_stands_alone(node) ||
                            (!node_is_text(node) && node->text_start == item->text_start);
        if (*text && is_whole && !node_has_role(node, "button") &&
            claim_compare(question->claim, question->wanted, text, question->snapshot->language,
                          &doubt) == TRUTH_YES)
            return TRUE;
        if (node_has_role(node, "button"))
            i = node->end - 1;
    }
    g_autofree char *lines = node_lines(item);
    g_autofree char *first = g_strndup(lines, strcspn(lines, "\t\n"));
    return some_run_fits(question, first);
}

static Finding *decide_times(const Question *question, const Place *place) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = value_resolve(question->claim->label, question->values, &error);
    if (!text)
        return finding_blocked("%s", error->message);
    g_autoptr(GPtrArray) around = place ? NULL : content_place(question);
    g_autofree char *lines = place ? place_lines(place) : g_strdup("");
    g_autofree char *folded = text_fold(lines), *wanted = text_fold(text);
    guint times = 0;
    for (gsize from = 0, start = 0, end = 0; *wanted; from += end, times++) {
        Match match = words_find(folded + from, wanted, &start, &end);
        if (match == MATCH_DOUBTFUL)
            return finding_blocked("\"%s\" also stands after a negation", text);
        if (match == MATCH_NONE)
            break;
    }
    g_autofree char *count = g_strdup_printf("%u", times);
    Finding *doubt = doubt_completeness(place ? place : around, TRUE);
    return doubt ? doubt : decide_value(question, count, quote_place(place ? place : around));
}

static Finding *decide_every(const Question *question, const Place *place) {
    g_autoptr(GPtrArray) items = place ? collection_items(place->pdata[0]) : g_ptr_array_new();
    if (items->len == 0)
        return finding_blocked("there is no item that could show \"%s\"", question->wanted);
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *lines = node_lines(items->pdata[i]), *quote = NULL;
        gsize position = 0;
        Match match = find_in_lines(lines, question->wanted, &quote, &position);
        if (match == MATCH_DOUBTFUL)
            return finding_blocked("\"%s\" stands only after a negation: %s", question->wanted,
                                   quote);
        if (match == MATCH_NONE)
            return decided(question, FALSE, *lines ? g_strdup(lines) : quote_place(place),
                           g_strdup_printf("\"%s\" in every item", question->wanted),
                           g_strdup("one without it"));
    }
    Finding *doubt = doubt_completeness(place, TRUE);
    return doubt ? doubt : decided(question, TRUE, quote_place(place), NULL, NULL);
}

static Finding *decide_item(const Question *question, const Place *place) {
    gboolean is_row = question->claim->region->kind == REGION_ROW;
    g_autoptr(GPtrArray) items = !place   ? g_ptr_array_new()
                                 : is_row ? place_new(place->pdata[0])
                                          : collection_items(place->pdata[0]);
    for (guint i = 0; i < items->len; i++)
        if (item_is_called(question, items->pdata[i]))
            return decided(question, TRUE, node_lines(items->pdata[i]),
                           g_strdup_printf("no item \"%s\"", question->wanted), g_strdup("one"));
    return decide_absent_text(question, place);
}

static gboolean has_state(const Node *node, ControlState state) {
    if (state == CONTROL_ENABLED)
        return !(node->flags & NODE_DISABLED) && !node_has_class(node, "disabled");
    if (state == CONTROL_REQUIRED)
        return node_attribute(node, "required") ||
               word_is_among(node_attribute(node, "aria-required"), "true");
    if (state == CONTROL_FOCUSED)
        return (node->flags & NODE_FOCUSED) != 0;
    if (state == CONTROL_CHECKED || node_is_tickable(node))
        return (node->flags & NODE_CHECKED) != 0;
    if (state == CONTROL_SELECTED)
        return node->flags & (NODE_SELECTED | NODE_PRESSED) ||
               (!node_attribute(node, "aria-selected") &&
                (node_has_class(node, "active selected current") ||
                 (node_has_tag(node->parent, "li") &&
                  node_has_class(node->parent, "active selected current"))));
    return (node->flags & (state == CONTROL_PRESSED ? NODE_PRESSED : NODE_EXPANDED)) != 0;
}

static gboolean can_have_state(const Node *node, ControlState state) {
    if (state == CONTROL_CHECKED)
        return node_is_tickable(node);
    /* A field that says nothing may still be required by a script or by the server. */
    if (state == CONTROL_REQUIRED)
        return node_attribute(node, "required") || node_attribute(node, "aria-required");
    if (state == CONTROL_EXPANDED)
        return node_has_tag(node, "summary details") || node_attribute(node, "aria-expanded");
    return state == CONTROL_PRESSED ? node_attribute(node, "aria-pressed") != NULL
                                    : node_can(node, USE_CLICK);
}

static Finding *decide_element(const Question *question, const Node *node) {
    const Claim *claim = question->claim;
    if (claim->kind == CLAIM_FIELD) {
        g_autofree char *value = node_field_value(node);
        if (*value && word_is_among(node_attribute(node, "type"), "password") &&
            claim->comparison != COMPARE_EMPTY)
            return finding_blocked("a password field is only checked for being empty");
        gboolean conceals = word_is_among(node_attribute(node, "type"), "password") && *value;
        return decide_value(question, conceals ? "••••" : value, node_transcript_line(node));
    }
    if (claim->state == CONTROL_CHECKED && !node_is_tickable(node) && !claim->target->name) {
        const Node *box = node_find_below(node, node_is_tickable);
        node = box ? box : node;
    }
    const char *word = state_names[claim->state];
    if (!can_have_state(node, claim->state)) {
        g_autofree char *name = node_describe(question->snapshot, node);
        return finding_blocked("%s does not say whether it is %s", name, word);
    }
    gboolean is_so = has_state(node, claim->state);
    return decided(question, is_so, node_transcript_line(node),
                   g_strconcat(claim->negated ? "not " : "", word, NULL),
                   g_strconcat(is_so ? "" : "not ", word, NULL));
}

static Finding *decide_existence(const Question *question, const Place *place, const Node *node) {
    const Target *target = question->claim->target;
    g_autofree char *name = target_format(target, LANGUAGE_ENGLISH);
    if (node) {
        gboolean has_line = node_can(node, USE_CLICK) || node_is_of_kind(node, KIND_IMAGE);
        g_autoptr(GPtrArray) own = place_new(node);
        return decided(question, TRUE, has_line ? node_transcript_line(node) : quote_place(own),
                       g_strdup("none"), g_steal_pointer(&name));
    }
    gboolean may_be_listed =
        target->kind == KIND_LINK || (!target->kind && is_listing(target->region));
    Finding *doubt = doubt_completeness(place, may_be_listed);
    return doubt ? doubt
                 : decided(question, FALSE, quote_place(place), g_steal_pointer(&name),
                           g_strdup("none"));
}

static Finding *decide_target(const Question *question, const Place *place) {
    const Claim *claim = question->claim;
    g_autoptr(GPtrArray) around = place ? NULL : content_place(question);
    gboolean is_region = !claim->target->name && !claim->target->kind;
    if (claim->kind == CLAIM_EXISTS && (!place || is_region))
        return decide_existence(question, place ? place : around, place ? place->pdata[0] : NULL);
    if (!place)
        return decide_missing_row(question);
    Target target = *claim->target;
    if (claim->kind == CLAIM_FIELD)
        target.kind = KIND_FIELD;
    Use use = claim->kind == CLAIM_STATE && claim->state == CONTROL_CHECKED ? USE_TICK : USE_READ;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) nodes =
        target_find_all(question->snapshot, &target, use, question->values, &error);
    if (!nodes)
        return finding_blocked("%s", error->message);
    if (claim->kind == CLAIM_EXISTS)
        return decide_existence(question, place, nodes->len ? nodes->pdata[0] : NULL);
    Finding *finding = NULL;
    for (guint i = 0; i < nodes->len; i++)
        finding = finding_agree(finding, decide_element(question, nodes->pdata[i]));
    if (!finding) {
        target_find(question->snapshot, &target, use, question->values, &error);
        finding = finding_blocked("%s", error->message);
        finding->subject_absent = TRUE;
    }
    Finding *doubt =
        claim->kind == CLAIM_FIELD && (claim->negated || claim->comparison == COMPARE_EMPTY)
            ? doubt_completeness(place, FALSE)
            : NULL;
    return doubt ? finding_agree(finding, doubt) : finding;
}

static Finding *decide_order(const Question *question, const Place *place) {
    if (!place)
        return decide_missing_row(question);
    g_autoptr(GError) error = NULL;
    g_autofree char *later = value_resolve(question->claim->later, question->values, &error);
    if (!later)
        return finding_blocked("%s", error->message);
    const char *texts[] = {question->wanted, later};
    /* A heading or a toast that repeats one of them says nothing of the order in the list. */
    g_autoptr(GPtrArray) lists =
        question->claim->region ? NULL : collections_find(place->pdata[0], FALSE);
    for (const Place *scope = lists && lists->len ? lists : place;; scope = place) {
        g_autofree char *lines = place_lines(scope);
        g_autofree char *first = NULL, *second = NULL;
        gsize at[2] = {0};
        gboolean has_first = find_in_lines(lines, texts[0], &first, &at[0]) == MATCH_WHOLE;
        gboolean has_second = find_in_lines(lines, texts[1], &second, &at[1]) == MATCH_WHOLE;
        if (has_first && has_second && at[0] == at[1])
            return finding_blocked("\"%s\" and \"%s\" are the same text", texts[0], texts[1]);
        if (has_first && has_second)
            return decided(question, at[0] < at[1],
                           g_strconcat(at[0] < at[1] ? first : second, "\n",
                                       at[0] < at[1] ? second : first, NULL),
                           g_strdup_printf("\"%s\" first", texts[question->claim->negated]),
                           g_strdup_printf("\"%s\" first", texts[at[0] > at[1]]));
        if (scope == place)
            return finding_blocked("\"%s\" is not on the page, so it has no order",
                                   texts[has_first]);
    }
}

static Finding *decide_address(const Question *question) {
    const char *url = question->snapshot->url, *wanted = question->wanted;
    const Claim *claim = question->claim;
    gboolean is_whole = strstr(wanted, "://") || claim->comparison == COMPARE_CONTAINS;
    g_autofree char *shown = g_strdup(is_whole ? url : url_after_origin(url));
    if (claim->comparison == COMPARE_EQUAL && !strpbrk(wanted, "?#"))
        shown[strcspn(shown, "?#")] = '\0';
    g_autofree char *plain = g_uri_unescape_string(shown, NULL);
    gboolean is_so = FALSE;
    for (const char *const *form = (const char *[]){shown, plain, NULL}; *form; form++) {
        g_autofree char *doubt = NULL, *slashed = g_strconcat(wanted, "/", NULL);
        if (claim->comparison == COMPARE_EQUAL)
            is_so |= g_str_equal(*form, wanted) || g_str_equal(*form, slashed);
        else if (g_utf8_validate(*form, -1, NULL))
            is_so |= claim_compare(claim, wanted, *form, "en", &doubt) == TRUTH_YES;
    }
    return decided(question, is_so, g_strconcat("Address: ", url, NULL),
                   claim_describe_wanted(claim, wanted), g_strdup(shown));
}

Finding *claim_decide(const Question *question, const Place *place) {
    const Snapshot *snapshot = question->snapshot;
    g_autofree char *status = g_strdup_printf("%d", snapshot->status);
    switch (question->claim->kind) {
    case CLAIM_SHOWS:
        return decide_shows(question, place);
    case CLAIM_LABELLED:
        return decide_labelled(question, place);
    case CLAIM_COUNT:
        return decide_count(question, place);
    case CLAIM_ITEM_TEXT:
        return decide_item(question, place);
    case CLAIM_TIMES:
        return decide_times(question, place);
    case CLAIM_EVERY:
        return decide_every(question, place);
    case CLAIM_ORDER:
        return decide_order(question, place);
    case CLAIM_TITLE:
        return decide_value(question, snapshot->title,
                            g_strstrip(g_strconcat("Title: ", snapshot->title, NULL)));
    case CLAIM_ADDRESS:
        return decide_address(question);
    case CLAIM_STATUS:
        return decide_value(question, status, g_strconcat("Status: ", status, NULL));
    case CLAIM_SIGN_IN:
        return decided(question, snapshot_asks_to_sign_in(snapshot), quote_place(place),
                       g_strdup(question->claim->negated ? "no sign-in form" : "a sign-in form"),
                       g_strdup(question->claim->negated ? "one" : "none"));
    default:
        return decide_target(question, place);
    }
}
