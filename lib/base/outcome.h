/* How a check or a run ended. The values are the exit codes. */
#pragma once

typedef enum { OUTCOME_PASS = 0, OUTCOME_FAIL = 1, OUTCOME_BLOCK = 2 } Outcome;

/* Any FAIL gives FAIL, else any BLOCK gives BLOCK. */
static inline Outcome outcome_join(Outcome a, Outcome b) {
    if (a == OUTCOME_FAIL || b == OUTCOME_FAIL)
        return OUTCOME_FAIL;
    return a == OUTCOME_PASS ? b : a;
}

static inline const char *outcome_name(Outcome outcome) {
    return outcome == OUTCOME_PASS ? "PASS" : outcome == OUTCOME_FAIL ? "FAIL" : "BLOCK";
}
