#include "audit/cause.h"
#include "audit/merge.h"
#include "audit/report_html.h"
#include "audit/rules.h"

/* JSON is written with single quotes here. */
static char *requote(const char *text) {
    return g_strdelimit(g_strdup(text), "'", '"');
}

static cJSON *parse(const char *text) {
    g_autofree char *json = requote(text);
    cJSON *parsed = json_parse(json, strlen(json), NULL);
    g_assert_nonnull(parsed);
    return parsed;
}

/* A 320x640 page that can scroll `room` px down. `shapes` follow the root (0) and the body (1). */
static Layout *page_new(int room, const char *shapes) {
    g_autofree char *text = g_strdup_printf(
        "{'width':320,'height':640,'shapes':[{'ref':0,'box':[0,0,320,640],'port':[0,0,320,640],"
        "'beyond':[0,0,0,%d],'traits':'scroll-x "
        "scroll-y'},{'ref':1,'parent':0,'box':[0,0,320,640]},"
        "%s]}",
        room, shapes);
    g_autofree char *json = requote(text);
    Layout *layout = layout_parse(json, NULL);
    g_assert_nonnull(layout);
    return layout;
}

static guint count_faults(const Layout *layout, Category category) {
    g_autoptr(GPtrArray) faults = rules_apply(layout);
    guint count = 0;
    for (guint i = 0; i < faults->len; i++)
        count += ((const Fault *)faults->pdata[i])->category == category;
    return count;
}

static guint count_clippings(const char *box_traits, const char *text_traits) {
    g_autofree char *shapes = g_strdup_printf(
        "{'ref':2,'parent':1,'box':[0,0,200,30],'port':[0,0,200,30],'beyond':[0,0,0,20],'traits':'%"
        "s'},"
        "{'ref':3,'parent':2,'box':[0,0,200,50],'text':'a b','font':16,'traits':'%s',"
        "'lines':[[0,4,180,14],[0,24,180,14]]}",
        box_traits, text_traits);
    g_autoptr(Layout) layout = page_new(0, shapes);
    return count_faults(layout, CATEGORY_CLIPPING);
}

static void test_text_is_cut_only_by_a_box_that_holds_it_and_cannot_scroll(void) {
    g_assert_cmpuint(count_clippings("hidden-y", ""), ==, 1);
    g_assert_cmpuint(count_clippings("scroll-y", ""), ==, 0);
    g_assert_cmpuint(count_clippings("hidden-y clamped", ""), ==, 0);
    g_assert_cmpuint(count_clippings("hidden-y", "absolute"), ==, 0);
    g_assert_cmpuint(count_clippings("hidden-y relative", "absolute"), ==, 1);
}

#define BUTTON_UNDER_BAR                                                                           \
    "{'ref':2,'parent':1,'box':[10,590,100,40],'traits':'button'},"                                \
    "{'ref':3,'parent':1,'box':[0,580,320,60],'traits':'fixed filled opaque'}"

static void test_a_bar_covers_only_what_cannot_scroll_out(void) {
    g_autoptr(Layout) stuck = page_new(0, BUTTON_UNDER_BAR);
    g_autoptr(Layout) roomy = page_new(60, BUTTON_UNDER_BAR);
    g_assert_cmpuint(count_faults(stuck, CATEGORY_CTA_VISIBILITY), ==, 1);
    g_assert_cmpuint(count_faults(roomy, CATEGORY_CTA_VISIBILITY), ==, 0);
}

static void test_the_hit_test_decides_a_cover(void) {
    g_autoptr(Layout) layout = page_new(0, BUTTON_UNDER_BAR);
    g_autoptr(GPtrArray) faults = rules_apply(layout);
    g_autoptr(cJSON) bar_on_top = parse("[3,2,1,0]");
    g_autoptr(cJSON) button_on_top = parse("[2,3,1,0]");
    g_assert_true(fault_is_proven(faults->pdata[0], layout, bar_on_top));
    g_assert_false(fault_is_proven(faults->pdata[0], layout, button_on_top));
}

static void test_a_layout_that_is_no_tree_is_refused(void) {
    g_autoptr(GError) error = NULL;
    g_assert_null(layout_parse("{\"shapes\":[{},{\"parent\":7}]}", &error));
    g_assert_nonnull(error);
}

static void test_the_cause_is_the_declaration_that_wins(void) {
    g_autoptr(cJSON) styles =
        parse("{'sheets':{'1':{'sourceURL':'http://localhost:81/app.css?v=2','startLine':0}},"
              "'matchedCSSRules':[{'rule':{'origin':'regular','styleSheetId':'1','selectorList':{'"
              "text':'.a'},"
              "'style':{'cssProperties':[{'name':'height','value':'40px','important':true,'range':{"
              "'startLine':6}},"
              "{'name':'width','value':'9px','range':{'startLine':7}}]}}}],"
              "'inlineStyle':{'cssProperties':[{'name':'height','value':'50px'},{'name':'width','"
              "value':'auto'}]}}");
    g_autoptr(cJSON) cause = cause_find(styles, "width height");
    g_autofree char *text = issue_describe_cause(cause);
    g_assert_cmpstr(text, ==, "height: 40px in .a (/app.css:7)");
    g_assert_null(cause_find(styles, "-height"));
}

static cJSON *screen_new(const char *name, const char *id, const char *severity,
                         const char *image) {
    g_autofree char *text = g_strdup_printf(
        "{'screen':'%s','module':'shop','images':['%s'],'screenshots':[],'issues':[{'id':'%s',"
        "'severity':'%s','category':'CLIPPING','summary':'<b>cut</"
        "b>','description':'d','components':[],"
        "'evidence':{},'confidence':0.9,'healthy':null,'root_cause':{'declaration':'height: 1px'},"
        "'occurrences':[{'width':320,'height':640,'font_scale':1,'image':'%s','worst':true}]}]}",
        name, image, id, severity, image);
    return parse(text);
}

static void test_a_malformed_account_is_refused(void) {
    const char *const accounts[][3] = {{"0123456789", "MAJOR", "../a.jpg"},
                                       {"0123456789", "HUGE", "a.jpg"},
                                       {"x", "MAJOR", "a.jpg"}};
    for (gsize i = 0; i < G_N_ELEMENTS(accounts); i++) {
        g_autoptr(cJSON) screen = screen_new("/", accounts[i][0], accounts[i][1], accounts[i][2]);
        g_assert_false(merge_validate_screen(screen, NULL));
    }
    g_autoptr(cJSON) sound = screen_new("/", "0123456789", "MAJOR", "a.jpg");
    g_assert_true(merge_validate_screen(sound, NULL));
}

static void test_merging(void) {
    g_autoptr(GPtrArray) screens = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    g_ptr_array_add(screens, screen_new("first", "aaaaaaaaaa", "MINOR", "a.jpg"));
    g_ptr_array_add(screens, screen_new("second", "aaaaaaaaaa", "MAJOR", "b.jpg"));
    g_ptr_array_add(screens, screen_new("third", "bbbbbbbbbb", "CRITICAL", "c.jpg"));
    g_ptr_array_add(screens, screen_new("fourth", "cccccccccc", "CRITICAL", "d.jpg"));
    g_autoptr(GHashTable) accepted = string_table_new();
    g_hash_table_insert(accepted, g_strdup("cccccccccc"), g_strdup("meant"));
    g_autoptr(cJSON) result = merge_screens(screens, accepted);

    g_assert_cmpuint(merge_count_from(result, SEVERITY_MINOR), ==, 2);
    g_assert_cmpuint(merge_count_from(result, SEVERITY_CRITICAL), ==, 1);
    const cJSON *repeated = cJSON_GetArrayItem(json_get(result, "issues"), 1);
    g_assert_cmpstr(json_text(repeated, "screen"), ==, "second");
    g_assert_cmpstr(json_get(repeated, "also_on")->child->valuestring, ==, "first");
    g_assert_cmpstr(json_text(repeated, "fix_layer"), ==, "shared component");
    g_assert_cmpint(cJSON_GetArraySize(json_get(result, "patterns")), ==, 1);

    g_autofree char *html = audit_report_html(result, "/nonexistent");
    g_assert_nonnull(strstr(html, "&lt;b&gt;cut"));
    g_assert_null(strstr(html, "<b>cut"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/audit/cut", test_text_is_cut_only_by_a_box_that_holds_it_and_cannot_scroll);
    g_test_add_func("/audit/bar", test_a_bar_covers_only_what_cannot_scroll_out);
    g_test_add_func("/audit/hit-test", test_the_hit_test_decides_a_cover);
    g_test_add_func("/audit/no-tree", test_a_layout_that_is_no_tree_is_refused);
    g_test_add_func("/audit/cause", test_the_cause_is_the_declaration_that_wins);
    g_test_add_func("/audit/malformed", test_a_malformed_account_is_refused);
    g_test_add_func("/audit/merge", test_merging);
    return g_test_run();
}
