"""An agent's own frame."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mmped.trajectory.ragged import Floats


@dataclass(frozen=True, eq=False)
class AgentFrame:
    """Metres from the agent's last position, with the agent facing +y.

    Attributes:
        origin: (2,), in the world.
        heading: radians in the world, counter-clockwise from +x.
    """

    origin: Floats
    heading: float

    @cached_property
    def _axes(self) -> Floats:
        """Rows: the agent's right and its ahead."""
        sin, cos = np.sin(self.heading), np.cos(self.heading)
        return np.array([[sin, -cos], [cos, sin]])

    def enter(self, world: Floats) -> Floats:
        return ((world - self.origin).reshape(-1, 2) @ self._axes.T).reshape(world.shape)

    def leave(self, local: Floats) -> Floats:
        return (local.reshape(-1, 2) @ self._axes + self.origin).reshape(local.shape)
