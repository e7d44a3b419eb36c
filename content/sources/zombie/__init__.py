"""The zombie: its skeleton, sculpt, paint and clips."""
