"""Binary XML: sample files of each format version, and an encoder that follows docs/binary-format.md alone."""
