# Runs the scenarios. A FAIL or a BLOCK fails the job. Its artifacts hold report.html, and
# heals.patch if a playbook was healed.
#
# Set the CI/CD variable ROADBOOK_IMAGE to an image that you built from roadbook's Containerfile.
roadbook:
  stage: test
  image:
    name: $ROADBOOK_IMAGE
    entrypoint: [""]
  variables:
    ROADBOOK_PROJECT: "."
    ROADBOOK_ARGUMENTS: --jobs 2
  script:
    - ': "${ROADBOOK_IMAGE:?set this CI/CD variable to your image of roadbook}"'
    - roadbook-ci
  artifacts:
    when: always
    expire_in: 30 days
    paths:
      - roadbook-report/
    reports:
      junit: roadbook-report/junit.xml
