# Add to .gitlab-ci.yml.
duda:
  image: golang:1.26
  variables:
    GIT_DEPTH: 0 # guard needs the merge base
    DUDA_REPOSITORY: https://github.com/duda/duda.git # or your own copy
    DUDA_REVISION: main # pin a commit: the cache keeps the first build of each name
  cache:
    key: duda-$DUDA_REVISION
    paths: [.duda-bin]
    when: always
  before_script:
    - |
      if [ ! -x .duda-bin/duda ]; then
        git clone --quiet "$DUDA_REPOSITORY" /tmp/duda
        git -C /tmp/duda checkout --quiet "$DUDA_REVISION"
        go build -C /tmp/duda -o "$CI_PROJECT_DIR/.duda-bin/" ./cmd/duda
      fi
  script:
    - .duda-bin/duda guard --ci --format sarif --output duda.sarif
  artifacts:
    when: always
    paths: [duda.sarif]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
