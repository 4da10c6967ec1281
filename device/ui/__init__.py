"""The toolkit: forms describe a screen, and the form stack lays them out and routes input."""
