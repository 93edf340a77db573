/* The keyboard, with a US layout. */
#include "lib/browser/input.h"
#include "lib/browser/internal.h"

enum { ALT = 1, CONTROL = 2, META = 4, SHIFT = 8 };

typedef struct {
    char name[16]; /* KeyboardEvent.key */
    char code[16];
    int virtual_key;
    int modifier; /* what holding it adds; for a character, what typing it needs */
} Key;

static const Key named_keys[] = {
    {"Enter", "Enter", 13},
    {"Tab", "Tab", 9},
    {"Escape", "Escape", 27},
    {"Backspace", "Backspace", 8},
    {"Delete", "Delete", 46},
    {"Insert", "Insert", 45},
    {" ", "Space", 32},
    {"Home", "Home", 36},
    {"End", "End", 35},
    {"PageUp", "PageUp", 33},
    {"PageDown", "PageDown", 34},
    {"ArrowLeft", "ArrowLeft", 37},
    {"ArrowUp", "ArrowUp", 38},
    {"ArrowRight", "ArrowRight", 39},
    {"ArrowDown", "ArrowDown", 40},
    {"Shift", "ShiftLeft", 16, SHIFT},
    {"Control", "ControlLeft", 17, CONTROL},
    {"Alt", "AltLeft", 18, ALT},
    {"Meta", "MetaLeft", 91, META},
};

static const char *const aliases[][2] = {
    {"Return", "Enter"},   {"Esc", "Escape"},       {"Del", "Delete"},   {"Space", " "},
    {"Ctrl", "Control"},   {"Cmd", "Meta"},         {"Command", "Meta"}, {"Option", "Alt"},
    {"Left", "ArrowLeft"}, {"Right", "ArrowRight"}, {"Up", "ArrowUp"},   {"Down", "ArrowDown"},
};

static const struct {
    char plain, shifted;
    const char *code;
    int virtual_key;
} punctuation[] = {
    {';', ':', "Semicolon", 186},    {'=', '+', "Equal", 187},       {',', '<', "Comma", 188},
    {'-', '_', "Minus", 189},        {'.', '>', "Period", 190},      {'/', '?', "Slash", 191},
    {'`', '~', "Backquote", 192},    {'[', '{', "BracketLeft", 219}, {'\\', '|', "Backslash", 220},
    {']', '}', "BracketRight", 221}, {'\'', '"', "Quote", 222},
};

static Key character_key(char c) {
    static const char shifted_digits[] = ")!@#$%^&*(";
    const char *shifted_digit = strchr(shifted_digits, c);
    Key key = {{c}, "Space", ' '};
    if (g_ascii_isalpha(c)) {
        key.virtual_key = (guchar)g_ascii_toupper(c);
        key.modifier = g_ascii_isupper(c) ? SHIFT : 0;
        g_snprintf(key.code, sizeof key.code, "Key%c", key.virtual_key);
    } else if (g_ascii_isdigit(c) || shifted_digit) {
        key.virtual_key = shifted_digit ? '0' + (int)(shifted_digit - shifted_digits) : c;
        key.modifier = shifted_digit ? SHIFT : 0;
        g_snprintf(key.code, sizeof key.code, "Digit%c", key.virtual_key);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(punctuation); i++) {
        if (c != punctuation[i].plain && c != punctuation[i].shifted)
            continue;
        g_strlcpy(key.code, punctuation[i].code, sizeof key.code);
        key.virtual_key = punctuation[i].virtual_key;
        key.modifier = c == punctuation[i].shifted ? SHIFT : 0;
    }
    return key;
}

static const Key *find_named(const char *name) {
    for (gsize i = 0; i < G_N_ELEMENTS(aliases); i++)
        if (g_ascii_strcasecmp(name, aliases[i][0]) == 0)
            name = aliases[i][1];
    for (gsize i = 0; i < G_N_ELEMENTS(named_keys); i++)
        if (g_ascii_strcasecmp(name, named_keys[i].name) == 0)
            return &named_keys[i];
    return NULL;
}

/* In a chord, the S of Control+S names the key and not a capital. */
static gboolean find_key(const char *name, int held, Key *key) {
    const Key *named = find_named(name);
    guint64 number = 0;
    if (named) {
        *key = *named;
    } else if (g_ascii_isprint(name[0]) && !name[1]) {
        char in_chord = held & SHIFT ? g_ascii_toupper(name[0]) : g_ascii_tolower(name[0]);
        *key = character_key(held ? in_chord : name[0]);
    } else if (g_ascii_toupper(name[0]) == 'F' &&
               g_ascii_string_to_unsigned(name + 1, 10, 1, 12, &number, NULL)) {
        *key = (Key){.virtual_key = 111 + (int)number};
        g_snprintf(key->name, sizeof key->name, "F%d", (int)number);
        g_strlcpy(key->code, key->name, sizeof key->code);
    } else {
        return FALSE;
    }
    return TRUE;
}

static GStrv split_chord(const char *chord) {
    return g_regex_split_simple("(?<=[^+])\\s*\\+\\s*(?=.)", chord, 0, 0);
}

const char *input_key_name(const char *chord) {
    g_auto(GStrv) parts = split_chord(chord);
    guint count = g_strv_length(parts);
    Key key;
    return count > 0 && find_key(parts[count - 1], 0, &key) ? g_intern_string(key.name) : NULL;
}

static cJSON *key_event(const Key *key, gboolean down, int held) {
    const char *text = g_str_equal(key->name, "Enter") ? "\r" : key->name[1] ? NULL : key->name;
    if (!down || held & ~SHIFT)
        text = NULL;
    const char *type = !down ? "keyUp" : text ? "keyDown" : "rawKeyDown";
    return json_object_new("sssiis", "type", type, "key", key->name, "code", key->code,
                           "windowsVirtualKeyCode", key->virtual_key, "modifiers", held, "text",
                           text);
}

/* The browser keeps input in order, so only the last event of a batch is waited for. */
static gboolean send_all(Tab *tab, GPtrArray *events, GError **error) {
    tab_begin_input(tab);
    for (guint i = 0; i < events->len; i++) {
        cJSON *event = events->pdata[i];
        gboolean is_key = json_get(event, "type") != NULL;
        const char *method = is_key ? "Input.dispatchKeyEvent" : "Input.insertText";
        /* Text takes another way into the page than keys, and could overtake them. */
        gboolean joins_next =
            is_key && i + 1 < events->len && json_get(events->pdata[i + 1], "type");
        cJSON *params = cJSON_Duplicate(event, TRUE);
        if (joins_next)
            cdp_post(tab->browser->cdp, tab->session, method, params);
        else if (!tab_await_input(tab, cdp_request(tab->browser->cdp, tab->session, method, params),
                                  error))
            return FALSE;
    }
    return TRUE;
}

gboolean input_press(Tab *tab, const char *chord, GError **error) {
    g_auto(GStrv) parts = split_chord(chord);
    g_autoptr(GPtrArray) events = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    int held = 0;
    for (int i = 0; parts[i]; i++) {
        Key key;
        if (!find_key(parts[i], held, &key))
            return rb_fail(error, RB_ERROR_INPUT,
                           "there is no key \"%s\"; write it like Enter, ArrowDown or Control+S",
                           parts[i]);
        /* Each release goes in after its press, so that keys are let go in reverse. */
        g_ptr_array_insert(events, i, key_event(&key, FALSE, held));
        held |= key.modifier;
        g_ptr_array_insert(events, i, key_event(&key, TRUE, held));
    }
    return send_all(tab, events, error);
}

gboolean input_hold_keys(Tab *tab, const char *chord, gboolean down, GError **error) {
    g_auto(GStrv) parts = split_chord(chord ? chord : "");
    for (char **part = parts; *part && **part; part++) {
        const Key *key = find_named(*part);
        tab->held_keys = down ? tab->held_keys | key->modifier : tab->held_keys & ~key->modifier;
        cJSON *event = key_event(key, down, tab->held_keys);
        /* The click before may have sent a form, and the page answers nothing until that ends. */
        if (!down)
            cdp_post(tab->browser->cdp, tab->session, "Input.dispatchKeyEvent", event);
        else if (!tab_await_input(
                     tab,
                     cdp_request(tab->browser->cdp, tab->session, "Input.dispatchKeyEvent", event),
                     error))
            return FALSE;
    }
    return TRUE;
}

gboolean input_type(Tab *tab, const char *text, GError **error) {
    g_autoptr(GPtrArray) events = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    for (const char *at = text; *at;) {
        Key key = {"Process", "", 229};
        gsize length = 0;
        while (at[length] && !g_ascii_isprint(at[length]))
            length++;
        if (length == 0)
            key = character_key(*at);
        /* What no key produces arrives as from an input method, between two key events. */
        g_autofree char *composed = g_strndup(at, length);
        g_ptr_array_add(events, key_event(&key, TRUE, key.modifier));
        if (length > 0)
            g_ptr_array_add(events, json_object_new("s", "text", composed));
        g_ptr_array_add(events, key_event(&key, FALSE, key.modifier));
        at += MAX(length, 1);
    }
    return send_all(tab, events, error);
}
