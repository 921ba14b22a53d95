<main xmlns="urn:*/??/%22%5C"><enum>%d</enum><struct this="%s"/></main>
