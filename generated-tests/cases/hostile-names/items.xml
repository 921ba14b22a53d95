<main xmlns="urn:*/??/%22%5C">t<Struct base="1"><base>2</base></Struct><union>2001-01-01</union><id value="3">4</id><text>u</text><is_nil>5</is_nil></main>
