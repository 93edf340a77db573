/* What is remembered of a request, and whether a field holds what was typed. */
#include "lib/base/text.h"
#include "runner/act/readback.h"
#include "runner/memory/write.h"

#define FORM "application/x-www-form-urlencoded"
#define PART(name, value)                                                                          \
    "--b\r\nContent-Disposition: form-data; name=\"" name "\"\r\n\r\n" value "\r\n"
#define MUTATION(field, title)                                                                     \
    "{\"query\":\"mutation M($t: String) { " field "(t: $t) { id } }\","                           \
    "\"variables\":{\"t\":\"" title "\"}}"

typedef struct {
    const char *path, *body;
} Sent;

static Request *read_sent(Sent sent, const char *type) {
    g_autofree char *url = g_strconcat("http://app.test", sent.path, NULL);
    g_autoptr(cJSON) request =
        json_object_new("ssso", "method", "POST", "url", url, "postData", sent.body, "headers",
                        json_object_new("s", "Content-Type", type));
    return request_read(request, NULL);
}

/* Each is learned while "Milk" is typed, and met again while "Bread" is. */
static void test_a_write_fits_only_the_same_deed(void) {
    static const struct {
        const char *type;
        Sent learned, same, other;
        const char *described;
    } cases[] = {
        {FORM,
         {"/tasks/7", "op=save&title=Milk&csrf=aaa"},
         {"/tasks/81", "op=save&title=Bread&csrf=bbb"},
         {"/tasks/7", "op=purge&title=Bread&csrf=aaa"},
         "POST /tasks/{id} (op=save, title={title}, csrf)"},
        {NULL,
         {"/tasks", "{\"task\":{\"title\":\"Milk\",\"note\":\"\"}}"},
         {"/tasks", "{\"task\":{\"note\":\"\",\"title\":\"Bread\",\"tag\":\"\"}}"},
         {"/tasks", "{\"task\":{\"title\":\"\",\"note\":\"Bread\"}}"},
         "POST /tasks (task.title={title}, task.note)"},
        {NULL,
         {"/up", PART("intent", "add") PART("title", "Milk") "--b--"},
         {"/up", PART("intent", "add") PART("title", "Bread") "--b--"},
         {"/up", PART("intent", "add") PART("title", "Bread") PART("all", "1") "--b--"},
         "POST /up (intent=add, title={title})"},
        {NULL,
         {"/graphql", MUTATION("addTask", "Milk")},
         {"/graphql", MUTATION("addTask", "Bread")},
         {"/graphql", MUTATION("dropTask", "Bread")},
         "POST /graphql (query=addTask, variables.t={title})"},
        {FORM,
         {"/tasks?/create", "title=Milk"},
         {"/tasks?/create", "title=Bread"},
         {"/tasks?/delete", "title=Bread"},
         "POST /tasks (?=/create, title={title})"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GHashTable) values = string_table_new(), typed = string_table_new();
        Inputs inputs = {values, typed};
        g_autoptr(Request) learned = read_sent(cases[i].learned, cases[i].type),
                           same = read_sent(cases[i].same, cases[i].type),
                           other = read_sent(cases[i].other, cases[i].type);
        g_hash_table_replace(typed, g_strdup("{title}"), g_strdup("Milk"));
        g_autoptr(Write) write = write_from_request(learned, &inputs);
        g_autofree char *described = write_describe(write);
        g_assert_cmpstr(described, ==, cases[i].described);
        g_assert_false(write->is_vague);
        g_hash_table_replace(typed, g_strdup("{title}"), g_strdup("Bread"));
        g_assert_true(write_fits(write, same, &inputs, FIT_WHOLE));
        g_assert_false(write_fits(write, other, &inputs, FIT_WHOLE));
    }
}

static void test_some_writes_prove_nothing(void) {
    static const Sent cases[] = {
        {"/tasks/7/toggle", ""},
        {"/_action/0123456789abcdef0123456789abcdef01234567", "[7]"},
        {"/tasks", PART("$ACTION_ID_0123456789abcdef0123456789abcdef01234567", "") "--b--"},
    };
    g_autoptr(GHashTable) nothing = string_table_new();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Request) request = read_sent(cases[i], NULL);
        g_autoptr(Write) write = write_from_request(request, &(Inputs){nothing, nothing});
        g_assert_true(write->is_vague);
    }
}

static void test_a_mask_is_no_slip(void) {
    static const struct {
        const char *meant, *held;
        gboolean agrees;
    } cases[] = {
        {"25", "125", FALSE},          {"25", "25.00", TRUE},
        {"4,75", "475", FALSE},        {"4,75", "4.75", TRUE},
        {"1234.5", "$1,234.50", TRUE}, {"-5", "5", FALSE},
        {"25", "0.25", FALSE},         {"5551234567", "(555) 123-4567", TRUE},
        {"ab12", "AB-12", TRUE},       {"Milk", "Mlk", FALSE},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
        if (readback_line_agrees(cases[i].meant, cases[i].held) != cases[i].agrees)
            g_error("\"%s\" held as \"%s\"", cases[i].meant, cases[i].held);
    g_assert_true(readback_text_agrees("**bold** text", "bold text"));
    g_assert_false(readback_text_agrees("f(x)", "f(x))"));
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/effect/fit", test_a_write_fits_only_the_same_deed);
    g_test_add_func("/effect/vague", test_some_writes_prove_nothing);
    g_test_add_func("/effect/read-back", test_a_mask_is_no_slip);
    return g_test_run();
}
