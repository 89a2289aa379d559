# Save as .github/workflows/duda.yml.
name: duda

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  guard:
    runs-on: ubuntu-latest
    permissions:
      actions: read # the upload needs it in a private repository
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # guard needs the merge base
          persist-credentials: false
      - uses: duda/duda@main # or your own copy; pin a commit
        with:
          # A maintainer's label accepts a looser policy. The queue takes only what has passed.
          allow-policy-change: ${{ github.event_name == 'merge_group' || contains(github.event.pull_request.labels.*.name, 'duda-policy-change') }}
