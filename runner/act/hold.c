#include "runner/act/hold.h"

#include "lib/base/secrets.h"
#include "lib/base/url.h"
#include "lib/browser/guard.h"
#include "lib/page/query/find.h"
#include "lib/page/snapshot/node.h"
#include "runner/act/required.h"

#define MOST_AMBIENT 50
#define MOST_REQUESTS 500
#define CURE "if that is meant, name the control and its section in the step yourself"

typedef struct {
    Atom *atom;
    Effect *effect;
    guint first_request;
    gboolean keeps_quiet;
} Learner;

/* One action, with its confirmation. */
typedef struct {
    char *text;
    GHashTable *values;
    char *label, *typing;
    GPtrArray *shown;
    const Effect *expected;
    Doubt doubt;
    gboolean reads_bodies, may_stay_quiet;
    gboolean presses;  /* it has a click or a key, after which what was typed counts as sent */
    Tab *socket_tab;   /* the one whose socket messages are kept back, or NULL */
    BrowserLog before; /* only its counts are read */
    guint refusals_before;
    GPtrArray *requests; /* Request */
    GArray *learners;    /* Learner */
    guint last_begin;    /* how many requests it had at the last hold_begin */
    guint inputs;
    gboolean has_matched, has_new_field;
} Span;

struct Hold {
    Session *session;
    Span *span;         /* NULL between actions */
    GHashTable *typed;  /* as Inputs.typed */
    GPtrArray *ambient; /* Write: what pages send with no input, which is no action's */
    Warrant *warrant;
    gboolean is_in_doubt;
    char *failure;
};

static void span_free(Span *span) {
    g_free(span->text);
    g_hash_table_unref(span->values);
    g_free(span->label);
    g_free(span->typing);
    g_ptr_array_unref(span->shown);
    g_ptr_array_unref(span->requests);
    g_array_unref(span->learners);
    g_free(span);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Span, span_free)

static const BrowserLog *get_log(const Hold *hold) {
    return browser_get_log(hold->session->browser);
}

static Span *get_lasting(const Hold *hold) {
    return hold->span && hold->span->before.pages == get_log(hold)->pages ? hold->span : NULL;
}

static gboolean is_held(const Span *span) {
    return span && (span->doubt >= DOUBT_UNNAMED || (span->doubt && span->expected));
}

static gboolean expects_write(const Span *span) {
    return span->expected && span->expected->writes->len > 0;
}

static Inputs get_inputs(const Hold *hold, const Span *span) {
    if (!span)
        return (Inputs){hold->session->remembered, hold->typed};
    return (Inputs){span->values, hold->typed, span->shown, span->typing,
                    span->doubt < DOUBT_UNNAMED ? span->label : NULL};
}

/* Analytics: a beacon, or a POST to another site, with nothing in it that was typed. */
static gboolean is_report(const Hold *hold, const Request *request, Outgoing kind,
                          const Inputs *inputs) {
    gboolean is_foreign =
        !url_is_on_site(request->url, (const char *[]){hold->session->base_url, NULL}) &&
        !browser_allows(hold->session->browser, request->url);
    return (kind == OUTGOING_BEACON || (is_foreign && g_str_equal(request->method, "POST"))) &&
           !request_carries_typed(request, inputs);
}

static gboolean is_ambient(const Hold *hold, const Request *request, const Inputs *inputs) {
    for (guint i = 0; i < hold->ambient->len; i++)
        if (write_fits(hold->ambient->pdata[i], request, inputs, FIT_WHOLE))
            return !request_carries_typed(request, inputs);
    return FALSE;
}

static char *fail(Hold *hold, char *taken) {
    g_free(hold->failure);
    hold->failure = taken;
    return g_strdup(taken);
}

static char *object_to_write(Hold *hold, const Span *span, const Request *request,
                             const Inputs *inputs) {
    g_autoptr(Write) write = write_from_request(request, inputs);
    g_autofree char *now = write_describe(write), *known = effect_describe(span->expected);
    if (span->doubt == DOUBT_EXPLORED)
        return g_strdup_printf("%s was not sent, since it carries nothing that was typed", now);
    if (!span->expected)
        return fail(hold,
                    g_strdup_printf("`%s` would now send %s, which was stopped: the control has "
                                    "another name, and what it sent before is not known; " CURE,
                                    span->text, now));
    return fail(
        hold, g_strdup_printf("`%s` would now send %s, which was stopped: it sent %s before; " CURE,
                              span->text, now, known));
}

static gboolean accepts(Span *span, const Request *request, const Inputs *inputs) {
    if (span->doubt == DOUBT_EXPLORED)
        return span->has_matched = span->has_matched || request_carries_typed(request, inputs);
    Fit fit = span->doubt >= DOUBT_RENAMED ? FIT_WHOLE : FIT_DEED;
    const Write *write = effect_find_write(span->expected, request, inputs, fit);
    if (!write)
        return FALSE;
    /* Of several writes, the one with the typed values is the deed. */
    span->has_matched |= write->carries->len > 0 || !effect_carries_values(span->expected);
    span->has_new_field |= write_lacks_field(write, request);
    return TRUE;
}

/* Some apps act on a plain GET, so a control that is to prove itself may not leave the page first.
 */
static char *object_to_page(Hold *hold, const Span *span, const char *url) {
    if (!span || span->doubt != DOUBT_UNNAMED || !expects_write(span) || span->has_matched)
        return NULL;
    g_autofree char *known = effect_describe(span->expected);
    return fail(
        hold, g_strdup_printf("`%s` would now open %s, which was stopped: it sent %s before; " CURE,
                              span->text, url_after_origin(url), known));
}

/* Returns whether the write is sent. */
static gboolean try_warrant(Warrant *warrant, Span *span, const Request *request,
                            const Inputs *inputs) {
    g_autofree char *objection = warrant->released ? NULL : permit_object(warrant, request, inputs);
    if (!warrant->stopped)
        warrant->stopped = g_intern_string(objection);
    warrant->released += !objection;
    span->has_matched |= !objection;
    return !objection;
}

static char *on_outgoing(gpointer data, const cJSON *sent, Outgoing kind) {
    Hold *hold = data;
    Span *span = get_lasting(hold);
    if (hold->failure)
        return g_strdup(hold->failure);
    if (kind == OUTGOING_PAGE)
        return object_to_page(hold, span, json_text(sent, "url"));
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, hold->typed);
    for (gpointer text; g_hash_table_iter_next(&each, NULL, &text);)
        g_ptr_array_add(texts, text);
    g_autoptr(Request) request = request_read(sent, texts);
    Inputs inputs = get_inputs(hold, span);
    if (!span) {
        if (hold->ambient->len < MOST_AMBIENT && !is_ambient(hold, request, &inputs))
            g_ptr_array_add(hold->ambient, write_from_request(request, &inputs));
        return NULL;
    }
    if (hold->warrant) {
        if (is_report(hold, request, kind, &inputs) || is_ambient(hold, request, &inputs))
            return NULL;
        if (!try_warrant(hold->warrant, span, request, &inputs))
            return g_strdup("");
    } else if (!accepts(span, request, &inputs)) {
        if (is_report(hold, request, kind, &inputs))
            return span->doubt == DOUBT_UNNAMED ? g_strdup("") : NULL;
        if (is_ambient(hold, request, &inputs))
            return NULL;
        if (is_held(span))
            return object_to_write(hold, span, request, &inputs);
    }
    if (span->requests->len < MOST_REQUESTS &&
        (span->doubt != DOUBT_EXPLORED || !is_report(hold, request, kind, &inputs)))
        g_ptr_array_add(span->requests, g_steal_pointer(&request));
    return NULL;
}

Hold *hold_new(Session *session) {
    Hold *hold = g_new0(Hold, 1);
    *hold = (Hold){session, NULL, string_table_new(),
                   g_ptr_array_new_with_free_func((GDestroyNotify)write_free)};
    browser_watch_outgoing(session->browser, on_outgoing, hold);
    return hold;
}

void hold_free(Hold *hold) {
    browser_watch_outgoing(hold->session->browser, NULL, NULL);
    g_clear_pointer(&hold->span, span_free);
    g_hash_table_unref(hold->typed);
    g_ptr_array_unref(hold->ambient);
    g_free(hold->failure);
    g_free(hold);
}

static void update_browser(Hold *hold) {
    Span *span = hold->span;
    browser_pause_outgoing(hold->session->browser, hold->failure || hold->warrant ||
                                                       is_held(span) ||
                                                       (span && span->reads_bodies));
    if (span && span->doubt == DOUBT_UNNAMED && !span->socket_tab) {
        span->socket_tab = session_get_tab(hold->session);
        tab_use_sockets(span->socket_tab, SOCKETS_KEEP_BACK);
    }
}

static void note_shown(Span *span, const Snapshot *snapshot) {
    for (guint i = 0; snapshot && i < snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(snapshot, i);
        if (node->flags & NODE_EDITABLE && *node->value)
            g_ptr_array_add(span->shown, g_strdup(node->value));
    }
}

static Span *span_new(const Hold *hold, const Deed *deed) {
    Span *span = g_new0(Span, 1);
    *span = (Span){g_strdup(deed->action->text),
                   g_hash_table_ref(session_get_values(hold->session)),
                   .shown = g_ptr_array_new_with_free_func(g_free),
                   .before = *get_log(hold),
                   .refusals_before = get_log(hold)->refusals->len,
                   .requests = g_ptr_array_new_with_free_func((GDestroyNotify)request_free),
                   .learners = g_array_new(FALSE, FALSE, sizeof(Learner))};
    return span;
}

gboolean hold_begin(Hold *hold, const Deed *deed, GError **error) {
    if (!(deed->continues && get_lasting(hold)) && !hold_end(hold, error))
        return FALSE;
    if (hold->failure)
        return rb_fail(error, RB_ERROR_REFUSED, "%s", hold->failure);
    Span *span = hold->span = hold->span ? hold->span : span_new(hold, deed);
    /* A dialog's button is the same for every question, so what opened it knows better. */
    if (deed->expected && !(span->expected && expects_write(span)))
        span->expected = deed->expected;
    if (deed->doubt >= span->doubt) {
        g_free(span->label);
        span->label = g_strdup(deed->label);
    }
    span->doubt =
        MAX(span->doubt, MAX(deed->doubt, hold->is_in_doubt ? DOUBT_CONTEXT : DOUBT_NONE));
    if (deed->doubt == DOUBT_EXPLORED)
        span->has_matched = FALSE;
    span->may_stay_quiet |= deed->may_stay_quiet;
    span->reads_bodies |= deed->reads_bodies;
    span->presses |=
        use_of_action(deed->action->kind) == USE_CLICK || deed->action->kind == ACTION_PRESS;
    span->last_begin = span->requests->len;
    span->inputs++;
    note_shown(span, deed->snapshot);
    update_browser(hold);
    return TRUE;
}

static Span *take_span(Hold *hold) {
    Span *span = g_steal_pointer(&hold->span);
    if (span->socket_tab && !hold->failure)
        tab_use_sockets(span->socket_tab, SOCKETS_RELEASE);
    update_browser(hold);
    return span;
}

void hold_cancel(Hold *hold) {
    if (hold->span && --hold->span->inputs == 0 && hold->span->requests->len == 0)
        span_free(take_span(hold));
}

void hold_teach(Hold *hold, Atom *atom, Effect *effect, gboolean keeps_quiet) {
    Learner learner = {atom, effect, hold->span->last_begin, keeps_quiet};
    g_array_append_val(hold->span->learners, learner);
}

static gboolean has_changed_locally(const Hold *hold, const Span *span) {
    return span == get_lasting(hold) && get_log(hold)->local_changes != span->before.local_changes;
}

static void teach(Hold *hold, const Span *span, const Learner *learner) {
    Effect *effect = learner->effect;
    g_autoptr(GPtrArray) requests = g_ptr_array_new();
    for (guint i = learner->first_request; i < span->requests->len; i++)
        g_ptr_array_add(requests, span->requests->pdata[i]);
    g_autofree char *known = effect_is_blank(effect) ? NULL : effect_describe(effect);
    Inputs inputs = get_inputs(hold, span);
    inputs.label = NULL;
    g_autofree char *news = effect_learn(effect, requests, &inputs);
    if (news && known && !is_held(span))
        session_note(hold->session, "`%s` now sends %s; it sent %s before", span->text, news,
                     known);
    gboolean is_quiet = requests->len == 0 && (learner->keeps_quiet || !effect_is_blank(effect));
    gboolean is_local = is_quiet && has_changed_locally(hold, span);
    learner->atom->changed |= news || is_quiet > effect->is_quiet || is_local > effect->is_local;
    effect->is_quiet |= is_quiet;
    effect->is_local |= is_local;
}

/* Why the browser or the page kept back a form that used to go through; NULL if none is seen. */
static char *find_new_requirement(Hold *hold, const Span *span) {
    gboolean is_unsent = span->requests->len == 0;
    if (!expects_write(span) || span->expected->is_quiet || !(is_unsent || span->has_new_field))
        return NULL;
    /* A flow that leaves a field empty on purpose is for the judge. */
    GHashTableIter each;
    g_hash_table_iter_init(&each, hold->typed);
    for (gpointer text; g_hash_table_iter_next(&each, NULL, &text);)
        if (!*(char *)text)
            return NULL;
    g_autoptr(Snapshot) snapshot = tab_snapshot(session_get_tab(hold->session),
                                                deadline_in_ms(hold->session->timeout_ms), NULL);
    g_autofree char *field =
        snapshot ? required_find_empty(snapshot, hold->typed,
                                       get_log(hold)->refusals->len > span->refusals_before)
                 : NULL;
    return field ? g_strdup_printf("`%s` no longer goes through: the form now requires %s, which "
                                   "the playbook does not fill in",
                                   span->text, field)
                 : NULL;
}

static char *find_shortfall(Hold *hold, const Span *span) {
    if (!is_held(span) || span->doubt == DOUBT_EXPLORED || span->has_matched ||
        span->may_stay_quiet)
        return NULL;
    g_autofree char *known = effect_describe(span->expected);
    if (expects_write(span) && (!span->expected->is_quiet || span->doubt == DOUBT_UNNAMED))
        return g_strdup_printf("`%s` no longer sends %s, so it was not the same control; " CURE,
                               span->text, known);
    if (span->doubt == DOUBT_UNNAMED &&
        (has_changed_locally(hold, span) || tab_use_sockets(span->socket_tab, SOCKETS_COUNT) > 0))
        return g_strdup_printf("`%s` found a control of another name that changes something, and "
                               "no request can show that it is the same; " CURE,
                               span->text);
    return NULL;
}

gboolean hold_end(Hold *hold, GError **error) {
    if (hold->span && !hold->failure) {
        /* A write that a timer delays must not slip out after the hold. */
        if (is_held(hold->span) &&
            (!session_drain(hold->session, error) || !tab_check_guard(hold->session->tab, error)))
            return FALSE;
        hold->failure = find_new_requirement(hold, hold->span);
        hold->failure = hold->failure ? hold->failure : find_shortfall(hold, hold->span);
        for (guint i = 0; !hold->failure && i < hold->span->learners->len; i++)
            teach(hold, hold->span, &g_array_index(hold->span->learners, Learner, i));
        gboolean has_left = !get_lasting(hold);
        g_autoptr(Span) span = take_span(hold);
        if (span->presses && span->has_matched)
            hold->is_in_doubt = FALSE;
        if (has_left || (span->presses && span->requests->len))
            g_hash_table_remove_all(hold->typed);
    }
    return !hold->failure || rb_fail(error, RB_ERROR_REFUSED, "%s", hold->failure);
}

void hold_set_warrant(Hold *hold, Warrant *warrant) {
    hold->warrant = warrant;
    update_browser(hold);
}

const Warrant *hold_get_warrant(const Hold *hold) {
    return hold->warrant;
}

void hold_note_typing(Hold *hold, const char *pattern, const char *text) {
    g_hash_table_replace(hold->typed, g_strdup(pattern), g_strdup(text));
    g_free(hold->span->typing);
    hold->span->typing = g_strdup(text);
}

/* A page may send only a hash of a secret. */
static gboolean is_plain_text(G_GNUC_UNUSED gpointer pattern, gpointer text,
                              G_GNUC_UNUSED gpointer data) {
    return *(char *)text && !secrets_found_in(text);
}

gboolean hold_has_typed(const Hold *hold) {
    const Span *span = hold->span;
    gboolean is_spent = span && (!get_lasting(hold) || (span->presses && span->requests->len));
    return !is_spent && g_hash_table_find(hold->typed, is_plain_text, NULL);
}

void hold_doubt(Hold *hold, Doubt doubt) {
    hold->is_in_doubt = TRUE;
    if (hold->span)
        hold->span->doubt = MAX(hold->span->doubt, doubt);
    update_browser(hold);
}

gboolean hold_is_in_doubt(const Hold *hold) {
    return hold->is_in_doubt;
}

const Effect *hold_get_expected(const Hold *hold) {
    return get_lasting(hold) ? hold->span->expected : NULL;
}

gboolean hold_is_unsent(const Hold *hold) {
    return get_lasting(hold) && hold->span->requests->len == 0;
}

gboolean hold_has_matched(const Hold *hold) {
    return get_lasting(hold) && hold->span->has_matched;
}

gboolean hold_has_failed(const Hold *hold) {
    return hold->failure != NULL;
}
