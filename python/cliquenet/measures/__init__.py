"""What can be asked of one network."""
