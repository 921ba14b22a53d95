<a id="1" new="2"><new><x>no</x>text</new><x unit="m">1</x><y>2</y><p:y xmlns:p="urn:p"/><y>3</y><last/></a>
