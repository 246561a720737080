Import:
  - configs/adaptive_nms/metafile.yml
  - configs/baselines/metafile.yml
  - configs/csp/metafile.yml
  - configs/progressive/metafile.yml
  - configs/r2nms/metafile.yml
  - configs/repulsion_loss/metafile.yml
  - configs/tll/metafile.yml
