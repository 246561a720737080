Collections:
  - Name: LAformer
    Metadata:
      Labels: [tracks in metres, lanes if there are any]
      Idea: Forecasts paths from the lane slices that it scores best at each step
    Paper: "LAformer: Trajectory Prediction for Autonomous Driving with Lane-Aware Scene Constraints (Liu et al., CVPR Workshops 2024)"
    README: configs/laformer/README.md
Models:
  - Name: laformer_quickstart
    In Collection: LAformer
    Config: configs/laformer/laformer_quickstart.py
    Metadata:
      Training Data: Generated junctions
  - Name: laformer_pedestrians
    In Collection: LAformer
    Config: configs/laformer/laformer_pedestrians.py
    Metadata:
      Training Data: ETH/UCY
  - Name: laformer_eth-ucy
    In Collection: LAformer
    Config: configs/laformer/laformer_eth-ucy.py
    Metadata:
      Training Data: ETH/UCY
  - Name: laformer_small_argoverse1
    In Collection: LAformer
    Config: configs/laformer/laformer_small_argoverse1.py
    Metadata:
      Training Data: Argoverse 1
  - Name: laformer_argoverse1
    In Collection: LAformer
    Config: configs/laformer/laformer_argoverse1.py
    Metadata:
      Training Data: Argoverse 1
    Results:
      - Task: Trajectory Forecasting
        Dataset: Argoverse 1
        Metrics: {minADE_6: 0.64, minFDE_6: 0.92}
        Published: paper, validation set, metres
  - Name: laformer_argoverse2
    In Collection: LAformer
    Config: configs/laformer/laformer_argoverse2.py
    Metadata:
      Training Data: Argoverse 2
  - Name: laformer_k5_nuscenes
    In Collection: LAformer
    Config: configs/laformer/laformer_k5_nuscenes.py
    Metadata:
      Training Data: nuScenes
    Results:
      - Task: Trajectory Forecasting
        Dataset: nuScenes
        Metrics: {minADE_5: 1.19, minFDE_5: 2.31}
        Published: paper, metres
  - Name: laformer_k10_nuscenes
    In Collection: LAformer
    Config: configs/laformer/laformer_k10_nuscenes.py
    Metadata:
      Training Data: nuScenes
    Results:
      - Task: Trajectory Forecasting
        Dataset: nuScenes
        Metrics: {minADE_10: 0.93, minFDE_10: 1.5}
        Published: paper, metres
  - Name: laformer_released_argoverse1
    In Collection: LAformer
    Config: configs/laformer/laformer_released_argoverse1.py
    Metadata:
      Training Data: Argoverse 1
  - Name: laformer_k5_released_nuscenes
    In Collection: LAformer
    Config: configs/laformer/laformer_k5_released_nuscenes.py
    Metadata:
      Training Data: nuScenes
  - Name: laformer_k10_released_nuscenes
    In Collection: LAformer
    Config: configs/laformer/laformer_k10_released_nuscenes.py
    Metadata:
      Training Data: nuScenes
