Import:
  - configs/csp/metafile.yml
