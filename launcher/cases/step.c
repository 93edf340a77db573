#include "launcher/cases/step.h"

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/language/sentence.h"
#include "lib/language/tokens.h"

#define MOST_DATA 500
#define BUILT_IN_HOLE "^\\{(unique|today([+-]\\d+[dw])?|(env|totp)\\.\\w+)\\}"
#define QUOTES "\"'“”‘’「」『』`"
/* Words that stand where a value belongs: "the text", "a valid e-mail address". */
#define STAND_IN "(?:[\\pL-]+ ){0,4}?[\\pL-]+"
#define DATA_WORD "(?:text|value|data|test data|string|option|file)"
#define GIVEN "(?:given|provided|specified|entered|typed|selected|chosen|expected)"
#define ONLY_LOOKS                                                                                          \
    "^(verify|observe|look at|review|inspect|view|check|examine)( the)?( [\\pL-]+)? "                       \
    "(page|list|table|results?|screen|header|dialog|contents?)[.]?$|^(查看|观察|检查)(页面|结果|" \
    "列表)。?$"
#define ASSERTS                                                                                    \
    "^(verify|ensure|assert|validate|make sure|expect|(check|confirm) "                            \
    "(that|if|whether))\\b|^(验证|确保|断言)"
#define JOINT                                                                                      \
    "^(?:[,;.]? (?:and then|then|and) |[;.] |, | ?(?:→|->) ?|[，；。](?:然后|再|并)?|然后)"
#define FULL_STOP "^(?:[.;] |[。；])"

/* Ways to ask for a datum without writing it. \1 is what the datum is for, and @ its hole. */
static const struct {
    const char *pattern, *exact;
} openings[] = {
    {"^(?:type|enter|input|write|put)(?: in)?(?: " STAND_IN ")?? (?:into|in|to) (.+)$",
     "type @ into \\1"},
    {"^(?:fill(?: in| out)?|populate) (?!the form\\b)(.+?)(?: with " STAND_IN ")?$",
     "type @ into \\1"},
    {"^set (.+) to " STAND_IN "$", "type @ into \\1"},
    {"^(?:choose|select|pick)(?: " STAND_IN ")?? (?:from|in|for) (.+)$", "choose @ in \\1"},
    {"^(?:upload|attach)(?: " STAND_IN ")?? (?:to|into|in|via) (.+)$", "upload @ to \\1"},
    {"^(?:open|go to|navigate to|visit|load|browse to) (" STAND_IN ")$", "open @"},
    {"^(?:type|enter|input)(?: in)? (?:the |an? |your )?(?:(?:valid|invalid|correct|wrong|" GIVEN
     ") )?(?!" DATA_WORD "$)(?!(?:the|an?) )([\\pL-]+(?: (?!and\\b)[\\pL-]+)?)$",
     "type @ into the field \"\\1\""},
    {"^click(?: on)? the (?:" GIVEN " )?(link|button|tab|option)$", "click the \\1 @"},
    {"^在(.+?)[中里]?(?:输入|填写|填入)\\p{Han}{0,6}$", "在\\1中输入 @"},
    {"^在(.+?)[中里]?选择\\p{Han}{0,6}$", "在\\1中选择 @"},
    {"^(?:打开|访问|进入)(\\p{Han}{1,8})$", "打开 @"},
};

typedef struct {
    GPtrArray *data;
    guint step;
} Binder;

static gboolean matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

static char *replace(const char *pattern, const char *text, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static void datum_free(Datum *datum) {
    g_free(datum->key);
    g_free(datum->pattern);
    g_free(datum->name);
    g_free(datum);
}

GPtrArray *case_data_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)datum_free);
}

/* Only the built-in values are holes in test data; any other brace is text. */
static char *pattern_of(const char *text) {
    GString *pattern = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (*at == '{' && !g_regex_match_simple(BUILT_IN_HOLE, at, 0, 0))
            g_string_append_c(pattern, '{');
        g_string_append_c(pattern, *at);
    }
    g_string_replace(pattern, "\r\n", "\n", 0);
    return g_string_free(pattern, FALSE);
}

static gboolean add_datum(GPtrArray *data, guint step, const char *key, const cJSON *given,
                          GError **error) {
    if (cJSON_IsArray(given) || cJSON_IsObject(given) || cJSON_IsNull(given))
        return rb_fail(error, RB_ERROR_INPUT, "each of `testData` must be a text or a number");
    if (data->len >= MOST_DATA)
        return rb_fail(error, RB_ERROR_INPUT, "a case may have %d test data at most", MOST_DATA);
    g_autofree char *text =
        cJSON_IsString(given) ? g_strdup(given->valuestring) : json_print(given);
    Datum datum = {g_strdup(key), pattern_of(text), NULL, step};
    g_ptr_array_add(data, g_memdup2(&datum, sizeof datum));
    return TRUE;
}

static gboolean add_item(GPtrArray *data, guint step, const cJSON *item, GError **error) {
    if (!cJSON_IsObject(item))
        return add_datum(data, step, NULL, item, error);
    const char *key =
        json_string(item, "name") ? json_string(item, "name") : json_string(item, "key");
    if (key && json_get(item, "value") && cJSON_GetArraySize(item) == 2)
        return add_datum(data, step, key, json_get(item, "value"), error);
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, item)
        if (!add_datum(data, step, member->string, member, error))
            return FALSE;
    return TRUE;
}

gboolean case_data_add(GPtrArray *data, guint step, const cJSON *given, GError **error) {
    if (!given || cJSON_IsNull(given) || (cJSON_IsString(given) && !*given->valuestring))
        return TRUE;
    if (!cJSON_IsArray(given))
        return add_item(data, step, given, error);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, given)
        if (!add_item(data, step, item, error))
            return FALSE;
    return TRUE;
}

static gboolean mentions(const char *sentence, const char *words) {
    g_autofree char *escaped = g_regex_escape_string(words, -1);
    g_autofree char *pattern = g_strdup_printf("(?<![a-z0-9])%s(?![a-z0-9])", escaped);
    return *words && matches(pattern, sentence);
}

/* "Email: a@example.com" is a name and a value only if the step speaks of an email. */
static void split_key(Datum *datum, const char *description) {
    g_auto(GStrv) parts = g_regex_split_simple("^(\\pL[\\pL\\d _-]{0,30}?)(?:: | ?= ?|：)(.+)$",
                                               datum->pattern, G_REGEX_DOTALL, 0);
    if (datum->key || g_strv_length(parts) < 3 || !mentions(description, parts[1]))
        return;
    datum->key = g_strdup(parts[1]);
    g_free(datum->pattern);
    datum->pattern = g_strdup(parts[2]);
}

static gboolean is_taken(const GPtrArray *data, const char *name) {
    for (guint i = 0; i < data->len; i++)
        if (g_strcmp0(((const Datum *)data->pdata[i])->name, name) == 0)
            return TRUE;
    return matches("^(unique|today|last_address|base_url)$", name);
}

/* `hint` is the words for what the datum goes into; a quoted name among them is preferred. */
static void give_name(Datum *datum, const GPtrArray *data, const char *hint) {
    if (datum->name)
        return;
    g_autofree char *quoted =
        replace("^.*?[" QUOTES "](.+?)[" QUOTES "].*$", datum->key ? datum->key : hint, "\\1");
    g_autofree char *lower = g_utf8_strdown(quoted, -1);
    g_autofree char *joined = replace("[^\\pL0-9]+", lower, "_");
    g_autofree char *stem = replace("^([_0-9]|the_|an?_)+|(_field|_box)?_*$", joined, "");
    const char *base = *stem && g_utf8_strlen(stem, -1) <= 30 ? stem : "data";
    g_autofree char *name = g_strdup(base);
    for (guint twin = 2; is_taken(data, name); twin++) {
        g_free(name);
        name = g_strdup_printf("%s_%u", base, twin);
    }
    datum->name = g_steal_pointer(&name);
}

/* The step's first unbound datum whose name the sentence has, else its first unbound one. */
static Datum *find_unbound(const Binder *binder, const char *sentence) {
    Datum *first = NULL;
    for (guint i = 0; i < binder->data->len; i++) {
        Datum *datum = binder->data->pdata[i];
        if (datum->step != binder->step || datum->name)
            continue;
        if (datum->key && mentions(sentence, datum->key))
            return datum;
        first = first ? first : datum;
    }
    return first;
}

/* Replaces <name>, ${name} and {name} with the hole of the datum of that name. */
static char *bind_keys(const Binder *binder, const char *sentence) {
    char *bound = g_strdup(sentence);
    for (guint i = binder->data->len; i-- > 0;) {
        Datum *datum = binder->data->pdata[i];
        g_autofree char *key = datum->key ? g_regex_escape_string(datum->key, -1) : NULL;
        g_autofree char *pattern = key ? g_strdup_printf("<%s>|\\$?\\{%s\\}", key, key) : NULL;
        if (!pattern || !matches(pattern, bound))
            continue;
        give_name(datum, binder->data, "");
        g_autofree char *hole = g_strdup_printf("{%s}", datum->name), *before = bound;
        bound = replace(pattern, before, hole);
    }
    return bound;
}

/* A quotation of a datum becomes its hole, so that --set and {unique} reach every use of it. */
static char *bind_quotations(const Binder *binder, const char *sentence, gboolean unbound_too) {
    GString *bound = g_string_new(sentence);
    g_autoptr(GArray) tokens = tokens_read(sentence, NULL);
    for (guint t = tokens ? tokens->len : 0; t-- > 0;) {
        const Token *token = &g_array_index(tokens, Token, t);
        for (guint i = binder->data->len; token->kind == TOKEN_QUOTED && i-- > 0;) {
            Datum *datum = binder->data->pdata[i];
            if (!*datum->pattern || !g_str_equal(datum->pattern, token->text) ||
                !(datum->name || unbound_too))
                continue;
            give_name(datum, binder->data, sentence + token->end);
            g_autofree char *hole = g_strdup_printf("\"{%s}\"", datum->name);
            g_string_erase(bound, (gssize)token->start, (gssize)(token->end - token->start));
            g_string_insert(bound, (gssize)token->start, hole);
            break;
        }
    }
    return g_string_free(bound, FALSE);
}

static char *bind_opening(const Binder *binder, const char *sentence) {
    Datum *datum = find_unbound(binder, sentence);
    for (gsize i = 0; datum && i < G_N_ELEMENTS(openings); i++) {
        if (!matches(openings[i].pattern, sentence))
            continue;
        gboolean opens = matches("^(open|打开)", openings[i].exact);
        if (opens && !matches("^(https?://|[/?#])\\S*$", datum->pattern))
            continue;
        g_autofree char *hint = replace(openings[i].pattern, sentence, "\\1");
        give_name(datum, binder->data, opens ? "address" : hint);
        g_autofree char *hole = g_strdup_printf("{%s}", datum->name);
        g_autofree char *form = replace("@", openings[i].exact, hole);
        g_autofree char *exact = replace(openings[i].pattern, sentence, form);
        g_autoptr(Action) action = action_parse(exact, NULL);
        if (action)
            return g_steal_pointer(&exact);
        g_clear_pointer(&datum->name, g_free);
    }
    return NULL;
}

/* Cuts wherever `joint` matches outside quotes. */
static GPtrArray *split_at(const char *joint, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(joint, G_REGEX_CASELESS, 0, NULL);
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    const char *start = text;
    for (const char *at = text; *at;) {
        g_autoptr(GMatchInfo) match = NULL;
        int length = 0;
        if (quotation_end(text, at)) {
            at = quotation_end(text, at);
        } else if (at > start && g_regex_match(regex, at, 0, &match)) {
            g_match_info_fetch_pos(match, 0, NULL, &length);
            g_ptr_array_add(parts, g_strndup(start, (gsize)(at - start)));
            start = at += length;
        } else {
            at = g_utf8_next_char(at);
        }
    }
    if (*start)
        g_ptr_array_add(parts, g_strdup(start));
    return parts;
}

/* NULL if it is no exact action. */
static char *read_action(const Binder *binder, const char *words) {
    g_autofree char *sentence = replace("[.。]$", words, "");
    g_autofree char *opened = bind_opening(binder, sentence);
    g_autofree char *bound = bind_quotations(binder, opened ? opened : sentence, TRUE);
    g_autoptr(Action) action = action_parse(bound, NULL);
    return action ? action_format(action, sentence_language(sentence)) : NULL;
}

/* "the entered text" is the datum that was bound last. */
static char *bind_reference(const Binder *binder, const char *sentence) {
    static const char reference[] = "\\bthe (" GIVEN " " DATA_WORD "|test data)\\b(?![" QUOTES
                                    "])(?! [" QUOTES "])|(所?输入的(文本|内容|值))";
    Datum *datum = find_unbound(binder, sentence);
    for (guint i = binder->data->len; !datum && i-- > 0;)
        datum = binder->data->pdata[i];
    guint rivals = 0;
    for (guint i = 0; datum && i < binder->data->len; i++)
        rivals += ((Datum *)binder->data->pdata[i])->step == datum->step;
    if (rivals != 1 || !matches(reference, sentence))
        return g_strdup(sentence);
    give_name(datum, binder->data, "");
    g_autofree char *hole = g_strdup_printf("{%s}", datum->name);
    return replace(reference, sentence, hole);
}

static void read_expected(CaseStep *step, const Binder *binder, const char *text) {
    g_autofree char *keyed = bind_keys(binder, text);
    g_autoptr(GPtrArray) sentences = split_at(FULL_STOP, keyed);
    for (guint i = 0; i < sentences->len; i++) {
        g_autofree char *bare = replace("^(verify|check|ensure|confirm|assert|validate|make sure)"
                                        "( that)? |[.。]$",
                                        sentences->pdata[i], "");
        g_autofree char *referred = bind_reference(binder, bare);
        g_autofree char *bound = bind_quotations(binder, referred, TRUE);
        g_autoptr(GError) misread = NULL;
        g_autoptr(Check) check = check_parse(bound, &misread);
        if (misread && !step->complaint)
            step->complaint = g_strdup_printf("`%s`: %s", bound, misread->message);
        g_ptr_array_add(check ? step->checks : step->unread, g_steal_pointer(&bound));
    }
}

static void forget_names(const Binder *binder, GPtrArray *unbound) {
    for (guint i = 0; i < binder->data->len; i++)
        if (g_ptr_array_find(unbound, binder->data->pdata[i], NULL))
            g_clear_pointer(&((Datum *)binder->data->pdata[i])->name, g_free);
}

static GPtrArray *list_unbound(const Binder *binder) {
    GPtrArray *unbound = g_ptr_array_new();
    for (guint i = 0; i < binder->data->len; i++)
        if (!((Datum *)binder->data->pdata[i])->name)
            g_ptr_array_add(unbound, binder->data->pdata[i]);
    return unbound;
}

/* Adds an action for each of the parts, or nothing. */
static gboolean read_all(CaseStep *step, const Binder *binder, char **parts, guint count) {
    g_autoptr(GPtrArray) unbound = list_unbound(binder);
    guint before = step->actions->len;
    for (guint i = 0; i < count; i++) {
        char *exact = read_action(binder, parts[i]);
        if (!exact) {
            g_ptr_array_set_size(step->actions, (int)before);
            forget_names(binder, unbound);
            return FALSE;
        }
        g_ptr_array_add(step->actions, exact);
    }
    return TRUE;
}

static void leave_to_explorer(CaseStep *step, const Binder *binder, const char *description) {
    g_autofree char *quoted = bind_quotations(binder, description, TRUE);
    g_autofree char *bare = replace("[.。]$", quoted, "");
    GString *prose = g_string_new(bare);
    const char *joint = " with ";
    for (Datum *datum; (datum = find_unbound(binder, "")); joint = " and ") {
        give_name(datum, binder->data, "");
        g_string_append_printf(prose, "%s{%s}", joint, datum->name);
    }
    g_ptr_array_add(step->actions, g_string_free(prose, FALSE));
}

static gboolean read_description(CaseStep *step, const Binder *binder, const char *description,
                                 gboolean expects, GError **error) {
    if (expects && matches(ONLY_LOOKS, description))
        return TRUE;
    g_autofree char *keyed = bind_keys(binder, description);
    g_autoptr(GPtrArray) parts = split_at(JOINT, keyed);
    /* What follows "and verify" is an expected result, which no explorer may settle. */
    guint deeds = 0;
    while (deeds < parts->len && !matches(ASSERTS, parts->pdata[deeds]))
        deeds++;
    char *assertion = deeds == parts->len ? NULL : strstr(keyed, parts->pdata[deeds]);
    g_autofree char *head =
        g_strndup(keyed, assertion ? (gsize)(assertion - keyed) : strlen(keyed));
    g_autofree char *deed =
        replace("([,;.]? (and then|then|and)|[,;.]|[，；。](然后|再|并)?) ?$", head, "");
    if (deeds && !find_unbound(binder, "") &&
        matches("^(type|enter|input)( the)? " DATA_WORD " in(to)? ", deed))
        return rb_fail(error, RB_ERROR_INPUT, "it has no `testData` to type");
    if (deeds && !read_all(step, binder, (char **)parts->pdata, deeds) &&
        !read_all(step, binder, &deed, 1))
        leave_to_explorer(step, binder, deed);
    if (assertion)
        read_expected(step, binder, assertion);
    return TRUE;
}

void case_step_free(CaseStep *step) {
    g_ptr_array_unref(step->actions);
    g_ptr_array_unref(step->checks);
    g_ptr_array_unref(step->unread);
    g_free(step->complaint);
    g_free(step);
}

CaseStep *case_step_new(const char *description, GStrv expected, GPtrArray *data, guint number,
                        GError **error) {
    g_autoptr(CaseStep) step = g_new0(CaseStep, 1);
    step->actions = g_ptr_array_new_with_free_func(g_free);
    step->checks = g_ptr_array_new_with_free_func(g_free);
    step->unread = g_ptr_array_new_with_free_func(g_free);
    Binder binder = {data, number};
    for (guint i = 0; i < data->len; i++)
        if (((Datum *)data->pdata[i])->step == number)
            split_key(data->pdata[i], description);
    if (!read_description(step, &binder, description, *expected != NULL, error))
        return NULL;
    for (char **result = expected; *result; result++)
        read_expected(step, &binder, *result);
    for (Datum *datum; (datum = find_unbound(&binder, ""));) {
        give_name(datum, data, "");
        datum->unused = TRUE;
    }
    return g_steal_pointer(&step);
}
