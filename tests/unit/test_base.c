#include "lib/base/json.h"
#include "lib/base/secrets.h"
#include "lib/base/source.h"
#include "lib/base/text.h"

static void assert_taken(char *actual, const char *expected) {
    g_assert_cmpstr(actual, ==, expected);
    g_free(actual);
}

static void test_text(void) {
    assert_taken(text_fold("  Don’t\u00a0 ＳＡＶＥ\u200b "), "don't save");
    assert_taken(text_fold("a\033b"), "ab");
    assert_taken(text_shorten("一二三四", 3), "一二…");
    assert_taken(text_for_terminal("a\033[2Jb\n"), "a\uFFFD[2Jb\n");
    const char *keys[] = {"base_url", "timeout", NULL};
    g_assert_cmpstr(text_suggest("baseUrl", keys), ==, "base_url");
    g_assert_null(text_suggest("colour", keys));
}

static void test_json_survives_bad_escapes(void) {
    const char *text = "{\"a\": \"x\\ud83dy\\u0000z\\\\ud83d\\ud83d\\ude00\"}";
    g_autoptr(cJSON) json = json_parse(text, strlen(text), NULL);
    g_assert_cmpstr(json_string(json, "a"), ==, "x\uFFFDy\uFFFDz\\ud83d😀");
    g_assert_null(json_parse("{} x", 4, NULL));
}

static void test_source(void) {
    const char *bytes = "\uFEFFone\r\n二: x";
    g_autoptr(Source) source = source_new("f", bytes, strlen(bytes), NULL);
    g_assert_cmpstr(source->text, ==, "one\n二: x\n");
    g_autoptr(GError) error = NULL;
    source_fail(source, (Mark){2, 4}, &error, "mend it", "bad");
    g_assert_cmpstr(error->message, ==, "f:2:4: bad\n   2 | 二: x\n     |     ^ mend it");
    g_clear_error(&error);
    g_assert_null(source_new("f", "a\nb\xe9", 4, &error));
    g_assert_true(g_str_has_prefix(error->message, "f:2:2: this is not UTF-8"));
}

static void test_secrets(void) {
    secrets_add("PASS", "p@ss w/rd");
    secrets_add("SHORT", "env");
    assert_taken(secrets_mask("P@SS W/RD ?p=p%40ss+w%2Frd p@ss w\\/rd"),
                 "{env.PASS} ?p={env.PASS} {env.PASS}");
    assert_taken(secrets_mask("{env.PASS} env"), "{env.PASS} {env.SHORT}");
    g_assert_false(secrets_found_in("nothing"));
}

static void test_secrets_in_base64(void) {
    const char *secret = "k9?Wq>~lamp";
    secrets_add("KEY", secret);
    for (const char *const *user = (const char *[]){"", "a:", "ad:", "ada:", NULL}; *user; user++) {
        g_autofree char *plain = g_strconcat(*user, secret, NULL);
        g_autofree char *digits = g_base64_encode((guchar *)plain, strlen(plain));
        g_autofree char *escaped = g_uri_escape_string(digits, NULL, FALSE);
        g_autofree char *url_safe =
            g_strdelimit(g_strdelimit(g_strdup(digits), "+", '-'), "/", '_');
        g_autofree char *wanted =
            g_strdup_printf("%.*s{env.KEY}", (int)strlen(*user) * 8 / 6, digits);
        assert_taken(secrets_mask(digits), wanted);
        assert_taken(secrets_mask_message(escaped), wanted);
        assert_taken(secrets_mask(url_safe), wanted);
    }
}

static void test_a_weak_secret_leaves_our_words(void) {
    secrets_add("WEAK", "pass");
    assert_taken(secrets_mask("Password: PASS ?p%3Dpass {pass}"),
                 "Password: {env.WEAK} ?p%3D{env.WEAK} {pass}");
    assert_taken(secrets_mask_message(
                     "PASS: pass --frozen; \"a \"pass\" b pass\" did not pass at http://h/?pass"),
                 "PASS: pass --frozen; \"a \"{env.WEAK}\" b {env.WEAK}\" did not pass at "
                 "http://h/?{env.WEAK}");
    assert_taken(secrets_unmask("/?p={env.WEAK}"), "/?p=pass");
}

static void test_conflict_markers(void) {
    const char *heading = "Heading\n=======\n> quoted\n  <<<<<<< HEAD\n";
    g_autoptr(Source) source = source_new("f", heading, strlen(heading), NULL);
    g_assert_nonnull(source);
    const char *half_merged = "a\r\nb\r\n>>>>>>> feature\r\n";
    g_autoptr(GError) error = NULL;
    g_assert_null(source_new("f", half_merged, strlen(half_merged), &error));
    g_assert_true(g_str_has_prefix(error->message, "f:3:1: this is a git conflict marker"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/base/text", test_text);
    g_test_add_func("/base/json", test_json_survives_bad_escapes);
    g_test_add_func("/base/source", test_source);
    g_test_add_func("/base/secrets", test_secrets);
    g_test_add_func("/base/secrets-in-base64", test_secrets_in_base64);
    g_test_add_func("/base/weak-secret", test_a_weak_secret_leaves_our_words);
    g_test_add_func("/base/conflict-markers", test_conflict_markers);
    return g_test_run();
}
