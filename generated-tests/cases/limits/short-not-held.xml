<root><text>abcd</text><text>abc</text></root>
