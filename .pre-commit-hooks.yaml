- id: duda-guard
  name: duda guard
  description: Fail on the isolation breaches that the staged change adds. Builds duda, which needs a C compiler.
  entry: duda guard
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: duda-guard-system
  name: duda guard
  description: The same, with the duda on the PATH.
  entry: duda guard
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
