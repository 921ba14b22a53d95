<root>
<item                                                                                                                                                                                                  />
</root>
