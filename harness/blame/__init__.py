"""From a user's script to the call that is at fault in it, or to a sweep of the calls that it makes."""
