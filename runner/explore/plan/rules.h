/* The guide that needs no model: it reads the goal with a vocabulary and searches best-first. */
#pragma once

#include "runner/explore/plan/guide.h"

Guide *rules_guide_new(const char *base_url);
