"""The computer's side of Showbot: simulate, check, bundle, upload, watch and fit."""
