# roadbook with Chromium's headless shell and fonts. docs/install.md says how to build and run it.
ARG BASE=docker.io/library/debian:trixie-slim

FROM ${BASE} AS build
WORKDIR /source
# A layer of their own, so that a change to the source does not fetch them again.
COPY scripts/install-packages.sh scripts/packages.txt scripts/
RUN scripts/install-packages.sh $(grep -v '^#' scripts/packages.txt)
COPY . .
RUN scripts/package.sh /packages

# `--target packages --output FOLDER` gives the .deb and the tarball.
FROM scratch AS packages
COPY --from=build /packages /

FROM ${BASE}
# Copied, not mounted: Buildah takes a step from its cache even when what it mounts has changed.
COPY --from=build /packages/*.deb /tmp/
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        chromium-headless-shell fonts-noto-cjk fonts-noto-color-emoji git /tmp/*.deb \
    && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/*.deb \
    && useradd --create-home --uid 1000 roadbook \
    && install -d -o roadbook -g roadbook /project
COPY packaging/container-browser /usr/local/bin/chromium-headless-shell
ENV LANG=C.UTF-8
USER 1000:1000
WORKDIR /project
ENTRYPOINT ["roadbook"]
CMD ["--help"]
