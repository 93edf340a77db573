/* Linear classifiers over a bag of words. Training has folded the latent semantic projection and
 * the logistic regression into one weight for each word and class, so this only adds. */
#pragma once

#include <glib.h>

typedef struct Classifier Classifier;

/* Reads the section "[name] class class…" of a weights file: lines of "word class:weight…", with
 * classes by position and weights in hundredths. The word "*" is in every bag. */
Classifier *classifier_new(const char *weights, const char *name);
void classifier_free(Classifier *classifier);

/* An interned string, or NULL for the class "none". */
const char *classifier_decide(const Classifier *classifier, GHashTable *bag);
