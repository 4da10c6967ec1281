"""The recogniser's own templates, smoothly warped, and scribbles."""

import numpy as np


def warped(path, random):
    along = np.r_[0, np.hypot(*np.diff(path, axis=0).T).cumsum()]
    count = int(random.uniform(5, 40) * max(along[-1], 1))
    stops = np.linspace(random.uniform(0, 0.1), along[-1] - random.uniform(0, 0.1), count)
    points = np.column_stack([np.interp(stops, along, axis) for axis in path.T])
    for _wave in range(2):
        phase = points @ random.uniform(-4, 4, 2) + random.uniform(0, 7)
        points = points + np.sin(phase)[:, None] * random.uniform(-0.07, 0.07, 2)
    points += np.linspace((0, 0), random.uniform(-0.1, 0.1, 2), count)
    stretch = np.diag([random.uniform(0.6, 1.1), 1]) + random.uniform(-0.15, 0.15, (2, 2))
    points = points @ stretch * random.uniform(16, 48)
    first, last = points[[0, -1]] + random.integers(-3, 4, (2, 2)) * (random.random((2, 1)) < 0.4)
    points = np.vstack([first, points + random.uniform(-0.7, 0.7, points.shape), last])
    return [(round(x), round(y)) for x, y in points]


def wandering(random):
    """A scribble: a pen that keeps swerving inside a small box."""
    time = np.linspace(0, random.uniform(1, 2), 90)[:, None, None]
    waves = np.sin(time * random.uniform(5, 22, (2, 3)) + random.uniform(0, 7, (2, 3)))
    return [(round(x), round(y)) for x, y in waves.sum(axis=2) * random.uniform(5, 9)]
