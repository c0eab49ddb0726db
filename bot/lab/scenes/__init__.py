"""Staged scenes: a YAML file becomes a short game on either engine, against a scripted client."""
