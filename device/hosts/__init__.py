"""Each host gives the runtime its ports, shows its frames and takes its input."""
