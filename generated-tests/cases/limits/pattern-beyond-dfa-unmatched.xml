<root><beyondDfa>b:abbbbbbbbbbbbbbbbbbbbb</beyondDfa></root>
