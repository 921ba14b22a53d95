<root><beyondDfa>b:abbbbbbbbbbbbbbbbbbbb</beyondDfa></root>
