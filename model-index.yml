Import:
  - configs/csp/metafile.yml
  - configs/progressive/metafile.yml
