#include "lib/check/health.h"

#include "lib/base/url.h"
#include "lib/check/evaluate.h"
#include "lib/page/snapshot/words.h"

#define SIGN_IN "\\b(log|sign)[ _-]?(in|on)\\b|登录|登入|anmelden|ログイン|connexion|iniciar sesi"
#define SIGN_IN_PATH "(^|[/#_.-])((log|sign)[_-]?(in|on)|sso|authorize|sessions?/new)([/?_.]|$)"
#define CAPTCHA "captcha|turnstile|验证码图|not a robot|are (you )?(a )?human"
#define NO_FEED                                                                                    \
    "analytic|track(ing)?\\b|beacon|telemetry|metrics|/collect\\b|/logs?\\b|/ping\\b|favicon|"     \
    "\\.map$|sentry|/ads?\\b|heartbeat|pixel|\\.(png|svg|jpe?g|gif|ico|woff2?)$"
#define LOAD_FAILURE                                                                               \
    "(could ?n.t|could not|failed to|unable to|error) (load|fetch)(ing)?\\b|something went "       \
    "wrong|加载失败|获取失败"

#define DATA_PATH "\\b(api|graphql|data|items|list|search|query|v\\d)\\b|/[^./]*$"

static gboolean is_password(const Node *node) {
    return node_has_tag(node, "input") && word_is_among(node_attribute(node, "type"), "password") &&
           !word_is_among(node_attribute(node, "autocomplete"), "new-password");
}

static gboolean offers_sign_in(const Node *node) {
    return node_has_role(node, "button heading") && words_match(SIGN_IN, node->name);
}

static char *bare_path(const char *url) {
    const char *path = url_after_origin(url);
    g_autofree char *bare =
        g_regex_replace_literal(words_get_regex("\\?[^#]*"), path, -1, 0, "", 0, NULL);
    return g_regex_replace_literal(words_get_regex("[/#]+$"), bare, -1, 0, "", 0, NULL);
}

gboolean snapshot_asks_to_sign_in(const Snapshot *snapshot) {
    const Node *root = snapshot_node(snapshot, 0);
    g_autofree char *path = bare_path(snapshot->url);
    gboolean has_password = node_find_below(root, is_password) != NULL;
    gboolean is_offered = node_find_below(root, offers_sign_in) != NULL;
    if (words_match(SIGN_IN_PATH, path))
        return has_password || is_offered;
    return has_password && (is_offered || words_match(SIGN_IN, snapshot->title));
}

static gboolean is_content(const Node *node) {
    return node_is_control(node) || node_has_tag(node, "img svg canvas video");
}

static gboolean is_other_content(const Node *node) {
    return node_has_role(node, "heading") && !offers_sign_in(node) &&
           !node_closest(node, node_is_chrome);
}

/* A sign-in form is in the way if the browser was sent to it, or if it is all that there is at an
 * address that does not speak of signing in. */
static gboolean is_sent_to_sign_in(const Snapshot *snapshot) {
    if (!snapshot->requested_url || !snapshot_asks_to_sign_in(snapshot))
        return FALSE;
    g_autofree char *asked = bare_path(snapshot->requested_url);
    g_autofree char *reached = bare_path(snapshot->url);
    if (words_match(SIGN_IN_PATH, asked))
        return FALSE;
    return !g_str_equal(asked, reached) ||
           (*asked && !node_find_below(snapshot_node(snapshot, 0), is_other_content));
}

/* Many servers draw a form again, with its messages, under one of these statuses. */
static gboolean may_be_refused_form(const Snapshot *snapshot) {
    int status = snapshot->status;
    return snapshot->is_as_left &&
           (status == 400 || status == 401 || status == 409 || status == 422) &&
           node_find_below(snapshot_node(snapshot, 0), node_is_field);
}

char *snapshot_find_ailment(const Snapshot *snapshot, gboolean any_status, gboolean may_sign_in) {
    gboolean challenges = snapshot->status == 401 || snapshot->status == 403;
    if (snapshot->status >= 400 && !any_status && !may_be_refused_form(snapshot) &&
        !(may_sign_in && challenges && snapshot_asks_to_sign_in(snapshot)))
        return g_strdup_printf("the page is an HTTP error (%d)", snapshot->status);
    if (snapshot->text->len == 0 && !any_status &&
        !node_find_below(snapshot_node(snapshot, 0), is_content))
        return g_strdup("the page is blank");
    if (!may_sign_in && is_sent_to_sign_in(snapshot))
        return g_strdup_printf("the page asks to sign in (%s)", url_after_origin(snapshot->url));
    return NULL;
}

char *snapshot_diagnose(const Snapshot *snapshot) {
    return snapshot_find_ailment(snapshot, FALSE, FALSE);
}

static gboolean is_captcha(const Node *node) {
    return words_match(CAPTCHA, node->name) || words_match(CAPTCHA, node_attribute(node, "src")) ||
           words_match(CAPTCHA, node_attribute(node, "class")) ||
           (node_is_text(node) && words_match(CAPTCHA, node->text));
}

gboolean snapshot_has_captcha(const Snapshot *snapshot) {
    return node_find_below(snapshot_node(snapshot, 0), is_captcha) != NULL;
}

static gboolean is_filled(const GPtrArray *collections) {
    for (guint i = 0; i < collections->len; i++)
        if (((const Collection *)collections->pdata[i])->sure == 0)
            return FALSE;
    return collections->len > 0;
}

static gboolean names_subject(const Snapshot *snapshot, const GPtrArray *collections,
                              const char *path) {
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *word = g_ascii_strdown(file, (gssize)strcspn(file, "."));
    gboolean named = words_mention(snapshot->title, word) ||
                     words_mention(url_after_origin(snapshot->url), word);
    for (guint i = 0; i < collections->len && !named; i++) {
        const Node *list = ((const Collection *)collections->pdata[i])->extent->pdata[0];
        g_autofree char *title = block_title(list);
        named = words_mention(title, word) || words_mention(node_attribute(list, "id"), word);
    }
    return named && strlen(word) > 2;
}

static gboolean could_feed(const Snapshot *snapshot, const GPtrArray *collections,
                           const FailedRequest *request) {
    g_autofree char *path = bare_path(request->url);
    gboolean is_own = url_is_on(request->url, (const char *[]){snapshot->url, NULL});
    gboolean is_script = words_match("\\.m?js$", path);
    if (names_subject(snapshot, collections, path) && (is_own || !is_script))
        return TRUE;
    if (words_match(NO_FEED, path) || (is_script && !is_own))
        return FALSE;
    /* A 404 is the server's considered answer, and harmless where the lists came all the same. */
    if (request->status == 404 || is_script)
        return !is_filled(collections) && (is_script || words_match(DATA_PATH, path));
    return TRUE;
}

static gboolean is_in_record(const Node *node) {
    const Record *record = node_get_record(node);
    return record && record->truth == TRUTH_YES && record->collection->truth == TRUTH_YES &&
           !record->collection->is_plain && record->collection->origin != FOUND_ALONE;
}

/* A request that the server made for the page fails out of the browser's sight. */
static gboolean admits_failure(const Node *node) {
    return node_is_text(node) && strlen(node->text) < 200 &&
           words_match(LOAD_FAILURE, node->text) && !is_in_record(node) &&
           !node_closest(node, node_is_control);
}

/* "" if there is none. */
static gpointer find_admitted_failure(const Snapshot *snapshot) {
    const Node *words = node_find_below(snapshot_node(snapshot, 0), admits_failure);
    g_autofree char *text = words ? node_text(words) : NULL;
    return text ? g_strdup_printf("the page says that it did not load whole: \"%s\"", text)
                : g_strdup("");
}

char *snapshot_find_failed_feed(const Snapshot *snapshot, const GPtrArray *lists) {
    for (guint i = 0; i < snapshot->failed_requests->len; i++) {
        const FailedRequest *request = snapshot->failed_requests->pdata[i];
        if (!could_feed(snapshot, lists, request))
            continue;
        g_autofree char *answer = request->status
                                      ? g_strdup_printf("failed with %d", request->status)
                                      : g_strdup("got no answer");
        return g_strdup_printf(
            "%s %s %s, and may have been meant to fill the page (if not, list it "
            "under `background_requests`)",
            request->method, request->url, answer);
    }
    const char *admitted =
        snapshot_derive(snapshot, "admitted failure", find_admitted_failure, g_free);
    return *admitted ? g_strdup(admitted) : NULL;
}
