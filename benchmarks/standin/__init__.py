"""A small stand-in for Discord on 127.0.0.1, for the benchmark, the soak and the hosting tests."""
