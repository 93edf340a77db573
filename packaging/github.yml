# Runs the scenarios for each pull request. A FAIL or a BLOCK fails the job. The artifact
# "roadbook-report" holds report.html, and heals.patch if a playbook was healed.
name: roadbook
on:
  pull_request:
  workflow_dispatch:
permissions:
  contents: read
jobs:
  roadbook:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - name: Ask where roadbook's source is
        if: ${{ !vars.ROADBOOK_REPOSITORY }}
        run: |
          echo "::error::Set the Actions variable ROADBOOK_REPOSITORY to the OWNER/NAME of your copy of roadbook."
          exit 2
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # A private copy also needs the secret ROADBOOK_TOKEN. ROADBOOK_REF pins a tag or a commit.
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.ROADBOOK_REPOSITORY }}
          ref: ${{ vars.ROADBOOK_REF }}
          token: ${{ secrets.ROADBOOK_TOKEN || github.token }}
          path: .roadbook
          persist-credentials: false
      # Install your app here. `start` in roadbook.yaml starts it.
      - uses: ./.roadbook
        with:
          project: "."
          arguments: --jobs 2
        # env:
        #   APP_PASSWORD: ${{ secrets.APP_PASSWORD }}
