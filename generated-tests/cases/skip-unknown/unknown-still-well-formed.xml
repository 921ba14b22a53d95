<a><x>1</x><new></old></a>
