<root><parent name="p"><title>t</title><item>1</item></parent><text>a</text></root>
