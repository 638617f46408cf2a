"""Writes seeded CUDA programs that provoke every rewrite, and tempt it where it would be wrong."""
