<?xml version="1.0"                                                                                                                                                                                    ?><root>

</root>
