"""The detector configs that come with mmped, each loaded once for all tests."""

from functools import cache

from mmped import zoo
from mmped.apis import load_config

DETECTORS = [path.stem for path in zoo.shipped_configs() if path.parent.name != 'laformer']
# Shared, so change only a copy.
shipped = cache(load_config)
