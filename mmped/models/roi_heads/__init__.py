"""Second stages."""
