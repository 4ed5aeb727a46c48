"""Times `harness blame` on a long script, clean and with faults buried in it."""
