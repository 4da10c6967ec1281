"""The effect loop, its ports, and all else that every host does alike."""
