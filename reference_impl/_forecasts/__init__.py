"""Predictions that each have their own outcome: their score, skill and calibration."""
