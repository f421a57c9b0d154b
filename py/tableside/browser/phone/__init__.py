"""The address bar, the keys, the offline copy and the phone's own features."""
