/* The one function of roadbook-vision.so. No type or exception of OpenCV crosses it. */
#pragma once

typedef struct {
    const unsigned char *pixels; /* one byte each, row by row */
    int width, height;
} GreyImage;

typedef struct {
    double x, y; /* its centre, in the page's pixels */
    double score;
} Sighting;

/* Writes the places where `picture` is seen at some scale, best first, and returns how many; -1 on
 * failure. */
typedef int FindSightings(GreyImage page, GreyImage picture, Sighting *sightings, int most);
#define FIND_SIGHTINGS_SYMBOL "roadbook_find_sightings"
