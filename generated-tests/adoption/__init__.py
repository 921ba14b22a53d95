"""What a new user meets: the archive, the build tools, the manual and the messages."""
