"""The named questions: each is a notebook that calls functions which run, estimate and give a verdict."""
