"""What programs call. Importing this needs the whole stack, and registers all of mmped."""

from mmped.registry import register_all

register_all()

from mmped.apis.running import build_dataset, load_config, test, train  # noqa: E402

__all__ = ['build_dataset', 'load_config', 'test', 'train']
