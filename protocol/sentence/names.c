#include "protocol/sentence/names.h"

#include "protocol/sentence/forms.h"

const char *const region_names[] = {
    [REGION_PAGE] = "page",
    [REGION_HEADER] = "header",
    [REGION_NAVIGATION] = "navigation",
    [REGION_MAIN] = "main",
    [REGION_SIDEBAR] = "sidebar",
    [REGION_FOOTER] = "footer",
    [REGION_DIALOG] = "dialog",
    [REGION_FORM] = "form",
    [REGION_SECTION] = "section",
    [REGION_LIST] = "list",
    [REGION_TABLE] = "table",
    [REGION_ROW] = "row",
    NULL,
};

const char *const role_names[] = {
    [KIND_ANY] = "any",
    [KIND_BUTTON] = "button",
    [KIND_LINK] = "link",
    [KIND_FIELD] = "field",
    [KIND_CHECKBOX] = "checkbox",
    [KIND_RADIO] = "radio",
    [KIND_MENU] = "menu",
    [KIND_TAB] = "tab",
    [KIND_OPTION] = "option",
    [KIND_HEADING] = "heading",
    [KIND_IMAGE] = "image",
    [KIND_COLUMN] = "column",
    NULL,
};

const char *const comparison_names[] = {
    [COMPARE_EQUAL] = "equal",     [COMPARE_MORE] = "more",
    [COMPARE_LESS] = "less",       [COMPARE_AT_LEAST] = "at-least",
    [COMPARE_AT_MOST] = "at-most", [COMPARE_CONTAINS] = "contains",
    [COMPARE_EMPTY] = "empty",     [COMPARE_STARTS] = "starts",
    [COMPARE_ENDS] = "ends",       NULL,
};

const char *const state_names[] = {
    [CONTROL_CHECKED] = "checked",   [CONTROL_ENABLED] = "enabled",
    [CONTROL_SELECTED] = "selected", [CONTROL_PRESSED] = "pressed",
    [CONTROL_EXPANDED] = "expanded", [CONTROL_FOCUSED] = "focused",
    [CONTROL_REQUIRED] = "required", NULL,
};

const char *const arithmetic_names[] = {
    [ARITHMETIC_NONE] = "none",
    [ARITHMETIC_PLUS] = "plus",
    [ARITHMETIC_MINUS] = "minus",
    [ARITHMETIC_TIMES] = "times",
    NULL,
};

const char *const claim_names[] = {
    [CLAIM_SHOWS] = "shows",         [CLAIM_LABELLED] = "labelled",
    [CLAIM_COUNT] = "count",         [CLAIM_ITEM_TEXT] = "item-text",
    [CLAIM_FIELD] = "field",         [CLAIM_STATE] = "state",
    [CLAIM_EXISTS] = "exists",       [CLAIM_ORDER] = "order",
    [CLAIM_TITLE] = "title",         [CLAIM_ADDRESS] = "address",
    [CLAIM_STATUS] = "status",       [CLAIM_SIGN_IN] = "sign-in",
    [CLAIM_EVERY] = "every",         [CLAIM_TIMES] = "times",
    [CLAIM_SORTED] = "sorted",       [CLAIM_STRUCK] = "struck",
    [CLAIM_DONE] = "done",           [CLAIM_PLACEHOLDER] = "placeholder",
    [CLAIM_PAGE_NAME] = "page-name", NULL,
};

const char *const action_names[] = {
    [ACTION_OPEN] = "open",
    [ACTION_RELOAD] = "reload",
    [ACTION_BACK] = "back",
    [ACTION_CLICK] = "click",
    [ACTION_DOUBLE_CLICK] = "double-click",
    [ACTION_RIGHT_CLICK] = "right-click",
    [ACTION_HOVER] = "hover",
    [ACTION_TYPE] = "type",
    [ACTION_FILL_FORM] = "fill-form",
    [ACTION_CLEAR] = "clear",
    [ACTION_PRESS] = "press",
    [ACTION_CHOOSE] = "choose",
    [ACTION_TICK] = "tick",
    [ACTION_UNTICK] = "untick",
    [ACTION_UPLOAD] = "upload",
    [ACTION_DRAG] = "drag",
    [ACTION_SCROLL] = "scroll",
    [ACTION_ACCEPT_DIALOG] = "accept-dialog",
    [ACTION_DISMISS_DIALOG] = "dismiss-dialog",
    [ACTION_ANSWER_DIALOG] = "answer-dialog",
    [ACTION_WAIT_UNTIL] = "wait-until",
    [ACTION_WAIT] = "wait",
    [ACTION_REMEMBER_ADDRESS] = "remember-address",
    [ACTION_REMEMBER_VALUE] = "remember-value",
    [ACTION_DO] = "do",
    [ACTION_AS] = "as",
    [ACTION_AS_VISITOR] = "as-visitor",
    NULL,
};
