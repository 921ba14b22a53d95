<root>
<text></text                                                                                                                                                                                                  >
</root>
