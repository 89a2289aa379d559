version: "2"
linters:
  default: none
  enable: [duda]
  settings:
    custom:
      duda:
        type: module
