"""The parts from which every ruleset is built."""
