#include "judge/walk.h"

#include "judge/evidence.h"
#include "judge/hold.h"
#include "judge/moves.h"
#include "judge/route.h"
#include "lib/base/url.h"
#include "lib/browser/input.h"
#include "lib/check/evaluate.h"
#include "lib/page/model/pager.h"
#include "lib/page/model/paging.h"
#include "lib/page/query/region.h"

#define MOST_STEPS 100
/* As far as a look-ahead reaches, and time to draw. */
#define LATEST_START_MS 6000
#define CHANGED "the list changed while it was read"

/* The list as one snapshot draws it. */
typedef struct {
    Snapshot *snapshot;
    const Collection *list; /* NULL unless the region surely means one */
    GPtrArray *rows;        /* the text of each record */
    GPtrArray *keys;        /* what tells each from the others, and no clock changes */
} View;

typedef struct {
    Judge *judge;
    const Region *region;
    Tab *tab;
    Walk *walk;
    GPtrArray *keys; /* of the walk's rows */
    View view;       /* the latest; its snapshot is the walk's */
    guint page, steps;
    gboolean has_slid; /* rows have been taken away as others were drawn */
} Walker;

void walk_free(Walk *walk) {
    g_ptr_array_unref(walk->views);
    g_clear_pointer(&walk->rows, g_ptr_array_unref);
    g_free(walk);
}

static void view_clear(View *view) {
    g_clear_pointer(&view->rows, g_ptr_array_unref);
    g_clear_pointer(&view->keys, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(View, view_clear)

static char *make_key(const Record *record, const char *text) {
    const Node *link = node_find_below(place_node(record->parts, 0), node_leads_away);
    const char *address = link ? node_link_address(link) : "";
    /* A link may carry the list's own page in its query. */
    return g_strdup_printf("%.*s %.*s", (int)strcspn(text, "\t\n"), text,
                           (int)strcspn(address, "?"), address);
}

static View view_of(const Walker *walker, Snapshot *snapshot) {
    g_autoptr(GPtrArray) meanings =
        region_read(snapshot, walker->region, walker->judge->values, NULL);
    const Meaning *meaning = meanings && meanings->len == 1 ? meanings->pdata[0] : NULL;
    View view = {snapshot, meaning ? meaning->collection : NULL,
                 g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; view.list && i < view.list->records->len; i++) {
        const Record *record = collection_record(view.list, i);
        g_ptr_array_add(view.rows, place_lines(record->parts));
        g_ptr_array_add(view.keys, make_key(record, view.rows->pdata[i]));
    }
    return view;
}

/* Whether the last `count` of `earlier` are the first of `later`. */
static gboolean overlaps(const GPtrArray *earlier, const GPtrArray *later, guint count) {
    for (guint i = 0; i < count && count <= MIN(earlier->len, later->len); i++)
        if (!g_str_equal(earlier->pdata[earlier->len - count + i], later->pdata[i]))
            return FALSE;
    return count <= MIN(earlier->len, later->len);
}

static gboolean are_same(const GPtrArray *a, const GPtrArray *b) {
    return a->len == b->len && overlaps(a, b, a->len);
}

/* Takes the view, of which the first `known` rows are not new. */
static void add_view(Walker *walker, View *view, guint known) {
    GPtrArray *views = walker->walk->views;
    if (known > 0 && known == walker->view.rows->len)
        g_ptr_array_remove_index(views, views->len - 1);
    g_ptr_array_add(views, view->snapshot);
    for (guint i = known; i < view->rows->len; i++) {
        g_ptr_array_add(walker->walk->rows, g_strdup(view->rows->pdata[i]));
        g_ptr_array_add(walker->keys, g_strdup(view->keys->pdata[i]));
    }
    view_clear(&walker->view);
    walker->view = *view;
    *view = (View){0};
}

/* Leaves `view` empty if the rows stay as they were. */
static gboolean await_other_rows(Walker *walker, gboolean is_patient, View *view, GError **error) {
    Deadline deadline = deadline_in_ms(walker->judge->timeout_ms);
    for (;;) {
        gboolean is_last = !is_patient || deadline_passed(deadline);
        g_autoptr(Snapshot) snapshot =
            judge_read(walker->tab, deadline_in_ms(walker->judge->timeout_ms), error);
        if (!snapshot)
            return FALSE;
        *view = view_of(walker, snapshot);
        gboolean is_same = are_same(view->keys, walker->view.keys) &&
                           (!is_patient || are_same(view->rows, walker->view.rows));
        if (view->rows->len > 0 && !is_same)
            return g_steal_pointer(&snapshot) != NULL;
        view_clear(view);
        *view = (View){0};
        if (is_last)
            return is_same || rb_fail(error, RB_ERROR_FAILED,
                                      "after %u rows the list could not be found again",
                                      walker->walk->rows->len);
        if (!tab_wait_unless_finished(tab_front(walker->tab), &deadline, error))
            return FALSE;
    }
}

static gboolean join_scrolled(Walker *walker, View *view, GError **error) {
    const GPtrArray *earlier = walker->view.keys;
    guint known = 0, ways = 0;
    for (guint count = 1; count <= earlier->len; count++)
        if (overlaps(earlier, view->keys, count)) {
            known = count;
            ways++;
        }
    if (ways != 1)
        return rb_fail(error, RB_ERROR_FAILED, "%s",
                       ways ? "its rows are too alike to tell how far it scrolled" : CHANGED);
    walker->has_slid |= known < earlier->len;
    add_view(walker, view, known);
    return TRUE;
}

/* "/blog" may go on at "/blog/page/2", but not at "/archive". */
static gboolean is_same_place(const Snapshot *first, const Snapshot *later) {
    const char *path = url_after_origin(first->url);
    gsize length = strcspn(path, "?#");
    while (length > 0 && (g_ascii_isdigit(path[length - 1]) || path[length - 1] == '/'))
        length--;
    return strncmp(path, url_after_origin(later->url), length) == 0;
}

static gboolean join_paged(Walker *walker, View *view, GError **error) {
    guint drawn = walker->view.keys->len;
    if (!is_same_place(walker->walk->views->pdata[0], view->snapshot))
        return rb_fail(error, RB_ERROR_FAILED, "its pager leads to another page, %s",
                       view->snapshot->url);
    if (view->keys->len > drawn && overlaps(walker->view.keys, view->keys, drawn)) {
        add_view(walker, view, drawn);
        return TRUE;
    }
    /* The next page may begin where this one was scrolled to. */
    if (walker->has_slid)
        return rb_fail(error, RB_ERROR_FAILED, "it both has pages and draws only the rows in view");
    for (guint i = 0; i < view->rows->len; i++)
        if (g_ptr_array_find_with_equal_func(walker->walk->rows, view->rows->pdata[i], g_str_equal,
                                             NULL))
            return rb_fail(error, RB_ERROR_FAILED, CHANGED ", or two pages have a like row");
    walker->page++;
    add_view(walker, view, 0);
    return TRUE;
}

static gboolean click_next(Walker *walker, const Node *next, GError **error) {
    const Snapshot *snapshot = walker->view.snapshot;
    Deadline deadline = deadline_in_ms(walker->judge->timeout_ms);
    if (!moves_may_click(snapshot, next, error))
        return FALSE;
    for (;;) {
        g_autoptr(GError) obstacle = NULL;
        if (input_point(walker->tab, snapshot, next, POINTER_CLICK, &obstacle))
            return TRUE;
        if (obstacle->code != RB_ERROR_STALE || deadline_passed(deadline)) {
            g_propagate_prefixed_error(error, g_steal_pointer(&obstacle), "its pager: ");
            return FALSE;
        }
        if (!tab_wait_for_change(walker->tab, deadline, error))
            return FALSE;
    }
}

/* Clicks `next`, or with NULL scrolls to the last row. Sets `moved` if that drew other rows. */
static gboolean advance(Walker *walker, const Node *next, gboolean *moved, GError **error) {
    const Collection *list = walker->view.list;
    const Node *last = place_node(collection_record(list, list->records->len - 1)->parts, 0);
    job_tell(walker->judge->job, "alive", NULL);
    walker->tab = tab_front(walker->tab);
    hold_stop_writes(walker->tab);
    g_auto(View) view = {0};
    if (!(next ? click_next(walker, next, error) : input_scroll_to(walker->tab, last, error)) ||
        !await_other_rows(walker, next || collection_has_undrawn_records(list), &view, error))
        return FALSE;
    *moved = view.snapshot != NULL;
    if (!*moved)
        return TRUE;
    gboolean joined = ++walker->steps > MOST_STEPS
                          ? rb_fail(error, RB_ERROR_REFUSED,
                                    "it goes on after %d pages or scrolls; narrow it with a search "
                                    "or a filter",
                                    MOST_STEPS)
                          : (next ? join_paged : join_scrolled)(walker, &view, error);
    g_clear_pointer(&view.snapshot, snapshot_free);
    return joined;
}

static gboolean check_end(const Walker *walker, Pager pager, GError **error) {
    const Collection *list = walker->view.list;
    guint count = walker->walk->rows->len;
    if (pager.total > 0)
        return pager.total == count ||
               rb_fail(error, RB_ERROR_FAILED, "it says that it has %u rows, but %u were found",
                       pager.total, count);
    g_autofree char *more = walker->page == 1 ? collection_find_more(list) : NULL;
    if (!more && !pager.next && !pager.has_later && !collection_has_undrawn_records(list))
        return TRUE;
    return rb_fail(error, RB_ERROR_FAILED,
                   "after %u rows it seems to hold more, and no way to them was found", count);
}

static gboolean walk_to_end(Walker *walker, GError **error) {
    if (collection_find_pager(walker->view.list, 1).has_previous)
        return rb_fail(error, RB_ERROR_FAILED, "it may not be on its first page; open that");
    for (;;) {
        const Collection *list = walker->view.list;
        Pager pager = collection_find_pager(list, walker->page);
        gboolean is_complete = walker->page > 1 && pager.total == walker->walk->rows->len;
        gboolean moved = FALSE;
        const Node *next = collection_has_undrawn_records(list) ? NULL : pager.next;
        if (!is_complete && !advance(walker, next, &moved, error))
            return FALSE;
        if (!moved)
            return check_end(walker, pager, error);
    }
}

/* The first rows are waited for as they would be for any upper bound. The page's clock may be spent
 * after that, so each walk loads it again. */
static Snapshot *read_start(Judge *judge, const Route *route, const Region *region,
                            GError **error) {
    g_autofree char *restated = NULL;
    Tab *tab = route_follow(judge, route, &restated, error);
    g_autoptr(Value) many = value_new("1000000");
    many->is_number = TRUE;
    Claim bound = {CLAIM_COUNT, .region = (Region *)region, .comparison = COMPARE_AT_MOST,
                   .value = many, .is_drawn = TRUE};
    g_autoptr(GPtrArray) claims = g_ptr_array_new();
    g_autoptr(GPtrArray) checks = g_ptr_array_new();
    Check check = {.claims = claims};
    g_ptr_array_add(claims, &bound);
    g_ptr_array_add(checks, &check);
    g_autoptr(Reading) reading =
        tab ? evidence_gather(judge, route, &tab, TRUE, checks, error) : NULL;
    if (reading && !reading_passes(reading))
        rb_fail(error, RB_ERROR_FAILED, "%s", ((Finding *)reading->findings->pdata[0])->note);
    return reading && reading_passes(reading) ? g_steal_pointer(&reading->snapshot) : NULL;
}

static gboolean await_start(Walker *walker, const View *start, GError **error) {
    Deadline deadline = deadline_in_ms(MAX(walker->judge->timeout_ms, LATEST_START_MS));
    for (;;) {
        gboolean is_last = deadline_passed(deadline);
        g_autoptr(Snapshot) snapshot =
            judge_read(walker->tab, deadline_in_ms(walker->judge->timeout_ms), error);
        if (!snapshot)
            return FALSE;
        g_auto(View) view = view_of(walker, snapshot);
        if (are_same(view.keys, start->keys)) {
            view.snapshot = g_steal_pointer(&snapshot);
            add_view(walker, &view, 0);
            return TRUE;
        }
        if (is_last)
            return rb_fail(error, RB_ERROR_FAILED, CHANGED);
        if (!tab_wait_unless_finished(tab_front(walker->tab), &deadline, error))
            return FALSE;
    }
}

static Walk *make_walk(void) {
    Walk *walk = g_new0(Walk, 1);
    walk->views = g_ptr_array_new_with_free_func((GDestroyNotify)snapshot_free);
    return walk;
}

/* Fills `keys`. */
static Walk *walk_once(Judge *judge, const Route *route, const Region *region, const View *start,
                       GPtrArray *keys, GError **error) {
    g_autoptr(Walk) walk = make_walk();
    walk->rows = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *restated = NULL;
    Walker walker = {judge, region, route_follow(judge, route, &restated, error),
                     walk,  keys,   .page = 1};
    gboolean walked =
        walker.tab && await_start(&walker, start, error) && walk_to_end(&walker, error);
    view_clear(&walker.view);
    return walked ? g_steal_pointer(&walk) : NULL;
}

Walk *walk_new(Judge *judge, const Route *route, const Region *region, GError **error) {
    g_autoptr(Snapshot) snapshot = read_start(judge, route, region, error);
    if (!snapshot)
        return NULL;
    g_auto(View) start = view_of(&(Walker){judge, region}, snapshot);
    if (start.rows->len == 0) {
        Walk *bare = make_walk();
        g_ptr_array_add(bare->views, g_steal_pointer(&snapshot));
        return bare;
    }
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) later_keys = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Walk) walk = walk_once(judge, route, region, &start, keys, error);
    if (!walk || keys->len == start.keys->len)
        return g_steal_pointer(&walk);
    g_autoptr(Walk) again = walk_once(judge, route, region, &start, later_keys, error);
    if (again && !are_same(keys, later_keys))
        rb_fail(error, RB_ERROR_FAILED, CHANGED);
    return again && are_same(keys, later_keys) ? g_steal_pointer(&walk) : NULL;
}
