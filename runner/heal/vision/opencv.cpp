#include "runner/heal/vision/opencv.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <vector>

namespace {

const double SCALES[] = {0.5, 0.58, 0.67, 0.75, 0.87, 1, 1.12, 1.25, 1.37, 1.5, 1.75, 2};
const double LEAST_CORRELATION = 0.88;
// Anything smaller is found all over a page.
const int SMALLEST_SIDE = 10;
const int INK_CONTRAST = 32;

struct Peak {
    cv::Rect box;
    double score;
};

cv::Mat wrap(GreyImage image) {
    return {image.height, image.width, CV_8UC1, const_cast<unsigned char *>(image.pixels)};
}

// What is drawn on a control, without its border and padding, which every redesign changes.
cv::Mat crop_to_ink(const cv::Mat &picture) {
    int inset = std::min(picture.cols, picture.rows) / 8;
    cv::Mat inner = picture({inset, inset, picture.cols - 2 * inset, picture.rows - 2 * inset});
    cv::Mat distance;
    cv::absdiff(inner, cv::Scalar(inner.at<unsigned char>(0, 0)), distance);
    cv::Rect ink = cv::boundingRect(distance > INK_CONTRAST);
    if (ink.empty())
        return {};
    int side = std::max(2, (SMALLEST_SIDE + 4 - ink.width) / 2);
    int above = std::max(2, (SMALLEST_SIDE + 4 - ink.height) / 2);
    cv::Rect padded(ink.x + inset - side, ink.y + inset - above, ink.width + 2 * side,
                    ink.height + 2 * above);
    return picture(padded & cv::Rect(0, 0, picture.cols, picture.rows));
}

void add_peaks(const cv::Mat &page, const cv::Mat &pattern, int most, std::vector<Peak> &peaks) {
    cv::Mat scores;
    cv::matchTemplate(page, pattern, scores, cv::TM_CCOEFF_NORMED);
    // Light on dark is the same icon as dark on light.
    scores = cv::abs(scores);
    for (int count = 0; count < most; count++) {
        double score = 0;
        cv::Point place;
        cv::minMaxLoc(scores, nullptr, &score, nullptr, &place);
        if (score < LEAST_CORRELATION)
            return;
        peaks.push_back({{place, pattern.size()}, score});
        cv::Point half(pattern.cols / 2, pattern.rows / 2);
        cv::rectangle(scores, place - half, place + half, 0, cv::FILLED);
    }
}

std::vector<Peak> find_peaks(const cv::Mat &page, const cv::Mat &ink, int most) {
    // A slight blur forgives a scale that falls between two of those tried.
    cv::Mat soft_page;
    cv::GaussianBlur(page, soft_page, {3, 3}, 0);
    std::vector<Peak> peaks;
    for (double scale : SCALES) {
        cv::Size size(cvRound(ink.cols * scale), cvRound(ink.rows * scale));
        if (std::min(size.width, size.height) < SMALLEST_SIDE || size.width > page.cols ||
            size.height > page.rows)
            continue;
        cv::Mat pattern;
        cv::resize(ink, pattern, size, 0, 0, scale < 1 ? cv::INTER_AREA : cv::INTER_LINEAR);
        cv::GaussianBlur(pattern, pattern, {3, 3}, 0);
        add_peaks(soft_page, pattern, most, peaks);
    }
    std::sort(peaks.begin(), peaks.end(), [](auto &a, auto &b) { return a.score > b.score; });
    std::vector<Peak> apart;
    for (const Peak &peak : peaks)
        if (std::none_of(apart.begin(), apart.end(),
                         [&](auto &better) { return !(better.box & peak.box).empty(); }))
            apart.push_back(peak);
    return apart;
}

} // namespace

extern "C" int roadbook_find_sightings(GreyImage page, GreyImage picture, Sighting *sightings,
                                       int most) try {
    cv::setNumThreads(0);
    int count = 0;
    for (const Peak &peak : find_peaks(wrap(page), crop_to_ink(wrap(picture)), most))
        if (count < most)
            sightings[count++] = {peak.box.x + peak.box.width / 2.0,
                                  peak.box.y + peak.box.height / 2.0, peak.score};
    return count;
} catch (const std::exception &) {
    return -1;
}
