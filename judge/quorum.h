/* Joins the votes of several models into one answer. Pure. */
#pragma once

#include "protocol/judgment.h"

/* `votes` are Answers, at least one. A pass needs all of them and a fail a majority. */
void quorum_decide(const GPtrArray *votes, Answer *answer);
