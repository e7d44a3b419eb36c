"""The stock kills that are played from a pair of clips."""
